"""Results on disk, and the small references to them that flows pass around."""

import hashlib
import io
import json
import os
import shutil
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Self

import polars as pl
from filelock import FileLock
from pydantic import BaseModel, ValidationError

from guestlens.schemas.table import Result, Table
from guestlens.store import bucket

MANIFEST = "manifest.json"


class StoredFile(BaseModel):
    path: str
    digest: str


class Stored(BaseModel):
    """A reference to one chain's tables, model files and facts, or the reason why there are none."""

    chain: str
    tables: dict[str, StoredFile] = {}
    published: list[str] = []
    files: dict[str, StoredFile] = {}
    facts: dict[str, Any] = {}
    skipped: str | None = None

    def __getitem__(self, table: Table) -> pl.DataFrame:
        return pl.read_parquet(self.tables[table.name].path, glob=False, hive_partitioning=False)

    def __contains__(self, table: Table) -> bool:
        return table.name in self.tables

    def read_file(self, name: str) -> bytes:
        return Path(self.files[name].path).read_bytes()

    def model_folder(self, model: str) -> Path:
        """The folder of the files named `<model>/...`."""
        name = next(name for name in self.files if name.startswith(f"{model}/"))
        return Path(self.files[name].path).parents[name.count("/") - 1]

    def only(self, *tables: Table) -> Self:
        """Just these tables, so that a task's cache key depends on nothing else."""
        kept = {} if self.skipped else {table.name: self.tables[table.name] for table in tables}
        return type(self)(chain=self.chain, tables=kept, skipped=self.skipped)

    def __or__(self, other: "Stored") -> "Stored":
        """Both results as one; skipped if either is."""
        return Stored(
            chain=self.chain,
            tables=self.tables | other.tables,
            published=sorted({*self.published, *other.published}),
            files=self.files | other.files,
            facts=self.facts | other.facts,
            skipped=self.skipped or other.skipped,
        )

    def content(self) -> dict[str, Any]:
        """What is stored, whatever its place."""
        return {
            "tables": {name: file.digest for name, file in self.tables.items()},
            "files": {name: file.digest for name, file in self.files.items()},
            "facts": self.facts,
            "skipped": self.skipped,
        }


class _Manifest(BaseModel):
    """Paths are relative here, so that a workspace can be moved."""

    stored: Stored

    def located_in(self, folder: Path) -> Stored:
        stored = self.stored.model_copy(deep=True)
        for file in (*stored.tables.values(), *stored.files.values()):
            file.path = str(folder / file.path)
        return stored


def save(folder: Path, chain: str, result: Result, skipped: str | None = None, shared: bool = True) -> Stored:
    """Write the result beside `folder` and rename it into place. The caller holds the folder's lock."""
    folder.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=folder.parent, prefix=".writing-") as scratch:
        draft = Path(scratch) / "result"
        draft.mkdir()

        def write(name: str, content: bytes) -> StoredFile:
            (draft / name).parent.mkdir(parents=True, exist_ok=True)
            (draft / name).write_bytes(content)
            return StoredFile(path=name, digest=hashlib.sha256(content).hexdigest())

        tables = {t.name: write(f"{t.name}.parquet", _parquet(t.check(df))) for t, df in result.tables.items()}
        tables |= {table.name: _write_parts(draft, table, parts) for table, parts in result.in_parts.items()}
        manifest = _Manifest(
            stored=Stored(
                chain=chain,
                tables=tables,
                published=[table.name for table in (*result.tables, *result.in_parts) if table.published],
                files={name: write(f"files/{name}", content) for name, content in result.files.items()},
                facts=json.loads(json.dumps(result.facts, allow_nan=False)),
                skipped=skipped,
            )
        )
        (draft / MANIFEST).write_text(manifest.model_dump_json(), encoding="utf-8")
        if shared:
            bucket.put_folder(folder, draft)
        shutil.rmtree(folder, ignore_errors=True)
        draft.rename(folder)
    return manifest.located_in(folder)


def load(folder: Path) -> Stored | None:
    """The result in `folder`, or None where any of its files is gone or damaged."""
    if (stored := _load_here(folder)) or not bucket.holds(folder):
        return stored
    with lock(folder):
        return _load_here(folder) or (_load_here(folder) if bucket.fetch_folder(folder) else None)


def folders(parent: Path, pattern: str) -> list[Path]:
    """The results that match, on this machine or in the bucket."""
    return sorted({*parent.glob(f"{pattern}/"), *(each.path for each in bucket.entries(parent, pattern))})


def remove(folder: Path) -> None:
    """One result or a folder of them, on this machine and in the bucket."""
    bucket.remove(folder)
    if folder.exists():
        shutil.rmtree(folder)


def _load_here(folder: Path) -> Stored | None:
    try:
        stored = _Manifest.model_validate_json((folder / MANIFEST).read_bytes()).located_in(folder)
        intact = all(_digest(file.path) == file.digest for file in (*stored.tables.values(), *stored.files.values()))
    except (FileNotFoundError, ValidationError):
        return None
    with suppress(OSError):
        os.utime(folder)  # pruning goes by the last use
    return stored if intact else None


def snapshot(stem: Path, chain: str, table: Table, frame: pl.DataFrame) -> Stored:
    """Store one table in a folder named after its content, unless it is there already. It stays on this machine."""
    folder = stem.with_name(f"{stem.name}-{hashlib.sha256(_parquet(table.check(frame))).hexdigest()[:24]}")
    with lock(folder):
        return _load_here(folder) or save(folder, chain, Result({table: frame}, {"rows": frame.height}), shared=False)


def lock(folder: Path) -> FileLock:
    """The operating system's lock, which a killed process gives up."""
    return FileLock(folder.with_name(f".{folder.name}.lock"), is_singleton=True)


def _digest(path: str) -> str:
    with Path(path).open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _write_parts(folder: Path, table: Table, parts: Iterable[pl.DataFrame]) -> StoredFile:
    from pyarrow.parquet import ParquetWriter

    path = folder / f"{table.name}.parquet"
    with ParquetWriter(path, table.from_rows([]).to_arrow().schema, compression="zstd") as writer:
        for part in parts:
            writer.write_table(table.check(part).rechunk().to_arrow())
    return StoredFile(path=path.name, digest=_digest(str(path)))


def _parquet(frame: pl.DataFrame) -> bytes:
    buffer = io.BytesIO()
    # One chunk and fixed row groups, so that equal tables have equal bytes.
    frame.rechunk().write_parquet(buffer, row_group_size=100_000)
    return buffer.getvalue()
