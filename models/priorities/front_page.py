"""All of the first page's findings, from one period's feedback and the one before."""

from collections.abc import Mapping
from typing import NamedTuple

import polars as pl

from guestlens.models.priorities.changes import changes, latest_two_years
from guestlens.models.priorities.feedback import COMPLAINT, PRAISE, Feedback
from guestlens.models.priorities.figures import aspect_figures
from guestlens.models.priorities.incidents import incidents
from guestlens.models.priorities.ranking import rank_fixes, rank_strengths
from guestlens.models.priorities.standings import standings
from guestlens.models.priorities.summary import summarise
from guestlens.models.priorities.travellers import travellers
from guestlens.models.priorities.worth import lifts
from guestlens.schemas.priorities import (
    CHANGES,
    COMPLAINTS,
    INCIDENTS,
    ISSUES,
    RANKING,
    STANDINGS,
    STRENGTHS,
    TRAVELLERS,
)
from guestlens.schemas.table import Result
from guestlens.settings.priorities import PrioritiesSettings


class Details(NamedTuple):
    """What the text says, even where sub-ratings are the source of the ranking."""

    issues: pl.DataFrame
    incidents: pl.DataFrame


def front_page(
    feedback: Feedback,
    previous: Feedback | None,
    details: Details,
    votes: Mapping[str, set[str]],
    settings: PrioritiesSettings,
) -> Result:
    """With no `previous` period, the latest 12 months are compared with the 12 before."""
    worth = lifts(feedback, settings.min_reviews)
    complaints = aspect_figures(feedback, COMPLAINT, worth, settings)
    fixes = rank_fixes(complaints, votes, settings)

    now, before = (feedback, previous) if previous else latest_two_years(feedback)
    earlier = aspect_figures(before, COMPLAINT, lifts(before, settings.min_reviews), settings)
    found = {
        STANDINGS: standings(feedback.reviews, now.reviews, before.reviews, settings.min_reviews),
        COMPLAINTS: complaints,
        RANKING: fixes,
        STRENGTHS: rank_strengths(aspect_figures(feedback, PRAISE, worth, settings), complaints, fixes, settings),
        CHANGES: changes(now, before, rank_fixes(earlier, {}, settings), settings),
        ISSUES: details.issues,
        INCIDENTS: incidents(now, details.incidents, settings.incident_confidence),
        TRAVELLERS: travellers(feedback, settings),
    }
    # Rounding hides the last bits of sums, which vary with the number of threads.
    tables = {
        table: table.check(frame.select(list(table.columns))).with_columns(pl.col(pl.Float64).round(6))
        for table, frame in found.items()
    }
    basis = {
        "source": feedback.source,
        "min_reviews": settings.min_reviews,
        "latest_year": previous is None,  # against the year before it, and not the whole period against an earlier one
        "now": _span(now),
        "before": _span(before),
    }
    return Result(tables, summarise(tables) | {"basis": basis})


def _span(feedback: Feedback) -> list[str] | None:
    dates = feedback.reviews["date"].drop_nulls()
    return [str(dates.min()), str(dates.max())] if len(dates) else None
