"""The two-level tree of things that guests have opinions about."""

from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field

Key = Annotated[str, Field(pattern=r"^[a-z][a-z0-9_]*$")]


class _Node(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


class Leaf(_Node):
    name: str
    department: str = "Management"
    description: str = ""
    seeds: list[str] = Field(min_length=1)
    changeable: bool = True
    incident: bool = False  # even one complaint is worth an alert


class Area(_Node):
    name: str
    criteria: list[str] = []  # names under which exports ask for a sub-rating of this area
    leaves: dict[Key, Leaf] = Field(min_length=1)


class AspectTree(_Node):
    domain: str
    areas: dict[Key, Area] = Field(min_length=1)

    @property
    def leaves(self) -> dict[str, Leaf]:
        """Every leaf by its aspect, `area.leaf`."""
        return {f"{key}.{name}": leaf for key, area in self.areas.items() for name, leaf in area.leaves.items()}

    @property
    def is_hotel(self) -> bool:
        return self.domain == "hotel"
