"""What each method adds about a priority, where it adds something."""

from collections.abc import Callable

import polars as pl

from guestlens.models.feedback.catalogue import SUBJECT
from guestlens.models.feedback.chance import p_higher
from guestlens.models.feedback.counts import IS_RECENT
from guestlens.models.feedback.scopes import attach, in_scopes
from guestlens.schemas import loyalty, opportunities, revisit, segments
from guestlens.schemas.table import Tables

FINDINGS = opportunities.OUTCOMES, revisit.INTENTS, loyalty.META_ACTIONS, segments.SEGMENTS
CHANCE = 0.01  # low, as every priority is tried against every group
MIN_GUESTS = 5

_KEY = "hotel", "subject"


def with_insights(fixes: pl.DataFrame, guests: pl.DataFrame, periods: pl.DataFrame, methods: Tables) -> pl.DataFrame:
    """`methods` holds those of FINDINGS whose methods finished."""
    recent = attach(in_scopes(guests["review_id", "hotel", "date"]), periods["hotel", "since"]).filter(IS_RECENT)
    raised = fixes.select(*_KEY, "aspect", "guests", review_id="review_ids").explode("review_id")
    tellers: dict[str, Callable[[pl.DataFrame], pl.DataFrame]] = {
        "opportunities": lambda outcomes: _need(raised, outcomes),
        "revisit": lambda intents: _staying_away(raised, recent, intents),
        "loyalty": lambda triggers: _sub_rating(fixes, triggers),
        "segments": lambda groups: _segment(raised, recent, groups),
    }
    told = pl.concat(
        tell(methods[table] if table in methods else table.from_rows([])).select(*_KEY, "text", method=pl.lit(method))
        for table, (method, tell) in zip(FINDINGS, tellers.items(), strict=True)
    )
    insights = told.group_by(_KEY).agg(insights=pl.struct("method", "text"))
    return attach(fixes, insights, "subject").with_columns(pl.col("insights").fill_null([]))


def _need(raised: pl.DataFrame, outcomes: pl.DataFrame) -> pl.DataFrame:
    """The opportunity that most of these guests are unhappy about."""
    unhappy = outcomes.drop_nulls("band").select("aspect", "statement", "score", review_id="review_ids")
    return (
        raised.join(unhappy.explode("review_id"), on=["review_id", "aspect"])
        .group_by(*_KEY, "statement")
        .agg(pl.first("guests", "score"), shared=pl.len())
        .filter(2 * pl.col("shared") > pl.col("guests"))
        .sort("shared", "statement", descending=[True, False])
        .unique(_KEY, keep="first")
        .with_columns(text=pl.format("“{}” scores {} of 20 as an opportunity.", "statement", pl.col("score").round(1)))
    )


def _staying_away(raised: pl.DataFrame, recent: pl.DataFrame, intents: pl.DataFrame) -> pl.DataFrame:
    said = intents.filter(pl.col("intent").is_in(["yes", "no"])).select("review_id", group="intent")
    return (
        _more_often(raised, recent, said)
        .filter(group="no")
        .with_columns(
            text=pl.format(
                "Of the {} who say either way, {} won't return, against {} of other guests.",
                "size",
                "hits",
                "usual",
            )
        )
    )


def _sub_rating(fixes: pl.DataFrame, triggers: pl.DataFrame) -> pl.DataFrame:
    clearest = (
        triggers.sort(pl.col("others_low_share") - pl.col("low_share_low"), "criterion")
        .with_columns(subject=SUBJECT)
        .unique("subject", keep="first")
    )
    text = pl.format(
        "Across the chain, {} of those who raise it rate “{}” under 4, against {} of the others.",
        _percent(pl.col("low_share")),
        pl.col("criterion").str.replace_all("_", " "),
        _percent(pl.col("others_low_share")),
    )
    return fixes.select(_KEY).join(clearest.select("subject", text=text), on="subject")


def _segment(raised: pl.DataFrame, recent: pl.DataFrame, groups: pl.DataFrame) -> pl.DataFrame:
    """That guests with dirty rooms are "let down by cleanliness" is no news."""
    members = groups.select(group="name", review_id="review_ids").explode("review_id")
    return (
        _more_often(raised, recent, members)
        .join(groups.select("area", group="name"), on="group")
        .filter(pl.col("subject").str.split(".").list.first().ne_missing(pl.col("area")))
        .sort("p", "group")
        .unique(_KEY, keep="first")
        .with_columns(text=pl.format("{} of them are “{}”, as {} of other guests are.", "hits", "group", "usual"))
    )


def _more_often(raised: pl.DataFrame, recent: pl.DataFrame, members: pl.DataFrame) -> pl.DataFrame:
    """The groups that a priority's guests are in more often than the scope's other recent guests."""
    sizes = recent.join(members, on="review_id").group_by("hotel", "group").len("all_hits")
    counts = (
        raised.join(members, on="review_id")
        .group_by(*_KEY, "group")
        .len("hits")
        .with_columns(size=pl.col("hits").sum().over(_KEY))
    )
    counts = attach(counts, sizes.with_columns(all_size=pl.col("all_hits").sum().over("hotel")), "group").with_columns(
        other_hits=pl.col("all_hits") - pl.col("hits"), others=pl.col("all_size") - pl.col("size")
    )
    return (
        counts.with_columns(p_higher(counts, "hits", "size", "other_hits", "others"))
        .filter(pl.col("p") <= CHANCE, pl.col("hits") >= MIN_GUESTS)
        .with_columns(usual=_percent(pl.col("other_hits") / pl.col("others")))
    )


def _percent(share: pl.Expr) -> pl.Expr:
    return pl.format("{}%", (100 * share).round().cast(pl.Int64))
