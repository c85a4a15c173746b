"""What is new: the two periods to compare, rising complaints, and whether earlier priorities improved."""

import polars as pl

from guestlens.models.feedback.catalogue import IS_ASPECT, IS_GENERAL
from guestlens.models.feedback.chance import difference, discoveries, like_for_like, p_higher, verdict
from guestlens.models.feedback.counts import Feedback
from guestlens.models.feedback.scopes import IS_CHAIN, attach
from guestlens.models.intervals import share_with_interval
from guestlens.schemas.feedback import BETTER, COMPLAINT, SAME, WORSE
from guestlens.settings.priorities import PrioritiesSettings


def changes(now: Feedback, before: Feedback, earlier_fixes: pl.DataFrame, settings: PrioritiesSettings) -> pl.DataFrame:
    """Each subject now against before, with a `verdict`.

    A rise is told once, as `rising`: of its aspect where that rose as a whole, and otherwise of the issue.
    """
    counts = before.counts(COMPLAINT).select("hotel", "subject", "guests", "total", "partly_read", talk=_talk(before))
    table = attach(
        now.counts(COMPLAINT).with_columns(talk=_talk(now)),
        counts.rename({name: f"before_{name}" for name in ("guests", "total", "partly_read", "talk")}),
        "subject",
    ).with_columns(pl.col("before_guests", "before_total", "before_talk").fill_null(0))
    raised = (pl.col("guests") + pl.col("before_guests")).sum().over("subject") > 0
    table = table.filter(raised, ~IS_GENERAL, ~pl.any_horizontal("partly_read", "before_partly_read").fill_null(False))
    earlier = earlier_fixes.drop_nulls("share").select(
        "hotel", "subject", before_rank="rank", expected="expected_share"
    )
    table = attach(table, earlier, "subject")

    table = (
        table.with_columns(
            *share_with_interval(pl.col("guests"), pl.col("total")),
            *share_with_interval(pl.col("before_guests"), pl.col("before_total"), "before_share"),
        )
        .with_columns(difference("fall", "before_share", "share"))
        .with_columns(
            end.over("subject")
            for end in like_for_like("fall", pl.col("fall"), "total", "before_total", settings.min_reviews)
        )
    )
    # Longer reviews hold more of everything, so a rise must also be one as a share of all opinions.
    by_guests = p_higher(table, "guests", "total", "before_guests", "before_total")
    by_opinions = p_higher(table, "guests", "talk", "before_guests", "before_talk")
    beyond_chance = discoveries(pl.col("p"), settings.false_alarms).over(IS_CHAIN)
    comparable = pl.min_horizontal("total", "before_total") >= settings.min_reviews
    judged = pl.when(comparable).then(verdict(pl.col("fall_low"), pl.col("fall_high")))
    # A priority was picked for being high, so it tends to fall by itself: it must also beat its shrunk share.
    by_itself = (judged == BETTER) & (pl.col("share_high") >= pl.col("expected"))
    rose = pl.col("rose")
    with_aspect = (rose & IS_ASPECT).any().over("hotel", "aspect")
    return (
        table.with_columns(p=pl.max_horizontal(by_guests, by_opinions))
        .with_columns(rose=beyond_chance & pl.col("changeable") & (pl.col("fall_high") < 0).fill_null(False))
        .with_columns(
            pl.when(comparable).then(pl.col("^(before_)?share.*$")),
            rising=rose & (IS_ASPECT | ~with_aspect),
            verdict=pl.when(rose).then(pl.lit(WORSE)).when(by_itself).then(pl.lit(SAME)).otherwise(judged),
        )
        # Today's priorities were picked for being high too, so by itself a small rise says little.
        .with_columns(trend=pl.when(~rose, ~with_aspect, verdict=WORSE).then(pl.lit(SAME)).otherwise("verdict"))
        .sort("hotel", "before_rank", "p", "subject")
    )


def _talk(feedback: Feedback) -> pl.Expr:
    """How much a scope's guests said in all. Each sub-rating has a total of its own, which says that already."""
    if feedback.source == "ratings":
        return pl.col("total")
    said = dict(feedback.mentions.unique(["review_id", "aspect"]).group_by("hotel").len().rows())
    return pl.when(IS_CHAIN).then(sum(said.values())).otherwise(pl.col("hotel").replace_strict(said, default=0))
