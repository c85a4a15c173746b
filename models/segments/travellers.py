"""Who is in each segment, and which kind of traveller meets which problem."""

import polars as pl

from guestlens.models.feedback.catalogue import IS_ASPECT, IS_GENERAL
from guestlens.models.feedback.chance import discoveries, p_higher
from guestlens.models.feedback.scopes import IS_CHAIN
from guestlens.models.intervals import QUANTILES, share_with_interval
from guestlens.schemas.feedback import RATING
from guestlens.schemas.segments import MEMBERS, TRIP_PROBLEMS

DIMENSIONS = "trip_type", "guest_country", "hotel"
MOST_VALUES = 12
FEWEST_GUESTS = 30  # below this, nothing is said to stand out
FALSE_DISCOVERIES = QUANTILES[0]


def segment_members(assignments: pl.DataFrame, reviews: pl.DataFrame) -> pl.DataFrame:
    guests = (
        assignments.join(reviews.select("review_id", *DIMENSIONS), on="review_id")
        .unpivot(DIMENSIONS, index=["review_id", "segment"], variable_name="dimension")
        .drop_nulls("value")
        .filter(pl.col("value").n_unique().over("dimension") > 1)
    )
    cells = (
        guests.group_by("segment", "dimension", "value")
        .agg(guests=pl.len(), review_ids=pl.col("review_id").sort())
        .with_columns(
            total=pl.sum("guests").over("dimension", "value"),
            all_guests=pl.sum("guests").over("dimension", "segment"),
            all_total=pl.sum("guests").over("dimension"),
        )
    )
    count, total = pl.col("guests"), pl.col("total")
    cells = cells.with_columns(others=pl.col("all_guests") - count, rest=pl.col("all_total") - total)
    p = pl.when(total >= FEWEST_GUESTS).then(p_higher(cells, "guests", "total", "others", "rest"))
    return (
        cells.with_columns(*share_with_interval(count, total), p=p)
        .with_columns(
            stands_out=discoveries(pl.col("p"), FALSE_DISCOVERIES).over("dimension"),
            chain_share=pl.col("all_guests") / pl.col("all_total"),
        )
        .sort("segment", "dimension", "stands_out", "share_low", "value", descending=[False, False, True, True, False])
        .filter(pl.int_range(pl.len()).over("segment", "dimension") < MOST_VALUES)
        .select(*MEMBERS.columns)
    )


def trip_problems(trips: pl.DataFrame) -> pl.DataFrame:
    """The chain's rows of the feedback stage's table."""
    problem = pl.when(IS_ASPECT).then(pl.col("aspect").str.strip_prefix(RATING)).otherwise("issue")
    return TRIP_PROBLEMS.trim(
        trips.filter(IS_CHAIN, ~IS_GENERAL).with_columns(
            problem=problem, label="name", aspect=pl.when(source="text").then("aspect")
        )
    )
