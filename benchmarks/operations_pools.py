"""`guestlens up` from an installed wheel: a schedule, the GPU pool, the UI, notices, and a run that goes silent."""

import json
import re
import shutil
import signal
import subprocess
import sys
import sysconfig
import venv
from contextlib import contextmanager
from datetime import UTC, datetime
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread

import httpx
import polars as pl
import yaml
from operations.servers import family, running, wait_until
from operations_rig import TRAINING, assert_all_end
from playwright.sync_api import expect, sync_playwright
from prefect import get_client
from prefect.blocks.notifications import CustomWebhookNotificationBlock
from prefect.client.schemas.filters import DeploymentFilter

from guestlens.flows.runtime import Server, reporting_to

SILENT_SECONDS = 90


def pools(rig):
    place = rig.place("pools")
    guestlens, environment = (
        _install_wheel(place),
        rig.environment(place, GUESTLENS_CACHE=place / "cache", PYTHONPATH=""),
    )
    export = pl.read_csv(rig.export).head(300)
    bitten = export.tail(1).with_columns(
        review_id=pl.lit("bitten"),
        date=pl.lit("2025-12-30"),
        rating=pl.lit(1, pl.Int64),
        text=pl.lit("The bed bugs were awful."),
    )
    pl.concat([export, bitten]).write_csv(place / "export.csv")
    plan = {"sources": ["export.csv"], "window": "all", "methods": ["segments"], "out": "out"}
    group = {"defaults": plan | {"settings": {"text": {"scorer": "dictionary"}}}, "chains": {"Lark": {}}}
    group |= {"crashed_after_seconds": SILENT_SECONDS, "training": TRAINING}

    def deploy(**changes):
        (place / "chains.yaml").write_text(yaml.safe_dump(group | changes))
        return subprocess.check_output([guestlens, "deploy", "chains.yaml"], env=environment, cwd=place, text=True)

    (place / "chains.yaml").write_text(yaml.safe_dump(group))
    command, log = [guestlens, "up", "chains.yaml", "--port", "0"], place / "log"
    with running(command, log, env=environment, cwd=place) as up, _webhook() as (hook, notices):
        server = Server(*wait_until(lambda: re.search(r"UI: (\S+)\nLogin: (\S+)", log.read_text()), "up").groups())
        refused = httpx.get(f"{server.api}/work_pools/cpu", trust_env=False).status_code
        assert refused == 401
        with reporting_to(server), get_client(sync_client=True) as client:
            block = CustomWebhookNotificationBlock(name="hook", url=hook, json_data={"text": "{{subject}}: {{body}}"})
            block.save("checks")
            group["notify"] = "custom-webhook/checks"
            soon = datetime.fromtimestamp(datetime.now(UTC).timestamp() + 100, UTC)
            deploy(chains={"Lark": {"cron": f"{soon.minute} {soon.hour} * * *"}})

            scheduled = _ended(client, "scheduled-analysis/lark")
            assert scheduled.auto_scheduled and scheduled.state.is_completed(), scheduled.state
            assert (place / "out" / "lark" / f"{soon:%Y-%m-%d}" / "report.html").is_file()
            training = _ended(client, "train/gpu")
            assert training.work_pool_name == "gpu" and training.parent_task_run_id and training.state.is_completed()
            logs = {pool: (place / "home" / "prefect" / f"{pool}-worker.log").read_text() for pool in ("cpu", "gpu")}
            assert "Training the text model" in logs["gpu"] and "Training the text model" not in logs["cpu"]
            wait_until(lambda: any("new alerts for Lark" in each for each in notices), "the alert's notice")

            _run_from_the_ui(server, client, place)
            _go_silent(client, up, notices)

        started = family(up)
        up.send_signal(signal.SIGINT)
        assert up.wait(120) == 0
        assert_all_end(started)
    return {"without_login": refused, "training_pool": training.work_pool_name, "notices": notices}


def no_gpu_worker(rig):
    """A small training runs where it is needed, and says so."""
    place = rig.place("no-gpu")
    (place / "chains.yaml").write_text(yaml.safe_dump({"training": TRAINING}))
    rig.run(place, "deploy", "chains.yaml")
    rig.run(place, "tag")
    said = (place / "log").read_text()
    assert "this small training runs here" in said and "Version 1 is the default" in said, said
    return {"trained_here": True}


def _install_wheel(place):
    """Into an environment that sees this one's libraries, but not the checkout."""
    root = Path(__file__).resolve().parents[1]
    shutil.copytree(root, place / "source", symlinks=True, ignore=shutil.ignore_patterns(".*", "build", "*.egg-info"))
    venv.create(place / "venv", symlinks=True)
    python = place / "venv" / "bin" / "python"
    pip = [sys.executable, "-I", "-m", "pip", "-q", "--disable-pip-version-check"]
    subprocess.run([*pip, "wheel", "--no-deps", "-w", place, place / "source"], check=True)
    subprocess.run([*pip, "--python", python, "install", "--no-deps", *place.glob("*.whl")], check=True)
    (next(place.glob("venv/lib/*/site-packages")) / "libraries.pth").write_text(sysconfig.get_path("purelib"))
    found = subprocess.check_output([python, "-I", "-c", "import guestlens.flows as f; print(f.__file__)"], text=True)
    assert found.startswith(str(place / "venv"))
    return python.with_name("guestlens")


@contextmanager
def _webhook():
    notices = []

    class Hook(BaseHTTPRequestHandler):
        def do_POST(self):
            notices.append(json.loads(self.rfile.read(int(self.headers["Content-Length"])))["text"])
            self.send_response(204)
            self.end_headers()

    with ThreadingHTTPServer(("127.0.0.1", 0), Hook) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/", notices
        server.shutdown()


def _ended(client, name):
    ours = DeploymentFilter(id={"any_": [client.read_deployment_by_name(name).id]})

    def ended():
        return [run for run in client.read_flow_runs(deployment_filter=ours) if run.state.is_final()]

    return wait_until(ended, f"a run of {name}", 1200, every=3)[0]


def _run_from_the_ui(server, client, place):
    deployment = client.read_deployment_by_name("ad-hoc-analysis/segments")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1300, "height": 1500})
        page.set_default_timeout(120_000)
        page.route(lambda url: not url.startswith(server.address), lambda route: route.abort())
        page.goto(server.address)
        page.locator("input[type=password]").fill(server.login)
        page.keyboard.press("Enter")
        page.wait_for_url("**/dashboard*")
        page.goto(f"{server.address}/v2/deployments/deployment/{deployment.id}/run")
        expect(page.get_by_text("The chain's name, in any case.")).to_be_visible(timeout=120_000)
        page.get_by_label("chain", exact=True).fill("lark")
        page.get_by_role("button", name="Submit").click()
        page.wait_for_url(re.compile("tab=Runs"))
        run = _ended(client, "ad-hoc-analysis/segments")
        assert run.state.is_completed(), run.state
        page.goto(f"{server.address}/v2/runs/flow-run/{run.id}?tab=Artifacts")
        page.get_by_text("lark-report").first.click()
        expect(page.get_by_text(str(place / "out" / "lark")).first).to_be_visible(timeout=120_000)
        browser.close()


def _go_silent(client, up, notices):
    """A frozen process stands for a lost machine. Its run is marked as crashed, and its chain's turn passes on."""
    deployment = client.read_deployment_by_name("ad-hoc-analysis/segments")
    idle = family(up)
    frozen, waiting = ({"chain": "Lark", "settings": {"seed": 1}}, {"chain": "Lark", "first_year": 1990})
    frozen = client.create_flow_run_from_deployment(deployment.id, parameters=frozen)
    wait_until(lambda: client.read_global_concurrency_limit_by_name("guestlens-lark").active_slots, "its turn")
    processes = [each for each in family(up) if each not in idle]
    for each in processes:
        each.suspend()
    waiting = client.create_flow_run_from_deployment(deployment.id, parameters=waiting)
    wait_until(lambda: client.read_flow_run(frozen.id).state.is_crashed(), "the crash", 600, every=3)
    for each in processes:
        each.kill()  # unlike a lost machine, it may hold one of this machine's file locks
    wait_until(lambda: client.read_flow_run(waiting.id).state.is_failed(), "the next run", 600, every=3)
    for text in "No heartbeat", "Lark has no reviews in 1990":
        wait_until(lambda text=text: sum(text in each for each in notices) == 1, f"one notice of {text!r}")
