"""What drives the overall rating within each segment: SHAP values of its network."""

import numpy as np
import polars as pl
from threadpoolctl import threadpool_limits

from guestlens.models.intervals import Z
from guestlens.models.segments.network import Network
from guestlens.models.segments.ratings import at_most, matrix, used
from guestlens.schemas.segments import DRIVERS

EXPLAINED, BACKGROUND = 400, 100


@threadpool_limits.wrap(limits=1)
def explain_segments(
    guests: pl.DataFrame, criteria: pl.DataFrame, networks: dict[str, Network], seed: int
) -> pl.DataFrame:
    """Each guest is compared with their own segment, so a driver is what sets its happier guests apart."""
    rows = []
    for segment, network in networks.items():
        own = guests.filter(segment=segment)
        ratings = matrix(at_most(own, EXPLAINED, seed)["filled"])
        background = np.random.default_rng(seed).permutation(ratings)[:BACKGROUND]
        values = shap_values(network, ratings, background, seed)
        sizes, offsets = np.abs(values), ratings - ratings.mean(axis=0)
        total = sizes.mean(axis=0).sum()
        for column, names in enumerate(used(criteria).select("criterion", "label", "area").rows()):
            importance, half = sizes[:, column].mean(), Z * sizes[:, column].std() / np.sqrt(len(ratings))
            varies = np.ptp(ratings[:, column]) > 0
            slope = offsets[:, column] @ values[:, column] / (offsets[:, column] ** 2).sum() if varies else None
            interval = importance, max(0, importance - half), importance + half
            weight = importance / total if total else 0
            rows.append((segment, *names, len(own), len(ratings), *interval, weight, slope))
    return DRIVERS.from_rows(rows).sort("segment", "importance", "criterion", descending=[False, True, False])


def shap_values(network: Network, ratings: np.ndarray, background: np.ndarray, seed: int) -> np.ndarray:
    """Permutation SHAP: turn each background guest into the explained one a rating at a time, both ways round.

    It is the `shap` package's estimator, vectorised: that one spends seconds on compiling before its first value.
    """
    rows, row_of = np.unique(ratings, axis=0, return_inverse=True)
    random, values = np.random.default_rng(seed), np.zeros(rows.shape)
    stages = np.arange(rows.shape[1] + 1)[:, None]
    for other in background:
        turns = random.permutation(rows.shape[1])
        for turn in turns, turns.max() - turns:
            path = network.predict(np.where(turn < stages, rows[:, None], other))
            values += np.diff(path, axis=1)[:, turn]
    return (values[row_of] / (2 * len(background))).round(9)
