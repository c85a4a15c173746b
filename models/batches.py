"""Going through a chain a few thousand reviews at a time, since its annotations wouldn't all fit in memory."""

from collections.abc import Iterator

import polars as pl

REVIEWS_AT_ONCE = 5000

Frame = pl.DataFrame | pl.LazyFrame


def in_batches(*tables: Frame, size: int = REVIEWS_AT_ONCE) -> Iterator[list[pl.DataFrame]]:
    """Each table's rows for one range of the first table's reviews after another. There is always a batch.

    Stored tables are sorted by review, so a scan reads only the row groups that a range touches.
    """
    ids = tables[0].lazy().select(pl.col("review_id").unique().sort()).collect(engine="streaming").to_series()
    for start in range(0, max(len(ids), 1), size):
        some = ids[start : start + size]
        inside = pl.col("review_id").is_between(pl.lit(some.first(), pl.String), pl.lit(some.last(), pl.String))
        yield [table.lazy().filter(inside).collect() for table in tables]
