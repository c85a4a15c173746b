"""What a complaint, or a piece of praise, is worth in NPS.

One ordinal logistic regression explains a guest's NPS class by all of their complaints and praise, and by how the
hotel's other guests rate it. So a guest who complains of five things isn't counted five times over, and nobody can be
lifted above promoter.
"""

import numpy as np
import polars as pl
from scipy import sparse
from scipy.special import expit

from guestlens.models.priorities.feedback import COMPLAINT, PRAISE, Feedback

# Prior standard deviations in log-odds: of the effect that all complaints (or all praise) share, and of each one's own.
SHARED_SD, OWN_SD, FREE_SD = 2.0, 0.7, 5.0
HOTEL_PRIOR_GUESTS = 20
MAX_STEPS = 100

_COLUMNS = {"aspect": pl.String, "sign": pl.Int8, "lift": pl.Float64, "lift_sd": pl.Float64}


def lifts(feedback: Feedback, min_reviews: int) -> pl.DataFrame:
    """For each `aspect` and `sign`, the mean `lift` of a guest who raised it, in NPS classes, and its `lift_sd`.

    A complaint's lift is what its going away would add; praise's is what its going away would lose.
    """
    classes = pl.col("nps_class").cast(pl.Float64)
    guests = (
        feedback.reviews.drop_nulls("nps_class")
        .with_columns(centred=classes - classes.mean())
        .with_columns(others=pl.col("centred").sum().over("hotel") - pl.col("centred"))
        .with_columns(standing=pl.col("others") / (pl.len().over("hotel") + HOTEL_PRIOR_GUESTS))
        .filter("read")
        .with_row_index("row")
    )
    raised = feedback.mentions.filter(pl.col("sign") != 0).join(guests.select("review_id", "row"), on="review_id")
    if guests.height < min_reviews or raised.is_empty() or guests["nps_class"].n_unique() == 1:
        return pl.DataFrame(schema=_COLUMNS)
    terms = raised.select("aspect", "sign").unique().sort("aspect", "sign").with_row_index("column")
    cells = raised.join(terms, on=["aspect", "sign"]).sort("column", "row")
    shape = guests.height, terms.height
    said = sparse.csc_array((np.ones(cells.height), (cells["row"].to_numpy(), cells["column"].to_numpy())), shape)
    features = sparse.hstack([said, guests["standing"].to_numpy()[:, None]], format="csr")
    weights, covariance = _fit(features, guests["nps_class"].to_numpy(), _prior_precision(terms["sign"].to_numpy()))

    logits = (features @ weights[:-2])[:, None] + weights[-2:]
    rows = []
    for column, aspect, sign in terms.iter_rows():
        as_is = logits[said.indices[said.indptr[column] : said.indptr[column + 1]]]
        without = expit(as_is - weights[column])
        lift = sign * (expit(as_is) - without).sum(axis=1).mean()
        slope = (without * (1 - without)).sum(axis=1).mean()
        rows.append((aspect, sign, lift, slope * np.sqrt(covariance[column, column])))
    return pl.DataFrame(rows, schema=_COLUMNS, orient="row")


def _prior_precision(signs: np.ndarray) -> np.ndarray:
    """For the terms, then the hotel's standing and the two thresholds. A rare complaint borrows from the others."""
    covariance = np.diag([OWN_SD**2] * len(signs) + [FREE_SD**2] * 3)
    for sign in COMPLAINT, PRAISE:
        alike = np.flatnonzero(signs == sign)
        covariance[np.ix_(alike, alike)] += SHARED_SD**2
    return np.linalg.inv(covariance)


def _fit(features: sparse.csr_array, classes: np.ndarray, precision: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Proportional odds, as two logistic regressions with shared slopes: "not a detractor" and "a promoter".

    The two rows of a guest aren't independent, so the covariance is a sandwich over guests.
    """
    guests = len(classes)
    thresholds = sparse.csr_array(np.repeat(np.eye(2), guests, axis=0))
    design = sparse.hstack([sparse.vstack([features, features]), thresholds], format="csr")
    reached = np.concatenate([classes >= 0, classes > 0])
    weights = np.zeros(design.shape[1])
    for _ in range(MAX_STEPS):
        chance = expit(design @ weights)
        curvature = (design.T @ design.multiply((chance * (1 - chance))[:, None])).toarray() + precision
        step = np.linalg.solve(curvature, design.T @ (reached - chance) - precision @ weights)
        weights += step / max(1, np.abs(step).max())
        if np.abs(step).max() < 1e-8:
            break
    scores = design.multiply((reached - chance)[:, None]).tocsr()
    by_guest = scores[:guests] + scores[guests:]
    inverse = np.linalg.inv(curvature)
    return weights, inverse @ ((by_guest.T @ by_guest).toarray() + precision) @ inverse
