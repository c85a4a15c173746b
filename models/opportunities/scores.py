"""Importance, satisfaction and the opportunity score: the paper's, and ours with their intervals."""

import numpy as np
import polars as pl
from numpy.typing import NDArray

from guestlens.models.intervals import QUANTILES

Floats = NDArray[np.float64]

PAPER_CLUSTERS = 11
RESAMPLES = 400
# Importance falls from 10 to 1 as an outcome becomes this many times rarer than the commonest.
IMPORTANCE_RANGE = 1000
_TIE = 1e-9


def opportunity_score(importance: Floats, satisfaction: Floats) -> Floats:
    return importance + np.maximum(importance - satisfaction, 0)


def satisfaction_score(positive: Floats, negative: Floats, total: Floats) -> Floats:
    return 5 * (positive - negative) / total + 5


def paper_scores(counts: pl.DataFrame) -> pl.DataFrame:
    """The paper's three scores, from each outcome's `frequency`, `positive` and `negative`."""
    frequency, positive, negative = counts.select("frequency", "positive", "negative").to_numpy().astype(float).T
    importance, satisfaction = _cluster_ranks(frequency), satisfaction_score(positive, negative, frequency)
    return pl.DataFrame(
        {
            "paper_importance": importance,
            "paper_satisfaction": satisfaction,
            "paper_score": opportunity_score(importance, satisfaction),
        }
    )


def _cluster_ranks(frequency: Floats) -> Floats:
    """Each value's cluster, from 0 up, in the best k-means partition; of tied ones, that with the lowest ranks.

    In one dimension dynamic programming finds the optimum, so no seed matters. It works on distinct values, whose
    number grows only with the square root of the mentions.
    """
    values, position, weights = np.unique(frequency, return_inverse=True, return_counts=True)
    count, total, squares = (np.r_[0, np.cumsum(weights * values**power)] for power in range(3))
    cost = np.r_[0, np.full(len(values), np.inf)]  # of the first i values, in the clusters so far
    starts = np.zeros((min(PAPER_CLUSTERS, len(values)), len(values) + 1), dtype=int)
    for cluster_starts in starts:
        earlier, cost = cost, np.full_like(cost, np.inf)
        for end in range(1, len(cost)):
            spread = squares[end] - squares[:end] - (total[end] - total[:end]) ** 2 / (count[end] - count[:end])
            options = earlier[:end] + spread
            cost[end] = options.min()
            cluster_starts[end] = np.flatnonzero(options <= cost[end] * (1 + _TIE) + _TIE)[-1]
    ranks, end = np.zeros(len(values)), len(values)
    for rank in reversed(range(len(starts))):
        ranks[starts[rank, end] : end] = rank
        end = starts[rank, end]
    return ranks[position]


def guest_scores(guests: pl.DataFrame, seed: int) -> pl.DataFrame:
    """Our three scores for each `outcome`, with intervals, from the `verdict` of each `review_id` that gives one.

    The bootstrap is the Bayesian one, over reviews. Half an imagined guest on each side keeps a unanimous
    outcome from getting an interval of no width.
    """
    judged = guests.filter(pl.col("verdict") != 0).sort("outcome", "review_id")
    outcomes = judged["outcome"].unique(maintain_order=True)
    outcome, review = (judged[name].rank("dense").to_numpy().astype(int) - 1 for name in ("outcome", "review_id"))
    cell = 2 * outcome + (judged["verdict"] < 0).to_numpy()

    def tally(weights: Floats) -> Floats:
        return np.bincount(cell, weights[review], 2 * len(outcomes)).astype(float).reshape(-1, 2)

    random, reviews = np.random.default_rng(seed), review.max() + 1
    point = _scores(tally(np.ones(reviews)))
    draws = [
        _scores(tally(random.standard_exponential(reviews)) + random.gamma(0.5, size=(len(outcomes), 2)))
        for _ in range(RESAMPLES)
    ]
    low, high = np.quantile(draws, QUANTILES, axis=0)
    ends = {"": point, "_low": np.minimum(low, point), "_high": np.maximum(high, point)}
    names = enumerate(["importance", "satisfaction", "score"])
    return pl.DataFrame({"outcome": outcomes} | {name + end: ends[end][i] for i, name in names for end in ends})


def _scores(counts: Floats) -> Floats:
    happy, unhappy = counts.T
    total = happy + unhappy
    # Only shares of the commonest outcome matter, so ten times the reviews give the same importance.
    importance = 10 * np.log1p((IMPORTANCE_RANGE - 1) * total / total.max()) / np.log(IMPORTANCE_RANGE)
    satisfaction = satisfaction_score(happy, unhappy, total)
    return np.stack([importance, satisfaction, opportunity_score(importance, satisfaction)])
