"""What is new: the two periods to compare, rising complaints, and whether earlier priorities improved."""

import polars as pl

from guestlens.models.intervals import share_with_interval
from guestlens.models.priorities.chance import difference, discoveries, like_for_like, p_higher, verdict
from guestlens.models.priorities.feedback import COMPLAINT, Feedback
from guestlens.models.priorities.ranking import TOP
from guestlens.models.priorities.scopes import IS_CHAIN, attach
from guestlens.schemas.priorities import BETTER, SAME, WORSE
from guestlens.settings.priorities import PrioritiesSettings


def latest_two_years(feedback: Feedback) -> tuple[Feedback, Feedback]:
    """The latest 12 months and the 12 before. With no dates, everything is recent and nothing came before."""
    if feedback.reviews["date"].count() == 0:
        return feedback, feedback.where(pl.lit(False))
    date = pl.col("date")
    one, two = (date.max().dt.offset_by(f"-{years}y") for years in (1, 2))
    return feedback.where(date > one), feedback.where(date.is_between(two, one, closed="right"))


def changes(now: Feedback, before: Feedback, earlier_fixes: pl.DataFrame, settings: PrioritiesSettings) -> pl.DataFrame:
    """The complaints that rise beyond chance, and those that were priorities before, each with a verdict."""
    counts = before.counts(COMPLAINT).select("hotel", "aspect", "guests", "total", "partly_read", talk=_talk(before))
    table = attach(
        now.counts(COMPLAINT).with_columns(talk=_talk(now)),
        counts.rename({name: f"before_{name}" for name in ("guests", "total", "partly_read", "talk")}),
        "aspect",
    ).with_columns(pl.col("before_guests", "before_total", "before_talk").fill_null(0))
    table = table.filter(~pl.any_horizontal("partly_read", "before_partly_read").fill_null(False))
    earlier = earlier_fixes.filter(pl.col("rank") <= TOP, pl.col("share").is_not_null())
    table = attach(table, earlier.select("hotel", "aspect", before_rank="rank", expected="share"), "aspect")

    table = (
        table.with_columns(
            *share_with_interval(pl.col("guests"), pl.col("total")),
            *share_with_interval(pl.col("before_guests"), pl.col("before_total"), "before_share"),
        )
        .with_columns(difference("fall", "before_share", "share"))
        .with_columns(
            end.over("aspect")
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
    return (
        table.with_columns(p=pl.max_horizontal(by_guests, by_opinions))
        .with_columns(rising=beyond_chance & pl.col("changeable") & (pl.col("fall_high") < 0).fill_null(False))
        .filter(pl.col("rising") | pl.col("before_rank").is_not_null())
        .with_columns(
            pl.when(comparable).then(pl.col("^(before_)?share.*$")),
            verdict=pl.when("rising").then(pl.lit(WORSE)).when(by_itself).then(pl.lit(SAME)).otherwise(judged),
        )
        .sort("hotel", "before_rank", "p", "aspect")
    )


def _talk(feedback: Feedback) -> pl.Expr:
    """How much a scope's guests said in all. Each sub-rating has a total of its own, which says that already."""
    return pl.col("mentions").sum().over("hotel") if feedback.source == "text" else pl.col("total")
