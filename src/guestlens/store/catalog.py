"""The list of imports and of each chain's current files.

Replacing this one file is what commits a change, so a failed or killed one leaves the store as it was.
On S3 it is replaced only if no other machine has replaced it since it was read. So no lock can be left behind.
"""

import json
import os
import random
import secrets
import shutil
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import datetime
from functools import wraps
from pathlib import Path
from typing import ParamSpec, TypeVar

from filelock import FileLock
from pydantic import BaseModel, Field

from guestlens.errors import UserError
from guestlens.settings.workspace import Workspace
from guestlens.store import bucket
from guestlens.store.layout import CHAIN_FOLDERS, annotations_folder, chain_folder, reports_folder, results_folder

FORMAT = 1
ATTEMPTS = 12
_RESTORE = "Restore it from a backup, or point GUESTLENS_HOME at a new folder and ingest again."
P = ParamSpec("P")
T = TypeVar("T")


class Import(BaseModel):
    """`rows` is `kept` plus `duplicates` plus `rejected`; other chains' rows are only in `left_out`."""

    number: int
    source: str
    origin: str
    key: str
    time: datetime
    replaces: int | None = None  # the import that read the same file with other options
    chains: dict[str, int]  # rows of each
    rows: int
    kept: int
    duplicates: int
    updated: int  # duplicates that took the place of an earlier form
    rejected: int
    left_out: dict[str, int]
    notes: dict[str, list[str]]
    domain: str  # a shipped domain, or the file name of the user's tree
    domain_given: bool

    @property
    def rejected_file(self) -> Path:
        return Workspace().home / "rejected" / f"import-{self.number}.csv"


class Chain(BaseModel):
    generation: str | None = None  # the folder of its current files; None with no reviews left
    erased_ids: list[str] = []
    erased_marks: list[str] = []  # what later imports know those reviews by; no text
    stars: dict[str, float] = {}  # the user's classes, by the hotel's name in lower case


class Catalog(BaseModel):
    format: int = FORMAT
    salt: str = Field(default_factory=lambda: secrets.token_hex(16))
    revision: int = 0  # so that no two commits have the same content
    last_import: int = 0
    imports: list[Import] = []
    chains: dict[str, Chain] = {}

    def spelling(self, chain: str) -> str:
        """The name under which the store already knows a chain, whatever its case."""
        return next((known for known in self.chains if known.casefold() == chain.casefold()), chain)


def generations_folder(chain: str) -> Path:
    return chain_folder(chain) / "reviews"


@contextmanager
def viewing() -> Iterator[Catalog]:
    """The catalog, whose files stay in place until the block ends. Makes no workspace."""
    if not (_file().exists() or bucket.holds(_file())):
        yield Catalog()
        return
    with _lock():
        _pull()
        yield _load()


@contextmanager
def changing() -> Iterator[Catalog]:
    """The catalog to change. It is committed if the block ends well; either way, unlisted files then go.

    The function that holds this block must be `retried`.
    """
    _file().parent.mkdir(parents=True, exist_ok=True)
    with _lock():
        version = _pull()
        if not _file().exists():
            _begin()
            version = _pull()
        catalog = _load()
        try:
            yield catalog
            catalog.revision += 1
            content = catalog.model_dump_json(indent=1).encode()
            if bucket.holds(_file()):
                _push(catalog, content, version)
            _write(content)
        finally:
            _sweep(_load())


def retried(change: Callable[P, T]) -> Callable[P, T]:
    """Make a change again, from the new catalog, where another machine committed first."""

    @wraps(change)
    def attempt(*args: P.args, **kwargs: P.kwargs) -> T:
        for number in range(ATTEMPTS):
            try:
                return change(*args, **kwargs)
            except bucket.ConflictError:
                time.sleep(random.SystemRandom().uniform(0, 0.1 * 1.6**number))
        raise UserError("Other machines keep changing the workspace, so nothing was stored. Try again later.")

    return attempt


def flush(file: Path) -> None:
    """To the disk, so that after a power cut the catalog never lists a half-written file."""
    with file.open("rb+") as opened:
        os.fsync(opened.fileno())


def _file() -> Path:
    return Workspace().home / "catalog.json"


def _lock() -> FileLock:
    return FileLock(_file().with_suffix(".lock"))


def _begin() -> None:
    """An empty catalog precedes the first reviews. So reviews without one have lost it, and must not be swept."""
    home = _file().parent
    if any(home.glob(f"{CHAIN_FOLDERS}/reviews/*/")) or bucket.entries(home / "chains", "*/reviews/*"):
        if bucket.holds(_file()) and bucket.read(_file()):
            raise bucket.ConflictError
        raise UserError(f"{bucket.address(_file())} is gone, though the workspace holds reviews. {_RESTORE}")
    content = Catalog().model_dump_json(indent=1).encode()
    if bucket.holds(_file()):
        bucket.swap(_file(), content, None)
    _write(content)


def _load() -> Catalog:
    return _parse(_file().read_bytes()) if _file().exists() else Catalog()


def _parse(text: bytes) -> Catalog:
    try:
        content = json.loads(text)
        if content["format"] > FORMAT:
            raise UserError(
                f"The workspace {_file().parent} has format {content['format']}, and this Guestlens knows only format "
                f"{FORMAT}. Upgrade Guestlens, or point GUESTLENS_HOME at another folder."
            )
        return Catalog.model_validate(content)
    except (ValueError, KeyError, TypeError) as error:
        raise UserError(f"{bucket.address(_file())} is damaged. {_RESTORE}") from error


def _write(content: bytes) -> None:
    draft = _file().with_suffix(".draft")
    draft.write_bytes(content)
    flush(draft)
    draft.replace(_file())


def _pull() -> str | None:
    """Bring the mirror up to the bucket's catalog, and return that one's version."""
    if not bucket.holds(_file()):
        return None
    tried = None
    while (found := bucket.read(_file())) and found != tried:
        content, version = tried = found
        catalog = _parse(content)
        # A generation is missing where a newer commit has just replaced it.
        if all(folder.is_dir() or bucket.fetch_folder(folder) for folder in _generations(catalog)):
            if not _file().exists() or _file().read_bytes() != content:
                _follow(_load(), catalog)
                _write(content)
                _sweep(catalog)
            return version
    if found or _file().exists():
        raise UserError(
            f"Files are gone from {Workspace().bucket}. Restore them from a backup. If the bucket was emptied on "
            f"purpose, remove this machine's mirror too: {_file().parent}"
        )
    return None


def _follow(old: Catalog, new: Catalog) -> None:
    """Fetch new aspect trees, and drop this machine's copies of whatever an erasure or an undo removed."""
    for tree in _trees(new):
        if not tree.exists() and (content := bucket.read_shared(tree)):
            bucket.replace_file(tree, content)
    origins = {each.origin for each in new.imports}
    undone = {chain for each in old.imports if each.origin not in origins for chain in each.chains}
    erased = {name for name, chain in old.chains.items() if chain.erased_ids != new.chains.get(name, chain).erased_ids}
    for chain in undone | erased:
        for folder in annotations_folder(chain), results_folder(chain), reports_folder(chain):
            shutil.rmtree(folder, ignore_errors=True)


def _push(catalog: Catalog, content: bytes, version: str | None) -> None:
    before = _load()
    for folder in _generations(catalog) - _generations(before):
        bucket.put_folder(folder)
    for tree in _trees(catalog) - _trees(before):
        bucket.put_file(tree)
    # Listed before the swap: whoever wrote these read an older catalog, and once the swap is won can't commit them.
    stored = {each.path for chain in catalog.chains for each in bucket.entries(generations_folder(chain))}
    bucket.swap(_file(), content, version)
    for folder in stored - _generations(catalog):
        bucket.remove(folder)


def _generations(catalog: Catalog) -> set[Path]:
    return {generations_folder(name) / chain.generation for name, chain in catalog.chains.items() if chain.generation}


def _trees(catalog: Catalog) -> set[Path]:
    own = [each for each in catalog.imports if each.domain.endswith(".yaml")]
    return {chain_folder(chain) / each.domain for each in own for chain in each.chains}


def _sweep(catalog: Catalog) -> None:
    home = _file().parent
    for folder in set(home.glob(f"{CHAIN_FOLDERS}/reviews/*/")) - _generations(catalog):
        shutil.rmtree(folder)
    for file in set(home.glob("rejected/import-*.csv")) - {each.rejected_file for each in catalog.imports}:
        file.unlink()
