"""The action-rule engine of both systems.

A cell is the guests who share some attributes' values. Each added attribute splits the cells, counting on unique
rows, and a cell with too little support drops out with its rows. A rule joins two cells on the same attributes that
agree on the stable ones: one with many detractors or passives, and one with many promoters.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, Self

import numpy as np
from numba import njit

from guestlens.models.loyalty.coding import (
    DETRACTORS,
    MISSING,
    PASSIVES,
    PROMOTERS,
    CodedTable,
    class_counts,
    unique_rows,
)


@dataclass(frozen=True)
class Search:
    """Which rules to find. The defaults are the literal method's, which allows any change."""

    stable: Sequence[str]
    flexible: Sequence[str]
    min_support: int
    min_confidence: float
    min_stable: int = 0
    max_stable: int | None = None
    max_flexible: int | None = None
    improve_only: bool = False  # every flexible attribute in a rule rises
    start_below: float | None = None  # and starts under this value


@dataclass(frozen=True)
class Rules:
    """Rules in columns: each points to two rows of a table of cells."""

    values: np.ndarray  # cells by the table's attributes: codes, MISSING for an attribute that the cell leaves open
    counts: np.ndarray  # cells by classes
    start: np.ndarray
    end: np.ndarray
    source: np.ndarray  # DETRACTORS or PASSIVES
    rows: int

    def __len__(self) -> int:
        return len(self.source)

    def take(self, chosen: np.ndarray) -> Self:
        return replace(self, start=self.start[chosen], end=self.end[chosen], source=self.source[chosen])

    @property
    def before(self) -> np.ndarray:
        return self.values[self.start]

    @property
    def after(self) -> np.ndarray:
        return self.values[self.end]

    @property
    def support(self) -> np.ndarray:
        return np.minimum(self.counts[self.start, self.source], self.counts[self.end, PROMOTERS])

    @property
    def confidence(self) -> np.ndarray:
        shares = self._shares()
        return shares[self.start, self.source] * shares[self.end, PROMOTERS]

    @property
    def uplift(self) -> np.ndarray:
        """The share of all rows that would become promoters."""
        promoting = self._shares()[:, PROMOTERS]
        return (promoting[self.end] - promoting[self.start]) * self.counts.sum(1)[self.start] / self.rows

    def _shares(self) -> np.ndarray:
        return self.counts / np.maximum(self.counts.sum(1, keepdims=True), 1)


class _Cells(NamedTuple):
    """The live cells on one set of attributes."""

    rows: np.ndarray
    cell_of_row: np.ndarray
    values: np.ndarray
    counts: np.ndarray
    starts: np.ndarray  # whether a rule may start here
    family: np.ndarray  # shared by cells with the same stable values


def mine(table: CodedTable, search: Search) -> Rules:
    """Every rule that `search` allows, in an order that doesn't depend on the order of the rows."""
    values, counts = [np.empty((0, len(table.names)), np.int32)], [np.empty((0, 3), np.int64)]
    starts, families, first_family = [np.empty(0, bool)], [np.empty(0, np.int64)], 0
    for cells in _frequent_cells(table, search):
        values.append(cells.values)
        counts.append(cells.counts)
        starts.append(cells.starts)
        families.append(cells.family + first_family)
        first_family = families[-1][-1] + 1
    flexible = [table.names.index(name) for name in search.flexible]
    joined = [np.concatenate(parts) for parts in (values, counts, starts, families)]
    return _pair(joined, flexible, search, len(table))


def _frequent_cells(table: CodedTable, search: Search) -> Iterator[_Cells]:
    order = [table.names.index(name) for name in (*search.stable, *search.flexible)]
    distinct = unique_rows(table.codes[:, order])
    size = int(distinct.max(initial=-1)) + 1
    weights, examples = class_counts(distinct, table.classes, size), np.empty(size, np.int64)
    examples[distinct] = np.arange(len(table))
    columns = np.ascontiguousarray(table.codes[examples].T)
    may_start = [np.ones(len(levels), bool) for levels in table.levels]
    if search.start_below is not None:
        for attribute in order[len(search.stable) :]:
            may_start[attribute] = table.levels[attribute].to_numpy() < search.start_below
    max_stable = len(order) if search.max_stable is None else search.max_stable
    max_flexible = len(order) if search.max_flexible is None else search.max_flexible

    def grow(parent: _Cells, first: int, stable: int, flexible: int) -> Iterator[_Cells]:
        for position, attribute in enumerate(order[first:], first):
            is_stable = position < len(search.stable)
            if stable >= max_stable if is_stable else stable < search.min_stable:
                continue
            rows, cell_of_row, origin, codes, counts, starts = _split(
                parent.rows,
                parent.cell_of_row,
                parent.starts,
                columns[attribute],
                may_start[attribute],
                weights,
                search.min_support,
            )
            if not starts.any():
                continue
            values = parent.values[origin]
            values[:, attribute] = codes
            family = np.arange(len(origin)) if is_stable else parent.family[origin]
            cells = _Cells(rows, cell_of_row, values, counts, starts, family)
            if not is_stable:
                yield cells
            if is_stable or flexible + 1 < max_flexible:
                yield from grow(cells, position + 1, stable + is_stable, flexible + (not is_stable))

    everyone = _Cells(
        rows=np.arange(size),
        cell_of_row=np.zeros(size, np.int64),
        values=np.full((1, len(table.names)), MISSING, np.int32),
        counts=weights.sum(0, keepdims=True),
        starts=np.ones(1, bool),
        family=np.zeros(1, np.int64),
    )
    return grow(everyone, 0, 0, 0)


@njit(cache=True, nogil=True)
def _split(
    rows: np.ndarray,
    cell_of_row: np.ndarray,
    cell_starts: np.ndarray,
    column: np.ndarray,
    code_starts: np.ndarray,
    weights: np.ndarray,
    min_support: int,
) -> tuple[np.ndarray, ...]:
    """Split the cells by one more attribute, and keep those that could still be a side of a rule."""
    width = len(code_starts)
    size = len(cell_starts) * width
    counts = np.zeros((size, 3), np.int64)
    for i in range(len(rows)):
        if column[rows[i]] != MISSING:
            for k in range(3):
                counts[cell_of_row[i] * width + column[rows[i]], k] += weights[rows[i], k]
    number, origin, codes = np.empty(size, np.int64), np.empty(size, np.int64), np.empty(size, np.int64)
    starts, live = np.empty(size, np.bool_), 0
    for key in range(size):
        cell, code = key // width, key % width
        unhappy = max(counts[key, DETRACTORS], counts[key, PASSIVES])
        may_start = cell_starts[cell] and code_starts[code] and unhappy >= min_support
        number[key] = MISSING
        if may_start or counts[key, PROMOTERS] >= min_support:
            number[key], origin[live], codes[live], starts[live] = live, cell, code, may_start
            for k in range(3):
                counts[live, k] = counts[key, k]
            live += 1
    kept_rows, kept_cells, kept = np.empty(len(rows), np.int64), np.empty(len(rows), np.int64), 0
    for i in range(len(rows)):
        if column[rows[i]] != MISSING:
            kept_rows[kept], kept_cells[kept] = rows[i], number[cell_of_row[i] * width + column[rows[i]]]
            kept += kept_cells[kept] != MISSING
    return kept_rows[:kept], kept_cells[:kept], origin[:live], codes[:live], counts[:live], starts[:live]


def _pair(cells: list[np.ndarray], flexible: list[int], search: Search, rows: int) -> Rules:
    values, counts, starts, families = cells
    strong = (counts >= search.min_support) & (counts / counts.sum(1, keepdims=True) >= search.min_confidence)
    ends = np.flatnonzero(strong[:, PROMOTERS])
    start, source = np.nonzero(strong[:, :PROMOTERS] & starts[:, None])
    # Families rise with the cells, so a start's partners are one run of `ends`.
    first = np.searchsorted(families[ends], families[start])
    partners = np.searchsorted(families[ends], families[start], side="right") - first
    end = ends[np.repeat(first - (np.cumsum(partners) - partners), partners) + np.arange(partners.sum())]
    rules = Rules(values, counts, np.repeat(start, partners), end, np.repeat(source, partners), rows)
    if not search.improve_only:
        return rules.take(rules.start != rules.end)
    for attribute in flexible:
        before, after = values[rules.start, attribute], values[rules.end, attribute]
        rules = rules.take((before == MISSING) | (before < after))
    return rules
