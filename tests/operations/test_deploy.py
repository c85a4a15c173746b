"""Deployments on a real server, and a CPU flow's dealings with the GPU pool."""

from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context

import pytest
from operations.servers import wait_until
from prefect import get_client
from prefect.client.schemas.filters import DeploymentFilter
from prefect.exceptions import PrefectHTTPStatusError
from prefect.states import Completed, Failed

from guestlens.deployments.deploy import deploy
from guestlens.errors import UserError
from guestlens.flows.pools import train_on_pool, training_deployment
from guestlens.flows.train import resolve_encoder
from guestlens.settings.chains import ChainPlan, Group, Training
from guestlens.settings.text import TrainSettings

pytestmark = pytest.mark.slow
LARK = ChainPlan(cron="0 6 1 * *", timezone="Europe/London")


@pytest.fixture(scope="module")
def client(prefect_server):
    """Leaves nothing deployed, since other modules share the server."""
    with get_client(sync_client=True) as client:
        yield client
        for deployment in client.read_deployments():
            client.delete_deployment(deployment.id)


def test_deploying_follows_the_file_and_changes_nothing_else(client):
    group = Group(chains={"Lark": LARK, "Wren & Co": LARK})
    deploy(group)
    before = {each.name: each for each in client.read_deployments()}
    methods = {"opportunities", "revisit", "loyalty", "segments"}
    assert set(before) == {"lark", "wren-co", "all-methods", "years", "gpu", *methods}
    assert [name for name, each in before.items() if "gpu" in (each.work_pool_name, *each.tags)] == ["gpu"]
    assert before["lark"].schedules[0].schedule.timezone == "Europe/London"

    assert deploy(group) == []
    assert {each.name: each for each in client.read_deployments()} == before

    client.pause_deployment(before["lark"].id)
    own = client.create_deployment(before["lark"].flow_id, "a-user-s-own", tags=["guestlens"])
    assert len(deploy(Group(chains={"Lark": ChainPlan()}))) == 2
    after = {each.name: each for each in client.read_deployments()}
    assert ("wren-co" in after, after["lark"].schedules, after["lark"].paused) == (False, [], True)
    assert after["a-user-s-own"].id == own
    client.delete_deployment(own)


def test_the_forms_are_described_and_the_server_holds_their_bounds(client):
    deploy(Group())
    backfill = client.read_deployment_by_name("backfill/years")
    for name in "backfill/years", "ad-hoc-analysis/all-methods":
        fields = client.read_deployment_by_name(name).parameter_openapi_schema["properties"]
        assert all(field.get("description") for field in fields.values())
    good = {"chain": "Lark", "first_year": 2022, "last_year": 2023}
    assert client.create_flow_run_from_deployment(backfill.id, parameters=good)
    for bad in {"first_year": 22}, {"at_once": 0}, {"methods": ["magic"]}, {"settings": {"seed": -1}}:
        with pytest.raises(PrefectHTTPStatusError, match="Validation failed"):
            client.create_flow_run_from_deployment(backfill.id, parameters=good | bad)


def test_a_missing_notification_block_is_refused_before_any_change(client):
    with pytest.raises(UserError, match="custom-webhook/absent"):
        deploy(Group(chains={"New": LARK}, notify="custom-webhook/absent"))
    assert "new" not in [each.name for each in client.read_deployments()]


def test_large_training_with_no_gpu_worker_fails_with_the_cure(client, tmp_path, monkeypatch):
    monkeypatch.setenv("CUDA_VISIBLE_DEVICES", "")
    (tmp_path / "config.json").write_text('{"model_type": "bert", "num_hidden_layers": 12, "hidden_size": 768}')
    deploy(Group(training=Training(settings=TrainSettings(base_model=str(tmp_path)))))
    with pytest.raises(UserError, match=r"No GPU worker is online.*prefect worker start --pool gpu"):
        resolve_encoder()


@pytest.fixture
def dispatch(client):
    """Send training to a pool whose worker only beats. Returns the waiting call, and the run that it made."""
    deploy(Group())
    ours = DeploymentFilter(id={"any_": [training_deployment().id]})

    def waiting_runs():
        return [run for run in client.read_flow_runs(deployment_filter=ours) if run.state.is_scheduled()]

    def send():
        client.send_worker_heartbeat("gpu", "worker", 60)
        waiting = threads.submit(copy_context().run, train_on_pool, training_deployment())
        return waiting, wait_until(waiting_runs, "the run", 60)[0]

    with ThreadPoolExecutor() as threads:
        yield send
    client.send_worker_heartbeat("gpu", "worker", 1)


def test_training_is_awaited_on_the_gpu_pool(client, dispatch):
    waiting, run = dispatch()
    assert run.work_pool_name == "gpu"
    assert not waiting.done()
    client.set_flow_run_state(run.id, Completed(), force=True)
    assert waiting.result() is True


def test_failed_training_fails_the_run_that_needs_it(client, dispatch):
    waiting, run = dispatch()
    client.set_flow_run_state(run.id, Failed(message="out of memory"), force=True)
    with pytest.raises(RuntimeError, match="out of memory"):
        waiting.result()


def test_the_wait_ends_when_the_last_worker_goes(client, dispatch):
    waiting, run = dispatch()
    client.send_worker_heartbeat("gpu", "worker", 1)
    assert waiting.result() is False
    assert client.read_flow_run(run.id).state.is_cancelled()


def test_the_wait_has_a_limit(client, dispatch, monkeypatch):
    monkeypatch.setenv("GUESTLENS_WAIT_HOURS", "0.0001")
    waiting, run = dispatch()
    with pytest.raises(UserError, match="GUESTLENS_WAIT_HOURS"):
        waiting.result()
    assert client.read_flow_run(run.id).state.is_cancelled()
