"""Which rows of one export are the same review."""

import polars as pl

from guestlens.history import rule
from guestlens.history.groups import connected
from guestlens.schemas.imports import LONG_TEXT


def review_groups(rows: pl.DataFrame) -> pl.Series:
    """From traits to the place of each review's first row. Equal short rows by unknown guests all stay."""
    rows = rows.with_row_index("form")
    # Exact copies are joined first, so that a row repeated a thousand times doesn't make a million pairs.
    is_long = pl.col("length") >= LONG_TEXT
    is_telling = pl.col("id").is_not_null() | pl.col("distinctive") | (is_long & pl.col("title").is_not_null())
    first = pl.col("form").min().over("place", "id", "source", "guest", "date", "score", "title", "text")
    rows = rows.with_columns(first=pl.when(is_telling).then(first).otherwise("form"))
    distinct = rows.filter(pl.col("form") == pl.col("first"))
    pairs = pl.concat(
        [
            _pairs(distinct, ["id"], rule.by_id(proven=False)),
            _pairs(distinct.filter("distinctive"), ["text"], rule.by_text(one_export=True)),
            _pairs(distinct, ["guest", "date", "text"], rule.by_text(one_export=True)),
            _pairs(distinct, ["guest", "date", "opening"], rule.by_opening()),
        ]
    )
    return rows["first"].replace(connected(pairs.iter_rows())).alias("group")


def _pairs(rows: pl.DataFrame, keys: list[str], condition: pl.Expr) -> pl.DataFrame:
    rivals = rows.drop_nulls(keys).filter(pl.len().over(keys) > 1)
    if keys == ["id"]:  # each of many hotels may number its reviews from 1
        keys = ["id", "scope"]
        rivals = rivals.with_columns(scope=pl.when("counter").then("place").otherwise(pl.lit("")))
    pairs = rivals.join(rivals, on=keys, coalesce=False).filter(pl.col("form") < pl.col("form_right"))
    return pairs.filter(condition).select("form", "form_right")
