"""A decision table as small integers: the form in which rules are counted."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np
import polars as pl

MISSING = -1
# A class's column in an array of counts: its `nps_class` plus one.
DETRACTORS, PASSIVES, PROMOTERS = range(3)


@dataclass(frozen=True)
class CodedTable:
    names: list[str]
    levels: list[pl.Series]  # each attribute's values, rising; a code is a position here
    codes: np.ndarray  # rows by attributes
    classes: np.ndarray  # DETRACTORS, PASSIVES or PROMOTERS

    def __len__(self) -> int:
        return len(self.classes)

    def take(self, rows: np.ndarray) -> Self:
        return replace(self, codes=self.codes[rows], classes=self.classes[rows])


def encode(frame: pl.DataFrame, attributes: Sequence[str], nps_class: pl.Series) -> CodedTable:
    levels = [frame[name].unique().drop_nulls().sort() for name in attributes]
    codes = np.empty((len(frame), len(levels)), np.int32, order="F")
    for column, values in enumerate(levels):
        codes[:, column] = _positions(frame[values.name], values)
    return CodedTable(list(attributes), levels, codes, nps_class.to_numpy().astype(np.int8) + 1)


def _positions(column: pl.Series, values: pl.Series) -> np.ndarray:
    if column.dtype == pl.String:
        return column.cast(pl.Enum(values)).to_physical().cast(pl.Int32).fill_null(MISSING).to_numpy()
    return np.where(column.is_null().to_numpy(), MISSING, np.searchsorted(values.to_numpy(), column.to_numpy()))


def unique_rows(codes: np.ndarray) -> np.ndarray:
    """Number the rows so that equal ones, and only those, share a number."""
    keys, span = np.zeros(len(codes), np.int64), 1
    for column in codes.T:
        size = int(column.max(initial=0)) + 2
        if span * size >= 2**62:
            keys, span = np.unique(keys, return_inverse=True)[1], len(codes)
        keys, span = keys * size + column + 1, span * size
    if span <= 8 * len(codes):
        return (np.cumsum(np.bincount(keys) > 0) - 1)[keys]
    return np.unique(keys, return_inverse=True)[1]


def class_counts(groups: np.ndarray, classes: np.ndarray, size: int) -> np.ndarray:
    """Groups by classes."""
    return np.bincount(groups * 3 + classes, minlength=3 * size).reshape(size, 3)


def as_rows(columns: dict[str, Any]) -> list[dict[str, Any]]:
    """From arrays to the plain values that a table is built of."""
    lists = [column.tolist() if isinstance(column, np.ndarray) else column for column in columns.values()]
    return [dict(zip(columns, row, strict=True)) for row in zip(*lists, strict=True)]
