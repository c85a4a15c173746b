"""The fitted model that puts a guest in a segment."""

from typing import Self

import numpy as np
from pydantic import BaseModel

from guestlens.models.segments.imputation import Imputer
from guestlens.models.segments.ratings import Source

LEVEL_WEIGHT, POLARISED_LEVEL_WEIGHT = 0.06, 0.2
POLARISED = 0.1  # of the guests who rate everything alike, the share that must be unhappy, and likewise happy
SMALLEST_SPREAD = 0.5  # so that a criterion on which nearly all agree isn't blown up


class View(BaseModel):
    """The space that k-means sees: a guest's pattern (each rating less their own mean), plus some of that mean.

    With a `level_weight` of 1 and nothing else, it is the raw ratings.
    """

    level_weight: float
    means: list[float] = [0]
    spreads: list[float] = [1]
    by_direction: bool = False  # what a guest marks down counts, rather than by how much

    @classmethod
    def of_pattern(cls, ratings: np.ndarray) -> Self:
        means, spreads = ratings.mean(axis=0), ratings.std(axis=0).clip(min=SMALLEST_SPREAD)
        # Guests who rate everything alike have no pattern, so only their level can keep all ones from all fives.
        even = ratings[np.ptp(ratings, axis=1) <= 1].mean(axis=1)
        polarised = min((even <= 2.5).sum(), (even >= 3.5).sum()) > POLARISED * max(len(even), len(ratings) / 4)
        weight = POLARISED_LEVEL_WEIGHT if polarised else LEVEL_WEIGHT
        return cls(level_weight=weight, means=means.tolist(), spreads=spreads.tolist(), by_direction=True)

    @property
    def name(self) -> str:
        return "pattern" if self.by_direction else "raw" if self.level_weight == 1 else "clear-cut"

    def transform(self, ratings: np.ndarray) -> np.ndarray:
        scaled = (ratings - self.means) / self.spreads
        level = scaled.mean(axis=1, keepdims=True)
        pattern = scaled - level
        if self.by_direction:
            pattern /= np.sqrt(1 + (pattern**2).sum(axis=1, keepdims=True))
        return pattern + self.level_weight * level


class Segment(BaseModel):
    key: str
    name: str
    weakness: str | None  # the criterion that lets it down
    centre: list[float]  # in the view


class Segmenter(BaseModel):
    source: Source
    criteria: list[str]
    imputer: Imputer
    view: View
    segments: list[Segment]

    def predict(self, filled: np.ndarray) -> np.ndarray:
        """Each guest's segment key."""
        centres = np.array([segment.centre for segment in self.segments])
        return np.array([segment.key for segment in self.segments])[nearest(self.view.transform(filled), centres)]


def nearest(points: np.ndarray, centres: np.ndarray) -> np.ndarray:
    return np.argmin([((points - centre) ** 2).sum(axis=1) for centre in centres], axis=0)
