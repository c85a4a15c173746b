"""The word lists that turn a guest's wording into a job's."""

import re
from functools import cache
from pathlib import Path
from typing import Annotated, Any

import yaml
from pydantic import BaseModel, BeforeValidator, ConfigDict

_DATA = Path(__file__).parent / "data"


def _split(text: str) -> list[str]:
    return [word.strip() for word in text.split(",")]


_Words = Annotated[tuple[str, ...], BeforeValidator(_split)]


class Quality(BaseModel):
    """An entry of data/qualities.yaml, which explains the fields."""

    model_config = ConfigDict(extra="forbid")

    job: str
    special: dict[str, str] = {}
    only: _Words = ()
    never: _Words = ()
    bad: _Words = ()
    good: _Words = ()
    either: _Words = ()
    aspects: _Words = ()

    def job_for(self, thing: str | None) -> str | None:
        if (self.only and thing not in self.only) or thing in self.never or (thing is None and "{}" in self.job):
            return None
        return self.special.get(thing or "", self.job.format(thing))


def _load(name: str) -> Any:
    return yaml.safe_load((_DATA / f"{name}.yaml").read_bytes())


@cache
def qualities() -> list[Quality]:
    return [Quality(**entry) for entry in _load("qualities").values()]


@cache
def quality_words() -> dict[str, list[tuple[Quality, int]]]:
    """For each word, the qualities that it speaks of, with -1 where it is a complaint and 1 where it is praise."""
    words: dict[str, list[tuple[Quality, int]]] = {}
    for quality in qualities():
        for leaning, listed in ((-1, quality.bad), (0, quality.either), (1, quality.good)):
            for word in listed:
                words.setdefault(word, []).append((quality, leaning))
    return words


@cache
def thing_names() -> dict[str, str]:
    return {word: name for name, words in _load("things").items() for word in _split(words)}


@cache
def is_name(thing: str | None) -> bool:
    return thing in thing_names().values()


@cache
def word_list(name: str) -> frozenset[str]:
    return frozenset(_split(_load("words")[name]))


@cache
def mapping(name: str) -> dict[str, Any]:
    return _load("words")[name]


def singular(noun: str) -> str:
    if noun.endswith("ies") and noun not in ("series", "toiletries", "cookies"):
        return noun[:-3] + "y"
    if noun.endswith(("sses", "ches", "shes", "xes", "buses")):
        return noun[:-2]
    return noun[:-1] if noun.endswith("s") and not noun.endswith(("ss", "us", "is")) else noun


def _plural(noun: str) -> str:
    if is_mass(noun) or (noun.endswith("s") and not noun.endswith("ss")):
        return noun
    if noun.endswith("y") and noun[-2:-1] not in "aeiou":
        return noun[:-1] + "ies"
    return noun + ("es" if noun.endswith(("s", "x", "ch", "sh")) else "s")


def is_mass(phrase: str) -> bool:
    return phrase.endswith("ing") or head_of(phrase) in word_list("mass_nouns")


def ending_of(phrase: str) -> str:
    return " ".join(phrase.split()[-2:])


def head_of(phrase: str | None) -> str:
    """The singular of a noun phrase's last word."""
    return singular(phrase.rpartition(" ")[2]) if phrase else ""


def listed_thing(phrase: str | None) -> str | None:
    """The name of the longest listed ending: "hotel front desk" is staff."""
    words = singular(phrase or "").split()
    if words and words[-1] in word_list("vague_nouns") and " ".join(words[-2:]) not in thing_names():
        words.pop()
    return next(filter(None, (thing_names().get(" ".join(words[start:])) for start in range(len(words)))), None)


def thing_of(phrase: str | None) -> str | None:
    """The listed name, or else the phrase's ending in the plural; None for a pronoun or a noun that names nothing."""
    if name := listed_thing(phrase):
        return name
    if not phrase or phrase in word_list("pronouns") or head_of(phrase) in word_list("empty_nouns"):
        return None
    return _plural(ending_of(phrase)) if re.fullmatch(r"[a-z][a-z -]*", phrase) else None
