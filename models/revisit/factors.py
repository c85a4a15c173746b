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
Effects = dict[tuple[str, int], Effect]  # by aspect and sign


def aspect_effects(rows: pl.DataFrame, opinions: pl.DataFrame) -> Effects:
    """Penalty-reward contrast: for each aspect and sign, against guests who don't mention it, other aspects equal."""
    keys, said = _said(rows, opinions)
    return dict(zip(keys, log_odds(said, rows["returns"].to_numpy()), strict=True)) if keys else {}


def true_to_name(
    rows: pl.DataFrame, opinions: pl.DataFrame, effects: Effects, topics: pl.DataFrame, dwells: np.ndarray
) -> np.ndarray:
    """For each topic, False where another aspect does over twice as much of its work as the one that it is named for.

    A topic can merge two unrelated complaints, and the milder must not take the blame for the worse.
    """
    keys, said = _said(rows, opinions)
    log_odds_of = np.array([effects[key][0] for key in keys])
    holds = np.ones(len(topics), dtype=bool)
    for topic, (aspect, tone) in enumerate(topics.select("aspect", "tone").iter_rows()):
        sign = -1 if tone == "complaint" else 1
        if (aspect, sign) in effects and dwells[:, topic].any():
            work = sign * log_odds_of * (said[dwells[:, topic]].mean(axis=0) - said.mean(axis=0))
            alike = np.array([key[1] == sign for key in keys])
            holds[topic] = 2 * work[keys.index((aspect, sign))] >= work[alike].max()
    return holds


def _said(rows: pl.DataFrame, opinions: pl.DataFrame) -> tuple[list[tuple[str, int]], np.ndarray]:
    """Each aspect and sign that was voiced, and a column of who voiced it."""
    scores = review_scores(opinions).join(rows.select("review_id").with_row_index("row"), on="review_id")
    groups = sorted(scores.with_columns(pl.col("score").sign()).partition_by("aspect", "score", as_dict=True).items())
    said = np.zeros((len(rows), len(groups)))
    for column, (_, group) in enumerate(groups):
        said[group["row"].to_numpy(), column] = 1
    return [(aspect, sign) for (aspect, sign), _ in groups], said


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
