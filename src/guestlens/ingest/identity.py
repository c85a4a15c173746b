"""Ids and digests that stay the same whenever, and in whatever order, a row is read."""

import hashlib
import zlib

import polars as pl

from guestlens.ingest.cells import VALUES, each_distinct
from guestlens.schemas.imports import BODY, LONG_TEXT, NOT_WORDING

# Enough to tell apart two guests who wrote the same, and far too little to tell who they are.
_GUEST_BITS = 0xFFF
_ORDER_OF_EQUALS = [
    "source_id",
    "edited",
    "written",
    "trip_type",
    "guest_country",
    "scale_high",
    "hotel_stars",
    "guest_key",
]
_SLICE = 20_000  # rows whose text is copied at a time


def source_ids(column: pl.Series) -> pl.Series:
    """Null where a spreadsheet has rounded a long id to 1.23E+17, as many then look alike."""
    cell = pl.first().str.replace(r"^(\d+)\.0$", "$1")
    usable = ~cell.str.contains(r"^\d[.,]\d+[eE]\+?\d+$|^\d[eE]\+\d+$|^#NAME\?$|^-1$")
    return column.to_frame().select(pl.when(usable).then(cell)).to_series()


def guests(column: pl.Series) -> pl.Series:
    cell = pl.first().str.to_lowercase()
    return column.to_frame().select(pl.when(~cell.is_in(VALUES["anonymous"])).then(cell)).to_series()


def content_ids(forms: pl.DataFrame) -> pl.Series:
    """A long text is its own identity. Equal short rows are numbered, so each stays, and a second import adds none."""
    keys = pl.concat(_keys(part) for part in forms.iter_slices(_SLICE)) if forms.height else _keys(forms)
    place = pl.int_range(pl.len()).over("chain", "digest", order_by=[*_ORDER_OF_EQUALS, "spelling"])
    numbered = (
        pl.when(pl.col("is_long") | (place == 0)).then("digest").otherwise(pl.format("{}-{}", "digest", place + 1))
    )
    return keys.select(content_id=numbered).to_series()


def stock_content_ids(forms: pl.DataFrame) -> pl.Series:
    """The same with the title that the site gave, in the rows that had one."""
    had_one = forms["stock_title"].is_not_null() & forms["title"].is_null()
    ids = pl.repeat(None, forms.height, dtype=pl.String, eager=True).alias("stock_content_id")
    if had_one.any():
        ids.scatter(had_one.arg_true(), content_ids(forms.filter(had_one).with_columns(title="stock_title")))
    return ids


def _keys(forms: pl.DataFrame) -> pl.DataFrame:
    title, body = (text.str.to_lowercase().str.replace_all(NOT_WORDING, "") for text in (pl.col("title"), BODY))
    guest = each_distinct(forms["guest_key"], lambda name: zlib.crc32(name.encode()) & _GUEST_BITS, pl.Int32)
    criteria = pl.col("criteria").list.eval(pl.element().struct.json_encode()).list.join("")
    fields = [pl.col("hotel").str.to_lowercase(), pl.col("date", "rating", "recommend"), title, criteria, pl.lit(guest)]
    rest = pl.concat_str([field.cast(pl.String).fill_null("") for field in fields], separator="|")
    is_long = BODY.str.len_chars() >= LONG_TEXT
    keys = forms.select(pl.concat_str(body, pl.when(~is_long).then(rest), separator="|", ignore_nulls=True)).to_series()
    digests = pl.Series([hashlib.blake2b(key.encode(), digest_size=8).hexdigest() for key in keys], dtype=pl.String)
    spelling = pl.when(~is_long).then(pl.concat_str("title", BODY, separator="|", ignore_nulls=True))
    return forms.select("chain", *_ORDER_OF_EQUALS, spelling=spelling, is_long=is_long, digest=digests)
