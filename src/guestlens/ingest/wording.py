"""A guest's own words, without a site's translations, notices and stock titles."""

import re
from collections.abc import Collection

import polars as pl

from guestlens.ingest.cells import VALUES, clean, replaced, unescaped, without
from guestlens.ingest.grid import ROW
from guestlens.ingest.names import NAMES, mentions, rank, words

_SITE = VALUES["site_wording"]
_PLACEHOLDER = rf"(?i)^\W*({'|'.join(_SITE['placeholders'])})\W*$"
_NOTICE = rf"(?i)\s*({'|'.join(_SITE['notices'])})\.?"
_TRANSLATED, _ORIGINAL = (rf"[(（]({_SITE[key]})[)）]" for key in ("translated", "original"))
_SCORE_TITLES = [title for language in _SITE["score_titles"].values() for title in language]
_STOCK_SHARE = 0.2  # of the titles; guests of other sites choose such a word for a few in a hundred


def prose(column: pl.Series) -> pl.Series:
    """A guest's words, without what the site or the file added."""
    text = replaced(unescaped(column), r"(?i)_x000D_\n?|\r\n?|<br\s*/?>|</?p>", "\n")
    text = replaced(text, r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f\xa0]", " ")
    text = clean(replaced(_untranslated(text), _NOTICE, ""))
    if text.str.contains(r"\p{M}").any():
        text = text.str.normalize("NFC")
    return text.set(text.str.contains(_PLACEHOLDER), None)


def own_titles(titles: pl.Series, is_booking: pl.Series) -> pl.Series:
    """Booking.com puts its word for the score where the guest gave no title."""
    own = without(titles, _SCORE_TITLES)
    if titles.count() - own.count() >= max(3, _STOCK_SHARE * titles.count()):
        return own
    return own.zip_with(is_booking.fill_null(False), titles)


def prefer_originals(cells: pl.DataFrame, named: Collection[str]) -> pl.DataFrame:
    """Make one column of a text and its translation: the original, or the translation where a row has no other."""
    kinds = {name: kind for name in cells.columns if name != ROW and name not in named and (kind := _kind(name))}
    for name, (role, stem, version) in kinds.items():
        if version == "plain" or name not in cells:
            continue
        others = [each for each in kinds if each in cells and kinds[each][0] == role and kinds[each][2] != version]
        if others:
            other = min(others, key=lambda each: (kinds[each][1] != stem, rank(role, kinds[each][1]), each))
            first, second = (name, other) if version == "original" else (other, name)
            kept = other if kinds[other][2] != "translation" else name
            cells = cells.with_columns(pl.coalesce(first, second).alias(kept)).drop({name, other} - {kept})
    return cells


def _kind(name: str) -> tuple[str, str, str] | None:
    """The text's role, its name without the version, and which version it is."""
    marks = NAMES["versions"]
    version = next((each for each, mark in marks.items() if mentions(mark, words(name))), "plain")
    stem = " ".join(re.sub(rf"\b({'|'.join(marks.values())})\b", "", words(name)).split()) or "text"
    role = next((role for role in ("disliked", "liked", "title", "text") if rank(role, stem) is not None), None)
    return (role, stem, version) if role else None


def _untranslated(text: pl.Series) -> pl.Series:
    """Google writes "(Translated by Google) ... (Original) ...", or the original and then its translation."""
    text = replaced(text, rf"(?is)^\s*{_TRANSLATED}.*?{_ORIGINAL}", "")
    text = replaced(text, rf"(?i)^\s*({_TRANSLATED}|{_ORIGINAL})", "")
    return replaced(text, rf"(?is){_TRANSLATED}.*", "")
