"""Sets of changes, grown one change at a time from all that a scope can do."""

import math
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from guestlens.models.feedback.gains import set_gain

Row = dict[str, Any]
Overlaps = Mapping[tuple[str, str], float]
NODE_QUOTES = 2  # for each change
_ENDS = "", "_low", "_high"


@dataclass(frozen=True)
class Changes:
    """What one scope can change through one source, by subject, as the feedback stage priced it."""

    figures: Mapping[str, Row]
    overlaps: Overlaps

    def gain(self, subjects: Iterable[str], name: str = "nps_gain") -> list[float]:
        return set_gain({each: [self.figures[each][name + end] for end in _ENDS] for each in subjects}, self.overlaps)

    def attractiveness(self, subjects: tuple[str, ...]) -> float:
        return self.gain(subjects)[0] * math.prod(self.figures[each]["feasibility"] for each in subjects)

    def node(self, subjects: tuple[str, ...]) -> Row:
        rows = sorted((self.figures[each] for each in subjects), key=lambda row: -row["nps_gain"])
        feasibilities = [row["feasibility"] for row in rows]
        return {
            **{f"{name}s": [row[name] for row in rows] for name in ("issue", "name")},
            "aspects": [row["attribute"] for row in rows],
            **with_ends("nps_gain", self.gain(subjects)),
            **with_ends("praise_gain", self.gain(subjects, "praise_gain")),
            "feasibilities": feasibilities,
            "feasibility": math.prod(feasibilities),
            "attractiveness": self.attractiveness(subjects),
            "quotes": [quote for row in rows for quote in row["quotes"][:NODE_QUOTES]],
            "review_ids": sorted({each for row in rows for each in row["review_ids"]}),
        }


def with_ends(name: str, figures: Iterable[float]) -> Row:
    return {name + end: figure for end, figure in zip(_ENDS, figures, strict=True)}


def grow(
    actions: Iterable[str], worth: Callable[[tuple[str, ...]], float], max_size: int, width: int
) -> Iterator[tuple[str, ...]]:
    """Each action alone, then the `width` best sets of each larger size, by beam search."""
    singles = sorted(actions)
    level: list[tuple[str, ...]] = [(action,) for action in singles]
    yield from level
    for _ in range(max_size - 1):
        best = sorted(level, key=lambda node: -worth(node))[:width]
        larger = {tuple(sorted((*node, action))) for node in best for action in singles if action not in node}
        level = sorted(sorted(larger), key=lambda node: -worth(node))[:width]
        yield from level
