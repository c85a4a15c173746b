"""Annotation, spread over this machine's cores or a Dask cluster."""

from importlib.util import find_spec
from typing import Any

from prefect import flow, unmapped
from prefect.context import FlowRunContext
from prefect.futures import as_completed
from prefect.task_runners import ThreadPoolTaskRunner

from guestlens.errors import UserError
from guestlens.progress import progress_bar
from guestlens.schemas.versions import Reader
from guestlens.settings.workspace import Workspace
from guestlens.store.results import Stored
from guestlens.tasks.annotate import (
    annotate_shard,
    gather_corpus,
    plan_shards,
    reader_digest,
    shard_texts,
    store_shard,
    worker_count,
)
from guestlens.tasks.processes import Processes

SHARDS_A_RUN = 500  # Prefect limits a flow run's parameters to 512 KB
DASK_SECONDS = 60  # for the cluster to answer, and to have a worker


def annotated(reviews: Stored, reader: Reader | None) -> Stored:
    """The reviews with their annotations. Only those never read before are annotated."""
    if reader:
        _annotate_all(plan_shards(reviews, reader), reader)
    return reviews | gather_corpus(reviews, reader)


def _annotate_all(waiting: list[Stored], reader: Reader) -> None:
    for start in range(0, len(waiting), SHARDS_A_RUN):
        shards = waiting[start : start + SHARDS_A_RUN]
        if address := Workspace().dask_address:
            annotate_on_dask.with_options(task_runner=_dask_runner(address))(shards, reader)
        else:
            threads: Any = ThreadPoolTaskRunner(worker_count() + 1)  # one more keeps the processes busy during writes
            annotate.with_options(task_runner=threads)(shards, reader)


@flow
def annotate(shards: list[Stored], reader: Reader) -> None:
    with _progress(shards) as advance, Processes(min(worker_count(), len(shards))) as processes:
        for future in as_completed(annotate_shard.map(shards, unmapped(reader), unmapped(processes))):
            future.result()
            advance(1)


@flow
def annotate_on_dask(shards: list[Stored], reader: Reader) -> None:
    """The workers only read text. Each shard is stored here as it comes back."""
    from guestlens.tasks.dask_workers import ShipEncoder, read_shard

    context: Any = FlowRunContext.get()
    try:
        cluster = context.task_runner.client
        cluster.wait_for_workers(1, timeout=DASK_SECONDS)
    except OSError as error:
        raise UserError(
            f"The Dask cluster at {Workspace().dask_address} doesn't answer, or has no worker. "
            "Start it, or unset GUESTLENS_DASK_ADDRESS to annotate on this machine."
        ) from error
    cluster.register_plugin(ShipEncoder(reader.encoder))
    sent = {read_shard.submit(shard_texts(shard), reader, reader_digest(reader)): shard for shard in shards}
    with _progress(shards) as advance:
        for future in as_completed(list(sent), timeout=3600 * Workspace().wait_hours):
            store_shard(sent.pop(future), future.result)
            advance(1)


def _progress(shards: list[Stored]) -> Any:
    return progress_bar(f"Annotating {sum(shard.facts['rows'] for shard in shards):,} reviews", len(shards))


def _dask_runner(address: str) -> Any:
    if not find_spec("prefect_dask"):
        raise UserError("GUESTLENS_DASK_ADDRESS is set, which needs prefect-dask. Install the `dask` extra.")
    from prefect_dask import DaskTaskRunner

    return DaskTaskRunner(address=address, client_kwargs={"timeout": DASK_SECONDS})
