"""The list of imports and of each chain's current files.

Replacing this one file is what commits a change, so a failed or killed one leaves the store as it was.
"""

import json
import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path

from filelock import FileLock
from pydantic import BaseModel, Field

from guestlens.errors import UserError
from guestlens.settings.workspace import Workspace
from guestlens.store.layout import chain_folder

FORMAT = 1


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


class Catalog(BaseModel):
    format: int = FORMAT
    salt: str = Field(default_factory=lambda: secrets.token_hex(16))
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
    if not _file().exists():
        yield Catalog()
        return
    with _lock():
        yield _load()


@contextmanager
def changing() -> Iterator[Catalog]:
    """The catalog to change. It is committed if the block ends well; either way, unlisted files then go."""
    _file().parent.mkdir(parents=True, exist_ok=True)
    with _lock():
        catalog = _load()
        try:
            yield catalog
            draft = _file().with_suffix(".draft")
            draft.write_text(catalog.model_dump_json(indent=1), encoding="utf-8")
            flush(draft)
            draft.replace(_file())
        finally:
            _sweep(_load())


def flush(file: Path) -> None:
    """To the disk, so that after a power cut the catalog never lists a half-written file."""
    with file.open("rb+") as opened:
        os.fsync(opened.fileno())


def _file() -> Path:
    return Workspace().home / "catalog.json"


def _lock() -> FileLock:
    return FileLock(_file().with_suffix(".lock"))


def _load() -> Catalog:
    if not _file().exists():
        return Catalog()
    try:
        content = json.loads(_file().read_bytes())
        if content["format"] > FORMAT:
            raise UserError(
                f"The workspace {_file().parent} has format {content['format']}, and this Guestlens knows only format "
                f"{FORMAT}. Upgrade Guestlens, or point GUESTLENS_HOME at another folder."
            )
        return Catalog.model_validate(content)
    except (ValueError, KeyError, TypeError) as error:
        raise UserError(
            f"{_file()} is damaged. Restore it from a backup, or point GUESTLENS_HOME at a new folder and ingest again."
        ) from error


def _sweep(catalog: Catalog) -> None:
    home = _file().parent
    listed = {generations_folder(name) / chain.generation for name, chain in catalog.chains.items() if chain.generation}
    for folder in set(home.glob("chains/*/reviews/*/")) - listed:
        shutil.rmtree(folder)
    for file in set(home.glob("rejected/import-*.csv")) - {each.rejected_file for each in catalog.imports}:
        file.unlink()
