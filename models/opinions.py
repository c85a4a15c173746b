"""Views of the opinions table that several methods share."""

import polars as pl

from guestlens.schemas.annotations import QUOTE
from guestlens.schemas.reviews import DETRACTOR, PROMOTER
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


def quotable(opinions: pl.DataFrame, sentences: pl.DataFrame, reviews: pl.DataFrame, by: str = "sign") -> pl.DataFrame:
    """Opinions with a `quote`, the most convincing first, and one for each review, aspect and sign (or `issue`).

    A convincing quote is one that the encoder is sure of, that reads well alone, whose sentence doesn't
    also point the other way, and whose rating agrees with it.
    """
    sign, words = pl.col("score").sign(), pl.col("text").str.count_matches(r"\S+")
    mixed = sign.n_unique().over("review_id", "sentence") > 1
    agrees = pl.col("nps_class") == pl.when(sign < 0).then(DETRACTOR).otherwise(PROMOTER)
    merit = (
        pl.col("confidence")
        + 0.15 * words.is_between(6, 35)
        + 0.10 * ((sign < 0) == pl.col("negative"))
        + 0.05 * agrees.fill_null(False)
        - 0.15 * mixed
    )
    return (
        opinions.join(sentences.select("review_id", "sentence", "text", "negative"), on=["review_id", "sentence"])
        .join(reviews.select("review_id", "nps_class"), on="review_id")
        .with_columns(merit=merit, sign=sign, quote=pl.struct(field.name for field in QUOTE.fields))
        .sort("merit", "review_id", "sentence", "aspect", "start", descending=[True, False, False, False, False])
        .unique(["review_id", "aspect", by], keep="first", maintain_order=True)
        .select(*opinions.columns, "quote")
    )
