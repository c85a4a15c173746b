"""Removing cache entries that have lain unused. Reviews, reports and registered models are never touched."""

import time
from collections.abc import Iterator
from contextlib import nullcontext, suppress
from pathlib import Path
from typing import NamedTuple

from filelock import Timeout

from guestlens.settings.workspace import Workspace
from guestlens.store import bucket, results
from guestlens.store.access import if_idle
from guestlens.store.layout import CHAIN_FOLDERS

DAY = 24 * 3600


class Pruned(NamedTuple):
    entries: int
    size: int


class _Entry(NamedTuple):
    folder: Path
    size: int
    used: float


def prune(days: float, dry_run: bool = False) -> Pruned:
    """An entry's age is from its last use on this machine, or else from when it was put in the bucket."""
    home, cutoff = Workspace().home, time.time() - days * DAY
    entries = _entries(home)
    # Annotations are the costly part, so those that each chain used last stay, however old.
    shards = sorted(
        (each for each in entries if each.folder.match("annotations/*/shard-*")), key=lambda each: each.used
    )
    in_use = set({each.folder.parents[1]: each.folder.parent for each in shards}.values())
    kept = {each.folder for each in shards if each.folder.parent in in_use}
    old = [each for each in entries if each.used < cutoff and each.folder not in kept and not _is_busy(each)]
    gone = old if dry_run else [each for each in old if _remove(each.folder, home)]
    return Pruned(len(gone), sum(each.size for each in gone))


def _entries(home: Path) -> list[_Entry]:
    patterns = f"{CHAIN_FOLDERS}/results/*", f"{CHAIN_FOLDERS}/annotations/*/*", "encoders/*"
    found = {
        each.path: _Entry(each.path, each.size, each.written.timestamp())
        for top, _, below in (pattern.partition("/") for pattern in patterns)
        for each in bucket.entries(home / top, below)
    }
    return list((found | {each.folder: each for pattern in patterns for each in _local(home, pattern)}).values())


def _local(home: Path, pattern: str) -> Iterator[_Entry]:
    for folder in home.glob(f"{pattern}/"):
        with suppress(FileNotFoundError):  # a run has just renamed it
            size = sum(file.stat().st_size for file in folder.rglob("*") if file.is_file())
            yield _Entry(folder, size, folder.stat().st_mtime)


def _is_busy(entry: _Entry) -> bool:
    """Drafts and checkpoints have no lock to tell whether a run still writes them, so they get a day at least."""
    unlocked = entry.folder.name.startswith(".writing-") or entry.folder.suffix == ".checkpoints"
    return unlocked and entry.used > time.time() - DAY


def _remove(folder: Path, home: Path) -> bool:
    """A chain that is being analysed is left for another time."""
    chain = next((each for each in folder.parents if each.parent == home / "chains"), None)
    with suppress(Timeout), if_idle(chain) if chain else nullcontext(True) as idle:
        if idle:
            with results.lock(folder).acquire(blocking=False):
                results.remove(folder)
        return idle
    return False
