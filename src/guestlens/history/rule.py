"""The one rule for what is the same review, as conditions on two forms' traits.

The second form's traits end in `_right`. An id counts within its source and hotel, and only where the content bears
it out. Equal text from different guests is different reviews; one guest's text, cut off, edited or posted on two
sites, is one.
"""

import polars as pl

from guestlens.history.traits import is_cut_from, is_start_of
from guestlens.schemas.imports import CUT_MARK, LONG_TEXT

_WEEK = 7
_VERY_LONG = 200  # characters; not even a form's tick boxes are equal by chance


def same(trait: str) -> pl.Expr:
    return (pl.col(trait) == pl.col(f"{trait}_right")).fill_null(False)


def alike(trait: str) -> pl.Expr:
    """The same, or missing in both."""
    return pl.col(trait).eq_missing(pl.col(f"{trait}_right"))


def differs(trait: str) -> pl.Expr:
    """Known in both, and not the same."""
    return (pl.col(trait) != pl.col(f"{trait}_right")).fill_null(False)


_DAYS_APART = (pl.col("date") - pl.col("date_right")).dt.total_days().abs()
_SLACK = pl.max_horizontal("slack", "slack_right")
NEAR = (_DAYS_APART <= _SLACK).fill_null(True)
_SAME_DAY = (pl.when(_SLACK > 1).then(_SLACK).otherwise(0) >= _DAYS_APART).fill_null(True)
_ONE_DAY = same("date") & (_SLACK == 1)
_SAME_HOTEL = same("place") | differs("unnamed")
OWN_TEXT = same("text") & pl.col("distinctive") & pl.col("distinctive_right")
# One site gives each review one id, so two of its ids are two reviews.
_TWO_IDS = differs("id") & ~differs("source")
UNOPPOSED = ~(_TWO_IDS | differs("source") | differs("guest"))


def by_id(proven: bool) -> pl.Expr:
    """For forms with one id. `proven` says that the other reviews' ids have held from export to export."""
    lasting = ~pl.col("counter")
    unchanged = NEAR & alike("text") & same("score")
    at_one_hotel = (
        same("guest")
        | (unchanged & (lasting | same("text")))
        | (lasting & NEAR)
        | (~differs("guest") & (_SAME_DAY | OWN_TEXT | (NEAR & same("opening")) | lasting | proven))
    )
    at_two = (lasting & (unchanged | same("guest") | (same("date") & same("score") & same("title")))) | (
        OWN_TEXT & NEAR & ~differs("guest")
    )
    return ~differs("source") & pl.when(_SAME_HOTEL).then(at_one_hotel).otherwise(at_two)


def by_text(one_export: bool) -> pl.Expr:
    """For forms with one text. Within one export, another rating is another guest rather than an edit."""
    very_long = OWN_TEXT & (pl.col("length") >= _VERY_LONG)
    within_weeks = (_DAYS_APART <= 45).fill_null(True) | NEAR
    is_namesake = differs("country") | (~same("score") if one_export else pl.lit(False))
    one_guest = same("guest") & (
        (OWN_TEXT & _SAME_DAY)
        | (OWN_TEXT & ~_TWO_IDS & _SAME_HOTEL & (within_weeks | very_long))
        | (~_TWO_IDS & _SAME_HOTEL & _ONE_DAY & ~is_namesake)
    )
    told_apart = ~same("score") & ~differs("source") if one_export else pl.lit(False)
    is_close = NEAR | (differs("source") & (_DAYS_APART <= _WEEK))  # sites take some days to publish
    no_guest = (
        OWN_TEXT
        & ~(same("guest") | differs("guest") | _TWO_IDS)
        & (_SAME_HOTEL | (same("score") & (_SAME_DAY | (very_long & within_weeks))))
        & (very_long | same("title") | (is_close & ~told_apart & ~differs("country")))
    )
    under_two_names = very_long & NEAR & _SAME_HOTEL & differs("source")
    return one_guest | no_guest | under_two_names


def by_opening() -> pl.Expr:
    """For forms whose texts begin alike."""
    left, right = pl.col("body"), pl.col("body_right")

    def cut(short: pl.Expr, whole: pl.Expr) -> pl.Expr:
        is_telling = short.str.contains(CUT_MARK) | (short.str.len_chars() >= LONG_TEXT) | _ONE_DAY
        return is_telling & is_cut_from(short, whole)

    one_guest = same("guest") | (~differs("guest") & same("score"))
    return one_guest & ~_TWO_IDS & NEAR & _SAME_HOTEL & (cut(left, right) | cut(right, left))


def as_addition() -> pl.Expr:
    """For forms of one hotel whose texts begin alike: a guest has added to the review, and may have rated anew."""
    left, right = pl.col("body"), pl.col("body_right")
    is_longer = ~same("text") & (is_start_of(left, right) | is_start_of(right, left))
    are_own = pl.col("distinctive") & pl.col("distinctive_right")
    return UNOPPOSED & are_own & (same("guest") | _ONE_DAY) & is_longer


def as_edit() -> pl.Expr:
    """For forms of one hotel and date whose content differs."""
    return UNOPPOSED & ~differs("country") & ~differs("minute")
