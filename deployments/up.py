"""A Prefect server with its UI, the workers and the deployments, on this machine."""

import os
import secrets
import signal
import socket
import subprocess
import time
from contextlib import AbstractContextManager, ExitStack, suppress
from pathlib import Path

import psutil
from filelock import FileLock

from guestlens.deployments.deploy import deploy, is_deployed
from guestlens.deployments.worker import stop_processes
from guestlens.errors import UserError
from guestlens.flows import runtime
from guestlens.flows.pools import CPU_POOL, GPU_POOL
from guestlens.progress import say
from guestlens.settings.chains import Group

Process = subprocess.Popen[bytes]


def up(group: Group | None, port: int, runs: int, gpu_worker: bool) -> None:
    """Serve until Ctrl-C or SIGTERM. The server and the workers also stop if this process is killed."""
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    folder = runtime.server_folder()
    with suppress(KeyboardInterrupt), ExitStack() as running:
        with FileLock(folder / runtime.START_LOCK):
            if other := runtime.running_server(folder):
                raise UserError(
                    f"`guestlens up` already serves this workspace at {other.address}. Stop that one first."
                )
            port = _free_port(port)
            starting = runtime.server_process(folder, _login(folder), port, _ui_settings(folder, port))
            server, process = running.enter_context(starting)
            runtime.wait_for(server, folder)
            running.enter_context(runtime.announced(folder, server))
        with runtime.reporting_to(server):
            for change in deploy(group or Group()) if group or not is_deployed() else []:
                say(change)
        limits = {CPU_POOL: runs} | ({GPU_POOL: 1} if gpu_worker else {})
        workers = {pool: running.enter_context(_worker(pool, limit, folder, server)) for pool, limit in limits.items()}
        running.callback(_ignore_signals)  # a second Ctrl-C must not cut the stopping short
        print(f"Prefect's UI: {server.address}\nLogin: {server.login}", flush=True)
        say(f"Workers: {', '.join(workers)}. Logs are in {folder}. Ctrl-C stops everything.")
        _watch({"server": process} | {f"{pool}-worker": each for pool, each in workers.items()}, folder)
    say("Stopped.")


def _free_port(port: int) -> int:
    try:
        with socket.create_server(("127.0.0.1", port)) as listener:
            return listener.getsockname()[1]
    except (OSError, OverflowError) as error:
        raise UserError(f"Can't listen on port {port} ({error}). Give another with --port.") from error


def _login(folder: Path) -> str:
    """Made once for each workspace, so that a browser stays logged in."""
    file = folder / runtime.LOGIN
    file.touch(mode=0o600)
    if not file.read_text().strip():
        file.write_text(f"guestlens:{secrets.token_urlsafe(18)}")
    return file.read_text().strip()


def _ui_settings(folder: Path, port: int) -> dict[str, str]:
    address = f"http://127.0.0.1:{port}"
    return {
        "PREFECT_SERVER_CSRF_PROTECTION_ENABLED": "true",
        "PREFECT_SERVER_CORS_ALLOWED_ORIGINS": address,
        "PREFECT_SERVER_UI_API_URL": "/api",
        "PREFECT_SERVER_UI_STATIC_DIRECTORY": str(folder / "ui"),  # not into site-packages
        "PREFECT_SERVER_UI_SHOW_PROMOTIONAL_CONTENT": "false",
        "PREFECT_UI_URL": address,  # for the links in notices
        # Leases kept in memory are forgotten at a restart, and their chains' turns would never end.
        "PREFECT_SERVER_CONCURRENCY_LEASE_STORAGE": "prefect.server.concurrency.lease_storage.filesystem",
    }


def _worker(pool: str, limit: int, folder: Path, server: runtime.Server) -> AbstractContextManager[Process]:
    quick = {"PREFECT_WORKER_QUERY_SECONDS": "3", "PREFECT_WORKER_HEARTBEAT_SECONDS": "10"}
    ours = {"PREFECT_HOME": str(folder), "PREFECT_API_URL": server.api, "PREFECT_API_AUTH_STRING": server.login}
    arguments = ["guestlens.deployments.worker", pool, str(limit)]
    return runtime.tethered(arguments, {**quick, **os.environ, **ours}, folder / f"{pool}-worker.log")


def _watch(processes: dict[str, Process], folder: Path) -> None:
    """Returns only by raising. A worker that was killed can't stop its runs, so they are remembered here."""
    while True:
        runs = {name: _descendants(process) for name, process in processes.items()}
        time.sleep(1)
        for name, process in processes.items():
            if process.poll() is not None:
                stop_processes(runs[name])
                raise UserError(f"The {name} stopped by itself. See {folder / name}.log, and start again.")


def _descendants(process: Process) -> list[psutil.Process]:
    with suppress(psutil.NoSuchProcess):
        return psutil.Process(process.pid).children(recursive=True)
    return []


def _ignore_signals() -> None:
    for number in signal.SIGINT, signal.SIGTERM:
        signal.signal(number, signal.SIG_IGN)
