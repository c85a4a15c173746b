"""Settings of the priorities method."""

from guestlens.settings.base import Settings


class PrioritiesSettings(Settings):
    pass
