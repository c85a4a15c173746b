"""Where each chain's data lies in the workspace."""

import hashlib
from pathlib import Path

from slugify import slugify

from guestlens.settings.workspace import Workspace

# What is removed must match this, as the workspace may be a folder that also holds a user's own `chains`.
CHAIN_FOLDERS = "chains/*-" + "[0-9a-f]" * 8


def slug(name: str) -> str:
    """A name as a safe file name."""
    return slugify(name, max_length=60) or hashlib.sha256(name.encode()).hexdigest()[:12]


def distinct_slug(name: str) -> str:
    """Unlike that of any other name."""
    return f"{slug(name)}-{hashlib.sha256(name.encode()).hexdigest()[:8]}"


def chain_folder(chain: str) -> Path:
    """Everything about one chain."""
    return Workspace().home / "chains" / distinct_slug(chain)


def generations_folder(chain: str) -> Path:
    """Each change writes the chain's reviews to a new folder in here."""
    return chain_folder(chain) / "reviews"


def annotations_folder(chain: str) -> Path:
    return chain_folder(chain) / "annotations"


def results_folder(chain: str) -> Path:
    """Cached results of tasks. They can all be computed again."""
    return chain_folder(chain) / "results"


def reports_folder(chain: str) -> Path:
    """Reports of runs that named no output folder."""
    return chain_folder(chain) / "reports"
