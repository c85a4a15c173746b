"""Declaring a table, and what a step hands back."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, Protocol

import polars as pl


@dataclass(frozen=True, eq=False)
class Table:
    """A table's name and columns. A published table is written to `tables/<name>.parquet` beside the report."""

    name: str
    columns: Mapping[str, Any]
    published: bool = True

    def check(self, frame: pl.DataFrame) -> pl.DataFrame:
        """Return the frame in the declared order and types; a missing or undeclared column is a bug."""
        if odd := set(frame.columns) ^ set(self.columns):
            raise TypeError(f"The frame and the schema of table {self.name!r} differ in {sorted(odd)}")
        return frame.select(pl.col(name).cast(dtype) for name, dtype in self.columns.items())

    def trim(self, frame: pl.DataFrame) -> pl.DataFrame:
        """The same, for a frame that has working columns too."""
        return self.check(frame.select(*self.columns))

    def rounded(self, frame: pl.DataFrame) -> pl.DataFrame:
        """Trimmed, and without the last bits of sums, which vary with the number of threads."""
        return self.trim(frame).with_columns(pl.col(pl.Float64).round(6))

    def from_rows(self, rows: list[Any]) -> pl.DataFrame:
        """Build the table from dicts, or from tuples in the declared order. No rows give the empty table."""
        return pl.DataFrame(rows, schema=dict(self.columns), orient="row")


def with_interval(*names: str) -> dict[str, Any]:
    """The columns of these figures, and of the ends of their 90% intervals."""
    return {name + end: pl.Float64 for name in names for end in ("", "_low", "_high")}


class Tables(Protocol):
    """A step's result, stored or not."""

    facts: dict[str, Any]

    def __getitem__(self, table: Table) -> pl.DataFrame: ...

    def __contains__(self, table: Table) -> bool: ...


@dataclass
class Result:
    """What a step computed.

    `facts` are small JSON values. `files` are fitted models in native formats, each named `<model>/<file>`;
    a model's `metrics.json`, a flat object of numbers, is recorded with its version in the registry.
    """

    tables: dict[Table, pl.DataFrame] = field(default_factory=dict)
    facts: dict[str, Any] = field(default_factory=dict)
    files: dict[str, bytes] = field(default_factory=dict)
    in_parts: dict[Table, Iterable[pl.DataFrame]] = field(default_factory=dict)  # tables too large to hold at once

    def __getitem__(self, table: Table) -> pl.DataFrame:
        return self.tables[table]

    def __contains__(self, table: Table) -> bool:
        return table in self.tables

    def __or__(self, other: "Result") -> "Result":
        return Result(self.tables | other.tables, self.facts | other.facts, self.files | other.files)
