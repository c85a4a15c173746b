"""Settings of the segments method."""

from guestlens.settings.base import Settings


class SegmentsSettings(Settings):
    pass
