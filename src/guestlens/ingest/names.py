"""What a column's name says about it, whatever its case, spacing or prefix."""

import re
import unicodedata
from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import takewhile
from pathlib import Path
from typing import Any

import yaml

_SOURCE = (Path(__file__).parent / "data" / "names.yaml").read_text(encoding="utf-8")
NAMES: dict[str, Any] = yaml.safe_load(_SOURCE)
ROLES = tuple(NAMES["roles"])
_VOCABULARY = set(re.findall(r"[a-z]{2,}", re.sub(r"#.*|\\[a-z]|^ *\w+:", " ", _SOURCE, flags=re.MULTILINE)))
_LONGEST = 200  # characters of a name that are looked at


@lru_cache(maxsize=10_000)
def words(name: str) -> str:
    """A name as lower-case singular words: "reviews.userCity" is "review user city"."""
    plain = unicodedata.normalize("NFKD", name[:_LONGEST]).encode("ascii", "ignore").decode()
    plain = re.sub(r":(token|float|int|str)\w*$", "", plain, flags=re.IGNORECASE)
    tokens = re.findall(r"[A-Z]{2,}(?![a-z])|[A-Z]?[a-z]+|[A-Z]|\d+", plain)
    return " ".join(_known(token.lower()) or token.lower() for token in tokens)


def without_shared_prefix(columns: Sequence[str]) -> dict[str, str]:
    """Each column's words, less those that all begin with. "review" stays, as it tells `review_id` from `id`."""
    split = [words(column).split() for column in columns]
    heads = zip(*(each[:-1] for each in split), strict=False) if len(columns) > 1 else ()
    shared = len(list(takewhile(lambda head: len(set(head)) == 1, heads)))
    if shared and split[0][shared - 1] == "review":
        shared -= 1
    return {column: " ".join(each[shared:]) for column, each in zip(columns, split, strict=True)}


def rank(role: str, name_words: str) -> int | None:
    """How surely the words name this role, from 0, the surest. None if they don't."""
    rules = NAMES["roles"][role]
    if "never" in rules and mentions(rules["never"], name_words):
        return None
    return next((place for place, pattern in enumerate(rules["names"]) if matches(pattern, name_words)), None)


@lru_cache(maxsize=10_000)
def known_roles(label: str) -> frozenset[str]:
    """The roles that a short label names."""
    name_words = words(label)
    return frozenset(role for role in ROLES if name_words.count(" ") < 5 and rank(role, name_words) is not None)


def matches(pattern: str, name_words: str) -> bool:
    return bool(_compiled(pattern).fullmatch(name_words))


def mentions(pattern: str, name_words: str) -> bool:
    return bool(_compiled(rf"\b({pattern})\b").search(name_words))


def is_question(label: str) -> bool:
    return bool(re.search("[?？]", label)) or (label.count(" ") >= 2 and matches(NAMES["question"], words(label)))


def matrix_item(label: str) -> str | None:
    """What a row of a matrix question asks about: "Staff", in "Please rate the following [Staff]"."""
    found = re.fullmatch(r"(.{3,}?)(?: - |\s*\[|[:?]\s+|[.?](?=[A-Z]))(?:.* - )?([^\[\]?]+)\]?", label)
    is_matrix = found and (is_question(found[1]) or mentions("rate|following|satisfied", words(found[1])))
    is_legend = found and re.search(r"\d\s*(-|to|=)\s*\w|^\(", found[2])
    return found[2].strip() if found and is_matrix and not is_legend else None


def criterion_name(column: str) -> str:
    """`reviewDetailedRating/Food` is `food`; a survey's question keeps its words."""
    column = matrix_item(column) or column
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z][a-z])", " ", re.sub(r":(float|int)\w*$", "", column, flags=re.IGNORECASE))
    tokens = re.findall(r"[^\W_]+", re.sub(r"\(\s*(\d+\s*(-|to)|out of)\s*\d+\s*\)", "", spaced.lower()))
    padding = [all(matches(NAMES["criterion"]["padding"], word) for word in words(t).split(" ")) for t in tokens]
    if all(padding):
        return "_".join(tokens) or column
    return "_".join(tokens[padding.index(False) : len(tokens) - padding[::-1].index(False)])


@cache
def _compiled(pattern: str) -> re.Pattern[str]:
    expanded = re.sub(r"\{([a-z]+)\}", lambda group: f"({NAMES['groups'][group[1]]})", pattern)
    return re.compile(expanded)


@lru_cache(maxsize=10_000)
def _known(token: str) -> str | None:
    """The token as known singular words, if it is wholly made of them: "reviewstext" is "review text"."""
    if token.endswith("s") and token[:-1] in _VOCABULARY and len(token) > 3:
        return token[:-1]
    if token in _VOCABULARY:
        return token
    for cut in range(min(len(token) - 2, 16), 1, -1):
        head = token[:cut].removesuffix("s") if token[:cut] not in _VOCABULARY else token[:cut]
        if head in _VOCABULARY and (rest := _known(token[cut:])):
            return f"{head} {rest}"
    return None
