"""Making a Prefect server's pools, deployments and automations match the chains file."""

from collections.abc import Iterator
from importlib.metadata import version
from typing import Any, NamedTuple

from prefect import Flow, get_client
from prefect.client.orchestration import SyncPrefectClient
from prefect.client.schemas.actions import DeploymentScheduleCreate, WorkPoolCreate
from prefect.client.schemas.filters import DeploymentFilter, DeploymentFilterTags
from prefect.client.schemas.responses import DeploymentResponse
from prefect.client.schemas.schedules import CronSchedule
from prefect.exceptions import ObjectNotFound
from prefect.workers.process import ProcessWorker
from pydantic_core import to_jsonable_python

from guestlens.deployments.automations import apply_automations, automations
from guestlens.flows.ad_hoc import ad_hoc_analysis
from guestlens.flows.backfill import backfill
from guestlens.flows.pools import CPU_POOL, GPU_POOL, TAG, TRAINING
from guestlens.flows.scheduled import scheduled_analysis
from guestlens.flows.train import train
from guestlens.settings.analysis import METHODS
from guestlens.settings.chains import Group
from guestlens.store.fingerprint import digest
from guestlens.store.layout import slug

POOLS = {CPU_POOL: "Parsing, clustering and rule mining.", GPU_POOL: "Fine-tuning the text model."}
PAGE = 200  # the most that the server returns at once


class Deployment(NamedTuple):
    flow: Flow
    name: str
    description: str
    parameters: dict[str, Any]
    pool: str = CPU_POOL
    schedule: CronSchedule | None = None

    @property
    def full_name(self) -> str:
        return f"{self.flow.name}/{self.name}"


def deploy(group: Group) -> list[str]:
    """Returns a line for each change. What is already right isn't touched, so its coming runs stay as they are."""
    with get_client(sync_client=True) as client:
        wanted = automations(client, group)  # first, since a missing notification block is a mistake
        return [*_create_pools(client), *_apply_deployments(client, group), *apply_automations(client, wanted)]


def is_deployed() -> bool:
    with get_client(sync_client=True) as client:
        return bool(_ours(client))


def deployments(group: Group) -> Iterator[Deployment]:
    for chain, plan in group.chains.items():
        schedule = CronSchedule(cron=plan.cron, timezone=plan.timezone) if plan.cron else None
        description = "Ingest the chain's new reviews, and report on its window. The chains file sets this form."
        parameters = {"chain": chain, "plan": plan}
        yield Deployment(scheduled_analysis, slug(chain), description, parameters, schedule=schedule)
    shared = {"out": group.defaults.out, "settings": group.defaults.settings}
    every = shared | {"methods": group.defaults.methods}
    yield Deployment(ad_hoc_analysis, "all-methods", "Analyse any chain and years, with any methods.", every)
    for method in METHODS:
        yield Deployment(ad_hoc_analysis, method, f"Run the {method} method alone.", shared | {"methods": [method]})
    yield Deployment(backfill, "years", "One report for each year, and the trend page.", every)
    yield Deployment(train, TRAINING, "Fine-tune, score and register a text model.", dict(group.training), GPU_POOL)


def _create_pools(client: SyncPrefectClient) -> Iterator[str]:
    """A pool that is there is left alone: its owner may have made it a Docker or Kubernetes one."""
    template = ProcessWorker.get_default_base_job_template()
    for name, description in POOLS.items():
        try:
            client.read_work_pool(name)
        except ObjectNotFound:
            pool = WorkPoolCreate(name=name, type="process", description=description, base_job_template=template)
            client.create_work_pool(pool)
            yield f"Created the work pool {name}"


def _apply_deployments(client: SyncPrefectClient, group: Group) -> Iterator[str]:
    standing = {(each.flow_id, each.name): each for each in _ours(client)}
    for deployment in deployments(group):
        fields = _fields(deployment)
        stamp = f"{version('guestlens')}+{digest(fields)[:10]}"
        flow_id = client.create_flow_from_name(deployment.flow.name)
        old = standing.pop((flow_id, deployment.name), None)
        if not old or old.version != stamp or [each.schedule for each in old.schedules] != _crons(deployment):
            client.create_deployment(flow_id, version=stamp, paused=bool(old and old.paused), **fields)
            yield f"{'Updated' if old else 'Created'} the deployment {deployment.full_name}"
    for old in standing.values():
        client.delete_deployment(old.id)
        yield f"Removed the deployment {old.name} and its schedule. Its reviews, reports and past runs stay."


def _ours(client: SyncPrefectClient) -> list[DeploymentResponse]:
    tagged = DeploymentFilter(tags=DeploymentFilterTags(all_=[TAG]))
    found: list[DeploymentResponse] = []
    while page := client.read_deployments(deployment_filter=tagged, limit=PAGE, offset=len(found)):
        found += page
    # A user's own deployment may carry the tag too, and must never be removed.
    return [each for each in found if (each.version or "").count("+") and (each.entrypoint or "").startswith(TAG)]


def _crons(deployment: Deployment) -> list[CronSchedule]:
    return [deployment.schedule] if deployment.schedule else []


def _fields(deployment: Deployment) -> dict[str, Any]:
    function = deployment.flow.fn
    return {
        "name": deployment.name,
        "description": deployment.description,
        "entrypoint": f"{function.__module__}.{function.__name__}",  # a file's path would differ between machines
        "parameters": to_jsonable_python(deployment.parameters),
        "parameter_openapi_schema": deployment.flow.parameters.model_dump_for_openapi(),
        "enforce_parameter_schema": True,
        "schedules": [DeploymentScheduleCreate(schedule=cron, slug="chains-file") for cron in _crons(deployment)],
        "work_pool_name": deployment.pool,
        "tags": [TAG, deployment.pool],
        "job_variables": {"env": {"PREFECT_FLOWS_HEARTBEAT_FREQUENCY": "30"}},
    }
