"""When two names of hotels or chains are the same name."""

import difflib
import re
import unicodedata
from collections.abc import Collection
from functools import lru_cache

import polars as pl

_LETTERS = str.maketrans({"ø": "o", "æ": "ae", "œ": "oe", "ł": "l", "đ": "d", "ı": "i", "ʼ": ""})


def commonest_spellings(names: pl.Series) -> dict[str, str]:
    """From each name to its commonest spelling. Exports differ in case, in width and by a last full stop."""
    counts = names.drop_nulls().alias("name").value_counts().sort("count", "name", descending=[True, False])
    commonest: dict[str, str] = {}
    return {
        name: commonest.setdefault(unicodedata.normalize("NFKC", name).casefold().rstrip("."), name)
        for name in counts["name"]
    }


@lru_cache(maxsize=50_000)
def place_key(name: str) -> str:
    """Equal for spellings of one hotel or town, whatever their case, accents, punctuation, "St." and "&"."""
    plain = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", name.casefold())).translate(_LETTERS)
    plain = re.sub(r"\bsaint\b", "st", re.sub(r"^the\b|\b(and|und|et)\b", "", plain))
    plain = re.sub(r"(?<=\d)\W+(?=\d)", "_", plain)  # "Pier 1-2" isn't "Pier 12"
    plain = "".join(each for each in plain if each == "_" or unicodedata.category(each)[0] in "LMN")
    return re.sub(r"(?<=[aou])e(?=.)", "", plain) or name  # "Müller" is also written "Mueller"


def spelled(name: str, names: Collection[str]) -> str | None:
    """The one of `names` that a user means."""
    alike = sorted(each for each in names if place_key(each) == place_key(name))
    return next((each for each in alike if each.casefold() == name.casefold()), alike[0] if alike else None)


def nearest_names(name: str, names: Collection[str]) -> list[str]:
    folded = {each.casefold(): each for each in sorted(names)}
    return [folded[each] for each in difflib.get_close_matches(name.casefold(), folded, n=3, cutoff=0)]
