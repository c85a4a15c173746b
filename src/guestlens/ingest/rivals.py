"""Choosing between columns that are named for one role."""

import shlex

import polars as pl

from guestlens.errors import UserError
from guestlens.ingest.dates import date_order, read_dates
from guestlens.ingest.profile import Profile

_MEANING = {
    "recommend": "the recommend question",
    "rating": "the guest's rating",
    "date": "the review's date",
    "text": "the guest's text",
}
_SHOWN = 40  # columns in a message
_COMPARED = 500  # distinct pairs of dates


def best_of(role: str, rivals: list[Profile]) -> Profile:
    """Where it matters and they differ, the user must choose."""
    best, *others = sorted(rivals, key=lambda column: (-column.filled, len(column.words), column.words))
    agreeing = [other for other in others if not (role in _MEANING and _disagree(role, best, other))]
    others = [other for other in others if other not in agreeing]
    if role == "date" and agreeing:
        best = min([best, *(each for each in agreeing if each.filled == best.filled)], key=_vagueness)
    if others and role == "text":  # choosing one would drop what guests wrote in the other
        every = " ".join(f"--column {shlex.quote(f'text={each.name}')}" for each in (best, *others))
        raise UserError(
            f"The columns {listed([best.name, *(other.name for other in others)])} could each be guests' text. "
            f"Name all that are, as in {every}; write liked= or disliked= for praise or complaints."
        )
    if others:
        raise UserError(
            f"Any of the columns {listed([best.name, *(other.name for other in others)])} could be "
            f"{_MEANING[role]}. Choose one, as in --column {shlex.quote(f'{role}={best.name}')}"
        )
    return best


def listed(columns: list[str]) -> str:
    return ", ".join(repr(column[:60]) for column in columns[:_SHOWN]) + (" and more" if len(columns) > _SHOWN else "")


def _disagree(role: str, best: Profile, other: Profile) -> bool:
    """A nearly empty column, or the same content spelled another way, is no rival."""
    if other.filled < 0.2 * best.filled:
        return False
    if role in ("rating", "recommend"):
        return bool((best.values != other.values).any())
    if role == "date":
        pairs = pl.DataFrame({"best": best.cells, "other": other.cells}).drop_nulls().unique()
        sample = pairs.top_k(_COMPARED, by=pl.struct(pl.all()).hash(0))
        readings = [[read_dates(cells, order) for order in ("day-first", "month-first")] for cells in sample]
        return all(_are_apart(one, another) for one in readings[0] for another in readings[1])
    return bool((best.cells != other.cells).any())


def _are_apart(one: pl.DataFrame, other: pl.DataFrame) -> bool:
    """By more than a time zone, or than the coarser of them can show."""
    slack = [each["precision"].replace_strict({"month": 31, "year": 366}, default=1) for each in (one, other)]
    days = (one["moment"].dt.date() - other["moment"].dt.date()).dt.total_days().abs()
    lost = one["moment"].null_count() + other["moment"].null_count() > one.height / 10  # in the wrong order
    return lost or bool(((days > slack[0]) & (days > slack[1])).any())


def _vagueness(column: Profile) -> tuple[bool, int]:
    try:
        read = read_dates(column.cells, date_order(column.cells))
    except UserError:
        return True, 0
    return False, int((read["precision"] != "day").sum())
