"""How a guest's NPS class depends on all that they raise together: an ordered logit with a hierarchical prior.

So a guest who complains of five things isn't counted five times over, and nobody can be lifted above promoter. The
design has a column for each subject at each score, and then for each hotel, trip type, site, language and year. The two
thresholds follow the coefficients.
"""

from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np
import polars as pl
from scipy import linalg, sparse
from scipy.special import expit
from threadpoolctl import threadpool_limits

from guestlens.models.feedback.catalogue import IS_ASPECT
from guestlens.models.feedback.counts import Feedback

# Prior standard deviations, in log odds. Terms share a part of their effect where they agree in these columns, so a
# rare issue borrows from its aspect, and an aspect from all complaints.
SHARED_SD = {("sign",): 2.0, ("score",): 0.75}
OWN_SD = {("aspect", "sign"): 0.3, ("subject", "sign"): 0.25, ("subject", "score"): 0.12}
OWN_SCALES = 0.7, 1.0, 1.5, 2.2, 3.3  # the one that fits the evidence best multiplies OWN_SD
# Praise in text weighs less. Saying so lets a complaint be priced even where every other guest gives praise.
TEXT_PRAISE_SCALE = 0.4
GROUP_SD = 0.5
MAX_GROUPS = {"hotel": 500, "trip_type": 12, "site": 12, "language": 12, "year": 30}
SCORES = {"text": (-2, -1, 1, 2), "ratings": (-3, -2, -1, 0, 1)}
MAX_GUESTS = 100_000  # the latest; more would add only time


class Lifts(NamedTuple):
    """A lift is the rise in a guest's expected NPS class."""

    guests: pl.DataFrame  # `case`, `review_id`, `lift`
    cases: pl.DataFrame  # `case`, `moved` guests, their mean `lift` and its `lift_error`


@dataclass(frozen=True)
class Design:
    guests: pl.DataFrame  # the rated ones that were read, with their `row`; the latest last
    terms: pl.DataFrame  # `subject`, `aspect`, `score`, `sign` and `column`
    matrix: sparse.csr_array

    @classmethod
    def of(cls, feedback: Feedback) -> Self:
        guests = (
            feedback.guests.filter("read", pl.col("nps_class").is_not_null())
            .sort("date", "review_id")
            .with_columns(year=pl.col("date").dt.year())
            .with_row_index("row")
        )
        faults = feedback.mentions.filter(pl.col("score") < 0).select("subject", "aspect", faults=True).unique()
        aspects = feedback.catalogue.filter(IS_ASPECT).select("subject", "aspect", faults=False)
        terms = (
            pl.concat([faults, aspects])
            .join(pl.DataFrame({"score": SCORES[feedback.source]}, {"score": pl.Int8}), how="cross")
            .filter(pl.col("faults") == (pl.col("score") < 0))
            .with_columns(sign=pl.col("score").sign())
            .sort("subject", "score")
            .with_row_index("column")
        )
        cells = feedback.mentions.select("review_id", "subject", "score").join(terms, on=["subject", "score"])
        blocks = [_matrix(cells.join(guests["review_id", "row"], on="review_id"), guests.height, terms.height)]
        for trait, limit in MAX_GROUPS.items():
            sizes = guests.drop_nulls(trait).group_by(trait).len().sort(-pl.col("len").cast(int), trait).head(limit)
            members = guests["row", trait].join(sizes.with_row_index("column"), on=trait)
            blocks.append(_matrix(members, guests.height, sizes.height))
        return cls(guests, terms, sparse.hstack(blocks, format="csr"))


@dataclass(frozen=True)
class NpsModel:
    design: Design
    parameters: np.ndarray
    covariance: np.ndarray

    @classmethod
    def load(cls, feedback: Feedback, stored: pl.DataFrame) -> Self | None:
        if (rows := stored.filter(source=feedback.source)).is_empty():
            return None
        return cls(
            Design.of(feedback), rows["weight"].to_numpy(), rows["covariance"].list.to_array(len(rows)).to_numpy()
        )

    def as_table(self) -> pl.DataFrame:
        return pl.DataFrame({"weight": self.parameters, "covariance": pl.Series(self.covariance).arr.to_list()})

    def lifts(self, moves: pl.DataFrame) -> Lifts:
        """Each of `moves` is a mention whose score becomes `after`, in one `case`. Errors are by the delta method."""
        design = self.design
        moves = moves.select("case", "review_id", "subject", "aspect", "score", pl.col("after").cast(pl.Int8))
        moved = moves["case", "review_id"].unique().join(design.guests["review_id", "row"], on="review_id")
        moved = moved.sort("case", "row").rename({"row": "guest"}).with_row_index("row")
        moves = moves.join(moved, on=["case", "review_id"])
        target = pl.when(pl.col("after") < 0).then("subject").otherwise("aspect")
        left = moves.select("row", "subject", "score")
        reached = moves.select("row", subject=target, score="after").unique()
        shape = moved.height, design.matrix.shape[1]
        leaving, reaching = (
            _matrix(each.join(design.terms, on=["subject", "score"]), *shape) for each in (left, reached)
        )

        guest, shift = moved["guest"].to_numpy(), reaching - leaving
        odds = (design.matrix @ self.parameters[:-2])[guest] - self.parameters[-2:, None]
        before, after = expit(odds), expit(odds + shift @ self.parameters[:-2])
        slope = after * (1 - after)
        steeper = slope - before * (1 - before)
        moved = moved.with_columns(lift=pl.Series((after - before).sum(0), dtype=pl.Float64))
        cases = moved.group_by("case", maintain_order=True).agg(pl.col("lift").mean(), moved=pl.len())
        case = np.repeat(np.arange(cases.height), cases["moved"].to_numpy())

        def summed(weights: np.ndarray, places: np.ndarray, width: int) -> sparse.csr_array:
            return sparse.csr_array((weights, (case, places)), shape=(cases.height, width))

        by_coefficient = (
            summed(steeper.sum(0), guest, design.guests.height) @ design.matrix
            + summed(slope.sum(0), np.arange(len(case)), len(case)) @ shift
        )
        by_threshold = [-np.bincount(case, side, cases.height) for side in steeper]
        gradient = np.column_stack([by_coefficient.toarray(), *by_threshold])
        error = np.sqrt((gradient * (gradient @ self.covariance)).sum(1)) / cases["moved"].to_numpy()
        return Lifts(moved["case", "review_id", "lift"], cases.with_columns(lift_error=pl.Series(error)))


@threadpool_limits.wrap(1, "blas")  # more only wait for each other, at this size
def fit(feedback: Feedback, min_reviews: int) -> NpsModel | None:
    """The posterior's mode and curvature; None with too few guests, or where all are of one class."""
    design = Design.of(feedback)
    classes = design.guests["nps_class"].tail(MAX_GUESTS).to_numpy().astype(np.int64)
    if len(classes) < min_reviews or not np.ptp(classes):
        return None
    width = design.matrix.shape[1]
    # One imagined guest of each class keeps the thresholds finite and apart.
    matrix = sparse.vstack([design.matrix[-len(classes) :], sparse.csr_array((3, width))], format="csr")
    classes = np.append(classes, [-1, 0, 1])
    priors = [_prior_precision(design.terms, width, scale, feedback.source == "text") for scale in OWN_SCALES]
    middle = priors[len(priors) // 2]
    mode, information = _newton(matrix, classes, middle, np.append(np.zeros(width), [-1.0, 1.0]))
    best = max(priors, key=lambda prior: _evidence(information - middle, information @ mode, prior))
    mode, information = _newton(matrix, classes, best, mode)
    return NpsModel(design, mode, linalg.inv(information))


def _matrix(cells: pl.DataFrame, *shape: int) -> sparse.csr_array:
    return sparse.csr_array((np.ones(cells.height), (cells["row"].to_numpy(), cells["column"].to_numpy())), shape)


def _prior_precision(terms: pl.DataFrame, width: int, own_scale: float, is_text: bool) -> np.ndarray:
    covariance = np.zeros((terms.height, terms.height))
    for columns, sd in (SHARED_SD | {columns: own_scale * sd for columns, sd in OWN_SD.items()}).items():
        group = terms.select(pl.struct(columns).rank("dense")).to_numpy()
        covariance += sd**2 * (group == group.T)
    scale = np.where(is_text & (terms["sign"].to_numpy() > 0), TEXT_PRAISE_SCALE, 1)
    groups = np.eye(width - terms.height) / GROUP_SD**2
    return linalg.block_diag(linalg.inv(covariance * np.outer(scale, scale)), groups, np.zeros((2, 2)))


def _evidence(curvature: np.ndarray, pull: np.ndarray, prior: np.ndarray) -> float:
    """Twice the log marginal likelihood under a prior, less a constant, with the likelihood taken as Gaussian."""
    factor = linalg.cho_factor(curvature + prior)
    fitted = pull @ linalg.cho_solve(factor, pull) - 2 * np.log(factor[0].diagonal()).sum()
    return fitted + np.linalg.slogdet(prior[:-2, :-2])[1]


def _newton(
    matrix: sparse.csr_array, classes: np.ndarray, prior: np.ndarray, parameters: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """The posterior's mode, and the information there."""

    def odds(parameters: np.ndarray) -> np.ndarray:
        """Of being no detractor, and of being a promoter: 2 by guests."""
        return matrix @ parameters[:-2] - parameters[-2:, None]

    def log_posterior(parameters: np.ndarray) -> float:
        chances = _chances(odds(parameters), classes)
        return np.log(chances).sum() - parameters @ prior @ parameters / 2 if chances.min() > 0 else -np.inf

    for _ in range(50):
        slopes, curvature = _derivatives(odds(parameters), classes)
        gradient = np.append(matrix.T @ slopes.sum(0), -slopes.sum(1)) - prior @ parameters
        square, cross = matrix.T @ (matrix * curvature.sum((0, 1))[:, None]), -matrix.T @ curvature.sum(0).T
        information = prior + np.block([[square.toarray(), cross], [cross.T, curvature.sum(2)]])
        step, reached = linalg.cho_solve(linalg.cho_factor(information), gradient), log_posterior(parameters)
        if step @ gradient < 1e-6:
            break
        while log_posterior(parameters + step) < reached:
            step /= 2
        parameters = parameters + step
    return parameters, information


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
