"""Guessing an export's industry."""

import polars as pl

from guestlens.ingest.cells import VALUES
from guestlens.ingest.names import mentions, words
from guestlens.schemas.imports import BODY, LONG_TEXT

_TELLING_SHARE = 0.2  # of the texts
_ENOUGH_TEXTS, _SAMPLE = 20, 5_000


def guess_domain(cells: pl.DataFrame, forms: pl.DataFrame) -> str:
    """By the columns' names and the places' categories, or else by the reviews' words. With no sign, hotel."""
    names = " | ".join(words(name) for name in cells.columns)
    categories = [
        cells[name].drop_nulls().mode().sort() for name in cells.columns if mentions("category|categories", words(name))
    ]
    signs = " | ".join([names, *(words(category[0]) for category in categories if len(category))])
    named = [domain for domain, cues in VALUES["domains"].items() if mentions(cues["columns"], signs)]
    if len(named) == 1:
        return named[0]
    texts = (
        forms.filter(pl.col("language") == "en").top_k(_SAMPLE, by="content_id").select(BODY.str.head(1000)).to_series()
    )
    texts = texts.filter(texts.str.len_chars() >= LONG_TEXT)
    shares = {
        domain: texts.str.contains(rf"(?i)\b({cues['text']})\b").sum() / max(len(texts), 1)
        for domain, cues in VALUES["domains"].items()
        if "text" in cues
    }
    best = max(shares, key=shares.__getitem__)
    if shares[best] >= _TELLING_SHARE and (best in named or not named):
        return best
    return named[0] if named else "general" if len(texts) >= _ENOUGH_TEXTS else "hotel"
