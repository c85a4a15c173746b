"""The order in which to fix things, and what to protect."""

from collections.abc import Mapping

import polars as pl

from guestlens.models.priorities.chance import difference
from guestlens.models.priorities.scopes import attach
from guestlens.settings.priorities import PrioritiesSettings

TOP = 3
# A strength is praised at least this many times as often as it is complained of.
PRAISE_RATIO = 3
# Where not one of this many guests says it plainly, the text model has misread something.
UNQUOTED_GUESTS = 20

_unquoted = (pl.col("quotes").list.len() > 0) & (pl.col("sure_quotes") == 0)


def rank_fixes(complaints: pl.DataFrame, votes: Mapping[str, set[str]], settings: PrioritiesSettings) -> pl.DataFrame:
    """Rank by NPS gain, or by guests where it may be none. What no method confirms goes behind the rest.

    Agreement is a gate and not a weight, because a method's marginal findings vary with its seed and the gain doesn't.
    """
    aspects = complaints["aspect"].unique()
    opinions = pl.DataFrame(
        [
            (each, [m for m in votes if each in votes[m]], [m for m in votes if each not in votes[m]])
            for each in aspects
        ],
        schema={"aspect": pl.String, "agreeing": pl.List(pl.String), "silent": pl.List(pl.String)},
        orient="row",
    )
    # The methods speak for the chain, so a hotel that stands out from its peers needs no other witness.
    confirmed = (pl.col("agreeing").list.len() > 0) | pl.col("stands_out") | (len(votes) < 2)
    ranked = _ranked(complaints.join(opinions, on="aspect"), confirmed, settings.min_guests, settings.listed)
    following = (pl.col(f"nps_gain{end}").shift(-1).over("hotel").alias(f"next{end}") for end in ("", "_low", "_high"))
    return (
        ranked.with_columns(following)
        .with_columns(difference("lead", "nps_gain", "next"))
        .with_columns(close_to_next=((pl.col("lead_low") <= 0) & (pl.col("lead_high") >= 0)).fill_null(False))
    )


def rank_strengths(
    praise: pl.DataFrame, complaints: pl.DataFrame, fixes: pl.DataFrame, settings: PrioritiesSettings
) -> pl.DataFrame:
    """What the hotel could lose, by the NPS that rests on it. A thing to fix is never also a strength."""
    candidates = (
        attach(praise, complaints.select("hotel", "aspect", complaints="guests"), "aspect")
        .join(fixes.filter(pl.col("rank") <= TOP), on=["hotel", "aspect"], how="anti", nulls_equal=True)
        .filter(pl.col("guests") >= PRAISE_RATIO * pl.col("complaints"), ~_unquoted)
    )
    return _ranked(candidates, pl.lit(True), settings.min_guests, TOP)


def _ranked(figures: pl.DataFrame, confirmed: pl.Expr, min_guests: int, limit: int) -> pl.DataFrame:
    # With too few reviews for a share, two guests who say the same thing are worth showing.
    fewest = pl.when(pl.col("share").is_null()).then(min(2, min_guests)).otherwise(min_guests)
    gain = pl.when(pl.col("nps_gain_low") > 0).then(pl.col("nps_gain").round(6))
    return (
        figures.filter("changeable", ~pl.col("partly_read"), pl.col("guests") >= fewest)
        .with_columns(doubted=~confirmed | (_unquoted & (pl.col("guests") >= UNQUOTED_GUESTS)))
        .sort("hotel", "doubted", -gain.fill_null(0), -pl.col("guests"), "aspect")
        .with_columns(rank=pl.int_range(1, pl.len() + 1).over("hotel"))
        .filter(pl.col("rank") <= limit)
    )
