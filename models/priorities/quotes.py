"""The first page's bar for a quote is higher than the methods': better no quote than one that belies its label."""

import re

import polars as pl

from guestlens.models.opinions import quotable
from guestlens.schemas.aspects import AspectTree

MIN_CONFIDENCE = 0.5
MAX_WORDS = 60


def front_page_quotes(
    opinions: pl.DataFrame, sentences: pl.DataFrame, reviews: pl.DataFrame, tree: AspectTree
) -> pl.DataFrame:
    """`review_id`, `aspect`, `sign`, `confidence` and `quote`, the most convincing first.

    The sentence's own tone must agree with the opinion, and one that names its subject goes before one that doesn't.
    """
    seeds = {aspect: rf"(?i)\b({'|'.join(map(re.escape, leaf.seeds))})" for aspect, leaf in tree.leaves.items()}
    text = pl.col("quote").struct.field("text")
    named = pl.any_horizontal((pl.col("aspect") == aspect) & text.str.contains(seed) for aspect, seed in seeds.items())
    return (
        quotable(opinions.filter(pl.col("confidence") >= MIN_CONFIDENCE), sentences, reviews)
        .join(
            sentences.select("review_id", "sentence", "negative"), on=["review_id", "sentence"], maintain_order="left"
        )
        .filter((pl.col("score") < 0) == pl.col("negative"), text.str.count_matches(r"\S+") <= MAX_WORDS)
        .sort(named, descending=True, maintain_order=True)
        .select("review_id", "aspect", "confidence", "quote", sign=pl.col("score").sign().cast(pl.Int8))
    )
