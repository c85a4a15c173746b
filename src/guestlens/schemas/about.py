"""What a report says about its own run."""

from typing import Literal

from pydantic import BaseModel


class MethodStatus(BaseModel):
    status: Literal["done", "skipped", "failed"]
    reason: str | None = None


class About(BaseModel):
    chain: str
    years: tuple[int, int] | None = None
    hotel: str | None = None  # set for one hotel's own report
    invented: bool = False  # the demo's data
    rating_based: bool = True  # no guest answered a 0-10 recommend question
    seed: int = 0
    methods: dict[str, MethodStatus] = {}  # those that were asked for
    notes: list[str] = []  # what was left out of the data, and why
    versions: dict[str, str] = {}  # Guestlens itself, and each registered model that was used
    text_accuracy: dict[str, float] = {}  # the text model's scores on its held-out, by default model-written, labels
