"""Giving flows a Prefect server to report to. Import this before Prefect: the server starts while Prefect loads."""

import os
import secrets
import subprocess
import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any, NamedTuple
from urllib.request import getproxies_environment

from filelock import FileLock, Timeout

from guestlens.errors import UserError
from guestlens.progress import progress_bar
from guestlens.store.disk import private_home

STARTUP_SECONDS, STOP_SECONDS = 300, 60
START_LOCK = "start.lock"  # two servers would both migrate a new database
LOGIN = "login"  # of the server that `guestlens up` runs


class Server(NamedTuple):
    address: str
    login: str

    @property
    def api(self) -> str:
        return f"{self.address}/api"


def server_folder() -> Path:
    folder = private_home() / "prefect"
    folder.mkdir(exist_ok=True)
    return folder


def server_environment(folder: Path) -> dict[str, str]:
    """Settings of a server that keeps its database in `folder`."""
    return {
        "PREFECT_HOME": str(folder),
        "PREFECT_SERVER_DATABASE_TIMEOUT": "60",
        # One write for each event is too slow, and the events still queued at exit are lost.
        "PREFECT_SERVER_SERVICES_TASK_RUN_RECORDER_BATCH_SIZE": "1000",
        "PREFECT_SERVER_SERVICES_TASK_RUN_RECORDER_FLUSH_INTERVAL": "1",
    }


@contextmanager
def prefect_session(meanwhile: Callable[[], object] = lambda: None) -> Iterator[bool]:
    """Run flows on the server that Prefect is set to use, on that of `guestlens up`, or else on an embedded one.

    `meanwhile` is work that can be done while that one starts. Yields whether the server ends with the session.
    """
    # The terminal is for progress and results. Logs still reach the server.
    os.environ.setdefault("PREFECT_LOGGING_HANDLERS_CONSOLE_LEVEL", "CRITICAL")
    if os.environ.get("PREFECT_API_URL"):
        _require_answer()
        yield False
        return
    folder = server_folder()
    with ExitStack() as session:
        with FileLock(folder / START_LOCK):
            embedded = not (server := running_server(folder))
            server = server or session.enter_context(server_process(folder, f"guestlens:{secrets.token_urlsafe()}"))[0]
            from prefect import settings

            if settings.get_current_settings().api.url:  # from a profile, or an enclosing session
                session.close()
                embedded = False
            else:
                meanwhile()
                wait_for(server, folder)
                session.enter_context(reporting_to(server))
        yield embedded


@contextmanager
def reporting_to(server: Server) -> Iterator[None]:
    from prefect import settings

    _bypass_proxies()
    ours: Any = {settings.PREFECT_API_URL: server.api, settings.PREFECT_API_AUTH_STRING: server.login}
    with settings.temporary_settings(ours), records_sent():
        yield


@contextmanager
def records_sent() -> Iterator[None]:
    """The block ends only once its logs and task records have reached the server."""
    from prefect.events.worker import EventsWorker
    from prefect.logging.handlers import APILogWorker

    try:
        yield
    finally:
        APILogWorker.drain_all()
        EventsWorker.drain_all()


@contextmanager
def server_process(
    folder: Path, login: str, port: int | None = None, settings: Mapping[str, str] = {}
) -> Iterator[tuple[Server, subprocess.Popen[bytes]]]:
    """With a `port`, the server has its UI and its scheduler."""
    _bypass_proxies()
    environment = {**os.environ, **server_environment(folder), **settings, "PREFECT_SERVER_API_AUTH_STRING": login}
    arguments = ["guestlens.flows.embedded_server", *([str(port)] if port else [])]
    with tethered(arguments, environment, folder / "server.log", subprocess.PIPE) as process:
        assert process.stdout
        if not (line := process.stdout.readline()):
            raise _not_started(folder)
        yield Server(f"http://127.0.0.1:{int(line)}", login), process


@contextmanager
def tethered(
    arguments: list[str], environment: Mapping[str, str], log: Path, stdout: int | None = None
) -> Iterator[subprocess.Popen[bytes]]:
    """Run a module that stops when its stdin closes: at the end of the block, or when this process is killed."""
    with log.open("wb") as output:
        process = subprocess.Popen(
            [sys.executable, "-P", "-m", *arguments],
            stdin=subprocess.PIPE,
            stdout=stdout or output,
            stderr=output,
            env=environment,
            start_new_session=True,  # it must outlast Ctrl-C, to record that a run was stopped
        )
    try:
        yield process
    finally:
        try:
            process.communicate(timeout=STOP_SECONDS)
        except subprocess.TimeoutExpired:
            process.kill()
            process.wait()


def wait_for(server: Server, folder: Path) -> None:
    import httpx

    with progress_bar("Starting Prefect"):
        try:
            httpx.get(f"{server.api}/health", timeout=STARTUP_SECONDS, trust_env=False).raise_for_status()
        except httpx.HTTPError as error:
            raise _not_started(folder) from error


@contextmanager
def announced(folder: Path, server: Server) -> Iterator[None]:
    """Let the workspace's other commands find this server. The lock goes with the process, however that ends."""
    (folder / "address").write_text(server.address)
    with FileLock(folder / "up.lock"):
        yield


def running_server(folder: Path) -> Server | None:
    """The caller holds the start lock."""
    try:
        with FileLock(folder / "up.lock", blocking=False):
            return None
    except Timeout:
        return Server((folder / "address").read_text(), (folder / LOGIN).read_text().strip())


def _require_answer() -> None:
    from prefect import get_client

    with get_client(sync_client=True) as client:
        if error := client.api_healthcheck():
            raise UserError(f"The server at PREFECT_API_URL doesn't answer ({error}). Start it, or unset the variable.")


def _bypass_proxies() -> None:
    """Prefect's clients, here and in the processes started from here, would send the login to a proxy."""
    if proxies := getproxies_environment():
        hosts = [host.strip() for host in proxies.get("no", "").split(",") if host.strip()]
        if not {"*", "127.0.0.1"} & set(hosts):
            os.environ["NO_PROXY"] = os.environ["no_proxy"] = ",".join([*hosts, "127.0.0.1"])


def _not_started(folder: Path) -> Exception:
    return RuntimeError(f"The Prefect server didn't start. See {folder / 'server.log'}")
