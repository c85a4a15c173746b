"""Peers run in environments of their own: they are never dependencies, and their pins clash with ours."""

import subprocess
import venv
from pathlib import Path

from guestlens.store.layout import slug

ROOT = Path(__file__).resolve().parents[1]
DATA = ROOT.parent / "shared" / "data"


def peer_python(*requirements: str) -> Path:
    """The interpreter of an environment with these packages, made on first use."""
    folder = ROOT / ".peers" / slug(" ".join(requirements))
    python, ready = folder / "bin" / "python", folder / "ready"
    if not ready.exists():
        venv.create(folder, with_pip=True, clear=True)
        subprocess.run([python, "-m", "pip", "install", "--quiet", *requirements], check=True)
        ready.touch()
    return python
