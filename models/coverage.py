"""Whether the texts that were read can speak for all that guests wrote."""

import polars as pl

MOST, NEARLY_ALL = 0.5, 0.9  # shares of the texts
SKEWED = 2.6  # standard errors; by chance, in one report of a hundred

HAS_TEXT = pl.col("language").is_not_null()


def was_read(sentences: pl.DataFrame) -> pl.Expr:
    """Of all a corpus's reviews, those in a language that the text model reads, even one with no word in it."""
    annotated = pl.col("review_id").is_in(sentences["review_id"].unique().implode())
    language = pl.col("language")
    return (language.is_in(language.filter(annotated).unique().implode()) | (language == "en")).fill_null(False)


def too_little_read(read: pl.Expr, has_text: pl.Expr = HAS_TEXT) -> pl.Expr:
    """Aggregates reviews: under half of their texts were read, or many weren't, and those guests rate differently."""
    share = read.sum() / has_text.sum()
    ours, others = (pl.col("nps_class").filter(has_text & part) for part in (read, ~read))
    error = (pl.col("nps_class").filter(has_text).var() * (1 / ours.count() + 1 / others.count())).sqrt()
    skewed = ((ours.mean() - others.mean()).abs() > SKEWED * error).fill_null(False)
    return has_text.any() & ((share < MOST) | ((share < NEARLY_ALL) & skewed))
