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
        "rating": pl.Float64,  # as given, on the scale below
        "scale_low": pl.Float64,
        "scale_high": pl.Float64,
        "satisfaction": pl.Float64,  # the rating on five points, comparable across scales
        "recommend": pl.Float64,  # the answer to a 0-10 recommend question
        "nps_class": pl.Int8,  # PROMOTER, PASSIVE or DETRACTOR, so NPS is 100 times its mean
        "criteria": pl.List(
            pl.Struct({"name": pl.String, "value": pl.Float64})
        ),  # answered sub-ratings, on five points
        **dict.fromkeys(TEXT_FIELDS, pl.String),
        "language": pl.String,  # "en", or another ISO 639 code; null with no text
    },
    published=False,
)
