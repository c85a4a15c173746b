"""What an erased review is known by when an export brings it again. Marks are salted digests, and hold no text."""

import hashlib
from collections.abc import Collection

import polars as pl

from guestlens.history.traits import OPENING, wording
from guestlens.schemas.imports import CUT_MARK


def marks_of(forms: pl.DataFrame, salt: str) -> set[str]:
    """The forms have their traits, and `content_id`."""
    guest = pl.col("guest").fill_null("unknown")
    keys = forms.select(
        *_shared_keys(lasting=pl.lit(True)).values(),
        _key("text", "content_id", guest, when=pl.col("distinctive")),
        _key("text by anyone", "content_id", when=pl.col("distinctive")),
        _key("row", _equal_rows(), when=~pl.col("distinctive")),
    )
    return {_digest(key, salt) for column in keys for key in column.drop_nulls()}


def is_erased(forms: pl.DataFrame, marks: Collection[str], salt: str, ids_proven: bool) -> pl.Series:
    """Of forms that match no review which the chain still has."""
    if not marks:
        return pl.repeat(False, forms.height, eager=True)
    own, has_id = pl.col("distinctive"), pl.col("id").is_not_null()
    keys = _shared_keys(lasting=~pl.col("counter") | ids_proven)
    keys["guest"] = pl.when(~has_id).then(keys["guest"])  # with an id of its own, it is a namesake's
    found = forms.select(
        *keys.values(),
        _key("text", "content_id", "guest", when=own),
        _key("text", "content_id", pl.lit("unknown"), when=own).alias("by an unknown guest"),
        _key("text by anyone", "content_id", when=own & pl.col("guest").is_null()),
        _key("row", _equal_rows(), when=~own & ~has_id),
    )
    known = set(marks)
    flags = [[key is not None and _digest(key, salt) in known for key in column] for column in found]
    return pl.Series(map(any, zip(*flags, strict=True)), dtype=pl.Boolean) | _in_plain(forms, known, ids_proven)


def _shared_keys(lasting: pl.Expr) -> dict[str, pl.Expr]:
    start = wording(pl.col("body").str.head(3 * OPENING).str.replace(CUT_MARK, "")).str.head(OPENING)
    guest = pl.col("guest").fill_null("unknown")
    source = pl.col("source").fill_null("")
    return {
        "id": _key("id", "id", source, pl.when("counter").then("place").otherwise(pl.lit("")), when=lasting),
        "dated id": _key("dated id", "id", source, "place", pl.col("date").cast(pl.String).fill_null("")),
        "id and rating": _key("id and rating", "id", source, "date", "rating", guest),
        "guest": _key("guest", "guest", "place", "date", when=pl.col("slack") == 1),
        "moment": _key("moment", "place", "moment", guest, pl.col("id").fill_null("")),
        "opening": _key("opening", start, "place", "date", "rating", guest, when=pl.col("distinctive")),
    }


def _equal_rows() -> pl.Expr:
    """`content_id` without the row's place among its equals. That of a long text covers nothing but the text."""
    details = pl.col("guest", "date", "rating").cast(pl.String).fill_null("")
    return pl.concat_str(pl.col("content_id").str.head(16), details, separator="|")


def _key(kind: str, *parts: str | pl.Expr, when: pl.Expr | bool = True) -> pl.Expr:
    """Null where a part is."""
    return pl.when(when).then(pl.concat_str(pl.lit(kind), *parts, separator="|")).alias(kind)


def _digest(key: str, salt: str) -> str:
    return hashlib.blake2b(key.encode(), key=salt.encode(), digest_size=10).hexdigest()


def _in_plain(forms: pl.DataFrame, marks: set[str], ids_proven: bool) -> pl.Series:
    """Erasures made in format 1 left an id with its hotel, or with its date and rating, and the content's digest."""

    def with_id(*names: str | pl.Expr) -> pl.Expr:
        parts = (pl.col(name) if isinstance(name, str) else name for name in names)
        return pl.concat_str("id", *(part.cast(pl.String).fill_null("") for part in parts), separator="|")

    by_content = pl.col("id").is_null() | ~pl.col("counter") | pl.col("distinctive")
    keys = [
        pl.when(~pl.col("counter") | ids_proven).then(with_id(pl.when(~pl.col("unnamed")).then("hotel"))),
        with_id("date", "rating"),
        *(pl.when(by_content).then(name) for name in ("content_id", "stock_content_id")),
    ]
    plain = pl.Series(list(marks), dtype=pl.String).implode()
    return forms.select(pl.any_horizontal(key.is_in(plain).fill_null(False) for key in keys)).to_series()
