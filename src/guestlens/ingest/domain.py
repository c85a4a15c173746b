"""Guessing an export's industry."""

import polars as pl

from guestlens.ingest.cells import VALUES
from guestlens.ingest.names import mentions, words
from guestlens.schemas.imports import BODY, LONG_TEXT

_TELLING_SHARE = 0.2  # of the texts
_ENOUGH_TEXTS, _SAMPLE = 20, 5_000
_WORDS = {domain: cues["text"] for domain, cues in VALUES["domains"].items() if "text" in cues}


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
    sample = forms.filter(pl.col("language").is_in(list(_WORDS["hotel"]))).top_k(_SAMPLE, by="content_id")
    texts = sample.select("language", text=BODY.str.head(1000)).filter(pl.col("text").str.len_chars() >= LONG_TEXT)
    shares = {domain: _share(texts, cues) for domain, cues in _WORDS.items()}
    best = max(shares, key=shares.__getitem__)
    if shares[best] >= _TELLING_SHARE and (best in named or not named):
        return best
    return named[0] if named else "general" if texts.height >= _ENOUGH_TEXTS else "hotel"


def _share(texts: pl.DataFrame, cues: dict[str, str]) -> float:
    """Of the texts that have one of their own language's cues: an English "camera" is no room."""
    found = (
        texts.filter(language=language)["text"].str.contains(rf"(?i)\b({pattern})\b").sum()
        for language, pattern in cues.items()
    )
    return float(sum(found)) / max(texts.height, 1)
