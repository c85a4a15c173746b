"""The three-factor theory: does a subject cost more when it is bad than it wins when it is good?"""

from typing import Any

import numpy as np
import polars as pl
from scipy.special import expit
from sklearn.linear_model import LogisticRegression

from guestlens.models.intervals import Z
from guestlens.models.opinions import review_scores

# Beyond this asymmetry, one of the penalty and the reward is more than twice the other.
LOPSIDED = 1 / 3

Effect = tuple[float, float]  # log-odds, and their standard error


def aspect_effects(rows: pl.DataFrame, opinions: pl.DataFrame) -> dict[tuple[str, int], Effect]:
    """Penalty-reward contrast: for each aspect and sign, against guests who don't mention it, other aspects equal."""
    scores = review_scores(opinions).join(rows.select("review_id").with_row_index("row"), on="review_id")
    groups = sorted(scores.with_columns(pl.col("score").sign()).partition_by("aspect", "score", as_dict=True).items())
    if not groups:
        return {}
    said = np.zeros((len(rows), len(groups)))
    for column, (_, group) in enumerate(groups):
        said[group["row"].to_numpy(), column] = 1
    return dict(zip((key for key, _ in groups), log_odds(said, rows["returns"].to_numpy()), strict=True))


def log_odds(said: np.ndarray, returns: np.ndarray) -> list[Effect]:
    """A logistic regression with a standard normal prior, which keeps a rare column's effect finite."""
    model = LogisticRegression(solver="newton-cholesky").fit(said, returns)
    design, fitted = np.column_stack([said, np.ones(len(said))]), expit(model.decision_function(said))
    information = (design.T * fitted * (1 - fitted)) @ design + np.diag([1] * said.shape[1] + [0])
    return list(zip(model.coef_[0], np.sqrt(np.linalg.inv(information).diagonal()[:-1]), strict=True))


def classify(complaint: Effect | None, praise: Effect | None) -> dict[str, Any] | None:
    """A subject's factor, penalty, reward and asymmetry. None where neither side is clearly above zero."""
    sides = {"penalty": complaint and (-complaint[0], complaint[1]), "reward": praise}
    if not any(side and side[0] > Z * side[1] for side in sides.values()):
        return None
    penalty, reward = (max(side[0], 0) if side else 0 for side in sides.values())
    asymmetry = (reward - penalty) / (reward + penalty)
    factor = "basic" if asymmetry < -LOPSIDED else "excitement" if asymmetry > LOPSIDED else "performance"
    columns: dict[str, Any] = {"factor": factor, "asymmetry": asymmetry}
    for name, side in sides.items():
        if side:
            columns |= {name: side[0], f"{name}_low": side[0] - Z * side[1], f"{name}_high": side[0] + Z * side[1]}
    return columns
