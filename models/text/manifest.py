"""What a text model has learned to read: its languages, its aspects and their issues."""

from pathlib import Path
from typing import Any, Self

from pydantic import BaseModel, model_validator

from guestlens.schemas.aspects import AspectTree
from guestlens.schemas.tags import GENERAL

MANIFEST = "manifest.json"
FORMAT = 2


class TrainedLeaf(BaseModel):
    domain: str
    aspect: str
    issues: list[str] = [GENERAL]


class Manifest(BaseModel):
    """`leaves` are in the order of the model's outputs, and so are their issues, one leaf after another."""

    format: int = FORMAT
    languages: list[str]
    leaves: list[TrainedLeaf]

    @model_validator(mode="before")
    @classmethod
    def _from_format_1(cls, saved: dict[str, Any]) -> dict[str, Any]:
        if "aspects" not in saved:
            return saved
        leaves = [{"domain": "hotel", "aspect": aspect} for aspect in saved["aspects"]]
        return {"format": 1, "languages": ["en"], "leaves": leaves}

    @classmethod
    def read(cls, folder: Path | str) -> Self:
        return cls.model_validate_json((Path(folder) / MANIFEST).read_bytes())

    def outputs(self, tree: AspectTree) -> dict[str, int]:
        """The number of the output that reads each of the tree's aspects, where one does."""
        numbers = {(leaf.domain, leaf.aspect): number for number, leaf in enumerate(self.leaves)}
        return {
            aspect: numbers[domain, aspect]
            for aspect in tree.leaves
            for domain in reversed(tree.lineage)
            if (domain, aspect) in numbers
        }

    def issue_outputs(self) -> list[slice]:
        """Where each leaf's issues are among all of them."""
        slices, start = [], 0
        for leaf in self.leaves:
            slices.append(slice(start, start := start + len(leaf.issues)))
        return slices
