"""A chain's annotations: immutable shards, in one folder for each way of reading text."""

import hashlib
import json
from collections.abc import Collection
from pathlib import Path

import polars as pl

from guestlens.schemas.annotations import COVERED
from guestlens.schemas.reviews import TEXT_FIELDS
from guestlens.schemas.table import Table
from guestlens.store import results
from guestlens.store.layout import annotations_folder


def text_digests(reviews: pl.DataFrame) -> pl.DataFrame:
    """The COVERED rows that these reviews need. An edited text has a new digest, and is annotated again."""
    texts = reviews.select(TEXT_FIELDS).iter_rows()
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

    def read(self, reviews: pl.DataFrame, *tables: Table) -> dict[Table, pl.DataFrame]:
        """These reviews' rows, in order of review and sentence."""
        places = text_digests(reviews).join(self._index, on=list(COVERED.columns))
        if places.height != reviews.height:
            raise RuntimeError("Annotations were removed from the workspace during the run. Run it again.")
        wanted = [(self._shards[n], ids) for (n,), ids in places.partition_by("shard", as_dict=True).items()]
        return {
            table: pl.concat(
                [
                    table.from_rows([]),
                    *(s[table].join(ids, "review_id", "semi", maintain_order="left") for s, ids in wanted),
                ]
            ).sort("review_id", "sentence", maintain_order=True)
            for table in tables
        }


def forget(chain: str, review_ids: Collection[str]) -> None:
    """Remove every shard that holds, or may hold, one of these reviews. Its other reviews are annotated again."""
    for folder in results.folders(annotations_folder(chain), "*/*"):
        shard = results.load(folder)
        if not shard or COVERED not in shard or shard[COVERED]["review_id"].is_in(list(review_ids)).any():
            results.remove(folder)
