"""Annotation, spread over this machine's cores or a Dask cluster."""

from typing import Any

from prefect import flow, unmapped
from prefect.futures import as_completed
from prefect.task_runners import ThreadPoolTaskRunner

from guestlens.progress import progress_bar
from guestlens.schemas.versions import Reader
from guestlens.settings.workspace import Workspace
from guestlens.store.results import Stored
from guestlens.tasks.annotate import annotate_shard, gather_corpus, plan_shards, worker_count


def annotated(reviews: Stored, reader: Reader | None) -> Stored:
    """The reviews with their annotations. Only those never read before are annotated."""
    if reader and (shards := plan_shards(reviews, reader)):
        annotate.with_options(task_runner=_task_runner())(shards, reader)
    return reviews | gather_corpus(reviews, reader)


@flow
def annotate(shards: list[Stored], reader: Reader) -> None:
    total = sum(shard.facts["rows"] for shard in shards)
    with progress_bar(f"Annotating {total:,} reviews", len(shards)) as advance:
        for future in as_completed(annotate_shard.map(shards, unmapped(reader), not Workspace().dask_address)):
            future.result()
            advance(1)


def _task_runner() -> Any:
    if address := Workspace().dask_address:
        from prefect_dask import DaskTaskRunner

        return DaskTaskRunner(address=address)
    return ThreadPoolTaskRunner(max_workers=worker_count() + 1)  # one more keeps the processes busy during writes
