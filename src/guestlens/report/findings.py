"""The finished tables that a report presents. Everything that it shows passes through here."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

import polars as pl

from guestlens.report.privacy import mask_quotes, own_reviews_only
from guestlens.schemas.about import About
from guestlens.schemas.aspects import AspectTree
from guestlens.schemas.table import Table, Tables

Row = dict[str, Any]
# A page names this many of a finding's reviews; the tables hold them all.
SHOWN_IDS = 8


@dataclass
class Findings:
    about: About
    tree: AspectTree
    reviews: pl.DataFrame
    priorities: Tables
    methods: Mapping[str, Tables]
    _read: dict[Table, pl.DataFrame] = field(default_factory=dict)

    def __getitem__(self, table: Table) -> pl.DataFrame:
        """The table, safe to pass on; empty where its method didn't finish."""
        if table not in self._read:
            holder = next((each for each in (self.priorities, *self.methods.values()) if table in each), None)
            frame = holder[table] if holder else table.from_rows([])
            if hotel := self.about.hotel:
                frame = own_reviews_only(frame, hotel, self.reviews.filter(hotel=hotel)["review_id"])
            self._read[table] = mask_quotes(frame)
        return self._read[table]

    def rows(self, table: Table, limit: int | None = None, **equal: Any) -> list[Row]:
        """The first rows whose columns have these values; `hotel=None` gives the chain's."""
        frame = self[table].filter(pl.lit(True), *(pl.col(name).eq_missing(value) for name, value in equal.items()))
        return as_rows(frame if limit is None else frame.head(limit))


def as_rows(frame: pl.DataFrame) -> list[Row]:
    return frame.with_columns(pl.col("^.*_ids$").list.head(SHOWN_IDS)).to_dicts()
