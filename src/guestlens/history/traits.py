"""What forms are compared by."""

import polars as pl

from guestlens.schemas.imports import BODY, CUT_MARK, LONG_TEXT, NOT_WORDING

OPENING = 30  # letters, by which a cut-off text finds its whole
_SLACK = {"day": 1, "week": 13, "month": 61, "year": 730}  # days; "a year ago" is said for nearly two
# Short phrases with commas between them, or any with semicolons.
_TICKED = r"^([^\s,;.!?]+ ?){1,5}([,;] ?([^\s,;.!?]+ ?){1,5}){2,}$|^[^;.!?]+(;[^;.!?]+){2,};?$"
_COUNTER = r"^[\D0]*(\d[\W_]?){0,6}$"


def traits(forms: pl.DataFrame) -> pl.DataFrame:
    """One row for each form, which has its `place`. The digests hold only within this process."""
    length = BODY.str.len_chars()
    is_long = length >= LONG_TEXT
    opening = wording(BODY.str.head(3 * OPENING).str.replace(CUT_MARK, "")).str.head(OPENING)
    found = forms.select(
        "place",
        "date",
        body=BODY,
        length=length,
        unnamed=pl.col("hotel").is_null() | pl.col("hotel_from_file"),
        id="source_id",
        number="export_id",  # also where it only counts the rows
        counter=pl.col("source_id").str.contains(_COUNTER),  # another system, or next month, may well use it too
        source=pl.col("source").str.to_lowercase(),
        guest="guest_key",
        country="guest_country",
        slack=pl.col("date_precision").replace_strict(_SLACK, default=1),
        moment="written",
        minute=pl.col("written").dt.minute() % 30,  # the same in every zone, and when a spreadsheet drops the seconds
        score=pl.struct("rating", "recommend").hash(),
        answers=pl.when(pl.col("criteria").list.len() > 0).then(
            pl.col("criteria").list.eval(pl.element().struct.field("value")).list.sort().hash()
        ),
        title=_digest(wording(pl.col("title"))),
        text=_digest(pl.when(is_long).then("content_id").otherwise(wording(pl.when(~is_long).then(BODY)))),
        opening=pl.when(opening.str.len_chars() == OPENING).then(opening.hash()),
    )
    # A site's stock sentence, or a set of tick boxes, says nothing about who wrote it.
    nameless = pl.struct("score", "moment").filter(pl.col("guest").is_null())
    shared = (
        (pl.col("guest").drop_nulls().n_unique() > 2)
        | (pl.struct("place", "date").n_unique() > 3)
        | ((nameless.n_unique() > 1) & (nameless.len() > 4))  # a scrape may repeat one with two or three ratings
        | (pl.col("id").n_unique() > 20)
    )
    stock = found.filter(pl.col("text").is_duplicated()).group_by("text").agg(shared=shared).filter("shared")["text"]
    is_ticked = pl.when(pl.col("length") < 400).then("body").str.contains(_TICKED).fill_null(False)
    own = (pl.col("length") >= LONG_TEXT) & ~pl.col("text").is_in(stock.implode()).fill_null(False) & ~is_ticked
    return found.with_columns(distinctive=own)


def count_within(dates: pl.Series, others: pl.Series) -> int:
    """How many dates lie between the first and the last of the others. Undated forms lie within any."""
    if not others.count():
        return len(dates)
    return int(dates.is_between(others.min(), others.max()).fill_null(True).sum())


def wording(text: pl.Expr) -> pl.Expr:
    return text.str.to_lowercase().str.replace_all(NOT_WORDING, "")


def is_cut_from(short: pl.Expr, whole: pl.Expr) -> pl.Expr:
    """A text that ends in a full stop was shortened by its writer, not by a site."""
    start = wording(short.str.replace(CUT_MARK, ""))
    stops_short = short.str.contains(CUT_MARK) | ~short.str.contains(r"[.!?。]$")
    longer = wording(whole.str.replace(CUT_MARK, ""))
    return stops_short & longer.str.starts_with(start) & (longer != start)


def is_start_of(short: pl.Expr, long: pl.Expr) -> pl.Expr:
    return wording(long).str.starts_with(wording(short))


def _digest(text: pl.Expr) -> pl.Expr:
    return pl.when(text != "").then(text.hash())
