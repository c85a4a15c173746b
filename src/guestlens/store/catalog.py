"""The list of imports and of each chain's current files.

Replacing this one file is what commits a change, so a failed or killed one leaves the store as it was.
On S3 it is replaced only if no other machine has replaced it since it was read. So no lock can be left behind.
"""

import gzip
import hashlib
import json
import random
import shutil
import time
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import wraps
from pathlib import Path
from typing import Any, ParamSpec, TypeVar

from filelock import FileLock

from guestlens.errors import UserError
from guestlens.schemas.catalog import FORMAT, Catalog
from guestlens.settings.workspace import Workspace
from guestlens.store import bucket
from guestlens.store.disk import private_home, write_private
from guestlens.store.layout import (
    CHAIN_FOLDERS,
    annotations_folder,
    chain_folder,
    generations_folder,
    reports_folder,
    results_folder,
)
from guestlens.store.migration import migrate

ATTEMPTS = 12
_RESTORE = "Restore it from a backup, or point GUESTLENS_HOME at a new folder and ingest again."
P = ParamSpec("P")
T = TypeVar("T")


class _DamagedError(UserError):
    pass


@contextmanager
def viewing(repair: bool = False) -> Iterator[Catalog]:
    """The catalog, whose files stay in place until the block ends. Makes no workspace.

    With `repair`, a lost or damaged catalog is first restored from its copy.
    """
    if not (_file().exists() or bucket.holds(_file()) or _holds_reviews()):
        yield Catalog()
        return
    private_home()
    with _lock():
        if repair:
            _restore()
        _pull()
        if _load().format < FORMAT:
            _upgrade()
        yield _load()


@contextmanager
def changing() -> Iterator[Catalog]:
    """The catalog to change. It is committed if the block ends well; either way, unlisted files then go.

    The function that holds this block must be `retried`.
    """
    private_home()
    with _lock():
        version = _pull()
        if not _file().exists():
            _begin()
            version = _pull()
        catalog = _load()
        try:
            if catalog.format < FORMAT:
                migrate(catalog)
            yield catalog
            catalog.revision += 1
            content = _dump(catalog)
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


@retried
def _upgrade() -> None:
    with changing():
        pass


def _file() -> Path:
    return Workspace().home / "catalog.json"


def _copy() -> Path:
    return _file().with_suffix(".copy.gz")


def _lock() -> FileLock:
    return FileLock(_file().with_suffix(".lock"), is_singleton=True)


def _holds_reviews() -> bool:
    return any(_file().parent.glob(f"{CHAIN_FOLDERS}/reviews/*/"))


def _begin() -> None:
    """An empty catalog precedes the first reviews. So reviews without one have lost it, and must not be swept."""
    if _holds_reviews() or bucket.entries(_file().parent / "chains", "*/reviews/*"):
        if bucket.holds(_file()) and bucket.read(_file()):
            raise bucket.ConflictError
        raise _damaged("gone, though the workspace holds reviews")
    content = _dump(Catalog())
    if bucket.holds(_file()):
        bucket.swap(_file(), content, None)
    _write(content)


def _load() -> Catalog:
    if _file().exists():
        return _parse(_file().read_bytes())
    if _holds_reviews() and not bucket.holds(_file()):
        raise _damaged("gone, though the workspace holds reviews")
    return Catalog()


def _dump(catalog: Catalog) -> bytes:
    content = {"format": catalog.format} | catalog.model_dump(mode="json", exclude_defaults=True)
    return json.dumps(content | {"checksum": _checksum(content)}, separators=(",", ":")).encode()


def _checksum(content: dict[str, Any]) -> str:
    return hashlib.sha256(json.dumps(content, sort_keys=True).encode()).hexdigest()[:32]


def _parse(text: bytes) -> Catalog:
    try:
        return _checked(text)
    except ValueError as error:
        raise _damaged("damaged") from error


def _checked(text: bytes) -> Catalog:
    content = json.loads(text)
    if not (isinstance(content, dict) and isinstance(content.get("format"), int)):
        raise ValueError("no catalog")
    checksum = content.pop("checksum", None)
    is_whole = checksum == _checksum(content)
    if content["format"] > FORMAT and checksum != _checksum(content | {"format": FORMAT}):
        raise UserError(
            f"The workspace {_file().parent} has format {content['format']}, and this Guestlens knows only format "
            f"{FORMAT}. Upgrade Guestlens, or point GUESTLENS_HOME at another folder."
        )
    if not (is_whole or (content["format"] == 1 and checksum is None)):  # format 1 had none
        raise ValueError("wrong checksum")
    return Catalog.model_validate(content)


def _copied() -> bytes | None:
    """The copy's content, if it is intact. A bucket's catalog has none: a mirror's could be out of date."""
    with suppress(OSError, EOFError, zlib.error, ValueError):
        _checked(content := gzip.decompress(_copy().read_bytes()))
        return content
    return None


def _damaged(state: str) -> UserError:
    cure = "To repair it from its copy, run `guestlens ingest` on your latest export again." if _copied() else _RESTORE
    return _DamagedError(f"{bucket.address(_file())} is {state}. {cure}")


def _restore() -> None:
    try:
        _load()
    except _DamagedError:
        if content := _copied():
            _write(content)


def _write(content: bytes) -> None:
    """The old copy goes first, so that a killed commit can't leave one that would take the store back in time."""
    _copy().unlink(missing_ok=True)
    write_private(_file(), content)
    if not bucket.holds(_file()):
        write_private(_copy(), gzip.compress(content, mtime=0))


def _pull() -> str | None:
    """Bring the mirror up to the bucket's catalog, and return that one's version."""
    if not bucket.holds(_file()):
        return None
    found, tried = bucket.read(_file()), None
    # A generation is missing where a newer commit has just replaced it. If it is lost, its chain says so.
    while found and found != tried:
        tried = found
        fetched = [folder.is_dir() or bucket.fetch_folder(folder) for folder in _generations(_parse(found[0]))]
        found = found if all(fetched) else bucket.read(_file())
    if not found:
        if _file().exists():
            raise UserError(
                f"Files are gone from {Workspace().bucket}. Restore them from a backup. If the bucket was emptied on "
                f"purpose, remove this machine's mirror too: {_file().parent}"
            )
        return None
    content, version = found
    if not _file().exists() or _file().read_bytes() != content:
        catalog = _parse(content)
        try:
            _follow(_load(), catalog)
        except _DamagedError:  # the mirror's, which is being replaced
            _follow(Catalog(), catalog)
        _write(content)
        _sweep(catalog)
    return version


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
    listed = {each.rejected_file.name for each in catalog.imports if each.rejected}
    for file in home.glob("rejected/import-*.csv"):
        if file.name not in listed:
            file.unlink()
