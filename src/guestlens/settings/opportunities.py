"""Settings of the opportunities method."""

from pathlib import Path
from typing import Any, Self

import yaml
from pydantic import Field, ValidationError, field_validator, model_validator

from guestlens.errors import UserError, invalid_file
from guestlens.settings.base import Settings


class JobSettings(Settings):
    max_rating: float | None = Field(
        None, ge=1, le=5, description="Read only reviews rated this or lower, on five points. The paper uses 2."
    )


class ClusterSettings(Settings):
    within_step: float = Field(0.92, gt=0, le=1, description="The cosine at which two jobs of one step merge.")
    across_steps: float = Field(0.95, gt=0, le=1, description="The cosine at which jobs of different steps merge.")


class ScoreSettings(Settings):
    min_guests: int = Field(
        5, ge=1, description="Guests with a verdict that an outcome needs, and complaints that an opportunity needs."
    )


class Edits(Settings):
    """A user's corrections. Each outcome is named by its `outcome` id or by its generated statement."""

    rename: dict[str, str] = Field({}, description="An outcome, and the statement to show for it.")
    merge: dict[str, list[str]] = Field({}, description="An outcome, and the others that it absorbs.")
    hide: list[str] = Field([], description="Outcomes to leave out.")

    @model_validator(mode="after")
    def _is_unambiguous(self) -> Self:
        absorbed = [name for names in self.merge.values() for name in names]
        if twice := sorted({name for name in absorbed if absorbed.count(name) > 1 or name in self.merge}):
            raise ValueError(f"{', '.join(twice)} may stand only once under merge")
        if not all(statement.strip() for statement in self.rename.values()):
            raise ValueError("a new statement under rename is empty")
        return self


class OpportunitiesSettings(Settings):
    jobs: JobSettings = JobSettings()
    clusters: ClusterSettings = ClusterSettings()
    scores: ScoreSettings = ScoreSettings()
    edits: Edits = Field(Edits(), description="Outcomes to rename, merge or hide, or the path of a YAML file of them.")

    @field_validator("edits", mode="before")
    @classmethod
    def _read_edits(cls, value: Any) -> Any:
        """A file is read at once, so that cache keys hold its content and not its path."""
        if not isinstance(value, str | Path):
            return value
        try:
            return Edits.model_validate(yaml.safe_load(Path(value).expanduser().read_bytes()) or {})
        except OSError as error:
            raise UserError(f"Can't read the outcome edits {value}: {error.strerror}. Check the path.") from error
        except (yaml.YAMLError, ValidationError) as error:
            raise invalid_file(str(value), error) from error
