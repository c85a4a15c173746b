"""What each method will have to work with."""

import polars as pl

from guestlens.ingest.notes import counted

# Below these, a method can't tell findings from chance. Each makes its own finer checks when it runs.
_FEW_TEXTS, _FEW_RATED = 100, 100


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
    by_text = _verdict(texts, _FEW_TEXTS, "English text")
    return {
        "opportunities": by_text if domain == "hotel" or not texts else "skips: its steps are those of a hotel stay",
        "revisit": by_text,
        "loyalty": _verdict(explained, _FEW_RATED, "a rating and either English text or sub-ratings"),
        "segments": _verdict(scored, _FEW_RATED, "a rating and either English text or sub-ratings"),
    }


def _verdict(count: int, needed: int, what: str) -> str:
    if not count:
        return f"skips: no review has {what}"
    return f"{'can use' if count >= needed else 'likely skips: only'} {counted(count, 'review')} with {what}"
