"""Issues that guests raise and the aspect tree lacks."""

import polars as pl

from guestlens.schemas.table import Table

# `seeds` are guests' words for it, as a tree of one's own would list them.
DISCOVERED_ISSUES = Table(
    "discovered_issues",
    {"aspect": pl.String, "issue": pl.String, "name": pl.String, "seeds": pl.List(pl.String)},
    published=False,
)

# Each stands in place of the complaints, if any, that the opinions table has on the same words.
DISCOVERED_COMPLAINTS = Table(
    "discovered_complaints",
    {
        "review_id": pl.String,
        "sentence": pl.Int32,
        "issue": pl.String,
        "issue_confidence": pl.Float32,  # from 0.9, the sentence is typical enough to be quoted on a summary
        "start": pl.Int32,
        "end": pl.Int32,
    },
    published=False,
)
