"""Settings of the revisit method."""

from guestlens.settings.base import Settings


class RevisitSettings(Settings):
    pass
