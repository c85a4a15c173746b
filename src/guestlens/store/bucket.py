"""A workspace on S3. The bucket holds the truth, and `Workspace().home` is this machine's mirror of it.

An object's key is its file's path in the mirror. A folder that never changes is one archive, so that it is there whole
or not at all. In a local workspace, and for paths outside the workspace, every function here does nothing.
"""

import shutil
from contextlib import AbstractContextManager
from datetime import datetime
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile
from typing import Any, NamedTuple
from zipfile import BadZipFile, ZipFile

from guestlens.errors import UserError
from guestlens.s3 import s3_client
from guestlens.settings.workspace import Workspace

ARCHIVE = ".zip"


class ConflictError(Exception):
    """Another machine changed the object first."""


class Entry(NamedTuple):
    path: Path  # in the mirror; an archive's is its folder
    size: int
    written: datetime


def holds(path: Path) -> bool:
    workspace = Workspace()
    return workspace.bucket is not None and path.is_relative_to(workspace.home)


def address(path: Path) -> str:
    """Where other people find this file."""
    return "s3://{Bucket}/{Key}".format(**_object(path)) if holds(path) else str(path)


def put_file(file: Path) -> None:
    if holds(file):
        with _s3() as s3, file.open("rb") as content:
            s3.upload_fileobj(content, **_object(file))


def put_folder(folder: Path, source: Path | None = None) -> None:
    """`source` is where the folder's files lie until they are renamed into place."""
    if holds(folder):
        source = source or folder
        with _s3() as s3, TemporaryFile(dir=folder.parent) as content:
            with ZipFile(content, "w") as archive:
                for file in sorted(source.rglob("*")):
                    archive.write(file, file.relative_to(source))
            content.seek(0)
            s3.upload_fileobj(content, **_object(folder, ARCHIVE))


def fetch_folder(folder: Path) -> bool:
    """Put the bucket's copy in place of the mirror's. False where there is none, or it is damaged."""
    if not holds(folder):
        return False
    with _s3() as s3:
        try:
            body = s3.get_object(**_object(folder, ARCHIVE))["Body"]
        except s3.exceptions.NoSuchKey:
            return False
        folder.parent.mkdir(parents=True, exist_ok=True)
        with (
            TemporaryDirectory(dir=folder.parent, prefix=".writing-") as scratch,
            TemporaryFile(dir=scratch) as content,
        ):
            shutil.copyfileobj(body, content)
            try:
                ZipFile(content).extractall(draft := Path(scratch) / "folder")
            except BadZipFile:
                return False
            shutil.rmtree(folder, ignore_errors=True)
            draft.rename(folder)
    return True


def read(file: Path) -> tuple[bytes, str] | None:
    """The bucket's content and its version."""
    with _s3() as s3:
        try:
            found = s3.get_object(**_object(file))
        except s3.exceptions.NoSuchKey:
            return None
        return found["Body"].read(), found["ETag"]


def swap(file: Path, content: bytes, version: str | None) -> None:
    """Write only if the object is still that version, or with None still absent. Else raise `ConflictError`."""
    _require_conditions(Workspace().home)
    # A write whose answer was lost is sent again, and then meets its own content.
    if not _put_if(file, content, version) and (read(file) or [None])[0] != content:
        raise ConflictError


def read_shared(file: Path) -> bytes | None:
    """A small file that runs on any machine take turns to change."""
    if holds(file):
        return (read(file) or [None])[0]
    return file.read_bytes() if file.is_file() else None


def write_shared(file: Path, content: bytes) -> None:
    replace_file(file, content)
    put_file(file)


def replace_file(file: Path, content: bytes) -> None:
    """In the mirror, or in a local workspace."""
    file.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=file.parent, prefix=".writing-") as scratch:
        (draft := Path(scratch) / file.name).write_bytes(content)
        draft.replace(file)


def entries(folder: Path, pattern: str | None = None) -> list[Entry]:
    """All that the bucket has below a folder, or what `folder.glob(pattern)` would find of it."""
    if not holds(folder):
        return []
    place = _object(folder, "/")
    with _s3() as s3:
        pages = s3.get_paginator("list_objects_v2").paginate(Bucket=place["Bucket"], Prefix=place["Key"])
        found = [
            Entry(folder / name.removesuffix(ARCHIVE), each["Size"], each["LastModified"])
            for page in pages
            for each in page.get("Contents", [])
            if ".." not in (name := each["Key"].removeprefix(place["Key"])).split("/")
            and not (name.startswith("/") or each["Key"].endswith("/"))
        ]
    depth = len(folder.parts) + len(Path(pattern or "").parts)
    return [each for each in found if not pattern or (len(each.path.parts) == depth and each.path.match(pattern))]


def remove(path: Path) -> None:
    """A file or a folder, with all that is below it."""
    if holds(path):
        with _s3() as s3:
            for each in (*(entry.path for entry in entries(path)), path):
                for suffix in "", ARCHIVE:
                    s3.delete_object(**_object(each, suffix))


def _object(path: Path, suffix: str = "") -> dict[str, str]:
    workspace = Workspace()
    whole = f"{workspace.bucket}/{path.relative_to(workspace.home).as_posix()}{suffix}"
    name, _, key = whole.removeprefix("s3://").partition("/")
    return {"Bucket": name, "Key": key}


def _put_if(file: Path, content: bytes, version: str | None) -> bool:
    with _s3() as s3:
        try:
            s3.put_object(Body=content, **_object(file), **({"IfMatch": version} if version else {"IfNoneMatch": "*"}))
        except s3.exceptions.ClientError as error:
            if error.response["ResponseMetadata"]["HTTPStatusCode"] in (409, 412):
                return False
            raise
    return True


@cache
def _require_conditions(home: Path) -> None:
    """Some servers ignore a write's condition without a word. Two imports at once would then lose one."""
    probe = home / "conditional-writes"
    _put_if(probe, b"probe", None)
    if _put_if(probe, b"probe", None) or _put_if(probe, b"probe", '"0"'):
        raise UserError(f"The server of {Workspace().bucket} ignores conditional writes. Upgrade it, or use another.")


def _s3() -> AbstractContextManager[Any]:
    return s3_client(f"the workspace {Workspace().bucket}")
