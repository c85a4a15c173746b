"""Keeping erasures, undos and pruning apart from a chain's running analyses on this machine.

Any number of analyses may run together. Each holds a lock file of its own, which it makes while it holds the gate.
"""

import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from uuid import uuid4

from filelock import FileLock, Timeout

from guestlens.errors import UserError
from guestlens.progress import say
from guestlens.settings.workspace import Workspace
from guestlens.store.layout import chain_folder


@contextmanager
def analysing(chain: str) -> Iterator[None]:
    folder = chain_folder(chain)
    with ExitStack() as held:
        with _gate(folder):
            mark = folder / "running" / f"{uuid4().hex}.lock"
            held.callback(mark.unlink, missing_ok=True)
            held.enter_context(FileLock(mark))
        yield


@contextmanager
def if_idle(folder: Path) -> Iterator[bool]:
    """Whether no analysis uses this chain's folder. If so, none starts before the block ends."""
    with _gate(folder):
        yield all(map(_is_left_over, list(folder.glob("running/*.lock"))))


@contextmanager
def alone(chain: str) -> Iterator[None]:
    """Wait for the chain's analyses to end. One that went on would write an erased review's text again."""
    deadline, told = time.monotonic() + 3600 * Workspace().wait_hours, False
    while time.monotonic() < deadline:
        with if_idle(chain_folder(chain)) as idle:
            if idle:
                yield
                return
        if not told:
            say(f"Waiting for a running analysis of {chain} to end.")
            told = True
        time.sleep(0.2)
    raise UserError(f"An analysis of {chain} is still running, so nothing was changed. Stop it, or try again later.")


def _gate(folder: Path) -> FileLock:
    return FileLock(folder / "gate.lock")


def _is_left_over(mark: Path) -> bool:
    """By an analysis that was killed."""
    try:
        with FileLock(mark, blocking=False):
            pass
    except Timeout:
        return False
    mark.unlink(missing_ok=True)
    return True
