"""How a guest's NPS class depends on all of their scores together: an ordered logit with weak priors.

The design has a column for each attribute's every level, then for trip types and hotels.
A neutral level's column stays empty, since it is the reference. The two thresholds follow the coefficients.
"""

from dataclasses import dataclass, replace

import numpy as np
import polars as pl
from scipy import linalg, sparse
from scipy.special import expit

from guestlens.models.loyalty.coding import MISSING
from guestlens.models.loyalty.systems import LEVELS, System
from guestlens.schemas.loyalty import CLIRS2

# Prior standard deviations, in log odds.
SIDE_SD = 2.0  # shared by an attribute's grades of complaint, and by its grades of praise
GRADE_SD = 0.75
# Praise in text weighs less. Saying so lets a complaint be priced even where every other guest gives praise.
TEXT_PRAISE_SCALE = 0.25
GROUP_SD = 0.5
MIN_HOTEL_SD = 0.15  # of a complaint's weight at one hotel, around the chain's
MAX_GROUPS = {"trip_type": 12, "hotel": 500}
PEER_WEIGHT = 0.5  # a peer's guest, against one of the hotel's own


@dataclass(frozen=True)
class Outcome:
    parameters: np.ndarray
    covariance: np.ndarray

    def odds(self, design: sparse.csr_array) -> np.ndarray:
        """Log odds of being no detractor, and of being a promoter: 2 by guests."""
        return design @ self.parameters[:-2] - self.parameters[-2:, None]


def design_of(system: System) -> sparse.csr_array:
    blocks = []
    for levels in system.levels.T:
        given = (levels[:, None] == np.arange(LEVELS)) & (levels != system.neutral)[:, None]
        # Where a question wasn't asked it tells no guests apart: all get its average weight.
        average = given.sum(0) / max((levels != MISSING).sum(), 1)
        blocks.append(sparse.csr_array(np.where(((levels == MISSING) & system.usable)[:, None], average, given)))
    for trait, limit in MAX_GROUPS.items():
        sizes = system.guests.drop_nulls(trait).group_by(trait).len().sort(-pl.col("len").cast(int), trait).head(limit)
        group = system.guests[trait].cast(pl.Enum(sizes[trait]), strict=False).to_physical()
        where = group.is_not_null().arg_true().to_numpy(), group.drop_nulls().to_numpy()
        blocks.append(sparse.csr_array((np.ones(len(where[0])), where), shape=(len(group), len(sizes))))
    return sparse.hstack(blocks, format="csr")


def fit(system: System, design: sparse.csr_array, part: np.ndarray) -> Outcome:
    """The posterior's mode and curvature on the usable guests of `part`, by Newton's method."""
    rows = np.flatnonzero(part & system.usable)
    # One imagined guest of each class keeps the thresholds finite and apart.
    design = sparse.vstack([design[rows], sparse.csr_array((3, design.shape[1]))], format="csr")
    classes = np.append(system.nps_class[rows], [-1, 0, 1])
    prior = _prior_precision(system, design.shape[1], asked=(system.levels[rows] != MISSING).any(0))
    # A guest's two log odds are linear in the parameters.
    sides = [sparse.hstack([design, np.tile(-unit, (len(classes), 1))], format="csr") for unit in np.eye(2)]

    def log_posterior(parameters: np.ndarray) -> float:
        chances = _chances(np.stack([side @ parameters for side in sides]), classes)
        return np.log(chances).sum() - parameters @ prior @ parameters / 2 if chances.min() > 0 else -np.inf

    parameters = np.append(np.zeros(design.shape[1]), [-1.0, 1.0])
    for _ in range(50):
        slopes, curvature = _derivatives(np.stack([side @ parameters for side in sides]), classes)
        gradient = sides[0].T @ slopes[0] + sides[1].T @ slopes[1] - prior @ parameters
        information = prior + sum(
            (sides[a].T @ (sides[0] * curvature[a, 0][:, None] + sides[1] * curvature[a, 1][:, None])).toarray()
            for a in range(2)
        )
        factor = linalg.cho_factor(information)
        step, reached = linalg.cho_solve(factor, gradient), log_posterior(parameters)
        if step @ gradient < 1e-6:
            break
        while log_posterior(parameters + step) < reached:
            step /= 2
        parameters = parameters + step
    return Outcome(parameters, linalg.cho_solve(factor, np.eye(len(parameters))))


def _prior_precision(system: System, width: int, asked: np.ndarray) -> np.ndarray:
    """A question that nobody in the part was asked is held at zero."""
    side = np.sign(np.arange(LEVELS) - system.neutral)
    scale = np.where(side > 0, TEXT_PRAISE_SCALE if system.name == CLIRS2 else 1, 1)
    block = np.linalg.inv(scale**2 * (SIDE_SD**2 * (side[:, None] == side) + GRADE_SD**2 * np.eye(LEVELS)))
    groups = np.eye(width - len(system.keys) * LEVELS) / GROUP_SD**2
    return linalg.block_diag(*(block * (1 if known else 1e8) for known in asked), groups, np.zeros((2, 2)))


def _signs(classes: np.ndarray) -> np.ndarray:
    """A class's chance is the two cumulative chances times these, plus one for a detractor."""
    return np.array([[-1, 1, 0], [0, -1, 1]])[:, classes + 1]


def _chances(odds: np.ndarray, classes: np.ndarray) -> np.ndarray:
    return (_signs(classes) * expit(odds)).sum(0) + (classes < 0)


def _derivatives(odds: np.ndarray, classes: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Of each guest's log likelihood by their two log odds: the first, and minus the second."""
    above = expit(odds)
    slopes = _signs(classes) * above * (1 - above) / _chances(odds, classes)
    return slopes, slopes[:, None] * slopes - np.eye(2)[:, :, None] * slopes * (1 - 2 * above)


class HotelOutcomes:
    """The chain's model, with each complaint's weight moved toward what a hotel and its peers show."""

    def __init__(self, system: System, design: sparse.csr_array, chain: Outcome, hotels: list[np.ndarray]) -> None:
        rows = np.flatnonzero(system.later & system.usable)
        slopes, curvature = _derivatives(chain.odds(design[rows]), system.nps_class[rows])
        self._chain, self._complaints = chain, system.complaints
        self._evidence = np.zeros((2, len(system.guests)))
        self._evidence[:, rows] = slopes.sum(0), curvature.sum((0, 1))
        self._columns = np.arange(len(system.keys))[:, None] * LEVELS + np.arange(system.neutral)
        # How much hotels differ, by the method of moments.
        pull, information = np.stack([self._of(own) for own in hotels], axis=1)
        self._variance = max((pull**2 - information).sum() / max((information**2).sum(), 1), MIN_HOTEL_SD**2)

    def _of(self, rows: np.ndarray) -> np.ndarray:
        return self._evidence[:, rows] @ self._complaints[rows]

    def __call__(self, own: np.ndarray, peers: np.ndarray) -> Outcome:
        pull, information = self._of(own) + PEER_WEIGHT * self._of(peers)
        variance = 1 / (information + 1 / self._variance)
        parameters, covariance = self._chain.parameters.copy(), self._chain.covariance.copy()
        parameters[self._columns] += (variance * pull)[:, None]
        covariance[self._columns[:, :, None], self._columns[:, None, :]] += variance[:, None, None]
        return replace(self._chain, parameters=parameters, covariance=covariance)
