"""Worker processes for tasks that run as threads. They end with the run, however that ends."""

import os
import signal
import time
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from threading import Lock, Thread
from typing import Any, Self, TypeVar

import loky

from guestlens.progress import console

T = TypeVar("T")
_THREAD_LIMITS = "OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "NUMBA_NUM_THREADS", "POLARS_MAX_THREADS"


class Processes:
    """One pool for all threads, where loky's reusable executor would give each thread its own.

    Unlike multiprocessing, loky doesn't import the caller's script again.
    """

    def __init__(self, count: int, threads: int = 1) -> None:
        self._count, self._limits = count, dict.fromkeys(_THREAD_LIMITS, str(threads))
        self._lock, self._closed = Lock(), False
        self._pool: Any = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, error: object, *details: object) -> None:
        with self._lock:
            self._closed = True
        if self._pool:
            self._pool.shutdown(kill_workers=bool(error))

    def run(self, function: Callable[..., T], *arguments: Any) -> T:
        with self._lock:
            if self._closed:
                raise RuntimeError("The run has stopped.")
            future = self._submit(function, *arguments)
        return future.result()

    def _submit(self, function: Callable[..., T], *arguments: Any) -> Future[T]:
        """A pool whose process has died is replaced, so that a retry can succeed."""
        if self._pool:
            with suppress(loky.BrokenProcessPool):
                return self._pool.submit(function, *arguments)
        self._pool = loky.ProcessPoolExecutor(
            self._count, env=self._limits, initializer=_follow, initargs=(os.getpid(),)
        )
        return self._pool.submit(function, *arguments)


def _follow(parent: int) -> None:
    """The terminal and Ctrl-C are the parent's."""

    def end_with_parent() -> None:
        while os.getppid() == parent:
            time.sleep(0.5)
        os._exit(1)

    console.quiet = True
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if os.name == "posix":  # elsewhere a launcher stands between the two
        Thread(target=end_with_parent, daemon=True).start()
