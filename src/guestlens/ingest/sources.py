"""From what the user names (a file, folder, glob, S3 URL or dataframe) to exports, unpacked."""

import glob
import gzip
import hashlib
import io
import os
import re
import zipfile
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from fnmatch import fnmatchcase
from pathlib import Path, PurePosixPath

import polars as pl

from guestlens.errors import UserError
from guestlens.ingest.limits import check_size, unpacked_limit

SUFFIXES = (".csv", ".tsv", ".tab", ".xlsx", ".xlsm", ".xls", ".ods", ".json", ".jsonl", ".ndjson", ".parquet")
_PACKED = (".gz", ".zip")


@dataclass(frozen=True)
class Export:
    name: str  # for messages
    stem: str  # the chain of rows that name none
    content: bytes | pl.DataFrame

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
            files = _s3_files(str(source)) if str(source).startswith("s3://") else _local_files(str(source))
            for name, content in files:
                with naming(name):
                    yield from _unpack(name, content)


@contextmanager
def naming(name: str) -> Iterator[None]:
    """Say which export a mistake is in."""
    try:
        yield
    except UserError as error:
        raise UserError(f"Can't read {name}. {error}") from error


def _local_files(source: str) -> Iterator[tuple[str, bytes]]:
    path = Path(source).expanduser()
    if path.is_dir():
        files = [file for file in path.rglob("*") if file.is_file() and _is_export(file.relative_to(path).as_posix())]
    elif path.exists():
        files = [path]
    elif "://" in source:
        raise UserError(f"{source} is no file, and the only URLs that can be read are s3://. Download it first.")
    elif _has_wildcard(source):
        matches = map(Path, glob.glob(str(path), recursive=True))  # noqa: PTH207 - the pattern may be absolute
        files = [file for file in matches if file.is_file() and not _is_hidden(file.name)]
    else:
        raise UserError(f"The file {source} does not exist. Check its path.")
    if not files:
        raise _nothing_in(source)
    for file in sorted(files):
        with naming(str(file)):
            try:
                check_size(file.stat().st_size)
                content = file.read_bytes()
            except OSError as error:
                raise UserError(f"{error.strerror}. Check the file's permissions.") from error
        yield str(file), content


def _s3_files(url: str) -> Iterator[tuple[str, bytes]]:
    """Keys, region and endpoint come from the usual AWS_* variables and files."""
    from pyarrow import fs

    path = url.removeprefix("s3://").rstrip("/")
    endpoint = os.environ.get("AWS_ENDPOINT_URL_S3") or os.environ.get("AWS_ENDPOINT_URL")
    try:
        s3 = fs.S3FileSystem(endpoint_override=endpoint)
        if _has_wildcard(path):
            folder = re.split(r"[*?\[]", path)[0].rpartition("/")[0]
            listed = s3.get_file_info(fs.FileSelector(folder, recursive=True))
            files = [file for file in listed if file.is_file and fnmatchcase(file.path, path)]
        elif (found := s3.get_file_info(path)).is_file:
            files = [found]
        else:
            listed = s3.get_file_info(fs.FileSelector(path, recursive=True, allow_not_found=True))
            files = [file for file in listed if file.is_file and _is_export(file.path.removeprefix(path))]
        if not files:
            raise _nothing_in(url)
        for file in sorted(files, key=lambda file: file.path):
            with naming(f"s3://{file.path}"):
                check_size(file.size)
            with s3.open_input_stream(file.path, compression=None) as stream:
                yield f"s3://{file.path}", stream.read()
    except (OSError, ValueError) as error:
        raise UserError(f"Can't read {url}: {error}. Check the URL, your AWS keys and AWS_REGION.") from error


def _unpack(name: str, content: bytes) -> Iterator[Export]:
    """By the first bytes, as a download's name often lies."""
    stem, limit = _stem(name), unpacked_limit(len(content))
    try:
        if content.startswith(b"\x1f\x8b"):
            with gzip.open(io.BytesIO(content)) as stream:
                check_size(stream.seek(limit + 1), limit)  # counts without keeping
            content = gzip.decompress(content)
        if not content.startswith((b"PK\x03\x04", b"PK\x05\x06")):
            yield Export(name, stem, content)
            return
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            check_size(sum(member.file_size for member in archive.infolist()), limit)
            if {"[Content_Types].xml", "mimetype"} & set(archive.namelist()):  # a workbook
                yield Export(name, stem, content)
                return
            members = [member for member in sorted(archive.namelist()) if _is_export(member, SUFFIXES)]
            members = members or [member for member in archive.namelist() if _is_export(member, (".txt",))]
            if not members:
                raise _nothing_in("it")
            for member in members:
                with archive.open(member) as stream:
                    inner = stream.read(archive.getinfo(member).file_size)
                if zipfile.is_zipfile(io.BytesIO(inner)):  # a workbook, packed once more
                    check_size(sum(each.file_size for each in zipfile.ZipFile(io.BytesIO(inner)).infolist()), limit)
                yield Export(f"{name}/{member}", stem, inner)
    except (OSError, EOFError, RuntimeError, zlib.error, zipfile.BadZipFile) as error:
        raise UserError(f"It is damaged, cut short or locked ({error}). Download or save it again.") from error


def _stem(name: str) -> str:
    path = PurePosixPath(name.replace("\\", "/"))
    while path.suffix.lower() in (*SUFFIXES, *_PACKED, ".txt"):
        path = path.with_suffix("")
    return " ".join(path.name.split())


def _is_export(relative_path: str, suffixes: tuple[str, ...] = (*SUFFIXES, *_PACKED)) -> bool:
    return relative_path.lower().endswith(suffixes) and not any(map(_is_hidden, relative_path.split("/")))


def _is_hidden(name: str) -> bool:
    return name.startswith((".", "~$", "__MACOSX"))  # ~$ is Excel's lock file


def _has_wildcard(source: str) -> bool:
    return any(character in source for character in "*?[")


def _nothing_in(source: str) -> UserError:
    return UserError(f"No export was found in {source}. Name a CSV, TSV, Excel, JSON or Parquet file.")
