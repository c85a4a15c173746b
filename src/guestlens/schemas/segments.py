"""Tables of the segments method. `segment` is always a segment's key; its name is in SEGMENTS.

Facts: `segments` (how many), `guests` (how many were segmented), `source` ("ratings" or "text"), `view` ("pattern",
"clear-cut" or "raw"), `stability` (the agreement of two halves, by adjusted Rand index; under 0.7, segments are only
tentative), `level_share` (of the variance between segments, the part that is only how happy the guests were), and, on
held-out guests, `r2`, `linear_r2` and `floor_r2` (null, with no row in COMPARISON, where too few guests share their
ratings to tell). Where too few gave an overall rating to train networks, the last three are null, `note` says so, and
the tables from NETWORKS on are empty.
"""

import polars as pl

from guestlens.schemas.annotations import QUOTE
from guestlens.schemas.table import Table, with_interval

OVERALL = "overall"  # stands for the overall rating in a `criterion` column
_IDS = pl.List(pl.String)

MODEL = "segmenter"
SEGMENTER_FILE = f"{MODEL}/segmenter.json"
NETWORKS_FILE = f"{MODEL}/networks.safetensors"
METRICS_FILE = f"{MODEL}/metrics.json"

# The guests who can be segmented, by review id. The lists follow the used rows of CRITERIA.
RATINGS = Table(
    "segments_ratings",
    {
        "review_id": pl.String,
        "group": pl.Int64,  # a random number shared by one guest's reviews of one venue; no split divides a group
        "held_out": pl.Boolean,
        "satisfaction": pl.Float64,
        "given": pl.List(pl.Float64),  # NaN for no answer
    },
    published=False,
)
GUESTS = Table(
    "segments_guests", {**RATINGS.columns, "filled": pl.List(pl.Float64), "segment": pl.String}, published=False
)

# The largest segment first.
SEGMENTS = Table(
    "segments_profiles",
    {
        "segment": pl.String,  # a key made from the pattern, such as "low-service": the same in every year that has it
        "name": pl.String,  # "Let down by service"
        "description": pl.String,  # one sentence with the ratings behind the name
        "area": pl.String,  # the tree's area that lets the segment down; null where none stands out
        "aspect": pl.String,  # the changeable leaf of that area that they complain of most; null with no such complaint
        "guests": pl.Int64,
        **with_interval("share"),
        **with_interval("nps"),  # null with no overall ratings
        "satisfaction": pl.Float64,  # the mean overall rating, on five points
        "quotes": pl.List(QUOTE),  # up to three; empty with no text
        "review_ids": _IDS,
    },
)

# Every criterion that anyone answered, used or not.
CRITERIA = Table(
    "segments_criteria",
    {
        "criterion": pl.String,  # a sub-rating's name, or an area's key where the source is text
        "label": pl.String,  # for display
        "area": pl.String,  # null where the criterion matches no area of the tree
        "answers": pl.Int64,
        "imputed": pl.Int64,  # segmented guests who gave no answer
        "left_out": pl.String,  # why it isn't used; null where it is
    },
)

# The paper's Figure 5, from given answers only. Scores from text are put on five points too, with 4 for no opinion.
CENTROIDS = Table(
    "segments_centroids",
    {
        "segment": pl.String,
        "criterion": pl.String,
        "label": pl.String,
        "answers": pl.Int64,
        **with_interval("mean"),
        "chain_mean": pl.Float64,
    },
)

# The paper's Tables 4 and 5 (`criterion` is OVERALL for the latter). Ratings are rounded to 1-5; zeros are included.
COUNTS = Table(
    "segments_counts",
    {"segment": pl.String, "criterion": pl.String, "label": pl.String, "rating": pl.Int8, "guests": pl.Int64},
)

# The paper's Figure 6: distinct patterns of ratings on the two principal axes, at most 1,500 of them.
MAP = Table("segments_map", {"segment": pl.String, "x": pl.Float64, "y": pl.Float64, "guests": pl.Int64})

# How the number of segments was chosen.
CHOICES = Table(
    "segments_choices",
    {
        "k": pl.Int32,
        "silhouette": pl.Float64,
        "stability": pl.Float64,
        "level_share": pl.Float64,
        "smallest": pl.Int64,  # guests in the smallest segment
        "chosen": pl.Boolean,
    },
)

# Who is in each segment: for each dimension, at most 12 values, the most over-represented first.
MEMBERS = Table(
    "segments_members",
    {
        "segment": pl.String,
        "dimension": pl.String,  # trip_type, guest_country or hotel
        "value": pl.String,
        "guests": pl.Int64,  # with this value, in the segment
        "total": pl.Int64,  # with this value, in any segment
        **with_interval("share"),  # guests / total
        "chain_share": pl.Float64,  # the segment's share of all guests whose value is known
        "stands_out": pl.Boolean,  # above the chain's share beyond chance, allowing for the number of comparisons
        "review_ids": _IDS,
    },
)

# Trip type against problem. A problem is a sub-rating of 2 or less, or a complaint in the text.
TRIP_PROBLEMS = Table(
    "segments_trip_problems",
    {
        "trip_type": pl.String,
        "source": pl.String,  # "ratings" or "text"
        "problem": pl.String,  # a criterion, an aspect or an issue
        "label": pl.String,
        "aspect": pl.String,  # null for a sub-rating
        "guests": pl.Int64,
        "total": pl.Int64,  # of this trip type, those who answered the question, or whose text was read
        **with_interval("share"),
        "others_share": pl.Float64,  # among guests with any other known trip type
        "stands_out": pl.Boolean,  # above the others beyond chance, allowing for the number of comparisons
        "quotes": pl.List(QUOTE),
        "review_ids": _IDS,
    },
)

ASSIGNMENTS = Table("segments_assignments", {"review_id": pl.String, "segment": pl.String})

# Each segment's network, scored on held-out guests (the paper's Figure 8).
NETWORKS = Table(
    "segments_networks",
    {
        "segment": pl.String,
        "layers": pl.List(pl.Int32),  # widths of the hidden layers
        "architectures": pl.Int32,  # how many the swarm scored
        "train_guests": pl.Int64,
        "test_guests": pl.Int64,
        "cv_mse": pl.Float64,  # null where the segment was too small for a search
        "mse": pl.Float64,
        "r2": pl.Float64,  # within the segment, so lower than the overall one; null where all rated alike
        "linear_mse": pl.Float64,  # one linear regression for all segments, on the same guests
    },
)

# The paper's Figure 7: the swarm's lowest cross-validated MSE so far.
CONVERGENCE = Table("segments_convergence", {"segment": pl.String, "iteration": pl.Int32, "mse": pl.Float64})

# The paper's Figure 9: held-out guests, counted at each actual and predicted rating (rounded to 0.1).
PREDICTIONS = Table(
    "segments_predictions", {"segment": pl.String, "actual": pl.Float64, "predicted": pl.Float64, "guests": pl.Int64}
)

# SHAP values of each segment's network; within a segment, the most important first.
DRIVERS = Table(
    "segments_drivers",
    {
        "segment": pl.String,
        "criterion": pl.String,
        "label": pl.String,
        "area": pl.String,
        "guests": pl.Int64,
        "explained": pl.Int64,  # the sample of those guests that the figures rest on
        **with_interval("importance"),  # the mean absolute SHAP value, in points of the overall rating
        "weight": pl.Float64,  # its share of the segment's importances
        "slope": pl.Float64,  # overall points that go with one more point on this criterion; null where it never varies
    },
)

# The paper's Table 6, all on the same held-out guests, in the order in which to show it.
COMPARISON = Table(
    "segments_comparison",
    {
        "method": pl.String,  # the paper's seven, "Linear regression" and "Noise floor"
        "role": pl.String,  # "ours", "paper", "baseline" or "floor"
        "guests": pl.Int64,
        **with_interval("mse"),
        **with_interval("r2"),
        **with_interval("r2_gain"),  # over linear regression, paired: an interval that holds 0 means no real difference
        "paper_mse": pl.Float64,  # as the paper reports them on its own data; null for our additions
        "paper_r2": pl.Float64,
    },
)
