"""The tree of things that guests have opinions about: areas, their aspects, and each aspect's issues."""

from collections import Counter
from typing import Annotated, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, model_validator

from guestlens.schemas.tags import GENERAL

Key = Annotated[str, Field(pattern=r"^[a-z][a-z0-9_]*$")]
IssueId = Annotated[str, Field(pattern=r"^[a-z][a-z0-9_-]*$")]


class _Node(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


class Issue(_Node):
    """A problem that one work order would cure."""

    name: str
    action: str = ""
    owner: str | None = None  # where it isn't the aspect's department
    seeds: list[str] = []  # words that tell it from its aspect's other issues


class Leaf(_Node):
    name: str
    department: str = "Management"
    description: str = ""
    seeds: list[str] = Field(min_length=1)
    changeable: bool = True
    incident: bool = False  # even one complaint is worth an alert
    issues: dict[IssueId, Issue] = {}


class Area(_Node):
    name: str
    criteria: list[str] = []  # names under which exports ask for a sub-rating of this area
    leaves: dict[Key, Leaf] = Field(min_length=1)


class AspectTree(_Node):
    domain: str
    extends: Literal["hotel", "restaurant", "general"] | None = None
    areas: dict[Key, Area] = Field(min_length=1)

    @model_validator(mode="after")
    def _one_place_for_each_issue(self) -> Self:
        ids = Counter(issue for leaf in self.leaves.values() for issue in leaf.issues)
        if GENERAL in ids:
            raise ValueError(f"Every aspect has the issue {GENERAL!r} already. Give yours another id")
        if twice := [issue for issue, count in ids.items() if count > 1]:
            raise ValueError(f"The issue {twice[0]!r} stands under two aspects. Give one of them another id")
        return self

    @property
    def leaves(self) -> dict[str, Leaf]:
        """Every leaf by its aspect, `area.leaf`."""
        return {f"{key}.{name}": leaf for key, area in self.areas.items() for name, leaf in area.leaves.items()}

    @property
    def lineage(self) -> list[str]:
        """The domains whose leaf of the same key stands in for one of this tree's, the nearest first."""
        return [self.domain, *filter(None, [self.extends]), "hotel", "restaurant"]

    @property
    def is_hotel(self) -> bool:
        return "hotel" in (self.domain, self.extends)
