"""Who is in each segment, and which kind of traveller meets which problem."""

import numpy as np
import polars as pl
from scipy.stats import false_discovery_control

from guestlens.models.criteria import answers
from guestlens.models.fisher import p_above
from guestlens.models.intervals import QUANTILES, share_with_interval
from guestlens.models.segments.ratings import POOR_RATING, label_of
from guestlens.schemas.aspects import AspectTree
from guestlens.schemas.segments import MEMBERS, TRIP_PROBLEMS

DIMENSIONS = "trip_type", "guest_country", "hotel"
MOST_VALUES = 12
FEWEST_GUESTS = 30  # below this, nothing is said to stand out
FALSE_DISCOVERIES = QUANTILES[0]
QUOTES = 2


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
    return (
        _with_excess(cells, "dimension")
        .with_columns(chain_share=pl.col("all_guests") / pl.col("all_total"))
        .sort("segment", "dimension", "stands_out", "share_low", "value", descending=[False, False, True, True, False])
        .filter(pl.int_range(pl.len()).over("segment", "dimension") < MOST_VALUES)
        .select(*MEMBERS.columns)
    )


def trip_problems(
    reviews: pl.DataFrame, sentences: pl.DataFrame, quotable: pl.DataFrame, tree: AspectTree
) -> pl.DataFrame:
    """Every trip type against every problem that anyone had, with zeros."""
    trips = _with_common_trip_type(reviews)
    ratings = answers(trips).join(trips.select("review_id", "trip_type"), on="review_id").rename({"name": "problem"})
    poor = pl.col("value") <= POOR_RATING
    rated = ratings.group_by("trip_type", "problem").agg(
        total=pl.len(), guests=poor.sum(), review_ids=pl.col("review_id").filter(poor).sort()
    )
    complaints = quotable.filter(pl.col("score") < 0).rename({"aspect": "problem"})
    complained = (
        complaints.join(trips.select("review_id", "trip_type"), on="review_id", maintain_order="left")
        .group_by("trip_type", "problem")
        .agg(guests=pl.len(), review_ids=pl.col("review_id").sort(), quotes=pl.col("quote").head(QUOTES))
    )
    written = (
        trips.join(sentences, on="review_id", how="semi")
        .group_by("trip_type")
        .agg(total=pl.len())
        .join(complained.select(pl.col("problem").unique()), how="cross")
        .join(complained, on=["trip_type", "problem"], how="left")
        .with_columns(source=pl.lit("text"), aspect="problem")
    )
    cells = (
        pl.concat([written, rated.with_columns(source=pl.lit("ratings"))], how="diagonal")
        .with_columns(pl.col("guests").fill_null(0), pl.col("review_ids", "quotes").fill_null([]))
        .with_columns(all_guests=pl.sum("guests").over("problem"), all_total=pl.sum("total").over("problem"))
        .filter(pl.col("all_guests") > 0)
    )
    leaves, others = tree.leaves, pl.col("all_total") - pl.col("total")
    labels = {name: leaves[name].name if name in leaves else label_of(name) for name in cells["problem"].unique()}
    return (
        _with_excess(cells, "source")
        .with_columns(
            label=pl.col("problem").replace(labels),
            others_share=pl.when(others > 0).then((pl.col("all_guests") - pl.col("guests")) / others),
        )
        .sort("source", "all_guests", "problem", "trip_type", descending=[False, True, False, False])
        .select(*TRIP_PROBLEMS.columns)
    )


def _with_common_trip_type(reviews: pl.DataFrame) -> pl.DataFrame:
    """Exports can hold free text here, so only the commonest trip types are kept."""
    counts = reviews["trip_type"].drop_nulls().value_counts().sort("count", "trip_type", descending=[True, False])
    return reviews.join(counts.head(MOST_VALUES), on="trip_type", how="semi")


def _with_excess(cells: pl.DataFrame, family: str) -> pl.DataFrame:
    """Add `share`, and whether `guests` of `total` is above `all_guests` of `all_total` by Fisher's exact test."""
    guests, total, all_guests, all_total = (
        cells[name].cast(pl.Int64).to_numpy() for name in ("guests", "total", "all_guests", "all_total")
    )
    chance, stands_out = p_above(guests, total, all_guests, all_total), np.zeros(len(cells), bool)
    for name in cells[family].unique():
        inside = (cells[family] == name).to_numpy()
        stands_out[inside] = _beyond_chance(chance[inside], total[inside])
    return cells.with_columns(*share_with_interval(pl.col("guests"), pl.col("total")), stands_out=pl.Series(stands_out))


def _beyond_chance(chance: np.ndarray, guests: np.ndarray) -> np.ndarray:
    """Benjamini and Hochberg's rule, over the comparisons with enough guests."""
    tested, found = guests >= FEWEST_GUESTS, np.zeros(len(chance), bool)
    if tested.any():
        found[tested] = false_discovery_control(chance[tested].clip(0, 1)) <= FALSE_DISCOVERIES
    return found
