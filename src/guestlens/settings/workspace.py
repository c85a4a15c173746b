"""Where things are kept on this machine, from `GUESTLENS_*` environment variables."""

from pathlib import Path

from platformdirs import user_cache_path, user_data_path
from pydantic import Field, field_validator
from pydantic_settings import BaseSettings, SettingsConfigDict


class Workspace(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="GUESTLENS_", env_ignore_empty=True)

    home: Path = Field(default_factory=lambda: user_data_path("guestlens"))
    cache: Path = Field(default_factory=lambda: user_cache_path("guestlens"))  # shared by a user's workspaces
    registry_uri: str | None = None
    spacy_pipeline: str | None = None
    base_model: str = "sentence-transformers/all-MiniLM-L6-v2"
    workers: int | None = Field(None, ge=1)
    dask_address: str | None = None

    @field_validator("home", "cache")
    @classmethod
    def _absolute(cls, path: Path) -> Path:
        return path.expanduser().resolve()
