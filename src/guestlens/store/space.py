"""Recognising a full disk, which SQLite, Polars, PyTorch and the Prefect server each report in their own way."""

import errno
import shutil
import traceback

from guestlens.settings.workspace import Workspace

_SIGNS = "No space left on device", "database or disk is full"
_NO_ROOM = 1 << 20  # bytes


def is_disk_full(error: BaseException) -> bool:
    if isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT):
        return True
    story, home = "".join(traceback.format_exception(error)), Workspace().home
    return any(sign in story for sign in _SIGNS) or (home.is_dir() and shutil.disk_usage(home).free < _NO_ROOM)
