"""Settings of the feedback stage and of the priorities that rest on it."""

from pydantic import Field

from guestlens.schemas.tags import LIKELY_INCIDENT
from guestlens.settings.base import Settings


class PrioritiesSettings(Settings):
    min_reviews: int = Field(30, ge=10, description="Below this many reviews, show counts and quotes only.")
    min_guests: int = Field(3, ge=1, description="A hotel's own guests who must raise an issue before it is advised.")
    recent_reviews: int = Field(
        80, ge=30, description="Advice reaches back, a year at a time, until it rests on this many reviews."
    )
    listed: int = Field(10, ge=3, le=50, description="How many priorities to list; the first three are told in full.")
    false_alarms: float = Field(0.1, gt=0, lt=1, description="The share of alerts that may be chance.")
    incident_confidence: float = Field(
        LIKELY_INCIDENT, ge=0, le=1, description="How sure the text model must be to report an incident."
    )
