"""A worker for `guestlens up`. When its stdin closes, it stops, and so do its runs."""

import asyncio
import os
import socket
import sys
import time
from contextlib import suppress
from threading import Thread

import psutil

GRACE_SECONDS = 15


def stop_processes(processes: list[psutil.Process]) -> None:
    """SIGTERM first, so that a run can record that it was stopped."""
    for stop in psutil.Process.terminate, psutil.Process.kill:
        for process in processes:
            with suppress(psutil.NoSuchProcess):
                stop(process)
        deadline = time.monotonic() + GRACE_SECONDS
        while (processes := list(filter(_is_alive, processes))) and time.monotonic() < deadline:
            time.sleep(0.1)


def _is_alive(process: psutil.Process) -> bool:
    with suppress(psutil.NoSuchProcess):
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    return False


def _stop_with_parent() -> None:
    sys.stdin.read()
    while runs := list(filter(_is_alive, psutil.Process().children(recursive=True))):
        stop_processes(runs)
    os._exit(0)


def main(pool: str, limit: int) -> None:
    from prefect.workers.process import ProcessWorker

    worker = ProcessWorker(pool, name=f"{pool}-{socket.gethostname()}", limit=limit, create_pool_if_not_found=False)
    Thread(target=_stop_with_parent, daemon=True).start()
    asyncio.run(worker.start())


if __name__ == "__main__":
    main(sys.argv[1], int(sys.argv[2]))
