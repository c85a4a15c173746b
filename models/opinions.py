"""Views of the opinions table that several methods share."""

import polars as pl

from guestlens.schemas.tags import GENERAL


def review_scores(opinions: pl.DataFrame) -> pl.DataFrame:
    """One `score` for each `review_id` and `aspect`: a guest's worst, so that praise never hides a complaint."""
    score = pl.col("score")
    worst_or_best = pl.when(score.min() < 0).then(score.min()).otherwise(score.max())
    return opinions.group_by("review_id", "aspect").agg(worst_or_best).sort("review_id", "aspect")


def review_issues(opinions: pl.DataFrame) -> pl.DataFrame:
    """Each `review_id`, `aspect` and `issue` once. "So noisy" adds nothing where the guest names the noise."""
    specific = pl.col("issue") != GENERAL
    return (
        opinions.filter(pl.col("score") < 0)
        .filter(specific | ~specific.any().over("review_id", "aspect"))
        .select("review_id", "aspect", "issue")
        .unique()
        .sort(pl.all())
    )
