"""Cleaning cells, and reading numbers from them as people write them."""

import html
import re
import unicodedata
from collections.abc import Callable
from pathlib import Path
from typing import Any

import polars as pl
import yaml

from guestlens.schemas.spelling import commonest_spellings

VALUES: dict[str, Any] = yaml.safe_load((Path(__file__).parent / "data" / "values.yaml").read_bytes())

_DIGITS = r"\d{1,9}(?:[.,]\d+)?(?:e[-+]0\d)?"
_NUMBER = re.compile(
    rf"(?:rated|scored|score|rating|note|bewertung)?[:\s'=\"]*(?P<value>[-+]?{_DIGITS})\s*(?:stars?\s*)?"
    rf"(?:(?:/|out of|of|von|sur|de|su)\s*(?P<top>{_DIGITS})|(?P<percent>%))?\s*"
    r"(?:-?stars?|bubbles?|points?|pts|sterne?n?|étoiles?|estrellas?|stelle|[*★⭐]+"
    r"|[-–=:(]\s*[^\W\d]\D*|(?(top)\D+|$))?(?: rating)?[.\"]?"
)


def clean(column: pl.Series) -> pl.Series:
    """Without padding, and null where the cell only says that it is empty."""
    cells = replaced(column, r"^[\s\x{feff}\x{200b}\x00\x1a]+|[\s\x{200b}\x00\x1a]+$", "")
    return without(cells, VALUES["missing"])


def label(column: pl.Series) -> pl.Series:
    """A name on one line."""
    names = unescaped(column).str.replace_all(r"[\s\p{Cc}]+", " ").str.strip_chars()
    return names.str.normalize("NFC").replace("", None)


def one_spelling(names: pl.Series) -> pl.Series:
    return names.replace(commonest_spellings(names))


def numbers(column: pl.Series) -> pl.DataFrame:
    """`value`, the `top` of the scale where the cell gives it ("4/5"), and whether the cell was `unreadable`."""
    cells = without(column, VALUES["unrated"]).str.to_lowercase()
    distinct = cells.drop_nulls().unique().to_list()
    ladder = _ladder(distinct)
    read = {cell: (ladder[cell], 5.0) if cell in ladder else _number(cell) for cell in distinct}
    value = each_distinct(cells, lambda cell: read[cell][0], pl.Float64)
    top = each_distinct(cells, lambda cell: read[cell][1], pl.Float64)
    return pl.DataFrame({"value": value, "top": top, "unreadable": cells.is_not_null() & value.is_null()})


def each_distinct(column: pl.Series, read: Callable[[str], Any], dtype: Any) -> pl.Series:
    """Apply a Python function once to each distinct cell."""
    distinct = column.drop_nulls().unique()
    if distinct.is_empty():
        return pl.Series(column.name, [None] * len(column), dtype)
    return column.replace_strict(distinct, pl.Series([read(cell) for cell in distinct], dtype=dtype), default=None)


def without(column: pl.Series, blanks: list[str]) -> pl.Series:
    short = column.set(column.str.len_bytes() > 60, None)
    return column.set(short.str.to_lowercase().is_in(blanks), None)


def _mended(column: pl.Series, pattern: str, mend: Callable[[pl.Series], Any]) -> pl.Series:
    """Mend only the cells that hold the pattern: the others then aren't copied, which halves the memory needed."""
    places = column.str.contains(pattern).arg_true()
    return column.clone().scatter(places, mend(column[places])) if len(places) else column


def replaced(column: pl.Series, pattern: str, value: str) -> pl.Series:
    return _mended(column, pattern, lambda cells: cells.str.replace_all(pattern, value))


def unescaped(column: pl.Series) -> pl.Series:
    """Only whole entities: `html.unescape` alone would also turn "B&not" into a sign."""

    def unescape(text: str) -> str:
        return re.sub(r"&(?:amp;)*(#?\w{1,10};)", lambda entity: html.unescape(f"&{entity[1]}"), text)

    return _mended(column, r"&#?\w{1,10};", lambda cells: [unescape(cell) for cell in cells])


def _number(cell: str) -> tuple[float | None, float | None]:
    cell = unicodedata.normalize("NFKC", re.sub(r" ?½", ".5", cell[:100])).replace("−", "-").replace("\ufe0f", "")
    if found := _NUMBER.fullmatch(cell):
        top = "100" if found["percent"] else found["top"]
        return float(found["value"].replace(",", ".")), float(top.replace(",", ".")) if top else None
    if found := re.fullmatch(r"([★⭐*]{1,5})☆*", cell.replace(" ", "")):
        return float(len(found[1])), 5.0
    if found := re.fullmatch(r"(?:ui_bubble_rating )?bubble_([1-5][05])", cell):
        return int(found[1]) / 10, 5.0
    return None, None


def _ladder(cells: list[str]) -> dict[str, float]:
    ladders = [
        {answer: float(value) for value, rung in enumerate(ladder, 1) for answer in rung.split("|")}
        for ladder in VALUES["ladders"]
    ]
    best = max(ladders, key=lambda ladder: len(ladder.keys() & set(cells)))
    return best if 2 * len(best.keys() & set(cells)) > len(cells) else {}
