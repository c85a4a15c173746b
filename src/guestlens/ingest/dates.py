"""Reading dates in any usual spelling. Whether the day or the month comes first is decided for the whole column."""

import re
import unicodedata
from contextlib import suppress
from datetime import datetime, timedelta
from functools import cache, lru_cache
from typing import Any, NamedTuple

import polars as pl
from dateutil.relativedelta import relativedelta

from guestlens.errors import UserError
from guestlens.ingest.cells import VALUES

YEARS = range(1990, 2100)  # outside them, a date is a placeholder or a slip
RELATIVE = rf"(?i)^.{{0,25}}({VALUES['relative_dates']}).{{0,25}}$"

_CLOCK = re.compile(
    r"(?<![\d:])(\d{1,2}):(\d\d)(?::(\d\d))?(?:[.,]\d+)?\s*(?:([ap])\.?m\b\.?)?(?:\s*(?:gmt|utc)?[+-]\d\d?(?::?\d\d)?)?"
)
_YEAR_LAST = r"(?:^|[^\d/.-])(\d{1,2})([/.-]) ?(\d{1,2})[/.-] ?(\d{4}|\d\d)(?:\D|$)"
# A month's name with a year. "April 13" has no year, but "Apr-13", "8 April 13" and "Apr 8, 13" have.
_IN_WORDS = re.compile(
    r"(?<!\d)\d{4}\W+[^\W\d]{3,}(?:\W+\d\d?\b)?"
    r"|(?:(?<!\d)\d\d?(?:st|nd|rd|th|er|º|o)?\W*(?:of |de )?)?"
    r"[^\W\d]{3,}\W*(?:\d\d?(?:st|nd|rd|th)?\W+(?:[a-z]{2,4}\W+)?)?(?:de )?\d{4}(?!\d)"
    r"|(?<!\d)\d\d?\W*[^\W\d]{3,}\W*\d\d\b|[^\W\d]{3,}(?: ?[-']|\W+\d\d?,? )\d\d\b"
)
_BASE = datetime(2000, 12, 28)  # every month has this day
_SCHEMA: dict[str, Any] = {"moment": pl.Datetime("us"), "precision": pl.String}


class Date(NamedTuple):
    moment: datetime
    precision: str = "day"


def read_dates(column: pl.Series, order: str | None) -> pl.DataFrame:
    """`moment` as written, whatever its zone, and its `precision`. A month is its first day. Null where no date."""
    day_first = (order or date_order(column)) != "month-first"
    cells = column.drop_nulls().unique()
    read = pl.DataFrame([read_date(cell, day_first) or (None, None) for cell in cells], _SCHEMA, orient="row")
    return (
        column.to_frame("cell").join(read.with_columns(cell=cells), "cell", "left", maintain_order="left").drop("cell")
    )


def read_relative(column: pl.Series, scraped: pl.Series) -> pl.DataFrame:
    """Likewise for "3 weeks ago", counted from each row's scrape."""
    pairs = pl.DataFrame({"cell": column, "scraped": scraped.dt.truncate("1d")})
    distinct = pairs.drop_nulls().filter(pl.col("cell").str.contains(RELATIVE)).unique()
    steps = ((_time_ago(cell), day) for cell, day in distinct.iter_rows())
    read = pl.DataFrame([(day - ago[0], ago[1]) if ago else (None, None) for ago, day in steps], _SCHEMA, orient="row")
    return pairs.join(distinct.hstack(read), ["cell", "scraped"], "left", maintain_order="left").select(list(_SCHEMA))


def read_date(cell: str, day_first: bool) -> Date | None:
    if len(cell) > 100:
        return None
    text = unicodedata.normalize("NFKC", cell.lower()).lstrip("'")
    try:
        found = (
            _from_number(text) if re.fullmatch(r"\d{4,}(\.0+)?|\d{5,}[.,]\d+", text) else _from_text(text, day_first)
        )
    except (ValueError, OverflowError):
        return None
    return found if found and found.moment.year in YEARS else None


def date_order(column: pl.Series, usual: str | None = None) -> str | None:
    """The order that the column shows, or else the `usual` one of its feed. None where it makes no difference."""
    parts = column.drop_nulls().unique().sort().to_frame("cell")
    parts = parts.with_columns(pl.col("cell").str.extract_groups(_YEAR_LAST).alias("part")).unnest("part").drop_nulls()
    first, second = pl.col("1").cast(pl.Int32, strict=False), pl.col("3").cast(pl.Int32, strict=False)
    by_day, by_month = parts.filter(first > 12, second <= 12), parts.filter(second > 12, first <= 12)
    doubtful = parts.filter(first <= 12, second <= 12, first != second, first > 0, second > 0)
    fewer, more = sorted((by_day.height, by_month.height))
    if more > 20 * fewer:  # a few slips don't make a column doubtful
        return "day-first" if by_day.height == more else "month-first"
    if usual or (not more and (doubtful["2"] == ".").all()):  # dots are only written day first
        return usual
    if more:
        problem = f"has both {by_day['cell'][0]} and {by_month['cell'][0]}"
    else:
        problem = f"has dates like {doubtful['cell'][0]}, and none that shows whether the day or the month comes first"
    raise UserError(f"The column {column.name!r} {problem}. Add --date-order day-first or --date-order month-first.")


def _from_number(text: str) -> Date | None:
    whole = re.split("[.,]", text)[0]
    number = float(text.replace(",", "."))
    if len(whole) == 5:  # a spreadsheet's count of days
        return Date(datetime(1899, 12, 30) + timedelta(seconds=round(number * 86_400)))
    if layout := {4: "%Y", 6: "%Y%m", 8: "%Y%m%d", 14: "%Y%m%d%H%M%S"}.get(len(whole)):
        return Date(datetime.strptime(whole, layout), {4: "year", 6: "month"}.get(len(whole), "day"))
    if per_second := {9: 1, 10: 1, 12: 1e3, 13: 1e3, 16: 1e6, 19: 1e9}.get(len(whole)):
        return Date(datetime(1970, 1, 1) + timedelta(seconds=number // per_second))
    return None


def _from_text(text: str, day_first: bool) -> Date | None:
    time = timedelta()
    if clock := _CLOCK.search(text):
        hour = int(clock[1]) % 12 + 12 * (clock[4] == "p") if clock[4] else int(clock[1])
        time = timedelta(hours=hour, minutes=int(clock[2]), seconds=int(clock[3] or 0))
        text = f"{text[: clock.start()]} {text[clock.end() :]}"
    day = _in_figures(text, day_first) or next(filter(None, map(_in_words, _IN_WORDS.findall(text))), None)
    return Date(day.moment + time, day.precision) if day else None


def _in_figures(text: str, day_first: bool) -> Date | None:
    if found := re.search(r"(?<!\d)(\d{4})[-/.年] ?(\d{1,2})[-/.月] ?(\d{1,2})(?!\d)", text):
        return Date(datetime(int(found[1]), int(found[2]), int(found[3])))
    if found := re.search(_YEAR_LAST, text):
        day, month = (found[1], found[3]) if day_first else (found[3], found[1])
        year = int(found[4]) if len(found[4]) == 4 else datetime.strptime(found[4], "%y").year
        return Date(datetime(year, int(month), int(day)))
    if found := re.fullmatch(r"(\d{4})[-/.年] ?(\d{1,2})月?", text):
        return Date(datetime(int(found[1]), int(found[2]), 1), "month")
    if found := re.fullmatch(r"(\d{1,2})[-/.](\d{4})", text):
        return Date(datetime(int(found[2]), int(found[1]), 1), "month")
    if found := re.match(r"(\d{4})(\d\d)(\d\d)t", text):
        return Date(datetime(int(found[1]), int(found[2]), int(found[3])))
    return None


@lru_cache(maxsize=50_000)
def _in_words(text: str) -> Date | None:
    for layout, precision in ("%B %d, %Y", "day"), ("%d %B %Y", "day"), ("%B %Y", "month"):
        with suppress(ValueError):  # the commonest spellings, fifty times faster
            return Date(datetime.strptime(text, layout), precision)
    found = _parser("absolute-time").get_date_data(text)
    return Date(found.date_obj.replace(tzinfo=None), found.period) if found.date_obj else None


@lru_cache(maxsize=10_000)
def _time_ago(cell: str) -> tuple[relativedelta, str] | None:
    text = re.sub(rf"\b({VALUES['beside_relative_dates']})\b", "", cell.lower())
    text = re.sub(r"\b(un|una|een)\b", "1", text).strip(" :·,")  # dateparser lacks these in Italian and Dutch
    found = _parser("relative-time").get_date_data(text)
    return (relativedelta(_BASE.date(), found.date_obj.date()), found.period) if found.date_obj else None


@cache
def _parser(kind: str) -> Any:
    from dateparser.date import DateDataParser

    settings = {"PARSERS": [kind], "RELATIVE_BASE": _BASE}
    if kind == "absolute-time":
        settings |= {"REQUIRE_PARTS": ["month", "year"], "PREFER_DAY_OF_MONTH": "first"}
    return DateDataParser(languages=VALUES["date_languages"], settings=settings, try_previous_locales=False)
