"""Tables of the feedback stage, from which every count, quote and NPS gain is taken.

A row's scope is its `hotel`, or the chain where that is null. Its `subject` is an issue, or with a null `issue` a whole
aspect. Its `source` is the guests' text, or their sub-ratings, whose aspects are `rating.<question>` and have no
issues. The fact `source` names the one that advice rests on.
"""

from typing import Literal

import polars as pl

from guestlens.schemas.annotations import QUOTE
from guestlens.schemas.table import Table, with_interval

Source = Literal["text", "ratings"]
COMPLAINT, PRAISE = -1, 1
BETTER, WORSE, SAME = "better", "worse", "no detectable change"  # a verdict is null where we can't tell
RATING = "rating."
NEUTRAL_MARK = 4  # of five. A sub-rating's score is its mark less this, so a lower mark is a complaint.

PROOF = {
    "quotes": pl.List(QUOTE),  # up to five, the most convincing first
    "sure_quotes": pl.Int32,  # how many of those are fit for a summary
    "review_ids": pl.List(pl.String),
}
NAMED = dict.fromkeys(("subject", "aspect", "issue", "name", "department"), pl.String)

GUESTS = Table(
    "feedback_guests",
    {
        **dict.fromkeys(("review_id", "hotel", "trip_type", "site", "language"), pl.String),
        "hotel_stars": pl.Float64,
        "date": pl.Date,
        "nps_class": pl.Int8,
        "rating": pl.Float64,
        "scale_high": pl.Float64,
        "text_read": pl.Boolean,  # it has text, in a language that the text model reads
        "in_text": pl.Boolean,  # what each source has something of
        "in_ratings": pl.Boolean,
    },
    published=False,
)

# Each guest once for each issue that they raise, and for each aspect that they praise and don't complain of.
# The most convincing quotes come first.
MENTIONS = Table(
    "feedback_mentions",
    {
        **dict.fromkeys(("source", "review_id", "hotel", "subject", "aspect", "issue"), pl.String),
        "date": pl.Date,
        "score": pl.Int8,  # the guest's worst, or for praise their best
        "sentence": pl.Int32,
        "confidence": pl.Float32,
        "quote": QUOTE,
        "sure": pl.Boolean,  # fit for a summary
        "clear": pl.Boolean,  # it names something to fix, and the text model has little doubt of it
    },
)

_SUBJECT = {
    "source": pl.String,
    **NAMED,
    "aspect_name": pl.String,
    "area": pl.String,
    "action": pl.String,
    "changeable": pl.Boolean,
    "specific": pl.Boolean,  # it names something to fix, which `general` and most whole aspects don't
    "discovered": pl.Boolean,  # the tree lacks it
}
CATALOGUE = Table(
    "feedback_catalogue", {**_SUBJECT, "incident": pl.Boolean, "seeds": pl.List(pl.String)}, published=False
)

# Each scope's recent reviews are those after `since`, or all of them where that is null.
PERIODS = Table(
    "feedback_periods",
    {
        "source": pl.String,
        "hotel": pl.String,
        "since": pl.Date,
        "first_date": pl.Date,
        "last_date": pl.Date,
        "reviews": pl.Int64,
        "read": pl.Int64,
        "rated": pl.Int64,
        "read_and_rated": pl.Int64,
        "net": pl.Int64,  # promoters less detractors
        "priceable": pl.Boolean,  # enough are read and rated for a gain
    },
    published=False,
)

# All but `all_guests` are of the scope's recent reviews. With too few, a scope has counts and quotes only.
FIGURES = {
    "hotel": pl.String,
    **_SUBJECT,
    "total": pl.Int64,  # guests who could have raised it
    "guests": pl.Int64,  # who did
    "all_guests": pl.Int64,  # who did in the whole period
    **with_interval("share"),
    "expected_share": pl.Float64,  # shrunk toward the scope's earlier reviews and the chain's; it sizes the gain
    "peer_share": pl.Float64,
    "excess": pl.Float64,  # guests beyond the peers' share
    "stands_out": pl.Boolean,  # a hotel above its peers beyond chance, allowing for the number of comparisons
    **with_interval("nps_gain"),  # points that go with guests not complaining of it, or for praise, that rest on it
    "reliable": pl.Boolean,  # the gain passed the guard against chance
    "ceiling": pl.Float64,  # the gain if all of these guests became promoters
    **PROOF,
}
_COMPLAINT = {
    **with_interval("praise_gain"),  # the complaint becomes praise
    "advisable": pl.Boolean,  # the scope's own guests bear it out as a fix. No two of these share a complaint.
}
# Every aspect in every scope, and each issue that any of its guests raise.
COMPLAINTS = Table("feedback_complaints", FIGURES | _COMPLAINT, published=False)
PRAISED = Table("feedback_praise", FIGURES, published=False)

# Fixing both of two advisable subjects gains the sum of their gains, times one plus `overlap`.
OVERLAPS = Table(
    "feedback_overlaps",
    {**dict.fromkeys(("source", "hotel", "subject", "other"), pl.String), "overlap": pl.Float64},
    published=False,
)

# A row for each parameter. A source whose model didn't pass the guard against chance has none.
NPS_MODEL = Table(
    "feedback_nps_model",
    {"source": pl.String, "weight": pl.Float64, "covariance": pl.List(pl.Float64)},
    published=False,
)

# Each kind of trip against each complaint that any of its guests make, over the whole period.
TRIPS = Table(
    "feedback_trips",
    {
        "source": pl.String,
        "hotel": pl.String,
        "trip_type": pl.String,
        **NAMED,
        "changeable": pl.Boolean,
        "specific": pl.Boolean,
        "guests": pl.Int64,
        "total": pl.Int64,
        **with_interval("share"),
        "others_share": pl.Float64,  # among guests with any other known trip type
        "stands_out": pl.Boolean,  # above the others beyond chance, allowing for the number of comparisons
        **PROOF,
    },
    published=False,
)
