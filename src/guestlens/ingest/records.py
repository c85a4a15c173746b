"""From JSON and other nested records to flat rows, with names like `user/location/name`."""

import json
import re
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any, TextIO

import polars as pl

from guestlens.errors import UserError
from guestlens.ingest.grid import ROW, Grid, unique_names
from guestlens.ingest.limits import MAX_NESTING, check_shape, too_deep
from guestlens.ingest.names import known_roles

_LIST_OF_REVIEWS = re.compile(r"(.*reviews?(_?list)?|data|items|results?|records|rows|responses|edges)", re.IGNORECASE)
_CHUNK = 20_000


def from_json(text: TextIO) -> Grid:
    """One document, or one on each line."""
    broken: list[tuple[int, str]] = []
    try:
        if _is_lines(text):
            numbered = ((number, review) for number, value in _lines(text, broken) for review in _reviews_in(value))
            return Grid(flatten_records(numbered), broken)
        return Grid(flatten_records(enumerate(_reviews_in(_as_records(_parse(text.read()))), 1)))
    except json.JSONDecodeError as error:
        raise UserError(
            f"It isn't valid JSON: {error.msg} at line {error.lineno}, column {error.colno}. Export it again."
        ) from error
    except RecursionError as error:
        raise too_deep() from error


def flatten_records(records: Iterable[tuple[int, Any]]) -> pl.DataFrame:
    flat = ({ROW: str(number), **dict(_fields(record, "", 0))} for number, record in records)
    chunks = [pl.DataFrame(schema={ROW: pl.String})]
    names = {ROW: None}
    while chunk := list(islice(flat, _CHUNK)):
        names |= {name: None for record in chunk for name in record}
        check_shape(len(chunks) * _CHUNK, len(names) - 1)
        chunks.append(pl.DataFrame(chunk, schema=dict.fromkeys(names, pl.String)))
    cells = pl.concat(chunks, how="diagonal").with_columns(pl.col(ROW).cast(pl.Int64))
    cells.columns = [ROW, *unique_names(cells.columns[1:])]
    return cells


def _parse(text: str) -> Any:
    return json.loads(text, strict=False, parse_int=str)


def _as_records(value: Any) -> Any:
    """A table that JSON holds by column, by row or by id, as dataframe libraries write it."""
    if isinstance(value, dict) and isinstance(value.get("columns"), list) and isinstance(value.get("data"), list):
        value = [value["columns"], *value["data"]]
    if isinstance(value, list) and value and all(isinstance(row, list) for row in value):
        is_table = all(isinstance(name, str) for name in value[0])
        return [dict(zip(value[0], row, strict=False)) for row in value[1:]] if is_table else value
    if not (isinstance(value, dict) and value and all(isinstance(each, dict | list) for each in value.values())):
        return value
    columns = {key: each if isinstance(each, dict) else dict(enumerate(each)) for key, each in value.items()}
    rows = {row: None for column in columns.values() for row in column}
    if any(_holds_reviews(key, each, 0) for key, each in value.items()):
        return value
    if _names_content(map(str, rows)) and not _names_content(columns):
        return [{"id": key, **record} for key, record in columns.items()]
    if all(str(row).isdigit() for row in rows):
        return [{name: column.get(row) for name, column in columns.items()} for row in rows]
    return value


def _names_content(keys: Iterable[str]) -> bool:
    return any(known_roles(key) & {"rating", "text", "liked"} for key in keys)


def _is_lines(text: TextIO) -> bool:
    """Whether one of the first lines is a whole object that begins at the margin."""
    top = list(islice((line.rstrip() for line in iter(text.readline, "") if line.strip()), 5))
    text.seek(0)
    whole = [line for line in top if line.startswith("{") and line.endswith("}")]
    return len(top) > 1 and top[0].lstrip() != "{" and not top[0].lstrip().startswith("[") and bool(whole)


def _lines(text: TextIO, broken: list[tuple[int, str]]) -> Iterator[tuple[int, Any]]:
    for number, line in enumerate(text, 1):
        if line.strip():
            try:
                yield number, _parse(line.strip("\ufeff, \t\r\n"))
            except ValueError:
                broken.append((number, "it isn't valid JSON"))


def _reviews_in(value: Any, depth: int = 0) -> Iterator[Any]:
    """Reviews, wherever an API wrapped them. What stands beside a list of them describes their place."""
    if depth > MAX_NESTING:
        raise too_deep()
    if isinstance(value, list):
        for each in value:
            yield from _reviews_in(each, depth + 1)
    elif isinstance(value, dict) and (keys := _keys_of_reviews(value, depth)):
        beside = {key: each for key, each in value.items() if key not in keys and not isinstance(each, list)}
        for review in _reviews_in([value[key] for key in keys], depth + 1):
            yield {"place": beside, **review} if isinstance(review, dict) else review
    else:
        yield value


def _keys_of_reviews(record: dict[str, Any], depth: int) -> list[str]:
    """A survey's `responses` are reviews, but a review's are the hotel's replies."""
    keys = [key for key, value in record.items() if _holds_reviews(key, value, depth)]
    return [key for key in keys if not (key.lower() == "responses" and _is_review(record))]


def _is_review(names: Iterable[str]) -> bool:
    roles = {role for name in names for role in known_roles(name)}
    return "rating" in roles and bool(roles & {"text", "liked"})


def _holds_reviews(key: str, value: Any, depth: int) -> bool:
    if depth > MAX_NESTING:
        raise too_deep()
    if isinstance(value, dict):
        return any(_holds_reviews(name, each, depth + 1) for name, each in value.items())
    if not isinstance(value, list):
        return False
    if not value or not isinstance(value[0], dict):
        return not value and key.lower() == "reviews"
    return _is_review(value[0]) or bool(_LIST_OF_REVIEWS.fullmatch(key)) or _holds_reviews(key, value[0], depth + 1)


def _fields(value: Any, path: str, depth: int) -> Iterator[tuple[str, str | None]]:
    if depth > MAX_NESTING:
        raise too_deep()
    if isinstance(value, list) and not any(isinstance(each, dict | list) for each in value):
        value = ", ".join(str(each) for each in value if each is not None)
    if isinstance(value, dict | list):
        for key, each in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _fields(each, f"{path}/{_encodable(key)}" if path else _encodable(key), depth + 1)
    else:
        yield path or "text", None if value is None else _encodable(value)


def _encodable(value: Any) -> str:
    """JSON can hold half of an emoji, which UTF-8 can't."""
    return str(value).encode(errors="ignore").decode()
