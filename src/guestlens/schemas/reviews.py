"""Reviews as the store keeps them."""

import polars as pl

from guestlens.schemas.table import Table

PROMOTER, PASSIVE, DETRACTOR = 1, 0, -1
TEXT_FIELDS = ("title", "text", "liked", "disliked")

REVIEWS = Table(
    "reviews",
    {
        "review_id": pl.String,  # stable, and unique within a chain
        "export_id": pl.String,  # the id that the export gave it, if any
        "chain": pl.String,
        "hotel": pl.String,  # the chain's name where the export names no hotel; any later column may be null
        "hotel_stars": pl.Float64,
        "hotel_country": pl.String,
        "guest_key": pl.String,  # a salted digest, never a name
        "guest_country": pl.String,
        "trip_type": pl.String,  # business, couple, family, friends, solo, or the export's own word
        "date": pl.Date,
        "date_precision": pl.String,  # day, week, month or year: "April 2023" is 1 April, to the month
        "rating": pl.Float64,  # as given, on the scale below
        "scale_low": pl.Float64,
        "scale_high": pl.Float64,
        "satisfaction": pl.Float64,  # the rating on five points, comparable across scales
        "recommend": pl.Float64,  # the answer to a recommend question, on 0-10
        "nps_class": pl.Int8,  # PROMOTER, PASSIVE or DETRACTOR, so NPS is 100 times its mean
        "criteria": pl.List(
            pl.Struct({"name": pl.String, "value": pl.Float64})
        ),  # answered sub-ratings, on five points
        **dict.fromkeys(TEXT_FIELDS, pl.String),
        "language": pl.String,  # "en", or another ISO 639 code; null with no text
        "source": pl.String,  # the site or survey tool
        "room_type": pl.String,
        "replied": pl.Boolean,  # whether the hotel has answered; null where the export doesn't say
        "categories": pl.List(pl.Struct({"name": pl.String, "value": pl.String})),  # other short, impersonal columns
    },
    published=False,
)


def on_five(value: pl.Expr, top: pl.Expr) -> pl.Expr:
    """In proportion, so that 9 and 7 of ten are 4.5 and 3.5, where the NPS classes begin."""
    return (value * 5 / top).round(6).clip(1, 5)


def nps_class(points: pl.Expr) -> pl.Expr:
    """Of a score on five points."""
    return pl.when(points >= 4.5).then(PROMOTER).when(points >= 3.5).then(PASSIVE).when(points < 3.5).then(DETRACTOR)
