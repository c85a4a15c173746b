"""From a path, folder, glob or S3 URL to files and their bytes. One rule picks the files, on disk and on S3."""

import json
import re
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path, PurePosixPath
from typing import Any

from wcmatch import glob

from guestlens.errors import UserError
from guestlens.ingest.limits import check_size
from guestlens.s3 import s3_client

SUFFIXES = (".csv", ".tsv", ".tab", ".xlsx", ".xlsm", ".xls", ".ods", ".json", ".jsonl", ".ndjson", ".parquet")
PACKED = (".gz", ".zip")
_GLOB = glob.GLOBSTAR | glob.FOLLOW  # `*` stays within a folder, `**` is any folders or none, and both skip dot files
_TAKEOUT = re.compile(r"(^|/)(Takeout|account-\d+|location-\d+)/")


class Files:
    """The exports that a source names, and a way to read them and their neighbours."""

    def __init__(self, names: Sequence[str], read: Callable[[str], bytes], beside: Sequence[str] = ()) -> None:
        self.names, self.read, self._beside = sorted(names), read, set(beside)

    def hotel_beside(self, name: str) -> str | None:
        """Google Takeout has each location's reviews in a folder, with its name in data.json."""
        path = f"{name.rpartition('/')[0]}/data.json"
        if not (_TAKEOUT.search(name) and path in self._beside):
            return None
        try:
            facts = json.loads(self.read(path))
            return " ".join((facts.get("title") or facts["locationName"]).split())
        except (ValueError, KeyError, AttributeError):
            return None  # the location's number will do


def list_files(source: str) -> Files:
    files = _s3_files(source) if source.startswith("s3://") else _local_files(source)
    if not files.names:
        raise nothing_in(source)
    return files


def is_export(path: str, root: str = "", suffixes: tuple[str, ...] = (*SUFFIXES, *PACKED)) -> bool:
    """Of a file that was found in the folder or archive `root`."""
    if _TAKEOUT.search(path) and path.endswith(".json") and not PurePosixPath(path).name.startswith("reviews"):
        return False
    return path.lower().endswith(suffixes) and not _is_hidden(path.removeprefix(root))


def nothing_in(source: str) -> UserError:
    return UserError(f"No export was found in {source}. Name a CSV, TSV, Excel, JSON or Parquet file.")


def _local_files(source: str) -> Files:
    path = Path(source).expanduser()
    if path.is_dir():
        found = [file.as_posix() for file in path.rglob("*") if file.is_file()]
        names = [name for name in found if is_export(name, path.as_posix() if path.parts else "")]
    elif path.exists():
        names = [path.as_posix()]
    elif "://" in source:
        raise UserError(f"{source} is no file, and the only URLs that can be read are s3://. Download it first.")
    elif _has_wildcard(source):
        found = [Path(name).as_posix() for name in glob.iglob(path.as_posix(), flags=_GLOB | glob.NODIR)]
        names = list(_unless_hidden(found, path.as_posix()))
    else:
        raise UserError(f"The file {source} does not exist. Check its path.")
    beside = {Path(name).with_name("data.json") for name in names}
    return Files(names, _read_local, [file.as_posix() for file in beside if file.is_file()])


def _read_local(name: str) -> bytes:
    try:
        check_size(Path(name).stat().st_size)
        return Path(name).read_bytes()
    except OSError as error:
        raise UserError(f"{error.strerror}. Check the file's permissions.") from error


def _s3_files(url: str) -> Files:
    bucket, _, key = url.removeprefix("s3://").partition("/")
    root = f"s3://{bucket}/"
    with s3_client(url) as s3:
        sizes = _one_object(s3, bucket, key)
        if not (keys := list(sizes)):
            prefix = _fixed_part(key) if _has_wildcard(key) else f"{key.rstrip('/')}/".lstrip("/")
            pages = s3.get_paginator("list_objects_v2").paginate(Bucket=bucket, Prefix=prefix)
            sizes = {each["Key"]: each["Size"] for page in pages for each in page.get("Contents", [])}
            if _has_wildcard(key):
                keys = list(
                    _unless_hidden(glob.globfilter(list(sizes), key, flags=_GLOB | glob.NODIR | glob.FORCEUNIX), key)
                )
            else:
                keys = [each for each in sizes if is_export(each, prefix)]

    def read(name: str) -> bytes:
        check_size(sizes[name.removeprefix(root)])
        with s3_client(name) as s3:
            return s3.get_object(Bucket=bucket, Key=name.removeprefix(root))["Body"].read()

    return Files([root + each for each in keys], read, [root + each for each in sizes])


def _one_object(s3: Any, bucket: str, key: str) -> dict[str, int]:
    """Asked for by its name, which needs no right to list the bucket."""
    if not key or key.endswith("/"):
        return {}
    try:
        return {key: s3.head_object(Bucket=bucket, Key=key)["ContentLength"]}
    except s3.exceptions.ClientError:
        return {}


def _unless_hidden(names: Sequence[str], pattern: str) -> Iterator[str]:
    return (name for name in names if not _is_hidden(name.removeprefix(_fixed_part(pattern))))


def _fixed_part(pattern: str) -> str:
    """The folders before the first wildcard."""
    return re.sub(r"[^/]*[*?\[].*", "", pattern, count=1, flags=re.DOTALL)


def _is_hidden(path: str) -> bool:
    return any(name.startswith((".", "~$", "__MACOSX")) for name in path.split("/"))  # ~$ is Excel's lock file


def _has_wildcard(source: str) -> bool:
    return any(character in source for character in "*?[")
