"""Which kind of traveller meets which problem."""

import polars as pl

from guestlens.models.feedback.catalogue import IS_ASPECT
from guestlens.models.feedback.chance import discoveries, p_higher
from guestlens.models.feedback.counts import Feedback
from guestlens.models.feedback.quotes import proof
from guestlens.models.feedback.scopes import attach, in_scopes
from guestlens.models.intervals import share_with_interval
from guestlens.schemas.feedback import COMPLAINT
from guestlens.settings.priorities import PrioritiesSettings

MAX_KINDS = 8  # an export's own words for trip types can be countless


def travelling(guests: pl.DataFrame) -> pl.DataFrame:
    """The guests on the commonest kinds of trip."""
    kinds = guests.drop_nulls("trip_type").group_by("trip_type").len().sort(-pl.col("len").cast(int), "trip_type")
    return guests.join(kinds.head(MAX_KINDS), on="trip_type", how="semi")


def trip_problems(feedback: Feedback, settings: PrioritiesSettings) -> pl.DataFrame:
    guests, count, total = travelling(feedback.guests), pl.col("guests"), pl.col("total")
    raised = feedback.raised(COMPLAINT).join(guests["review_id", "trip_type"], on="review_id", maintain_order="left")
    totals = feedback.totals(in_scopes(guests), "hotel", "trip_type")
    table = (
        proof(in_scopes(raised), "hotel", "trip_type", "subject")
        .join(feedback.catalogue, on="subject")
        .with_columns(guests=pl.col("review_ids").list.len().cast(pl.Int64))
        .with_columns(others=count.sum().over("hotel", "subject") - count)
    )
    table = attach(table, totals.with_columns(rest=total.sum().over("hotel", "aspect") - total), "trip_type", "aspect")
    tested = pl.when(total >= settings.min_reviews).then(p_higher(table, "guests", "total", "others", "rest"))
    # A kind of trip is also compared on the complaints that none of its guests make, which have no row.
    tests = pl.col("subject").n_unique() * pl.col("trip_type").n_unique()
    return (
        table.with_columns(*share_with_interval(count, total), p=tested)
        .with_columns(
            others_share=pl.when(pl.col("rest") > 0).then(pl.col("others") / pl.col("rest")),
            stands_out=discoveries(pl.col("p") * tests / pl.len(), settings.false_alarms).over("hotel", IS_ASPECT),
        )
        .sort("hotel", "trip_type", "subject")
    )
