"""Reading a large stored table without holding all of it."""

import polars as pl

from guestlens.schemas.reviews import TEXT_FIELDS
from guestlens.schemas.table import Table
from guestlens.store.results import Stored


def scan(stored: Stored, table: Table) -> pl.LazyFrame:
    return pl.scan_parquet(stored.tables[table.name].path, glob=False, hive_partitioning=False)


def without_text(stored: Stored, table: Table) -> pl.DataFrame:
    """Reviews, sentences or opinions, less the guests' words, which take most of their memory."""
    return scan(stored, table).drop(*TEXT_FIELDS, "clause", strict=False).collect()
