"""Filling in unanswered criteria from the same guest's other answers."""

from typing import Self

import numpy as np
from pydantic import BaseModel

ROUNDS = 15
RIDGE = 0.01  # keeps constant and duplicated criteria solvable
STEP = 0.5  # guesses are rounded to this, so that few distinct rows remain


class Imputer(BaseModel):
    """A multivariate normal fitted by expectation-maximisation. A gap gets its conditional mean."""

    means: list[float]
    covariance: list[list[float]]

    @classmethod
    def fit(cls, given: np.ndarray) -> Self:
        """`given` has a row for each guest, with NaN for no answer, and at least one answer in each column."""
        means, covariance = np.nanmean(given, axis=0), np.diag(np.nanvar(given, axis=0))
        groups = _by_gaps(given)
        for _ in range(ROUNDS):
            filled, unexplained = _expect(given, groups, means, covariance)
            means = filled.mean(axis=0)
            covariance = (np.einsum("ij,ik->jk", filled - means, filled - means) + unexplained) / len(given)
        return cls(means=means.tolist(), covariance=covariance.tolist())

    def transform(self, given: np.ndarray) -> np.ndarray:
        filled, _ = _expect(given, _by_gaps(given), np.array(self.means), np.array(self.covariance))
        return np.where(np.isnan(given), (np.round(filled / STEP) * STEP).clip(1, 5), given)


def _by_gaps(given: np.ndarray) -> list[np.ndarray]:
    """The numbers of the incomplete rows, grouped by which answers they lack."""
    gaps = np.isnan(given)
    rows = np.flatnonzero(gaps.any(axis=1))
    rows = rows[np.lexsort(gaps[rows].T)]
    starts = np.flatnonzero((gaps[rows[1:]] != gaps[rows[:-1]]).any(axis=1)) + 1
    return np.split(rows, starts) if len(rows) else []


def _expect(
    given: np.ndarray, groups: list[np.ndarray], means: np.ndarray, covariance: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """The filled rows, and the summed covariance that the guesses lack."""
    filled, unexplained = given.copy(), np.zeros_like(covariance)
    for rows in groups:
        gap = np.isnan(given[rows[0]])
        across = covariance[~gap][:, gap]
        slopes = np.linalg.solve(covariance[~gap][:, ~gap] + RIDGE * np.eye((~gap).sum()), across)
        filled[np.ix_(rows, gap)] = means[gap] + (given[rows][:, ~gap] - means[~gap]) @ slopes
        unexplained[np.ix_(gap, gap)] += len(rows) * (covariance[gap][:, gap] - across.T @ slopes)
    return filled, unexplained
