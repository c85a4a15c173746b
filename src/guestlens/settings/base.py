"""What all groups of settings share."""

from pydantic import BaseModel, ConfigDict


class Settings(BaseModel):
    """Give fields plain defaults, bounds and a description: Prefect's UI builds its form from them."""

    model_config = ConfigDict(extra="forbid", frozen=True)
