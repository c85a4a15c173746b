"""When "now" is, and how far back each scope's advice must reach."""

from datetime import date

import polars as pl

from guestlens.models.feedback.counts import IS_RECENT, Feedback
from guestlens.models.feedback.scopes import attach, in_scopes

# A date is astray where the year before it holds neither this many reviews nor this share of them, and at least three.
BUSY_YEAR, BUSY_SHARE = 30, 0.01

_date = pl.col("date")


def latest_day(dates: pl.Series) -> date | None:
    """The last date that isn't astray, so that one mistyped year doesn't put all the others in the past."""
    known = dates.drop_nulls().sort()
    in_year = known.search_sorted(known, "right") - known.search_sorted(known.dt.offset_by("-1y"), "right")
    settled = known.filter(in_year >= max(3, min(BUSY_YEAR, BUSY_SHARE * len(known))))
    return (settled if len(settled) else known)[-1] if len(known) else None


def recent_periods(feedback: Feedback, enough: int) -> pl.DataFrame:
    """For each scope, the fewest whole years up to now that hold `enough` reviews that were read."""
    guests = in_scopes(feedback.guests.select("hotel", "date", "read", "nps_class"))
    today, classes = latest_day(feedback.guests["date"]), pl.col("nps_class")
    since = pl.lit(None, pl.Date)
    if today and 2 * feedback.guests["date"].count() > feedback.guests.height:
        oldest = _date.filter("read").drop_nulls().sort(descending=True).slice(enough - 1, 1).first()
        on_or_before = oldest.dt.strftime("%m%d") <= f"{today:%m%d}"
        years = (today.year - oldest.dt.year() + on_or_before).clip(1)
        since = pl.lit(today).dt.offset_by(pl.format("-{}y", years))
    periods = guests.group_by("hotel").agg(since=since, earliest=_date.min())
    periods = periods.select("hotel", since=pl.when(pl.col("since") >= pl.col("earliest")).then("since"))
    recent = (
        attach(guests, periods)
        .filter(IS_RECENT)
        .group_by("hotel")
        .agg(
            first_date=_date.min(),
            last_date=_date.filter(_date <= (today or date.max)).max(),
            reviews=pl.len(),
            read=pl.col("read").sum(),
            rated=classes.count(),
            read_and_rated=classes.filter("read").count(),
            net=classes.cast(pl.Int64).sum(),
        )
    )
    return attach(periods, recent).with_columns(source=pl.lit(feedback.source)).sort("hotel")


def latest_two_years(feedback: Feedback) -> tuple[Feedback, Feedback]:
    """The latest 12 months and the 12 before. With no dates, everything is recent and nothing came before."""
    if not (today := latest_day(feedback.guests["date"])):
        return feedback, feedback.where(pl.lit(False))
    one, two = (pl.lit(today).dt.offset_by(f"-{years}y") for years in (1, 2))
    return feedback.where(_date > one), feedback.where(_date.is_between(two, one, closed="right"))
