"""Writing the workspace's files so that they last, and so that only their owner can read them."""

import os
from contextlib import suppress
from pathlib import Path

from guestlens.settings.workspace import Workspace


def private_home() -> Path:
    """Make the workspace's folder, or close an existing one to other users. That guards all that is below it."""
    home = Workspace().home
    home.mkdir(mode=0o700, parents=True, exist_ok=True)
    if home.stat().st_mode & 0o077:
        with suppress(PermissionError):  # another user's folder, such as a container's volume
            home.chmod(0o700)
    return home


def write_private(file: Path, content: bytes) -> None:
    """Whole or not at all, and to the disk, so that after a power cut the catalog never lists a half-written file."""
    draft = file.with_name(f"{file.name}.draft")
    with open(draft, "wb", opener=lambda path, flags: os.open(path, flags, 0o600)) as opened:
        opened.write(content)
        opened.flush()
        os.fsync(opened.fileno())
    draft.replace(file)
