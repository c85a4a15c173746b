"""What each method will have to work with."""

import polars as pl

from guestlens.ingest.notes import counted
from guestlens.models.coverage import too_little_read
from guestlens.models.text.languages import MULTILINGUAL

_FEW = 100  # reviews; each method makes its own finer checks when it runs


def outlook(reviews: pl.DataFrame, domain: str) -> dict[str, str]:
    """A sentence for each method, about the largest chain."""
    largest = reviews.filter(pl.col("chain") == pl.col("chain").mode().min())
    english, rated = pl.col("language") == "en", pl.col("nps_class").is_not_null()
    criteria = pl.col("criteria").list.len() > 0
    readable = pl.col("language").is_in(MULTILINGUAL)
    in_english, few_english, texts, explained, scored = largest.select(
        in_english=english.sum(),
        few_english=too_little_read(english.fill_null(False)),
        texts=readable.sum(),
        explained=(rated & (readable | criteria)).sum(),
        scored=(pl.col("satisfaction").is_not_null() & (readable | criteria)).sum(),
    ).row(0)
    needs = "skips: too small a part of the text is English" if few_english else _verdict(in_english, "English text")
    return {
        "opportunities": needs if domain == "hotel" or not texts else "skips: its steps are those of a hotel stay",
        "revisit": _verdict(texts, "text") if in_english else _verdict(0, "English text"),
        "loyalty": _verdict(explained, "a rating and either text or sub-ratings"),
        "segments": _verdict(scored, "a rating and either text or sub-ratings"),
    }


def _verdict(count: int, what: str) -> str:
    if not count:
        return f"skips: no review has {what}"
    return f"{'can use' if count >= _FEW else 'likely skips: only'} {counted(count, 'review')} with {what}"
