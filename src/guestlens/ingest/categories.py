"""Keeping the short columns that reviews can be filtered by. In doubt a column is left out, as it may be personal."""

import re

import polars as pl

from guestlens.ingest.cells import label
from guestlens.ingest.names import NAMES, mentions
from guestlens.ingest.profile import Profile
from guestlens.schemas.reviews import REVIEWS

_RULES = NAMES["category"]
_LONGEST, _MOST = 60, 40  # characters of a value, and values of a column
_CONTACT = r"(?i)@|://|www\.|\d(\D{0,2}\d){5}"
_NAME = r"^\p{Lu}\p{Ll}+,?( \p{Lu}(\p{Ll}+|\.)?){1,2}$"


def is_category(column: Profile, places: pl.Series) -> bool:
    is_known = mentions(_RULES["names"], column.words)
    if mentions(_RULES["personal"], column.words) or (mentions(_RULES["unless_known"], column.words) and not is_known):
        return False
    if column.distinct > min(_MOST, column.filled if is_known else column.filled / 3):
        return False
    if mentions(_RULES["technical"], column.words) or column.is_numeric or column.is_dates or column.is_relative_dates:
        return False
    cells = column.cells.drop_nulls().unique()
    if (cells.str.len_chars() > _LONGEST).any() or cells.str.contains(_CONTACT).any():
        return False
    if is_known:
        return True
    return column.share_matching(_NAME) < 0.5 and column.distinct > 1 and column.is_fixed_by(places) is not True


def read_categories(cells: pl.DataFrame, columns: list[str]) -> pl.Series:
    if not columns:
        return pl.repeat([], cells.height, dtype=REVIEWS.columns["categories"], eager=True)
    pairs = [pl.struct(name=pl.lit(_name(name)), value=pl.lit(label(cells[name]))) for name in sorted(columns)]
    return cells.select(pl.concat_list(pairs).list.filter(pl.element().struct.field("value").is_not_null())).to_series()


def _name(column: str) -> str:
    """`reviewContext/Meal type` is `meal_type`."""
    last = re.sub(r"^\S+/(?=\D)", "", column)
    return "_".join(re.findall(r"[^\W_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", last).lower())) or column
