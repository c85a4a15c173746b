"""The topic model's prevalence covariates, year and trip type, and their effects on the topics."""

from typing import Any, Self

import numpy as np
import polars as pl
from pydantic import BaseModel

from guestlens.models.intervals import Z
from guestlens.models.revisit.stm import Posterior, proportions

MIN_REVIEWS = 20
MAX_TRIP_TYPES = 8
DRAWS = 25


class Covariates(BaseModel):
    """What the training reviews had. A missing year counts as the mean one; a missing or rare trip type is the base."""

    years: tuple[int, float, int] | None  # first, mean and last
    trip_types: list[str]

    @classmethod
    def of(cls, documents: pl.DataFrame) -> Self:
        years = documents["year"].drop_nulls().to_numpy()
        varies = len(years) >= MIN_REVIEWS and years.min() < years.max()
        count = pl.col("len")
        types = documents.drop_nulls("trip_type").group_by("trip_type").len().sort("len", "trip_type", descending=True)
        types = types.filter(count >= MIN_REVIEWS, len(documents) - count >= MIN_REVIEWS).head(MAX_TRIP_TYPES)
        return cls(
            years=(years.min(), years.mean(), years.max()) if varies else None, trip_types=types["trip_type"].to_list()
        )

    def design(self, documents: pl.DataFrame) -> np.ndarray:
        """Ones, the year if it varies, and a column for each trip type."""
        columns = [np.ones(len(documents))]
        if self.years:
            first, mean, last = self.years
            columns.append((documents["year"].clip(first, last) - mean).fill_null(0).to_numpy())
        columns += [documents["trip_type"].eq_missing(each).to_numpy() for each in self.trip_types]
        return np.column_stack(columns)

    def effects(self, documents: pl.DataFrame, posterior: Posterior, seed: int) -> list[dict[str, Any]]:
        """Regress the topics' shares on each covariate, over posterior draws, so that intervals hold that doubt too."""
        design, random = self.design(documents), np.random.default_rng(seed)
        spread = np.linalg.cholesky(posterior.covariance_sum / len(design)).T
        first_type = design.shape[1] - len(self.trip_types)
        levels: dict[int, str | None] = {1: None} if self.years else {}
        levels |= dict(enumerate(self.trip_types, first_type))
        fits: dict[int, list[tuple[np.ndarray, np.ndarray]]] = {column: [] for column in levels}
        for _ in range(DRAWS):
            shares = proportions(posterior.eta + random.standard_normal(posterior.eta.shape) @ spread)
            for column, level in levels.items():
                # A trip type is set against all other guests of the same year; the year is within each trip type.
                terms = design[:, [*range(first_type), column]] if level else design
                fits[column].append(_regression(terms, shares, -1 if level else column))
        rows = []
        for column, level in levels.items():
            effects, errors = _pooled(fits[column])
            reviews = int(design[:, column].sum()) if level else documents["year"].count()
            rows += [
                {"topic": topic, "covariate": "trip_type" if level else "year", "level": level, "reviews": reviews}
                | {"effect": effect, "effect_low": effect - Z * error, "effect_high": effect + Z * error}
                for topic, (effect, error) in enumerate(zip(effects, errors, strict=True))
            ]
        return rows


def _regression(terms: np.ndarray, shares: np.ndarray, column: int) -> tuple[np.ndarray, np.ndarray]:
    """One coefficient for each topic, and its robust variance."""
    solver = np.linalg.pinv(terms)
    return solver[column] @ shares, solver[column] ** 2 @ (shares - terms @ (solver @ shares)) ** 2


def _pooled(fits: list[tuple[np.ndarray, np.ndarray]]) -> tuple[np.ndarray, np.ndarray]:
    """The coefficients and their standard errors, joined over the draws by Rubin's rules."""
    estimates, variances = np.stack(fits, axis=1)
    return estimates.mean(axis=0), np.sqrt(variances.mean(axis=0) + (1 + 1 / len(fits)) * estimates.var(axis=0, ddof=1))
