"""Annotating on a Dask cluster. Its workers need Guestlens, but no workspace: they get the model and the text."""

from pathlib import Path
from typing import Any

import polars as pl
from distributed import WorkerPlugin
from prefect import task
from prefect.cache_policies import NO_CACHE

from guestlens.errors import UserError
from guestlens.models.text.readers import annotate_reviews
from guestlens.schemas.table import Result
from guestlens.schemas.versions import EncoderVersion, Reader
from guestlens.settings.workspace import Workspace
from guestlens.store import results
from guestlens.tasks.annotate import reader_digest
from guestlens.tasks.readers import make_reader
from guestlens.tasks.retries import RETRIES


class ShipEncoder(WorkerPlugin):
    """Puts the text model in the cache of every worker, those that join later too."""

    idempotent = True

    def __init__(self, encoder: EncoderVersion) -> None:
        self.name, self._digest = f"guestlens-encoder-{encoder.digest}", encoder.digest
        self._files = {file.name: file.read_bytes() for file in Path(encoder.folder).iterdir()}

    def setup(self, worker: Any) -> None:
        with results.lock(folder := _shipped(self._digest)):
            if not results.load(folder):
                results.save(folder, "", Result(files=self._files))


@task(cache_policy=NO_CACHE, persist_result=False, **RETRIES)
def read_shard(reviews: pl.DataFrame, reader: Reader, expected: str) -> Result:
    encoder = reader.encoder.model_copy(update={"folder": str(_shipped(reader.encoder.digest) / "files")})
    here = make_reader(encoder, reader.tree, reader.scorer)
    if reader_digest(here) != expected:
        raise UserError(
            "A Dask worker has another version of Guestlens, of a library or of the spaCy pipeline, and would read "
            "text differently. Install the same on every worker, and restart them."
        )
    return annotate_reviews(reviews, here)


def _shipped(digest: str) -> Path:
    return Workspace().cache / "shipped" / digest
