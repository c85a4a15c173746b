"""Settings of the loyalty method."""

from guestlens.settings.base import Settings


class LoyaltySettings(Settings):
    pass
