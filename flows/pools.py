"""Runs on work pools: what they show in the UI, taking a chain's turn, and sending training to the GPU pool."""

import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from datetime import UTC, datetime
from typing import Any

from prefect import get_client, get_run_logger, runtime, tags
from prefect.artifacts import create_markdown_artifact
from prefect.client.orchestration import SyncPrefectClient
from prefect.client.schemas.objects import WorkerStatus
from prefect.client.schemas.responses import DeploymentResponse
from prefect.concurrency.sync import concurrency
from prefect.deployments import run_deployment
from prefect.exceptions import MissingContextError, ObjectAlreadyExists, ObjectNotFound
from prefect.states import Cancelled, Cancelling

from guestlens.errors import UserError
from guestlens.progress import say
from guestlens.report import artifacts
from guestlens.schemas.analysis import Analysis
from guestlens.settings.workspace import Workspace
from guestlens.store import bucket
from guestlens.store.layout import slug

CPU_POOL, GPU_POOL = "cpu", "gpu"
TAG = "guestlens"
TRAINING = "gpu"  # the train flow's deployment
MISSED_HEARTBEATS = 3
POLL_SECONDS = 2


def tell(message: str) -> None:
    """To the terminal, and to the run's log in Prefect's UI."""
    say(message)
    with suppress(MissingContextError):
        get_run_logger().info("%s", message)


def show(analysis: Analysis) -> None:
    """On the page of the run that was started. The analysis's own artifacts are a level down, on its subflow's."""
    page = artifacts.markdown(analysis.summary, bucket.address(analysis.report))
    create_markdown_artifact(page, f"{slug(analysis.chain)}-report")


@contextmanager
def chain_turn(chain: str) -> Iterator[None]:
    """Deployed runs of one chain go one at a time, on whichever machines. A killed one's turn lapses in a minute."""
    with ExitStack() as turn:
        if runtime.deployment.id:
            name, hours = f"{TAG}-{slug(chain)}", Workspace().wait_hours
            with get_client(sync_client=True) as client, suppress(ObjectAlreadyExists):
                client.upsert_global_concurrency_limit_by_name(name, 1)
            try:
                turn.enter_context(concurrency(name, timeout_seconds=3600 * hours, lease_duration=60))
            except TimeoutError as error:
                raise UserError(
                    f"Another run of {chain} held its turn for {hours:g} hours. Cancel that run, or if there is none, "
                    f"reset the limit {name} under Concurrency in Prefect's UI."
                ) from error
            turn.enter_context(tags(TAG))  # so that the subflows are watched for silence too
        yield


def training_deployment() -> DeploymentResponse | None:
    with get_client(sync_client=True) as client, suppress(ObjectNotFound):
        return client.read_deployment_by_name(f"train/{TRAINING}")
    return None


def train_on_pool(deployment: DeploymentResponse) -> bool:
    """Run the deployment and wait for it. False where its pool has no worker, or loses its last one meanwhile."""
    pool, hours = deployment.work_pool_name or GPU_POOL, Workspace().wait_hours
    with get_client(sync_client=True) as client:
        if deployment.paused or not _has_worker(client, pool):
            return False
        tell(f"Sent the training to the {pool} pool. Waiting for it.")
        run: Any = run_deployment(deployment.id, timeout=0)
        deadline = time.monotonic() + 3600 * hours
        try:
            while not run.state.is_final():
                if not _has_worker(client, pool):
                    return False
                if time.monotonic() > deadline:
                    raise UserError(
                        f"The training run {run.name} didn't finish in {hours:g} hours, and is cancelled. "
                        "Raise GUESTLENS_WAIT_HOURS, and run this again: it resumes from its last epoch."
                    )
                time.sleep(POLL_SECONDS)
                run = client.read_flow_run(run.id)
        finally:
            if not run.state.is_final():
                stopped = Cancelled if run.state.is_scheduled() else Cancelling
                client.set_flow_run_state(run.id, stopped(message="The run that needed it no longer waits."))
    if not run.state.is_completed():
        raise RuntimeError(f"The training run {run.name} ended as {run.state.name}: {run.state.message}")
    return True


def _has_worker(client: SyncPrefectClient, pool: str) -> bool:
    """The status alone won't do: an embedded server never marks a worker as offline."""
    return not client.read_work_pool(pool).is_paused and any(
        worker.status == WorkerStatus.ONLINE
        and worker.last_heartbeat_time
        and (datetime.now(UTC) - worker.last_heartbeat_time).total_seconds()
        < MISSED_HEARTBEATS * (worker.heartbeat_interval_seconds or 30)
        for worker in client.read_workers_for_work_pool(pool)
    )
