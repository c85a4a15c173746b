"""Tables of the priorities model: all that the report's first page says, for the chain and for each hotel.

A row's scope is its `hotel`, or the chain where that is null. An `aspect` is `area.leaf`, or `rating.<question>` where
the reviews have too little text and low sub-ratings stand in for complaints. A scope that isn't `enough` has counts
and quotes only: its shares and gains are null. The facts are the top level of summary.json.
"""

import polars as pl

from guestlens.schemas.annotations import QUOTE
from guestlens.schemas.table import Table, with_interval

BETTER, WORSE, SAME = "better", "worse", "no detectable change"  # a verdict is null where we can't tell

_PROOF = {
    "quotes": pl.List(QUOTE),  # up to five, the most convincing first
    "sure_quotes": pl.Int32,  # how many of those are fit for the first page
    "review_ids": pl.List(pl.String),
}
_ASPECT = {"hotel": pl.String, "aspect": pl.String, "name": pl.String, "department": pl.String}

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

_FIGURES = {
    **_ASPECT,
    "area": pl.String,
    "changeable": pl.Boolean,
    "total": pl.Int64,  # guests who could have raised it
    "guests": pl.Int64,  # who did
    **with_interval("share"),  # a hotel's is shrunk toward the chain's
    "peer_share": pl.Float64,
    "excess": pl.Float64,  # guests beyond the peers' share
    "stands_out": pl.Boolean,  # a hotel above its peers beyond chance, allowing for the number of comparisons
    **with_interval("nps_gain"),  # points that go with these guests not complaining, or for praise, that rest on it
}

# Every aspect in every scope.
COMPLAINTS = Table("priorities_complaints", {**_FIGURES, **_PROOF})
STRENGTHS = Table("priorities_strengths", {**_FIGURES, "rank": pl.Int32, "complaints": pl.Int64, **_PROOF})

RANKING = Table(
    "priorities_ranking",
    {
        **_FIGURES,
        "rank": pl.Int32,
        "agreeing": pl.List(pl.String),  # methods that, across the chain, find the same problem
        "silent": pl.List(pl.String),  # those that could have, and don't
        "doubted": pl.Boolean,  # no method, or no quote, confirms it, so it goes behind the rest
        "close_to_next": pl.Boolean,  # the data can't say which of the two is worth more
        **_PROOF,
    },
)

# Complaints now against before: those that rise beyond chance, and the earlier period's priorities.
CHANGES = Table(
    "priorities_changes",
    {
        **_ASPECT,
        "guests": pl.Int64,
        "total": pl.Int64,
        **with_interval("share"),
        "before_guests": pl.Int64,
        "before_total": pl.Int64,
        **with_interval("before_share"),
        "rising": pl.Boolean,
        "before_rank": pl.Int32,  # null unless it was a priority then
        "verdict": pl.String,
        **_PROOF,
    },
)

# The issues that guests raise, under each aspect. A guest may raise several.
ISSUES = Table("priorities_issues", {**_ASPECT, "issue": pl.String, "action": pl.String, "guests": pl.Int64, **_PROOF})

# Incidents in the latest period: the sure ones and then the possible, each from the gravest `kind`, newest first.
INCIDENTS = Table(
    "priorities_incidents",
    {**_ASPECT, "kind": pl.String, "date": pl.Date, "sure": pl.Boolean, "review_id": pl.String, "quote": QUOTE},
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
        **_PROOF,  # of that complaint
        "guest_ids": pl.List(pl.String),  # the reviews of `guests`
    },
)
