"""Cleaning cells."""

import html
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

import polars as pl
import yaml

from guestlens.schemas.spelling import commonest_spellings

VALUES: dict[str, Any] = yaml.safe_load((Path(__file__).parent / "data" / "values.yaml").read_bytes())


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
