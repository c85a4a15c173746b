"""What a file's name says: its feed, its site, its hotel and its date."""

import re
import unicodedata
from datetime import date
from functools import cache
from pathlib import Path, PurePosixPath
from typing import Any

import yaml

_WORDS: dict[str, Any] = yaml.safe_load((Path(__file__).parent / "data" / "file_names.yaml").read_bytes())
_PERIOD = re.compile(rf"(?:{_WORDS['periods']})\d*|(?:[a-z]|fy|kw|cw|wk)?\d+(?:[a-z]\d*|st|nd|rd|th)?")
_GENERIC = re.compile(rf"(?:{_WORDS['generic']})s?\d*")
_YEAR_AFTER = re.compile(r"(?<=[^\W\d_]{3})(?=(?:19|20)\d\d)")


def feed_name(path: str) -> str:
    """Equal for files whose names differ only by a date or a counter, as in "survey Jan (2).csv"."""
    return " ".join(_plain(word) for word in _words(_stem(path)) if not _PERIOD.fullmatch(_plain(word)))


def hotel_in(name: str) -> str | None:
    """What is left of a file's or folder's name without dates, counters, sites and words like "reviews"."""
    words = _words(re.sub(_WORDS["generic_phrases"], "", _stem(name), flags=re.IGNORECASE))
    for position, word in reversed(list(enumerate(words))[1:]):
        if _belong_together(_plain(words[position - 1]), _plain(word)):
            words[position - 1 : position + 1] = [f"{words[position - 1]} {word}"]
    telling = [position for position, word in enumerate(words) if not _says_nothing(_plain(word))]
    hotel = " ".join(words[telling[0] : telling[-1] + 1]) if telling else ""
    return None if hotel.isascii() and len(hotel) < 2 else hotel  # a.csv and b.csv are counted, not named


def site_in(text: str) -> str | None:
    """The usual name of the review site or survey tool that a name or an address mentions."""
    spaced = " ".join(map(_plain, _words(text)))
    return next((site for site, pattern in _sites().items() if pattern.search(spaced)), None)


def day_in(path: str) -> date | None:
    if found := re.search(r"(?<!\d)(20\d\d)[-_.]?(0[1-9]|1[0-2])[-_.]?([0-3]\d)(?!\d)", _stem(path)):
        try:
            return date(*map(int, found.groups()))
        except ValueError:
            return None
    return None


def _stem(path: str) -> str:
    return re.sub(r"(\.[A-Za-z]{2,7}){1,2}$", "", PurePosixPath(path.replace("\\", "/")).name)


def _words(name: str) -> list[str]:
    return re.findall(r"[^\W_]+(?:['’][^\W_]+)?|&", _YEAR_AFTER.sub(" ", unicodedata.normalize("NFC", name)))


def _plain(word: str) -> str:
    return re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", word.casefold()))


def _belong_together(before: str, word: str) -> bool:
    """Whether these are part of one name, though one of them alone would say nothing."""
    if word.isdecimal():
        return int(word) < 2000 and bool(re.fullmatch(_WORDS["numbered"], before))
    if word == "mar":
        return bool(re.fullmatch(_WORDS["before_sea"], before))
    return bool(re.fullmatch(_WORDS["openers"], before)) and not _says_nothing(word)


def _says_nothing(word: str) -> bool:
    is_token = len(word) >= 8 and len(re.findall(r"\d+", word)) >= 2 and " " not in word  # a download's random part
    return bool(is_token or _PERIOD.fullmatch(word) or _GENERIC.fullmatch(word) or site_in(word))


@cache
def _sites() -> dict[str, re.Pattern[str]]:
    return {site: re.compile(rf"\b({pattern})\b") for site, pattern in _WORDS["sites"].items()}
