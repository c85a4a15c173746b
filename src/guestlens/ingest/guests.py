"""What an export says about guests and places, in one vocabulary: countries, trip types and languages."""

import gettext
import re
import unicodedata
from collections import defaultdict
from functools import cache

import polars as pl
import pycld2
import pycountry
import simplemma

from guestlens.ingest.cells import VALUES, each_distinct
from guestlens.schemas.imports import BODY
from guestlens.schemas.spelling import place_key

_OLD_CODES = {"iw": "he", "jw": "jv", "xu": "en", "nb": "no"}  # xu is Booking.com's American English
_EXPECTED = {*VALUES["languages"]["common"], *VALUES["languages"]["rarer"]}
_DETECTED = 2_000  # characters; more tell no more
_LOOKED_UP = 30  # words


def countries(column: pl.Series, is_address: bool) -> pl.Series:
    """Countries by their English name. An unknown one stays as written, but of an address only a country is kept."""
    if not is_address:
        return each_distinct(column, lambda cell: _country(cell) or cell, pl.String)
    readings = {cell: _readings(cell) for cell in column.drop_nulls().unique()}
    sure = [found for found in map(readings.get, column.drop_nulls()) if found and not all(found)]
    # A town that the gazetteer lacks goes with the rest of its column. With no sign either way, it is left unknown.
    lead = sum(bool(state) - bool(country) for state, country in sure)

    def country(cell: str) -> str | None:
        state, nation = readings[cell]
        return (state if lead > 0 else nation if lead < 0 else None) if state and nation else state or nation

    return each_distinct(column, country, pl.String)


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
    return guess if guess not in ("un", "en") and (is_likely or not is_latin or _is_foreign(text)) else "en"


def _is_foreign(text: str) -> bool:
    """Whether there are several words, and most are not English."""
    words = re.findall(r"[^\W\d_]{2,}", text)[:_LOOKED_UP]
    return len(words) > 2 and 2 * sum(simplemma.is_known(word, "en") for word in words) < len(words)


def _country(name: str) -> str | None:
    return _countries().get(re.sub(r" ?\(.*\)$|(?<=\w\w)\.$", "", unicodedata.normalize("NFKC", name)).casefold())


def _readings(address: str) -> tuple[str | None, str | None]:
    """The address's country if it ends in a state, and if it ends in a country. "Berlin, DE" isn't in Delaware."""
    town, _, last = (part.strip() for part in address.rpartition(","))
    state, country = _states().get(last.casefold()), _country(last)
    if not (state and country):
        return state and state[1], country
    if not town:
        return (state[1], None) if len(last) > 2 else (None, country)
    known = _towns().get(place_key(town.partition(",")[0]), set())
    in_state = state in known
    province = _states().get(town.rpartition(",")[2].strip().casefold()) if "," in town else None  # "Guelph, ON, CA"
    in_country = any(each == country for _, each in (*known, *filter(None, [province])))
    if in_state or in_country:
        return (state[1], None) if in_state else (None, country)
    return state[1], country


@cache
def _towns() -> dict[str, set[tuple[str, str | None]]]:
    """The region and country of every town that has an airfield, and of every region that is named like a town."""
    import airportsdata

    towns = defaultdict(set)
    for airport in airportsdata.load().values():
        towns[place_key(airport["city"])].add((airport["subd"], _country(airport["country"])))
    for region in pycountry.subdivisions:
        towns[place_key(region.name)].add(("", _country(region.country_code)))
    return dict(towns)


@cache
def _countries() -> dict[str, str]:
    names: dict[str, str] = {}
    for language in VALUES["languages"]["common"][1:]:  # a site names countries in its user's language
        translate = gettext.translation("iso3166-1", pycountry.LOCALES_DIR, [language]).gettext
        for country in pycountry.countries:
            english = getattr(country, "common_name", country.name)
            names |= {translate(each).casefold(): english for each in (country.name, english)}
    for country in pycountry.countries:
        spellings = [
            getattr(country, key, "") for key in ("alpha_2", "alpha_3", "official_name", "name", "common_name")
        ]
        names |= {each.casefold(): spellings[4] or spellings[3] for each in spellings if each}
    return names | {alias: names[code.casefold()] for alias, code in VALUES["countries"].items()}


@cache
def _states() -> dict[str, tuple[str, str]]:
    """Americans and Canadians give their state in place of their country. Each has its name and its country."""
    return {
        spelling.casefold(): (state.name, _countries()[state.country_code.casefold()])
        for state in pycountry.subdivisions
        if state.country_code in ("US", "CA")
        for spelling in (state.name, state.code[3:])
    }
