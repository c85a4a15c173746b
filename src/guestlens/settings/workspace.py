"""Where things are kept on this machine, from `GUESTLENS_*` environment variables."""

import hashlib
from pathlib import Path
from typing import Any

from platformdirs import user_cache_path, user_data_path
from pydantic import Field, ValidationError, field_validator, model_validator
from pydantic_settings import BaseSettings, SettingsConfigDict

from guestlens.errors import invalid_file


class Workspace(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="GUESTLENS_", env_ignore_empty=True)

    home: Path = Field(default_factory=lambda: user_data_path("guestlens"))
    bucket: str | None = None  # where GUESTLENS_HOME is an s3:// URL; `home` is then this machine's mirror of it
    mirrors: Path | None = None  # the folder of such mirrors
    cache: Path = Field(default_factory=lambda: user_cache_path("guestlens"))  # shared by a user's workspaces
    registry_uri: str | None = None
    spacy_pipeline: str | None = None
    base_model: str | None = None
    workers: int | None = Field(None, ge=1)
    dask_address: str | None = None
    wait_hours: float = Field(12, gt=0)  # for the GPU pool, a Dask cluster or a chain's turn
    cpu_training_minutes: float = Field(30, ge=0)  # the longest training that stands in for a missing GPU worker

    def __init__(self) -> None:
        try:
            super().__init__()
        except ValidationError as error:
            raise invalid_file("the GUESTLENS_* environment variables", error) from error

    @model_validator(mode="before")
    @classmethod
    def _mirror_bucket(cls, values: dict[str, Any]) -> dict[str, Any]:
        url = str(values.get("home", "")).rstrip("/")
        if not url.startswith("s3://"):
            return values | {"bucket": None}
        mirrors = Path(values.get("mirrors") or user_data_path("guestlens") / "mirrors")
        return values | {"bucket": url, "home": mirrors / hashlib.sha256(url.encode()).hexdigest()[:12]}

    @field_validator("home", "cache")
    @classmethod
    def _absolute(cls, path: Path) -> Path:
        return path.expanduser().resolve()
