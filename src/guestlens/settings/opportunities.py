"""Settings of the opportunities method."""

from guestlens.settings.base import Settings


class OpportunitiesSettings(Settings):
    pass
