"""All of the first page's findings, ranked from one period's feedback and the one before."""

import polars as pl

from guestlens.models.feedback.catalogue import IS_ASPECT, IS_GENERAL
from guestlens.models.feedback.counts import Feedback
from guestlens.models.feedback.figures import Figures
from guestlens.models.feedback.periods import latest_day, latest_two_years
from guestlens.models.feedback.scopes import IS_CHAIN, attach
from guestlens.models.priorities.changes import changes
from guestlens.models.priorities.incidents import incidents
from guestlens.models.priorities.insights import with_insights
from guestlens.models.priorities.ranking import differences, rank_fixes, rank_strengths
from guestlens.models.priorities.standings import standings
from guestlens.models.priorities.travellers import travellers
from guestlens.schemas import feedback as staged
from guestlens.schemas.priorities import (
    CHANGES,
    COMPLAINTS,
    DIFFERENCES,
    INCIDENTS,
    ISSUES,
    RANKING,
    STANDINGS,
    STRENGTHS,
    TOP,
    TRAVELLERS,
)
from guestlens.schemas.table import Result, Tables
from guestlens.settings.priorities import PrioritiesSettings


def front_page(
    stage: Tables, previous: Tables | None, reports: pl.DataFrame, methods: Tables, settings: PrioritiesSettings
) -> Result:
    """With no `previous` period, the latest 12 months are compared with the 12 before. `reports` are of incidents."""
    feedback = Feedback.of(stage)
    now, before = (feedback, Feedback.of(previous, feedback.source)) if previous else latest_two_years(feedback)
    complaints, praise, trips, periods = (
        stage[table].filter(source=feedback.source)
        for table in (staged.COMPLAINTS, staged.PRAISED, staged.TRIPS, staged.PERIODS)
    )
    moved = changes(now, before, rank_fixes(Figures(before, settings).complaints(), TOP), settings)
    fixes = attach(rank_fixes(complaints, settings.listed), moved["hotel", "subject", "trend"], "subject")
    if feedback.guests["hotel"].n_unique() == 1:  # its rises are the chain's, and are told once
        moved = moved.with_columns(rising=pl.col("rising") & ~IS_CHAIN)
    # An undated incident may be new.
    lately = feedback.where(pl.col("date").is_null() | pl.col("review_id").is_in(now.guests["review_id"].implode()))
    table = standings(feedback, now, before, periods, settings.min_reviews)
    read = table["hotel", "partly_read"]
    issues = stage[staged.COMPLAINTS].filter(~IS_ASPECT).join(stage[staged.CATALOGUE]["subject", "seeds"], on="subject")
    found = {
        STANDINGS: table,
        COMPLAINTS: complaints.filter(IS_ASPECT),
        ISSUES: issues.sort("hotel", IS_GENERAL, -pl.col("guests"), -pl.col("all_guests"), "subject"),
        RANKING: with_insights(fixes, feedback.guests, periods, methods),
        STRENGTHS: rank_strengths(attach(praise, read), complaints, fixes, settings.min_guests),
        DIFFERENCES: differences(attach(complaints, read), attach(praise, read)),
        CHANGES: moved.filter(pl.col("rising") | pl.col("before_rank").is_not_null()),
        INCIDENTS: incidents(lately, reports, settings.incident_confidence),
        TRAVELLERS: travellers(feedback.guests, trips, settings),
    }
    basis = {
        "source": feedback.source,
        "min_reviews": settings.min_reviews,
        "min_guests": settings.min_guests,
        "latest_year": previous is None,  # against the year before it, and not the whole period against an earlier one
        "now": _span(now),
        "before": _span(before),
    }
    facts = {"hotels": table["hotel"].count(), "enough_reviews": table["enough"][0], "basis": basis}
    return Result({table: table.rounded(frame) for table, frame in found.items()}, facts)


def _span(feedback: Feedback) -> list[str] | None:
    dates = feedback.guests["date"].drop_nulls()
    return [str(dates.min()), str(latest_day(dates))] if len(dates) else None
