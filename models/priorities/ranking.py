"""The order in which to fix things, what to protect, and what sets a hotel apart."""

import polars as pl

from guestlens.models.feedback.catalogue import IS_ASPECT
from guestlens.models.feedback.chance import difference
from guestlens.models.feedback.scopes import attach
from guestlens.schemas.priorities import TOP

# A strength is praised at least this many times as often as it is complained of.
PRAISE_RATIO = 3


def rank_fixes(complaints: pl.DataFrame, listed: int) -> pl.DataFrame:
    following = (pl.col(f"nps_gain{end}").shift(-1).over("hotel").alias(f"next{end}") for end in ("", "_low", "_high"))
    return (
        _ranked(complaints.filter("advisable"), listed)
        .with_columns(following)
        .with_columns(difference("lead", "nps_gain", "next"))
        .with_columns(close_to_next=((pl.col("lead_low") <= 0) & (pl.col("lead_high") >= 0)).fill_null(False))
    )


def rank_strengths(
    praise: pl.DataFrame, complaints: pl.DataFrame, fixes: pl.DataFrame, min_guests: int
) -> pl.DataFrame:
    """What the hotel could lose, by the NPS that rests on it. An aspect with a thing to fix is no strength."""
    quoted = (pl.col("sure_quotes") > 0) | (pl.col("source") == "ratings")
    candidates = (
        attach(praise, complaints.select("hotel", "subject", complaints="guests"), "subject")
        .join(fixes.filter(pl.col("rank") <= TOP), on=["hotel", "aspect"], how="anti", nulls_equal=True)
        .filter("changeable", ~pl.col("partly_read"), quoted)
        .filter(pl.col("guests") >= pl.max_horizontal(PRAISE_RATIO * pl.col("complaints"), min_guests))
    )
    return _ranked(candidates, TOP)


def differences(complaints: pl.DataFrame, praise: pl.DataFrame) -> pl.DataFrame:
    """All that stands out from a hotel's peers, changeable or not. An aspect is named only where no issue of it is."""
    faults = complaints.filter("stands_out").filter(~IS_ASPECT | IS_ASPECT.all().over("hotel", "aspect"))
    both = [faults.with_columns(praised=False), praise.filter("stands_out").with_columns(praised=True)]
    return (
        pl.concat(both, how="diagonal")
        .filter(~pl.col("partly_read"))
        .sort("hotel", "praised", -pl.col("excess"), "subject", nulls_last=True)
    )


def _ranked(figures: pl.DataFrame, limit: int) -> pl.DataFrame:
    """By NPS gain, and then by guests where it may be none."""
    gain = pl.when("reliable").then(pl.col("nps_gain").round(6)).otherwise(0)
    return (
        figures.sort("hotel", -gain, -pl.col("guests"), "subject")
        .with_columns(rank=pl.int_range(1, pl.len() + 1).over("hotel"))
        .filter(pl.col("rank") <= limit)
    )
