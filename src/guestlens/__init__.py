"""From guest reviews to what to fix first, where, and what it is worth."""

import os
from typing import TYPE_CHECKING, Any

# These libraries phone home by default, and read their switches when they are imported.
for _name, _value in {
    "DO_NOT_TRACK": "1",
    "HF_HUB_DISABLE_TELEMETRY": "1",
    "MLFLOW_DISABLE_TELEMETRY": "true",
    "MLFLOW_MODEL_CATALOG_URI": "",
    "PREFECT_SERVER_ANALYTICS_ENABLED": "false",
}.items():
    os.environ.setdefault(_name, _value)

if TYPE_CHECKING:
    from guestlens.api import Analysis, analyze
    from guestlens.errors import UserError

__all__ = ["Analysis", "UserError", "analyze"]


def __getattr__(name: str) -> Any:
    """Import on first use, so that `guestlens --help` stays quick."""
    if name not in __all__:
        raise AttributeError(f"module 'guestlens' has no attribute {name!r}")
    from guestlens.caller import undisturbed

    with undisturbed():
        from guestlens import api

    return getattr(api, name)
