"""Labelled sentences, and how they are split for training."""

import re
import zlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

_MARK = re.compile(r"\[([^\[\]]+)\]\(([^()]+)\)")
_OPINION = re.compile(r"([\w.]+)(?:/([\w-]+))?:([+-]?[12]|[+-])")
VALIDATION_PERCENT, TEST_PERCENT, OWN_TEST_PERCENT = 4, 4, 8
OWN = "own"  # stands for the tree of a user's labels, whatever its domain


class Opinion(NamedTuple):
    aspect: str  # `area.leaf`, or just `area`
    negative: bool
    strong: bool | None = None
    span: tuple[int, int] | None = None
    issue: str | None = None


@dataclass(frozen=True)
class Example:
    """A sentence with any of its labels. None means not labelled, and no `opinions` means that it holds none."""

    text: str
    step: int | None = None
    negative: bool | None = None
    revisit: str | None = None
    opinions: tuple[Opinion, ...] | None = None
    marked: bool = False  # every opinion has its span
    incidents: tuple[str, ...] | None = None
    field: str = "text"
    language: str | None = None
    tree: str = OWN  # the tree that its opinions were labelled by

    @property
    def is_own(self) -> bool:
        return self.tree == OWN


class Split(NamedTuple):
    train: list[Example]
    validation: list[Example]  # chooses the epoch
    test: list[Example]  # gives the scores


def parse_opinion(item: str, span: tuple[int, int] | None = None) -> Opinion:
    """Read `staff:+`, `room.noise:-2` or `room.noise/thin-walls:-`."""
    if not (match := _OPINION.fullmatch(item)):
        raise ValueError(f"{item!r} isn't like staff:+, room.noise:-2 or room.noise/thin-walls:-")
    aspect, issue, score = match.groups()
    if issue and score[0] != "-":
        raise ValueError(f"{item!r} is praise, and only a complaint has an issue")
    return Opinion(aspect, score[0] == "-", score[-1] == "2" if score[-1].isdigit() else None, span, issue)


def parse_marks(marked_text: str) -> tuple[str, tuple[Opinion, ...]]:
    """Take the opinions out of `The [bed sagged](room.bed:-1).`"""
    text, opinions, position = "", [], 0
    for mark in _MARK.finditer(marked_text):
        text += marked_text[position : mark.start()]
        opinions.append(parse_opinion(mark[2], (len(text), len(text) + len(mark[1]))))
        text += mark[1]
        position = mark.end()
    return text + marked_text[position:], tuple(opinions)


def wording(text: str) -> str:
    """A sentence without case, spacing and punctuation, for telling whether two are the same."""
    return re.sub(r"\W+", "", text.lower())


def split(examples: Iterable[Example], test_percent: int = TEST_PERCENT) -> Split:
    """Split by a digest of the wording, so that no version of the model ever trains on another's held-out rows."""
    parts = Split([], [], [])
    for example in examples:
        bucket = zlib.crc32(wording(example.text).encode()) % 100 - test_percent
        (parts.test if bucket < 0 else parts.validation if bucket < VALIDATION_PERCENT else parts.train).append(example)
    return parts


def training_split(shipped: Sequence[Example], own: Sequence[Example], repeats: int) -> Split:
    """A user's labels are real text, so they are read more often."""
    ours, theirs = split(shipped), split(own, OWN_TEST_PERCENT)
    return Split(
        ours.train + theirs.train * repeats, ours.validation + theirs.validation * repeats, ours.test + theirs.test
    )
