"""Ingesting as a step of a deployed run."""

from prefect import get_run_logger, task
from prefect.cache_policies import NO_CACHE

from guestlens.progress import console
from guestlens.settings.ingest import ReadOptions
from guestlens.tasks.ingest import ingest_sources
from guestlens.tasks.retries import RETRIES


@task(cache_policy=NO_CACHE, persist_result=False, **RETRIES)
def ingest_new(sources: list[str], chain: str, options: ReadOptions) -> None:
    """Nobody watches a worker's terminal, so what ingesting says goes to the run's log."""
    with console.capture() as said:
        ingest_sources(sources, chain, options)
    get_run_logger().info("%s", said.get().strip())
