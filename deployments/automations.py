"""What the server does by itself: it marks silent runs as crashed, and passes on failures and alerts."""

from collections.abc import Iterator
from datetime import timedelta
from uuid import UUID

from prefect.client.orchestration import SyncPrefectClient
from prefect.client.schemas.objects import StateType
from prefect.events.actions import ChangeFlowRunState, SendNotification
from prefect.events.schemas.automations import AutomationCore, EventTrigger, Posture
from prefect.exceptions import ObjectNotFound

from guestlens.errors import UserError
from guestlens.flows.pools import TAG
from guestlens.settings.chains import Group
from guestlens.store.fingerprint import digest
from guestlens.tasks.alerts import ALERT_EVENT

SILENT, FAILED, ALERTS = NAMES = "guestlens-silent-runs", "guestlens-failures", "guestlens-alerts"
_RUNS = {"prefect.resource.id": "prefect.flow-run.*"}
_OURS = {"prefect.resource.id": f"prefect.tag.{TAG}", "prefect.resource.role": "tag"}


def automations(client: SyncPrefectClient, group: Group) -> list[AutomationCore]:
    return [
        _silent_runs(group.crashed_after_seconds),
        *(_notices(_block(client, group.notify)) if group.notify else []),
    ]


def apply_automations(client: SyncPrefectClient, wanted: list[AutomationCore]) -> Iterator[str]:
    standing = {name: found[0] for name in NAMES if (found := client.read_automations_by_name(name))}
    for automation in wanted:
        automation.tags = [TAG, digest(automation.model_dump(mode="json", exclude={"trigger": {"expect"}}))[:10]]
        if not (old := standing.pop(automation.name, None)):
            client.create_automation(automation)
            yield f"Created the automation {automation.name}"
        elif old.tags != automation.tags:
            client.update_automation(old.id, automation)
            yield f"Updated the automation {automation.name}"
    for old in standing.values():
        client.delete_automation(old.id)
        yield f"Removed the automation {old.name}"


def _silent_runs(seconds: int) -> AutomationCore:
    """A run whose machine was lost would stay Running for ever."""
    trigger = EventTrigger(
        match=_RUNS,
        match_related=_OURS,
        after={"prefect.flow-run.heartbeat"},
        expect={"prefect.flow-run.*"},
        for_each={"prefect.resource.id"},
        posture=Posture.Proactive,
        within=timedelta(seconds=seconds),
    )
    message = f"No heartbeat for {seconds} s: its process or machine is gone. Run it again: finished work is kept."
    return AutomationCore(
        name=SILENT, trigger=trigger, actions=[ChangeFlowRunState(state=StateType.CRASHED, message=message)]
    )


def _notices(block: UUID) -> list[AutomationCore]:
    failed = EventTrigger(
        match=_RUNS,
        match_related=[_OURS, {"prefect.resource.role": "deployment"}],  # one notice, not one for each subflow
        expect={"prefect.flow-run.Failed", "prefect.flow-run.Crashed"},
    )
    failure = SendNotification(
        block_document_id=block,
        subject="Guestlens: {{ flow.name }}/{{ deployment.name }} stopped",
        body="{{ flow_run.name }}: {{ flow_run.state.message }}\n{{ flow_run|ui_url }}",
    )
    alert = SendNotification(
        block_document_id=block,
        subject="Guestlens: new alerts for {{ event.payload.chain }}",
        body="{{ event.payload.message }}",
    )
    return [
        AutomationCore(name=FAILED, trigger=failed, actions=[failure]),
        AutomationCore(name=ALERTS, trigger=EventTrigger(expect={ALERT_EVENT}), actions=[alert]),
    ]


def _block(client: SyncPrefectClient, name: str) -> UUID:
    kind, _, own_name = name.partition("/")
    try:
        return client.read_block_document_by_name(own_name, kind, include_secrets=False).id
    except ObjectNotFound as error:
        raise UserError(
            f"The chains file's `notify` names the block {name}, which the server doesn't have. "
            "Deploy without that line, make the block under Blocks in Prefect's UI, and then put it back."
        ) from error
