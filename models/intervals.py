"""Intervals for shares and for NPS. Every interval in the product is a 90% one."""

from statistics import NormalDist

import polars as pl

from guestlens.schemas.reviews import DETRACTOR, PROMOTER

LEVEL = 0.90
QUANTILES = ((1 - LEVEL) / 2, (1 + LEVEL) / 2)
Z = NormalDist().inv_cdf(QUANTILES[1])


def share_with_interval(count: pl.Expr, total: pl.Expr, name: str = "share") -> list[pl.Expr]:
    """Columns `name`, `name_low` and `name_high`, by Wilson's method."""
    count, total = count.cast(pl.Float64), total.cast(pl.Float64)
    centre = (count + Z**2 / 2) / (total + Z**2)
    half = Z * (count * (total - count) / total + Z**2 / 4).sqrt() / (total + Z**2)
    return _named(name, total, count / total, (centre - half).clip(0, 1), (centre + half).clip(0, 1))


def nps_with_interval(name: str = "nps") -> list[pl.Expr]:
    """Aggregate `nps_class` to `name`, `name_low` and `name_high`, in points.

    The interval is the adjusted Wald one, which adds three imagined guests and so holds for small samples too.
    """
    classes = pl.col("nps_class")
    total = classes.count() + 3
    promoters, detractors = (((classes == side).sum() + 0.75) / total for side in (PROMOTER, DETRACTOR))
    centre = promoters - detractors
    half = Z * ((promoters + detractors - centre**2) / total).sqrt()
    nps = classes.mean()
    low, high = pl.min_horizontal(centre - half, nps).clip(-1, 1), pl.max_horizontal(centre + half, nps).clip(-1, 1)
    return _named(name, classes.count(), 100 * nps, 100 * low, 100 * high)


def _named(name: str, total: pl.Expr, *values: pl.Expr) -> list[pl.Expr]:
    suffixes = "", "_low", "_high"
    return [pl.when(total > 0).then(value).alias(name + end) for value, end in zip(values, suffixes, strict=True)]
