"""A grid whose columns' roles are known, with all else that bears on reading it."""

from dataclasses import dataclass, field
from datetime import date
from typing import Any

import polars as pl

from guestlens.ingest.columns import Roles
from guestlens.ingest.layouts import Layout
from guestlens.settings.ingest import ReadOptions


@dataclass
class ReviewTable:
    cells: pl.DataFrame
    roles: Roles
    layout: Layout
    options: ReadOptions
    site: str | None  # of rows that name none
    file_day: date | None  # in the file's name
    usual: dict[str, Any]  # the feed's options, which hold where the cells leave a doubt
    usual_tops: dict[str, float]
    is_namesake: bool  # of the feed's last export, and not only of its layout
    learnt: dict[str, Any] = field(default_factory=dict)  # options that the cells showed, for the feed's next export
    tops: dict[str, float] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)

    def column(self, role: str) -> pl.Series:
        """All null where no column has the role. Several are joined."""
        names = self.roles.get(role, [])
        if len(names) > 1:
            return self.cells.select(
                pl.concat_str(names, separator=", ", ignore_nulls=True).replace("", None)
            ).to_series()
        return self.cells[names[0]] if names else pl.repeat(None, self.cells.height, dtype=pl.String, eager=True)
