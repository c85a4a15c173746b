"""A chain's annotations: immutable shards, in one folder for each way of reading text."""

import hashlib
import json
from collections.abc import Collection, Iterable
from functools import partial
from pathlib import Path

import polars as pl

from guestlens.schemas.annotations import COVERED
from guestlens.schemas.reviews import TEXT_FIELDS
from guestlens.schemas.table import Table
from guestlens.store import results
from guestlens.store.layout import annotations_folder

TEXT_BYTES = pl.sum_horizontal(pl.col(TEXT_FIELDS).str.len_bytes().cast(pl.Int64))
PART_BYTES = 4_000_000  # of text: annotations take some twenty times as much memory


def text_digests(reviews: pl.DataFrame) -> pl.DataFrame:
    """The COVERED rows that these reviews need. An edited text has a new digest, and is annotated again."""
    texts = reviews.select(*TEXT_FIELDS, "language").iter_rows()
    digests = [hashlib.sha256(json.dumps(fields).encode()).hexdigest()[:16] for fields in texts]
    return reviews.select("review_id", text_digest=pl.Series(digests, dtype=pl.String))


class Shards:
    """The intact shards in a folder. A damaged one covers nothing, so its reviews are annotated again."""

    def __init__(self, folder: Path) -> None:
        self._shards = [shard for each in results.folders(folder, "shard-*") if (shard := results.load(each))]
        covered = [shard[COVERED].with_columns(shard=number) for number, shard in enumerate(self._shards)]
        none = COVERED.from_rows([]).with_columns(shard=0)
        self._index = pl.concat([none, *covered]).unique(list(COVERED.columns), keep="first")

    def missing(self, reviews: pl.DataFrame) -> pl.DataFrame:
        wanted = text_digests(reviews).join(self._index, on=list(COVERED.columns), how="anti")
        return reviews.join(wanted, on="review_id", how="semi", maintain_order="left")

    def read(self, reviews: pl.DataFrame, *tables: Table) -> dict[Table, Iterable[pl.DataFrame]]:
        """These reviews' rows, in order of review and sentence. The parts don't depend on the shards."""
        places = text_digests(reviews).with_columns(reviews.select(size=TEXT_BYTES))
        places = places.join(self._index, on=list(COVERED.columns)).sort("review_id")
        if places.height != reviews.height:
            raise RuntimeError("Annotations were removed from the workspace during the run. Run it again.")
        parts = [part for _, part in places.group_by(pl.col("size").cum_sum() // PART_BYTES, maintain_order=True)]
        return {table: map(partial(self._rows, table), parts) for table in tables}

    def _rows(self, table: Table, places: pl.DataFrame) -> pl.DataFrame:
        rows = (
            self._shards[number][table].join(ids, "review_id", "semi", maintain_order="left")
            for (number,), ids in places.partition_by("shard", as_dict=True).items()
        )
        return pl.concat(rows).sort("review_id", "sentence", maintain_order=True)


def forget(chain: str, review_ids: Collection[str]) -> None:
    """Remove every shard that holds, or may hold, one of these reviews. Its other reviews are annotated again."""
    for folder in results.folders(annotations_folder(chain), "*/*"):
        shard = results.load(folder)
        if not shard or COVERED not in shard or shard[COVERED]["review_id"].is_in(list(review_ids)).any():
            results.remove(folder)
