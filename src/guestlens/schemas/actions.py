"""Subject-action-object structures, taken from the parse during annotation."""

import polars as pl

from guestlens.schemas.table import Table

ACTIONS = Table(
    "actions",
    {
        "review_id": pl.String,
        "sentence": pl.Int32,
        "start": pl.Int32,  # the clause, as character offsets in the sentence's text
        "end": pl.Int32,
        "subject": pl.String,
        "action": pl.String,
        "object": pl.String,
    },
    published=False,
)
