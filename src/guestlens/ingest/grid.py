"""From rows of cells to a table: finds the header among title rows, and leaves out what is no record."""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain, islice

import polars as pl

from guestlens.errors import UserError
from guestlens.ingest.limits import check_shape
from guestlens.ingest.names import known_roles

Row = tuple[int, Sequence[str | None]]

ROW = "\0row"  # a name that no export's column has
HEADER_SEARCH = 30  # rows
_CHUNK = 5_000  # rows held as Python objects at a time
_FOOTER = re.compile(
    r"(grand |sub)?totals?\b\W*(\d.*|(rows|records|reviews)\b.*)?$|(average|mean|sum|count|summe|gesamt)\W*$|#|©|```|\*"
    r"|(notes?|source)\s*:|(report )?(generated|exported|printed|downloaded|created) (on|by|at|from|\d)|page \d|end of "
    r"|\(?\d+ (rows?|records?|reviews?)\b",
    re.IGNORECASE,
)


@dataclass
class Grid:
    """Cells as text under the export's own column names, with each row's number in the column `ROW`."""

    cells: pl.DataFrame
    broken: list[tuple[int, str]] = field(default_factory=list)  # rows that could not be split, with the reason
    sheet: str | None = None


def from_rows(rows: Iterable[Row], named: Collection[str]) -> Grid:
    """`named` are the columns that the user named, which tell the header as well as known names do."""
    filled = (row for row in rows if any(cell and not cell.isspace() for cell in row[1]))
    top = list(islice(filled, HEADER_SEARCH))
    if not top:
        raise UserError("It is empty. Export the reviews again.")
    check_shape(0, max(len(cells) for _, cells in top))
    place = max(range(len(top)), key=lambda index: _header_merit(top[index][1], named))
    header = top[place][1]
    names = unique_names(header)
    grid = Grid(pl.DataFrame())
    records = _records(chain(top[place + 1 :], filled), header, grid.broken)
    schema = {ROW: pl.Int64, **dict.fromkeys(names, pl.String)}
    chunks = [pl.DataFrame(schema=schema)]
    while chunk := list(islice(records, _CHUNK)):
        chunks.append(pl.DataFrame(chunk, schema=schema, orient="row"))
        check_shape(chunk[-1][0], 0)
    grid.cells = _without_footer(pl.concat(chunks))
    return grid


def unique_names(header: Iterable[str | None]) -> list[str]:
    names: dict[str, None] = {}
    for place, cell in enumerate(header, 1):
        name = _tidy(cell) or f"column {place}"
        while name in names:
            name = f"{name} ({place})"
        names[name] = None
    return list(names)


def _tidy(cell: str | None) -> str:
    return " ".join((cell or "").replace("\ufeff", "").replace("\0", "").split())


def _header_merit(cells: Sequence[str | None], named: Collection[str]) -> tuple[int, int]:
    """How many roles the cells name; between equals, how many cells could be names at all."""
    labels = [label for label in map(_tidy, cells) if label and len(label) < 300]
    roles = {role for label in labels for role in known_roles(label)} | (set(labels) & set(named))
    worded = [label for label in labels if re.search(r"[^\W\d]", label)]
    # "Grand Hotel" and "positive" look like names too, but a review's row also has numbers.
    doubt = 2 if len(worded) < len(labels) else 0
    return max(0, min(len(roles), len(labels)) - doubt), len(set(worded))


def _records(rows: Iterable[Row], header: Sequence[str | None], broken: list[tuple[int, str]]) -> Iterator[tuple]:
    width = len(header)
    for number, cells in rows:
        if cells == header:  # exports pasted one after the other
            continue
        if any(cell and cell.strip() for cell in cells[width:]):
            broken.append((number, "it has more cells than the header"))
        elif len(cells) == 1 < width and not _FOOTER.match(cells[0] or ""):
            broken.append((number, "it has only one cell"))
        else:
            yield number, *cells[:width], *[None] * (width - len(cells))


def _without_footer(cells: pl.DataFrame) -> pl.DataFrame:
    """Totals and notes under the table: a telling first cell, and after it only numbers."""
    end = cells.height
    for row in cells.drop(ROW).tail(10).reverse().iter_rows():
        first, *others = (cell.strip() for cell in row if cell and cell.strip())
        if not _FOOTER.match(first) or any(re.search(r"[^\W\d]{2}", cell) for cell in others):
            break
        end -= 1
    return cells.head(end)
