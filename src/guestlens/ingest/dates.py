"""Reading dates in any usual spelling. Whether the day or the month comes first is decided for the whole column."""

import re
import unicodedata
from datetime import datetime, timedelta

import polars as pl

from guestlens.errors import UserError
from guestlens.ingest.cells import VALUES, each_distinct

YEARS = range(1990, 2100)  # outside them, a date is a placeholder or a slip

_MONTHS = {name: month for month, names in enumerate(VALUES["months"], 1) for name in names.split()}
_CLOCK = re.compile(
    r"(?<![\d:])(\d{1,2}):(\d\d)(?::(\d\d))?(?:[.,]\d+)?\s*(?:([ap])\.?m\b\.?)?(?:\s*(?:gmt|utc)?[+-]\d\d:?\d\d)?"
)
_YEAR_LAST = r"(?:^|[^\d/.-])(\d{1,2})([/.-]) ?(\d{1,2})[/.-] ?(\d{4}|\d\d)(?:\D|$)"


def read_dates(column: pl.Series, order: str | None) -> pl.Series:
    """Times as written, whatever their zone. A month alone is its first day. Null where a cell is no date."""
    day_first = order == "day-first" if order else _is_day_first(column)
    return each_distinct(column, lambda cell: read_date(cell, day_first), pl.Datetime("us"))


def read_date(cell: str, day_first: bool) -> datetime | None:
    if len(cell) > 100:
        return None
    text = unicodedata.normalize("NFKD", cell.lower())
    text = re.sub("[\u0300-\u036f]", "", text).lstrip("'")
    try:
        moment = (
            _from_number(text) if re.fullmatch(r"\d{4,}(\.0+)?|\d{5,}[.,]\d+", text) else _from_text(text, day_first)
        )
    except (ValueError, OverflowError):
        return None
    return moment if moment and moment.year in YEARS else None


def _is_day_first(column: pl.Series) -> bool:
    parts = column.drop_nulls().unique().sort().to_frame("cell")
    parts = parts.with_columns(pl.col("cell").str.extract_groups(_YEAR_LAST).alias("part")).unnest("part").drop_nulls()
    first, second = pl.col("1").cast(pl.Int32, strict=False), pl.col("3").cast(pl.Int32, strict=False)
    by_day, by_month = parts.filter(first > 12, second <= 12), parts.filter(second > 12, first <= 12)
    doubtful = parts.filter(first <= 12, second <= 12, first != second, first > 0, second > 0)
    fewer, more = sorted((by_day.height, by_month.height))
    if more > 20 * fewer:  # a few slips don't make a column doubtful
        return by_day.height == more
    if not more and (doubtful["2"] == ".").all():  # dots are only written day first
        return True
    if more:
        problem = f"has both {by_day['cell'][0]} and {by_month['cell'][0]}"
    else:
        problem = f"has dates like {doubtful['cell'][0]}, and none that shows whether the day or the month comes first"
    raise UserError(f"The column {column.name!r} {problem}. Add --date-order day-first or --date-order month-first.")


def _from_number(text: str) -> datetime | None:
    whole = re.split("[.,]", text)[0]
    number = float(text.replace(",", "."))
    if len(whole) == 5:  # a spreadsheet's count of days
        return datetime(1899, 12, 30) + timedelta(days=number)
    if layout := {4: "%Y", 6: "%Y%m", 8: "%Y%m%d", 14: "%Y%m%d%H%M%S"}.get(len(whole)):
        return datetime.strptime(whole, layout)
    if per_second := {9: 1, 10: 1, 12: 1e3, 13: 1e3, 16: 1e6, 19: 1e9}.get(len(whole)):
        return datetime(1970, 1, 1) + timedelta(seconds=number / per_second)
    return None


def _from_text(text: str, day_first: bool) -> datetime | None:
    time = timedelta()
    if clock := _CLOCK.search(text):
        hour = int(clock[1]) % 12 + 12 * (clock[4] == "p") if clock[4] else int(clock[1])
        time = timedelta(hours=hour, minutes=int(clock[2]), seconds=int(clock[3] or 0))
        text = f"{text[: clock.start()]} {text[clock.end() :]}"
    day = _year_month_day(text, day_first)
    return datetime(*day) + time if day else None


def _year_month_day(text: str, day_first: bool) -> tuple[int, int, int] | None:
    if found := re.search(r"(?<!\d)(\d{4})[-/.年] ?(\d{1,2})[-/.月] ?(\d{1,2})(?!\d)", text):
        return int(found[1]), int(found[2]), int(found[3])
    if found := re.search(_YEAR_LAST, text):
        day, month = (found[1], found[3]) if day_first else (found[3], found[1])
        return _year(found[4]), int(month), int(day)
    if found := re.fullmatch(r"(\d{4})[-/.年] ?(\d{1,2})月?", text):
        return int(found[1]), int(found[2]), 1
    if found := re.fullmatch(r"(\d{1,2})[-/.](\d{4})", text):
        return int(found[2]), int(found[1]), 1
    if found := re.match(r"(\d{4})(\d\d)(\d\d)t", text):
        return int(found[1]), int(found[2]), int(found[3])
    return _with_month_name(text)


def _with_month_name(text: str) -> tuple[int, int, int] | None:
    name = next((word for word in re.finditer("[a-z]+", text) if word[0] in _MONTHS), None)
    if not name:
        return None
    month, before, after = _MONTHS[name[0]], text[: name.start()], text[name.end() :]
    if found := re.search(r"(?<!\d)(\d{4})\W+$", before):
        day = re.match(r"\W+(\d{1,2})(?!\d)", after)
        return int(found[1]), month, int(day[1]) if day else 1
    if found := re.match(r"\W*(\d{1,2})(?:st|nd|rd|th)?\W+(?:[a-z]{2,4}\W+)?(\d{4}|\d\d)(?!\d)", after):
        return _year(found[2]), month, int(found[1])
    day = re.search(r"(?<!\d)(\d{1,2})(?:st|nd|rd|th|er)?\W*(?:of |de )?$", before)
    # "April 13" has no year, but "Apr-13" and "8 April 13" have.
    year = re.match(r"\W*(?:de )?(\d{4})(?!\d)", after) or re.match(r"\W*(\d\d)\b" if day else r" ?[-'](\d\d)\b", after)
    return (_year(year[1]), month, int(day[1]) if day else 1) if year else None


def _year(digits: str) -> int:
    return int(digits) if len(digits) == 4 else int(digits) + (1900 if int(digits) >= 70 else 2000)
