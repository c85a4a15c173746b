"""The loyalty method's tables. Gains are NPS points of a row's scope: its hotel, or the chain where that is null.

Counts, quotes and gains are the feedback stage's, of each scope's recent reviews.
CLIRS works from sub-ratings, with complaints as triggers; CLIRS2 works from text alone.
A system that the data doesn't allow has no rows.

Facts:
    systems           the systems that ran, the one on the source of the advice first
    enough_data       false where there are too few reviews for any gain, and the tables hold counts and quotes only
    max_changes       in a meta-node
    rules             the chain's action rules that held on the measuring part
    recommendations   the chain's reliable meta-nodes; 0 means "we can't tell"
    max_nps_gain      the largest gain among those of the headline system, or 0
    selected_on, measured_on   reviews in each part
    measured_from     the measuring part's first day (ISO), or null where the split is random
"""

import polars as pl

from guestlens.schemas.annotations import QUOTE
from guestlens.schemas.feedback import Source
from guestlens.schemas.table import Table, with_interval

CLIRS, CLIRS2 = "CLIRS", "CLIRS2"
SOURCES: dict[str, Source] = {CLIRS: "ratings", CLIRS2: "text"}

_SCOPE = {"system": pl.String, "hotel": pl.String}

_GAIN = {
    "reviews": pl.Int32,  # the scope's recent rated ones
    "guests": pl.Int32,  # who made the complaint, each counted once
    **with_interval("nps_gain"),  # the cautious headline: the complaint goes away. Null with too little data
    "reliable": pl.Boolean,  # passed the guard against chance: recommend only these
    **with_interval("praise_gain"),  # the complaint becomes praise
    "ceiling": pl.Float64,  # all of these guests become promoters
    "simple_impact": pl.Float64,  # NPS without these guests, less NPS with them, as commercial tools show it
    "rules": pl.Int32,  # mined rules that this change triggers
    "paper_impact": pl.Float64,  # their support times confidence, summed. Not for the front page
    "review_ids": pl.List(pl.String),
}

# CLIRS2: each aspect that somebody in the scope complained of. The chain comes first, and in a scope the reliable
# rows, by falling gain. An aspect that can't be changed has counts and quotes, and no gain.
GAINS = Table(
    "loyalty_gains",
    {
        "hotel": pl.String,
        "aspect": pl.String,
        "name": pl.String,
        "changeable": pl.Boolean,
        **_GAIN,
        "quotes": pl.List(QUOTE),  # up to 5, the most convincing first, from the scope's own reviews
    },
)

# CLIRS: the same for each sub-rating, and all that a file with no text gives.
# A complaint is an answer under 4 of 5; the cautious gain lifts it to 4, and praise to 5.
CRITERIA_GAINS = Table(
    "loyalty_criteria_gains",
    {
        "hotel": pl.String,
        "criterion": pl.String,
        "area": pl.String,  # of the aspect tree; null where none matches
        "name": pl.String,
        "changeable": pl.Boolean,
        **_GAIN,
    },
)

# What each scope can change, with what the page needs to find the best sets for any feasibilities.
LEVERS = Table(
    "loyalty_levers",
    {
        "hotel": pl.String,
        **dict.fromkeys(("subject", "name"), pl.String),
        "feasibility": pl.Float64,
        **dict.fromkeys(("reviews", "guests", "total"), pl.Int32),
        **with_interval("nps_gain", "praise_gain"),
        "ceiling": pl.Float64,
        "overlaps": pl.List(pl.Struct({"other": pl.String, "overlap": pl.Float64})),
        "quotes": pl.List(QUOTE),
        "review_ids": pl.List(pl.String),
    },
    published=False,
)

# The bubbles: sets of changes that passed the guard, by falling attractiveness in each system and scope.
META_NODES = Table(
    "loyalty_meta_nodes",
    {
        **_SCOPE,
        "aspects": pl.List(pl.String),  # each change's area.leaf or, where no complaint triggers any, its sub-rating
        "issues": pl.List(pl.String),  # null where the change is to a whole aspect or a sub-rating
        "names": pl.List(pl.String),
        **_GAIN,
        # In CLIRS, the gain if the sub-ratings that these changes trigger rose for everyone who gave a low one.
        # In CLIRS2 it equals nps_gain.
        **with_interval("reach_gain"),
        "feasibilities": pl.List(pl.Float64),  # each change's, 0 to 1: where its slider starts
        "feasibility": pl.Float64,  # their product
        "attractiveness": pl.Float64,  # nps_gain times feasibility
        "quotes": pl.List(QUOTE),  # up to 2 for each change
    },
)

# CLIRS's triggers: the complaints that go with a low sub-rating, over the whole period.
META_ACTIONS = Table(
    "loyalty_meta_actions",
    {
        "criterion": pl.String,
        "aspect": pl.String,
        "issue": pl.String,  # null for the aspect as a whole
        "guests": pl.Int32,  # who made the complaint and answered the question
        **with_interval("low_share"),  # of them, those who answered under 4
        "others_low_share": pl.Float64,
    },
)

_RULE = {
    **_SCOPE,
    "conditions": pl.List(pl.Struct({"attribute": pl.String, "value": pl.String})),  # the stable attributes
    "changes": pl.List(pl.Struct({"attribute": pl.String, "before": pl.Int8, "after": pl.Int8})),
    "source": pl.String,  # detractor or passive; the target is always promoter
    "action": pl.String,  # "remove" a complaint, or earn "praise"
    "support": pl.Int32,  # these three are from the selecting part
    "confidence": pl.Float64,
    "uplift": pl.Float64,
}

# Undominated action rules: the chain's, and those of each hotel that is large enough with its peers.
RULES = Table(
    "loyalty_rules",
    {
        **_RULE,
        "later_support": pl.Int32,  # on the measuring part
        "later_confidence": pl.Float64,
        "guests": pl.Int32,  # of the scope's recent ones, who match the rule's starting side
        **with_interval("nps_gain"),
        "reliable": pl.Boolean,
        "review_ids": pl.List(pl.String),
    },
)

# The paper's Table 3, for the chain and for each hotel that has gains.
COMPARISON = Table(
    "loyalty_comparison",
    {
        **_SCOPE,
        "rules": pl.Int32,  # rules read
        "meta_actions": pl.Int32,
        "meta_nodes": pl.Int32,  # effective ones
        **with_interval("max_nps_gain"),  # null with no meta-node
        **with_interval("max_reach_gain"),
        "max_paper_impact": pl.Float64,
    },
)

HOTELS = Table(
    "loyalty_hotels",
    {
        "hotel": pl.String,
        "reviews": pl.Int32,
        **with_interval("nps"),
        # What the hotel's rules borrow from: "peers", "chain", or "counts" where it is too small for any.
        "basis": pl.String,
        "peers": pl.List(pl.String),  # the higher-NPS hotels that HAMIS merged it with, in that order
        "pooled_reviews": pl.Int32,  # its own and its peers'
        "f_score": pl.Float64,  # cross-validated on its own reviews, alone and with its peers
        "pooled_f_score": pl.Float64,
        "position": pl.Int32,  # its leaf in the dendrogram, from 0; null for a hotel that is too small to place
    },
)

# One bracket for each merge: draw (left, left_height), (left, height), (right, height), (right, right_height).
# `left` and `right` are on the axis of HOTELS.position; heights are SemSim distances.
DENDROGRAM = Table(
    "loyalty_dendrogram",
    {
        **dict.fromkeys(("left", "right", "left_height", "right_height", "height"), pl.Float64),
        "hotels": pl.Int32,  # below this merge
    },
)

# The columns of both decision tables: sub-ratings (CLIRS) and aspects (CLIRS2).
ATTRIBUTES = Table(
    "loyalty_attributes",
    {
        "system": pl.String,
        "attribute": pl.String,
        "name": pl.String,
        "area": pl.String,
        "changeable": pl.Boolean,
        "core": pl.Boolean,  # rules may change it: changeable and, for a sub-rating, in the decision reduct
        "answered": pl.Int32,  # reviews that gave the sub-rating, or mention the aspect
        "imputed": pl.Int32,
    },
)

GUESTS = Table(
    "loyalty_guests",
    {
        "review_id": pl.String,
        "hotel": pl.String,
        "date": pl.Date,
        "trip_type": pl.String,
        "hotel_stars": pl.Float64,
        "nps_class": pl.Int8,
        "has_text": pl.Boolean,
        "later": pl.Boolean,  # in the measuring part
    },
    published=False,
)

# The decision tables' cells. An aspect that isn't mentioned, or a question that wasn't asked, has no row.
SCORES = Table(
    "loyalty_scores",
    {"system": pl.String, "review_id": pl.String, "attribute": pl.String, "score": pl.Int8, "imputed": pl.Boolean},
    published=False,
)

SELECTED_RULES = Table("loyalty_selected_rules", _RULE, published=False)

# All mined rules, before pruning, totalled by the attributes that they change.
RULE_TOTALS = Table(
    "loyalty_rule_totals",
    {**_SCOPE, "attributes": pl.List(pl.String), "rules": pl.Int32, "paper_impact": pl.Float64},
    published=False,
)
