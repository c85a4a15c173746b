"""Tables of the priorities model: all that the report's first page says, for the chain and for each hotel.

They rank the feedback stage's figures, whose columns schemas/feedback.py explains. An `aspect` is `area.leaf`, or
`rating.<question>` where the reviews have too little text and low sub-ratings stand in for complaints.
"""

import polars as pl

from guestlens.schemas.annotations import QUOTE
from guestlens.schemas.feedback import FIGURES, NAMED, PROOF
from guestlens.schemas.table import Table, with_interval

TOP = 3  # the priorities that are told in full

# The chain, then the league table.
STANDINGS = Table(
    "priorities_standings",
    {
        "hotel": pl.String,
        "stars": pl.Float64,
        "reviews": pl.Int64,
        "rated": pl.Int64,
        "read": pl.Int64,  # with text that was read, or with a sub-rating where those are the source
        "with_text": pl.Int64,
        "unread": pl.Int64,  # texts in a language that the text model lacks
        "partly_read": pl.Boolean,  # so many, or such different ones, that nothing is ranked on the rest
        "recent_partly_read": pl.Boolean,  # the same, in either of the two periods that are compared
        "first_date": pl.Date,
        "last_date": pl.Date,
        "enough": pl.Boolean,
        "recent_first_date": pl.Date,  # the reviews that its advice rests on
        "recent_last_date": pl.Date,
        "recent_reviews": pl.Int64,
        "recent_read": pl.Int64,
        "recent_rated": pl.Int64,
        "mean_ratings": pl.List(pl.Struct({"mean": pl.Float64, "scale": pl.Float64, "ratings": pl.Int64})),
        "promoters": pl.Int64,
        "detractors": pl.Int64,
        **with_interval("nps"),
        **with_interval("adjusted_nps"),  # shrunk toward the chain's; null with too few ratings
        "peers": pl.String,  # a hotel's star "class" or "all" other hotels; for the chain, its "best" quarter
        "peer_nps": pl.Float64,
        "versus_peers": pl.String,  # a verdict
        "now_rated": pl.Int64,
        "now_nps": pl.Float64,
        "before_rated": pl.Int64,
        "before_nps": pl.Float64,
        **with_interval("change"),  # the chain's is hotel for hotel, so it needn't be the difference of those two
        "versus_before": pl.String,
    },
)

# Every aspect in every scope, and each issue that any of its guests raise.
COMPLAINTS = Table("priorities_complaints", FIGURES)
ISSUES = Table("priorities_issues", FIGURES | {"seeds": pl.List(pl.String)})  # a discovered issue's, to adopt it by
STRENGTHS = Table("priorities_strengths", FIGURES | {"rank": pl.Int32, "complaints": pl.Int64})
# What each hotel's guests complain of, and then praise, more than its peers' do.
DIFFERENCES = Table("priorities_differences", FIGURES | {"praised": pl.Boolean})

# Issues, or with a null `issue` an aspect whose issues are too thin by themselves.
RANKING = Table(
    "priorities_ranking",
    {
        **FIGURES,
        "rank": pl.Int32,
        "trend": pl.String,  # a verdict, against the period before
        "close_to_next": pl.Boolean,  # the data can't say which of the two is worth more
        "insights": pl.List(pl.Struct({"method": pl.String, "text": pl.String})),  # what the methods add
    },
)

# Complaints now against before: those that rise beyond chance, and the earlier period's priorities.
CHANGES = Table(
    "priorities_changes",
    {
        "hotel": pl.String,
        **NAMED,
        "guests": pl.Int64,
        "total": pl.Int64,
        **with_interval("share"),
        "before_guests": pl.Int64,
        "before_total": pl.Int64,
        **with_interval("before_share"),
        "rising": pl.Boolean,
        "before_rank": pl.Int32,  # null unless it was a priority then
        "verdict": pl.String,
        **PROOF,
    },
)

# Incidents in the latest period, from the gravest `kind`; of each kind the sure ones first, and the newest.
INCIDENTS = Table(
    "priorities_incidents",
    {
        **dict.fromkeys(("hotel", "aspect", "name", "department", "kind", "review_id"), pl.String),
        "date": pl.Date,
        "sure": pl.Boolean,
        "quote": QUOTE,
    },
)

TRAVELLERS = Table(
    "priorities_travellers",
    {
        "hotel": pl.String,
        "trip_type": pl.String,
        "guests": pl.Int64,  # who gave a rating
        "detractors": pl.Int64,
        **with_interval("nps"),  # null with too few guests
        "others_nps": pl.Float64,
        "failed": pl.Boolean,  # below the scope's other travellers beyond chance
        "name": pl.String,  # the complaint that sets them apart most; null where none does
        "complaints": pl.Int64,
        **PROOF,  # of that complaint
        "guest_ids": pl.List(pl.String),  # the reviews of `guests`
    },
)
