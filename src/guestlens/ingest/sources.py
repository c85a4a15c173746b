"""From what the user names (a file, folder, glob, S3 URL or dataframe) to exports, unpacked."""

import gzip
import hashlib
import io
import zipfile
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path, PurePosixPath

import polars as pl

from guestlens.errors import UserError
from guestlens.ingest.limits import check_size, unpacked_limit
from guestlens.ingest.listing import PACKED, SUFFIXES, Files, is_export, list_files, nothing_in
from guestlens.progress import printable


@dataclass(frozen=True)
class Export:
    name: str  # for messages
    stem: str  # the chain of rows that name none
    content: bytes | pl.DataFrame
    location: str | None = None  # the absolute path or URL
    hotel: str | None = None  # where a file beside it says so

    def digest(self) -> str:
        if isinstance(self.content, bytes):
            return hashlib.sha256(self.content).hexdigest()
        buffer = io.BytesIO()
        self.content.rechunk().write_parquet(buffer)
        return hashlib.sha256(buffer.getbuffer()).hexdigest()


def exports(sources: Sequence[str | Path | pl.DataFrame]) -> Iterator[Export]:
    """One at a time, so that only one file's bytes are in memory."""
    for source in sources:
        if hasattr(source, "__arrow_c_stream__"):  # a dataframe of Polars, pandas or Arrow
            yield Export("the dataframe", "reviews", pl.DataFrame(source).drop(pl.selectors.object()))
        elif not isinstance(source, str | Path):
            raise UserError(f"A {type(source).__name__} can't be read. Give a path or a dataframe.")
        else:
            files = list_files(str(source))
            for name in files.names:
                location = name if name.startswith("s3://") else Path(name).resolve().as_posix()
                with naming(name):
                    whole = Export(printable(name), _stem(name), files.read(name), location, files.hotel_beside(name))
                    yield from _unpack(whole)


@contextmanager
def naming(name: str) -> Iterator[None]:
    """Say which export a mistake is in."""
    try:
        yield
    except UserError as error:
        raise UserError(f"Can't read {printable(name)}. {error}") from error


def _unpack(whole: Export) -> Iterator[Export]:
    """By the first bytes, as a download's name often lies."""
    content = whole.content
    assert isinstance(content, bytes)
    limit = unpacked_limit(len(content))
    try:
        if content.startswith(b"\x1f\x8b"):
            with gzip.open(io.BytesIO(content)) as stream:
                check_size(stream.seek(limit + 1), limit)  # counts without keeping
            whole = replace(whole, content=(content := gzip.decompress(content)))
        if not content.startswith((b"PK\x03\x04", b"PK\x05\x06")):
            yield whole
            return
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            check_size(sum(member.file_size for member in archive.infolist()), limit)
            if {"[Content_Types].xml", "mimetype"} & set(archive.namelist()):  # a workbook
                yield whole
            else:
                yield from _members(whole, archive, limit)
    except (OSError, EOFError, RuntimeError, zlib.error, zipfile.BadZipFile) as error:
        raise UserError(f"It is damaged, cut short or locked ({error}). Download or save it again.") from error


def _members(whole: Export, archive: zipfile.ZipFile, limit: int) -> Iterator[Export]:
    def read(member: str) -> bytes:
        with archive.open(member) as stream:
            return stream.read(archive.getinfo(member).file_size)

    listed = archive.namelist()
    names = [name for name in listed if is_export(name, suffixes=SUFFIXES)]
    members = Files(names or [name for name in listed if is_export(name, suffixes=(".txt",))], read, listed)
    if not members.names:
        raise nothing_in("it")
    for member in members.names:
        inner = read(member)
        if zipfile.is_zipfile(io.BytesIO(inner)):  # a workbook, packed once more
            check_size(sum(each.file_size for each in zipfile.ZipFile(io.BytesIO(inner)).infolist()), limit)
        name, location = (printable(f"{path}/{member}") for path in (whole.name, whole.location))
        yield Export(name, whole.stem, inner, location, members.hotel_beside(member))


def _stem(name: str) -> str:
    path = PurePosixPath(name.replace("\\", "/"))
    while path.suffix.lower() in (*SUFFIXES, *PACKED, ".txt"):
        path = path.with_suffix("")
    return " ".join(printable(path.name).split())
