"""The exports of particular sites and survey tools, and what is known of each beyond its columns' names."""

import re
import unicodedata
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path

import polars as pl
import yaml

from guestlens.history.names import site_in
from guestlens.ingest.grid import ROW, Grid
from guestlens.ingest.names import NAMES, mentions, words
from guestlens.ingest.profile import Profile

_HEADERS: dict[str, dict[str, str]] = yaml.safe_load((Path(__file__).parent / "data" / "headers.yaml").read_bytes())
_BOOKING = list(_HEADERS["booking"])
_MOST_OF_BOOKING = 8  # columns
_RESOURCE = r"^(?:accounts/[^/]+/)?locations/([^/]+)(?:/reviews/([^/]+))?$"


@dataclass
class Layout:
    site: str | None = None
    meanings: dict[str, str] = field(default_factory=dict)  # a column's name in English, where it has another
    scale: tuple[float, float] | None = None  # of all its ratings
    date_order: str | None = None
    is_survey: bool = False


def recognise(grid: Grid, file_name: str) -> Layout:
    """Also brings the grid's cells into one column for each answer."""
    grid.cells = _with_locations(_with_choices_joined(grid.cells) if grid.tool == "SurveyMonkey" else grid.cells)
    cells = grid.cells.drop(ROW)
    meanings = _by_shape(cells) or {name: meaning for name in cells.columns if (meaning := _translated(name))}
    named = {words(name): name for name in cells.columns}
    bookings = set(meanings.values()) & set(_BOOKING)
    is_booking = bookings >= {"Positive review", "Negative review", "Reservation number"}
    if is_booking and ("Review score" in bookings or len(bookings) > _MOST_OF_BOOKING):
        reservation = next(name for name, meaning in meanings.items() if meaning == "Reservation number")
        return Layout("Booking.com", meanings | {reservation: "Review id"}, scale=(1, 10))
    if "Score" in cells and (grid.tool or "network id" in named):  # the tool's sum of the answers
        meanings["Score"] = "Total points"
    if grid.tool == "SurveyMonkey" or {"respondent id", "collector id"} <= named.keys():
        ids = {named[each]: "Response id" for each in ["respondent id"] if each in named}
        has_clock = "end date" in named and cells[named["end date"]].str.contains(r"(?i)[ap]m$").any()
        return Layout("SurveyMonkey", meanings | ids, date_order="month-first" if has_clock else None, is_survey=True)
    if "#" in cells and named.keys() & {"network id", "submit date utc"}:
        return Layout("Typeform", meanings | {"#": "Response id"}, is_survey=True)
    if {"start time", "completion time"} <= set(map(words, (meanings.get(name, name) for name in cells.columns))):
        return Layout("Microsoft Forms", meanings, is_survey=True)
    if "location id" in cells and "star rating" in " ".join(named):
        return Layout("Google", meanings)
    is_survey = any(mentions(NAMES["survey"], each) for each in (words(file_name), *named))
    return Layout(grid.tool or _linked_site(cells), meanings, is_survey=is_survey or bool(grid.tool))


def is_trial(cells: pl.DataFrame) -> pl.Series:
    """Qualtrics exports the author's previews, and what it takes for spam, among the responses."""
    if "Response Type" not in cells:
        return pl.repeat(False, cells.height, eager=True)
    kinds = ["survey preview", "survey test", "spam", "preview spam", "imported spam", "1", "2", "8", "9", "12", "17"]
    return cells["Response Type"].str.to_lowercase().is_in(kinds).fill_null(False)


def _translated(name: str) -> str | None:
    plain = " ".join(re.findall(r"[^\W_]+", _unaccented(name.casefold())))
    known = (_HEADERS["booking"] | _HEADERS["others"]).items()
    return next(
        (meaning for meaning, names in known if plain == meaning.lower() or re.fullmatch(_unaccented(names), plain)),
        None,
    )


@lru_cache(maxsize=1_000)
def _unaccented(text: str) -> str:
    return unicodedata.normalize("NFC", re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", text)))


def _by_shape(cells: pl.DataFrame) -> dict[str, str] | None:
    """Booking.com's extranet has the same columns in the same order in every language."""
    if cells.width != len(_BOOKING) or not cells[:, 2].str.contains(r"^\d{9,11}(\.0)?$").mean():
        return None
    known = [_translated(name) for name in cells.columns]
    columns = [Profile(column) for column in cells]
    scores = all(each.share_between(0, 10) > 0.9 for each in columns[6:13] if each.filled) and columns[6].filled
    in_order = all(found in (None, meaning) for found, meaning in zip(known, _BOOKING, strict=True))
    is_booking = scores and in_order and columns[0].is_dates and columns[4].is_wording and columns[5].is_wording
    return dict(zip(cells.columns, _BOOKING, strict=True)) if is_booking else None


def _with_choices_joined(cells: pl.DataFrame) -> pl.DataFrame:
    """An "expanded" export has a column for each choice, which holds that choice or nothing."""
    questions: dict[str, list[str]] = {}
    for column in cells.drop(ROW):
        chosen = column.drop_nulls().unique()
        if len(chosen) == 1 and column.name.endswith(f" - {chosen[0]}"):
            questions.setdefault(column.name.removesuffix(f" - {chosen[0]}"), []).append(column.name)
    for question, choices in questions.items():
        joined = pl.concat_str(choices, separator=", ", ignore_nulls=True).replace("", None)
        cells = cells.with_columns(joined.alias(question)).drop(choices)
    return cells


def _with_locations(cells: pl.DataFrame) -> pl.DataFrame:
    """Google names a review "accounts/1/locations/2/reviews/3", and may say nothing else of its hotel."""
    paths = [column for column in cells.drop(ROW) if column.head(20).str.contains(_RESOURCE).mean() == 1]
    if not paths:
        return cells
    path = max(paths, key=lambda column: column.n_unique())
    parts = {"location id": "Location " + path.str.extract(_RESOURCE, 1)}
    if not any(words(name).endswith("review id") for name in cells.columns):
        parts["review id"] = path.str.extract(_RESOURCE, 2)
    return cells.drop(column.name for column in paths).with_columns(**parts)


def _linked_site(cells: pl.DataFrame) -> str | None:
    """The one site that a scrape's links to its reviews lead to."""
    links = (column for column in cells if mentions("url|link", words(column.name)))
    hosts = [
        column.str.extract(r"^https?://([^/]+)").drop_nulls().unique().head(50)
        for column in links
        if not mentions("{guest}|image|photo|avatar|website", words(column.name))
    ]
    sites = {site_in(host) for each in hosts for host in each}
    return sites.pop() if len(sites) == 1 else None
