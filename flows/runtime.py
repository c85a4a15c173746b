"""Giving flows a Prefect server to report to. Import this before Prefect: the server starts while Prefect loads."""

import os
import secrets
import subprocess
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from filelock import FileLock

from guestlens.progress import progress_bar
from guestlens.settings.workspace import Workspace

STARTUP_SECONDS = 300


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
def prefect_session() -> Iterator[None]:
    """Run flows on the server that Prefect is set to use, or else on an embedded one in the workspace."""
    # The terminal is for progress and results. Logs still reach the server.
    os.environ.setdefault("PREFECT_LOGGING_HANDLERS_CONSOLE_LEVEL", "CRITICAL")
    if os.environ.get("PREFECT_API_URL"):
        yield
        return
    folder, password = Workspace().home / "prefect", f"guestlens:{secrets.token_urlsafe()}"
    folder.mkdir(parents=True, exist_ok=True)
    with ExitStack() as session:
        with FileLock(folder / "start.lock"):  # two servers would both migrate a new database
            url = session.enter_context(_embedded_server(folder, password))
            from prefect import settings
            from prefect.events.worker import EventsWorker
            from prefect.logging.handlers import APILogWorker

            if settings.get_current_settings().api.url:  # from a profile, or an enclosing session
                session.close()
            else:
                _wait_for(url, folder)
                ours = {settings.PREFECT_API_URL: url, settings.PREFECT_API_AUTH_STRING: password}
                session.enter_context(settings.temporary_settings(ours))
                session.callback(EventsWorker.drain_all)
                session.callback(APILogWorker.drain_all)
        yield


@contextmanager
def _embedded_server(folder: Path, password: str) -> Iterator[str]:
    environment = os.environ | server_environment(folder) | {"PREFECT_SERVER_API_AUTH_STRING": password}
    with (
        (folder / "server.log").open("wb") as log,
        subprocess.Popen(
            [sys.executable, "-P", "-m", "guestlens.flows.embedded_server"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=log,
            env=environment,
            start_new_session=True,  # it must outlast Ctrl-C, to record that the run was stopped
        ) as server,
    ):
        assert server.stdout
        yield f"http://127.0.0.1:{int(server.stdout.readline())}/api"


def _wait_for(url: str, folder: Path) -> None:
    import httpx

    with progress_bar("Starting Prefect"):
        try:
            httpx.get(f"{url}/health", timeout=STARTUP_SECONDS, trust_env=False).raise_for_status()
        except httpx.HTTPError as error:
            raise RuntimeError(f"The embedded Prefect server didn't start. See {folder / 'server.log'}") from error
