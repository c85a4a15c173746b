"""Telling a difference from chance."""

import numpy as np
import polars as pl

from guestlens.models.feedback.fisher import p_above
from guestlens.models.feedback.scopes import IS_CHAIN
from guestlens.schemas.feedback import BETTER, SAME, WORSE

# A test on fewer events can't reach significance, and would only make the others harder to pass.
MIN_EVENTS = 5


def p_higher(frame: pl.DataFrame, count: str, total: str, other_count: str, other_total: str) -> pl.Series:
    """Fisher's one-sided p-value for each row's share being above the other one; null where there is no test."""
    hits, size, other_hits, other_size = (
        frame[name].to_numpy().astype(np.int64) for name in (count, total, other_count, other_total)
    )
    testable = (size > 0) & (other_size > 0) & (hits + other_hits >= MIN_EVENTS)
    p = np.full(len(frame), np.nan)
    p[testable] = p_above(*(each[testable] for each in (hits, size, hits + other_hits, size + other_size)))
    return pl.Series("p", p, nan_to_null=True)


def discoveries(p: pl.Expr, false_alarms: float) -> pl.Expr:
    """Benjamini and Hochberg's rule: of the rows that pass, about `false_alarms` are chance. Nulls aren't tests."""
    passing = p.filter(p <= false_alarms * p.rank("max") / p.count())
    return (p <= passing.max()).fill_null(False)


def verdict(low: pl.Expr, high: pl.Expr) -> pl.Expr:
    """From the interval of an improvement."""
    return pl.when(low > 0).then(pl.lit(BETTER)).when(high < 0).then(pl.lit(WORSE)).when(low <= 0).then(pl.lit(SAME))


def difference(name: str, minuend: str, subtrahend: str) -> list[pl.Expr]:
    """`name` and its interval, from two independent figures with intervals, by Newcombe's method."""

    def reach(figure: str, end: str) -> pl.Expr:
        return (pl.col(f"{figure}_{end}") - pl.col(figure)) ** 2

    gap = pl.col(minuend) - pl.col(subtrahend)
    return [
        gap.alias(name),
        (gap - (reach(minuend, "low") + reach(subtrahend, "high")).sqrt()).alias(f"{name}_low"),
        (gap + (reach(minuend, "high") + reach(subtrahend, "low")).sqrt()).alias(f"{name}_high"),
    ]


def like_for_like(name: str, gap: pl.Expr, size: str, other_size: str, min_reviews: int) -> list[pl.Expr]:
    """Replace the chain's difference `name` by the mean of its hotels' own `gap`, with Mantel and Haenszel's weights.

    Otherwise a good hotel that joins the data would pass for an improvement. Null where too few are in both periods.
    """
    weight = (pl.col(size).cast(pl.Float64) * pl.col(other_size) / (pl.col(size) + pl.col(other_size))).fill_nan(0)
    in_both = ~IS_CHAIN & (weight > 0)
    shared = weight.filter(in_both).sum()
    centre = (weight * gap).filter(in_both).sum() / shared
    return [
        pl.when(~IS_CHAIN)
        .then(pl.col(name + end))
        .when(shared >= min_reviews / 2)
        .then(centre + (weight / shared).sqrt() * (pl.col(name + end) - pl.col(name)))
        .alias(name + end)
        for end in ("", "_low", "_high")
    ]
