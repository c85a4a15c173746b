"""Tables of the opportunities method.

Its facts are `outcomes` (how many were scored), `opportunities` (how many of them have a band) and `top` (the
statements of the first three opportunities). `unmatched_edits` is there if some of the user's edits name no outcome.

Importance and satisfaction run from 0 to 10, and the score from 0 to 20. A guest counts once for each outcome, as
`unhappy` if any of their mentions is a complaint. A `step` is a position in `schemas.tags.STEPS`.
"""

import polars as pl

from guestlens.schemas.annotations import QUOTE
from guestlens.schemas.table import Table, with_interval

# Ulwick's bands: a score from which an outcome is an opportunity, a high one and an extreme one.
BANDS = {"opportunity": 10, "high": 12, "extreme": 15}

_COUNTS = {
    "guests": pl.Int64,  # who mention it; those who are neither happy nor unhappy were neutral
    "happy": pl.Int64,
    "unhappy": pl.Int64,
}
_COMPLAINTS = {
    "quotes": pl.List(QUOTE),  # of unhappy guests, the most convincing first
    "review_ids": pl.List(pl.String),  # of all unhappy guests
}

# Ranked by score, with what few complain of, and then what can't be changed, last.
# The landscape plots `satisfaction` against `importance`.
OUTCOMES = Table(
    "opportunities_outcomes",
    {
        "outcome": pl.String,  # its identity, the same in every run and year: "avoid-rude-staff"
        "rank": pl.Int32,  # from 1
        "statement": pl.String,  # what to show: "Minimize the time spent waiting to check in"
        "job": pl.String,  # "wait to check in"
        "variants": pl.List(pl.String),  # the commonest jobs that were merged into it
        "step": pl.Int8,
        "aspect": pl.String,  # null where no one aspect stands out
        "changeable": pl.Boolean,  # false for the location, the view and the like
        **_COUNTS,
        **with_interval("importance", "satisfaction", "score"),
        "band": pl.String,  # a key of BANDS; null below 10, with few complaints, or where nothing can be changed
        "paper_metrics": pl.List(pl.String),  # the two nearest of the paper's six: "Minimize cost"
        "paper_frequency": pl.Int64,  # mentions, not guests
        "paper_importance": pl.Float64,
        "paper_satisfaction": pl.Float64,  # neutral counts as positive
        "paper_score": pl.Float64,
        "hotels": pl.List(pl.Struct({"hotel": pl.String, "unhappy": pl.Int64})),  # the five with the most
        "praise": pl.List(QUOTE),  # of happy guests; up to two
        **_COMPLAINTS,
    },
)

# Always the 12 steps, in order. Counts are of the guests behind the step's outcomes.
JOURNEY = Table(
    "opportunities_journey",
    {
        "step": pl.Int8,
        "name": pl.String,
        "sentences": pl.Int64,  # all that the encoder put at this step
        **_COUNTS,
        **with_interval("satisfaction"),  # null where no guest gives a verdict
        "outcomes": pl.Int64,
        "opportunities": pl.Int64,
        "top_outcome": pl.String,  # null where the step has none
        "top_statement": pl.String,
        "top_score": pl.Float64,
    },
)

# Each outcome at each hotel where a guest mentions it. Up to two quotes, all from that hotel.
HOTELS = Table(
    "opportunities_hotels",
    {
        "outcome": pl.String,
        "hotel": pl.String,
        "reviews": pl.Int64,  # the hotel's, with English text
        **_COUNTS,
        **with_interval("unhappy_share"),  # of `reviews`
        **_COMPLAINTS,
    },
)

# Each outcome in each year in which a guest mentions it. Empty without dates.
YEARS = Table(
    "opportunities_years",
    {"outcome": pl.String, "year": pl.Int32, "reviews": pl.Int64, **_COUNTS, **with_interval("unhappy_share")},
)

# One row for each guest and outcome. `verdict` is 1 (happy), 0 (neutral) or -1 (unhappy).
GUESTS = Table("opportunities_guests", {"outcome": pl.String, "review_id": pl.String, "verdict": pl.Int8})

# One row for each job that a sentence speaks of.
MENTIONS = Table(
    "opportunities_mentions",
    {
        "review_id": pl.String,
        "sentence": pl.Int32,
        "job": pl.String,
        "family": pl.String,  # only jobs of one family can merge
        "listed": pl.Boolean,  # the word lists name all of it
        "mood": pl.String,  # the guest "had to" do it, "could not", or simply "did"
        "step": pl.Int8,
        "aspect": pl.String,
        "verdict": pl.Int8,
        "negative": pl.Boolean,  # the whole sentence's polarity, which the paper uses
        "merit": pl.Float64,  # how convincing it is as a quote
        "start": pl.Int32,  # the words to highlight
        "end": pl.Int32,
    },
    published=False,
)

# One row for each distinct job, with the job that stands for its cluster.
CLUSTERS = Table(
    "opportunities_clusters",
    {"job": pl.String, "leader": pl.String, "paper_metrics": pl.List(pl.String)},
    published=False,
)
