"""Ids that stay the same whenever, and in whatever order, a review is read."""

import hashlib
import zlib

import polars as pl

from guestlens.ingest.cells import VALUES, each_distinct
from guestlens.schemas.imports import BODY, LONG_TEXT

# Enough to tell apart two guests who wrote the same, and far too little to tell who they are.
_GUEST_BITS = 0xFFF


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
    guest = each_distinct(forms["guest_key"], lambda name: zlib.crc32(name.encode()) & _GUEST_BITS, pl.Int32)
    criteria = pl.col("criteria").list.eval(pl.element().struct.json_encode()).list.join("")
    title, body = (text.str.to_lowercase().str.replace_all(r"[\s\p{P}]+", "") for text in (pl.col("title"), BODY))
    fields = [
        pl.col("hotel").str.to_lowercase(),
        pl.col("date", "rating", "recommend"),
        title,
        body,
        criteria,
        pl.lit(guest),
    ]
    whole_row = pl.concat_str([field.cast(pl.String).fill_null("") for field in fields], separator="|")
    is_long = BODY.str.len_chars() >= LONG_TEXT
    keys = forms.select(
        "chain",
        "source_id",
        "trip_type",
        "guest_country",
        is_long=is_long,
        key=pl.when(is_long).then(body).otherwise(whole_row),
    )
    place = pl.int_range(pl.len()).over("chain", "key", order_by=["source_id", "trip_type", "guest_country"])
    keys = keys.select(pl.when("is_long").then("key").otherwise(pl.concat_str("key", place, separator="|")))
    return pl.Series("content_id", [_digest(key) for key in keys.to_series()], pl.String)


def _digest(key: str) -> str:
    return hashlib.blake2b(key.encode(), digest_size=8).hexdigest()
