"""What a set of changes is worth: the expected rise in promoters minus detractors, each guest counted once."""

from dataclasses import dataclass, replace
from typing import NamedTuple, Self

import numpy as np
from scipy import sparse
from scipy.special import expit, ndtr
from scipy.stats import false_discovery_control

from guestlens.models.intervals import Z
from guestlens.models.loyalty.outcome import Outcome
from guestlens.models.loyalty.systems import LEVELS

# Guests times sets in one batch.
BATCH = 2_000_000
# The chance that the guard lets anything through where nothing is there, by each of its two tests.
STRAY_CHANCE = 0.003


@dataclass(frozen=True)
class Levers:
    """Changes that can be made alone or together. Each moves some guests' attributes to other levels."""

    moves: sparse.csr_array  # guests by terms: -1 on the level left and 1 on the level reached, or a share of that
    lever: np.ndarray  # of each term
    column: np.ndarray  # of each term, in the design
    doubts: sparse.csr_array  # links by terms: the relative error of a link's shares

    def take(self, rows: np.ndarray) -> Self:
        return replace(self, moves=self.moves[rows])

    def covered(self, sets: np.ndarray) -> np.ndarray:
        """Guests by sets."""
        return abs(self.moves) @ sets.T[self.lever] > 0


class Links(NamedTuple):
    """Each ties a lever to an attribute that it moves, and to the level that this reaches."""

    lever: np.ndarray
    attribute: np.ndarray
    target: np.ndarray
    doubt: np.ndarray  # the relative error of its shares; 0 where the move is certain


def levers_of(links: Links, shares: sparse.coo_array, current: np.ndarray, neutral: int) -> Levers:
    """`shares` is guests by links: how much of the move each guest gets. `current` holds the guests' levels."""
    (guest, link), (lever, attribute, target, doubt) = shares.coords, links
    levels = np.concatenate([current[guest, attribute[link]], target[link]])
    weights = np.outer([-1.0, 1.0], shares.data).ravel() * (levels != neutral)
    moves = sparse.csr_array(
        (weights, (np.tile(guest, 2), np.tile(link, 2) * LEVELS + levels)),
        shape=(shares.shape[0], len(lever) * LEVELS),
    )
    moves.eliminate_zeros()
    used = np.flatnonzero(np.bincount(moves.indices, minlength=moves.shape[1]))
    link, level = np.divmod(used, LEVELS)
    doubts = sparse.csr_array((doubt[link], (link, np.arange(len(used)))), shape=(len(lever), len(used)))
    return Levers(moves[:, used], lever[link], attribute[link] * LEVELS + level, doubts)


@dataclass(frozen=True)
class Estimate:
    """In NPS points, for each set."""

    gain: np.ndarray
    error: np.ndarray
    ceiling: np.ndarray

    @property
    def low(self) -> np.ndarray:
        return np.maximum(self.gain - Z * self.error, -200)

    @property
    def high(self) -> np.ndarray:
        return np.minimum(self.gain + Z * self.error, self.ceiling)

    @property
    def z(self) -> np.ndarray:
        return self.gain / np.maximum(self.error, 1e-12)

    def columns(self, name: str) -> dict[str, np.ndarray]:
        return {name: self.gain, f"{name}_low": self.low, f"{name}_high": self.high}


def expected_gains(outcome: Outcome, design: sparse.csr_array, levers: Levers, sets: np.ndarray) -> np.ndarray:
    """The bare gain of each row of `sets`, which is sets by levers."""
    odds = outcome.odds(design)[:, :, None]
    lifts = (_shift(outcome, levers, batch) for batch in _batches(sets, design.shape[0]))
    return 100 * np.concatenate([(expit(odds + lift) - expit(odds)).sum(0).mean(0) for lift in lifts])


def estimate(
    outcome: Outcome, design: sparse.csr_array, nps_class: np.ndarray, levers: Levers, sets: np.ndarray
) -> Estimate:
    """The error covers the model and the shares (by the delta method), and the luck of who complained."""
    guests = len(nps_class)
    affected = np.flatnonzero(np.diff(levers.moves.indptr))
    design, levers, room = design[affected], levers.take(affected), 1 - nps_class[affected]
    odds = outcome.odds(design)[:, :, None]
    before = expit(odds)
    used = np.union1d(np.concatenate([design.indices, levers.column]), design.shape[1] + np.arange(2))
    covariance, parts = outcome.covariance[np.ix_(used, used)], []
    for batch in _batches(sets, len(affected)):
        after = expit(odds + _shift(outcome, levers, batch))
        each, slope = (after - before).sum(0), after * (1 - after)
        steeper = slope - before * (1 - before)
        gradient = np.vstack([design.T @ steeper.sum(0), -steeper.sum(1)])
        by_term = (levers.moves.T @ slope.sum(0)) * batch.T[levers.lever]
        np.add.at(gradient, levers.column, by_term)
        variance = (gradient[used] * (covariance @ gradient[used])).sum(0)
        variance += ((levers.doubts @ (by_term * outcome.parameters[levers.column, None])) ** 2).sum(0)
        variance += (each**2).sum(0) - each.sum(0) ** 2 / guests
        ceiling = room @ levers.covered(batch)
        parts.append([np.minimum(each.sum(0), ceiling), np.sqrt(variance.clip(0)), ceiling])
    return Estimate(*100 * np.concatenate(parts, axis=1) / guests)


def _shift(outcome: Outcome, levers: Levers, sets: np.ndarray) -> np.ndarray:
    return levers.moves @ (outcome.parameters[levers.column, None] * sets.T[levers.lever])


def _batches(sets: np.ndarray, guests: int) -> list[np.ndarray]:
    return np.array_split(sets, 1 + len(sets) * guests // BATCH)


def discoveries(z: np.ndarray, rate: float) -> np.ndarray:
    """Benjamini and Hochberg's choice among one-sided tests. Nothing passes whose interval holds zero."""
    return (false_discovery_control(ndtr(-z)) <= rate) & (z > Z)


def guard(z: np.ndarray, rate: float) -> np.ndarray:
    """The discoveries, but only if the best test or all of them together show beyond doubt that something is there."""
    if not len(z) or min(ndtr(-z.max()) * len(z), ndtr(-z.sum() / np.sqrt(len(z)))) > STRAY_CHANCE:
        return np.zeros(len(z), bool)
    return discoveries(z, rate)
