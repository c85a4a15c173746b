"""What an export says about guests and places, in one vocabulary: countries, trip types and languages."""

import re
import unicodedata
from functools import cache, partial

import polars as pl
import pycld2
import pycountry

from guestlens.ingest.cells import VALUES, each_distinct
from guestlens.schemas.imports import BODY

_OLD_CODES = {"iw": "he", "jw": "jv", "xu": "en", "nb": "no"}  # xu is Booking.com's American English
_EXPECTED = {*VALUES["languages"]["common"], *VALUES["languages"]["rarer"]}
_DETECTED = 2_000  # characters; more tell no more


def countries(column: pl.Series, is_address: bool) -> pl.Series:
    """Countries by their English name. An unknown one stays as written, but of an address only a country is kept."""
    if not is_address:
        return each_distinct(column, lambda cell: _country(cell) or cell, pl.String)
    return each_distinct(column, partial(_country_of_address, states_first=not _ends_in_countries(column)), pl.String)


def trip_types(column: pl.Series, are_tags: bool) -> pl.Series:
    """An unknown type stays as written, unless the cell is a list of all sorts of tags."""

    def read(cell: str) -> str | None:
        text = cell.lower()
        if are_tags:  # "Family Room" and "Business Double Room" say nothing of the trip
            text = " ".join(tag for tag in text.split(",") if not re.search(r"room|suite|studio|double|twin|king", tag))
        known = (name for name, pattern in VALUES["trip_types"].items() if re.search(pattern, text))
        return next(known, None if are_tags else text)

    return each_distinct(column, read, pl.String)


def languages(forms: pl.DataFrame) -> pl.Series:
    """Each review's language. Where it is too short to tell, the one that the export declares, or else English."""
    declared = pl.col("language").str.to_lowercase().str.extract(r"^([a-z]{2})(?:$|[-_])")
    text = pl.concat_str(BODY, "title", separator=" ", ignore_nulls=True).str.head(_DETECTED)
    text = text.str.replace_all(r"\p{C}", " ").str.strip_chars()  # the detector refuses control characters
    rows = (row for part in forms.iter_slices() for row in part.select(text, declared).iter_rows())
    found = [_language(words, code) if words else None for words, code in rows]
    return pl.Series(found, dtype=pl.String).replace(_OLD_CODES)


def _language(text: str, declared: str | None) -> str:
    def detect(best_effort: bool) -> str:
        return pycld2.detect(text, isPlainText=True, bestEffort=best_effort)[2][0][1].partition("-")[0]

    if (sure := detect(best_effort=False)) in _EXPECTED:
        return sure
    guess = detect(best_effort=True)
    if declared and guess != "en":
        return declared
    is_latin = not re.search(r"[^\W\d\x00-\u024f]", text)
    is_likely = guess in VALUES["languages"]["common"] and sum(map(str.isalpha, text)) > 5
    return guess if guess != "un" and (is_likely or not is_latin) else "en"


def _country(name: str) -> str | None:
    return _countries().get(re.sub(r" ?\(.*\)$|(?<=\w\w)\.$", "", unicodedata.normalize("NFKC", name)).casefold())


def _ends_in_countries(addresses: pl.Series) -> bool:
    """Whether "Berlin, DE" is in Germany or in Delaware shows in the codes that can only be one: FR, or TX."""
    codes = addresses.str.to_lowercase().str.extract(r",\s*([a-z]{2})\s*$")
    states, nations = set(_states()), set(_countries()) - {"uk", "us"}  # people type these beside states too
    return codes.is_in(list(nations - states)).sum() > codes.is_in(list(states - nations)).sum()


def _country_of_address(address: str, states_first: bool) -> str | None:
    town, _, last = (part.strip() for part in address.rpartition(","))
    state, country = _states().get(last.casefold()), _country(last)
    return state or country if town and states_first else country or state


@cache
def _countries() -> dict[str, str]:
    names: dict[str, str] = {}
    for country in pycountry.countries:
        spellings = [
            getattr(country, key, "") for key in ("alpha_2", "alpha_3", "official_name", "name", "common_name")
        ]
        names |= {each.casefold(): spellings[4] or spellings[3] for each in spellings if each}
    return names | {alias: names[code.casefold()] for alias, code in VALUES["countries"].items()}


@cache
def _states() -> dict[str, str]:
    """Americans and Canadians give their state in place of their country."""
    return {
        spelling.casefold(): _countries()[state.country_code.casefold()]
        for state in pycountry.subdivisions
        if state.country_code in ("US", "CA")
        for spelling in (state.name, state.code[3:])
    }
