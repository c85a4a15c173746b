"""What each method will have to work with."""

import polars as pl

from guestlens.ingest.notes import counted

_FEW = 100  # reviews; each method makes its own finer checks when it runs


def outlook(reviews: pl.DataFrame, domain: str) -> dict[str, str]:
    """A sentence for each method, about the largest chain."""
    largest = reviews.filter(pl.col("chain") == pl.col("chain").mode().min())
    english, rated = pl.col("language") == "en", pl.col("nps_class").is_not_null()
    criteria = pl.col("criteria").list.len() > 0
    texts, explained, scored = largest.select(
        texts=english.sum(),
        explained=(rated & (english | criteria)).sum(),
        scored=(pl.col("satisfaction").is_not_null() & (english | criteria)).sum(),
    ).row(0)
    by_text = _verdict(texts, "English text")
    return {
        "opportunities": by_text if domain == "hotel" or not texts else "skips: its steps are those of a hotel stay",
        "revisit": by_text,
        "loyalty": _verdict(explained, "a rating and either English text or sub-ratings"),
        "segments": _verdict(scored, "a rating and either English text or sub-ratings"),
    }


def _verdict(count: int, what: str) -> str:
    if not count:
        return f"skips: no review has {what}"
    return f"{'can use' if count >= _FEW else 'likely skips: only'} {counted(count, 'review')} with {what}"
