"""From rows of cells to a table: finds the header among title rows, and leaves out what is no record."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain, islice
from statistics import median_high

import polars as pl

from guestlens.errors import UserError
from guestlens.ingest.headers import Header, stacked_header
from guestlens.ingest.limits import check_shape
from guestlens.ingest.names import known_roles

Row = tuple[int, Sequence[str | None]]

ROW = "\0row"  # a name that no export's column has
HEADER_SEARCH = 30  # rows
_CHUNK = 5_000  # rows held as Python objects at a time
_TOTAL = re.compile(r"(grand |sub)?(totals?|average|mean|sum|count|summe|gesamt)( rows| records| reviews)?\W*$", re.I)
_RULE = re.compile(r"[\s\-–—=_+|:]*")  # a line drawn across the table, or nothing
_WORD_OR_DATE = re.compile(r"[^\W\d]{2}|\d[-/.]\d\d?[-/.]\d")
_FOOTER = re.compile(
    r"(grand |sub)?totals?\b(\W*$|.*\d)|[#©*`]|(notes?|source)\s*:|page \d|end of |\(?\d+ (rows?|records?|reviews?)\b"
    r"|(report )?(generated|exported|printed|downloaded|created)( on| by| at| from| \d|:)",
    re.I,
)


class NoReviewsError(UserError):
    """A table that shows no reviews. A workbook's other sheets still may."""


class NoRowsError(NoReviewsError):
    """A header alone, as in a month without reviews."""


@dataclass
class Grid:
    """Cells as text under the export's own column names, with each row's number in the column `ROW`."""

    cells: pl.DataFrame
    broken: list[tuple[int, str]] = field(default_factory=list)  # rows that could not be split, with the reason
    sheet: str | None = None
    aliases: dict[str, str] = field(default_factory=dict)  # from a question's code, such as Q1, to its column
    tool: str | None = None  # the survey tool that writes such a header


def from_rows(rows: Iterable[Row], named: Collection[str]) -> Grid:
    """`named` are the columns that the user named, which tell the header as well as known names do."""
    filled = (row for row in rows if any(cell and not _RULE.fullmatch(cell) for cell in row[1]))
    top = list(islice(filled, HEADER_SEARCH))
    if not top:
        raise UserError("It is empty. Export the reviews again.")
    check_shape(0, max(len(cells) for _, cells in top))
    tidy = [list(map(_tidy, cells)) for _, cells in top]
    if not (header := stacked_header(tidy)):
        place = _header_place([list(filter(None, cells)) for cells in tidy], named)
        header = Header(tidy[place], [], range(place, place + 1), None)
    names = unique_names(header.names)
    aliases = {alias: name for alias, name in zip(header.aliases, names, strict=False) if alias not in ("", *names)}
    grid = Grid(pl.DataFrame(), aliases=aliases, tool=header.tool)
    headings = [top[place][1] for place in header.rows]
    records = _records(chain(top[header.rows.stop :], filled), headings, len(names), grid.broken)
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
        if re.fullmatch(r"\*|\^.*\$", name):  # Polars would take it for a pattern
            name = f"({name})"
        while name in names:
            name = f"{name} ({place})"
        names[name] = None
    return list(names)


def _tidy(cell: str | None) -> str:
    """Names are printed, so none keeps a control character that a terminal would obey."""
    return re.sub(r"[\x00-\x1f\x7f-\x9f]", "", " ".join(re.sub("[\ufeff\0]", "", cell or "").split()))


def _header_place(rows: list[list[str]], named: Collection[str]) -> int:
    """The row whose cells name the most roles; between equals, the first with the most cells that could be names."""
    width, count = Counter(map(len, rows)).most_common(1)[0]
    narrowest = width / 2 if count > max(2, 0.6 * len(rows)) else 0  # a title is narrower than a regular table
    roles = [{role for label in row for role in known_roles(label)} | (set(row) & set(named)) for row in rows]
    worded = [{label for label in row if re.search(r"[^\W\d]", label)} for row in rows]
    has_numbers = [bool(set(row) - names - {"#"}) for names, row in zip(worded, rows, strict=True)]

    def merit(place: int) -> tuple[bool, int, int]:
        # "Grand Hotel" and "positive" look like names too, but a review's row also has numbers.
        known = max(0, min(len(roles[place]), len(rows[place])) - 2 * has_numbers[place])
        return len(rows[place]) > narrowest, known, len(worded[place])

    place = max(range(len(rows)), key=merit)
    if has_numbers[place] and not roles[place] & {"rating", "recommend", "text", "liked", *named}:
        raise NoReviewsError(
            "It seems to have no header. Add a first row that names the columns, as in `date,rating,text`."
        )
    return place


def _records(
    rows: Iterable[Row], headings: list[Sequence[str | None]], width: int, broken: list[tuple[int, str]]
) -> Iterator[tuple]:
    for number, cells in rows:
        if cells in headings:  # exports pasted one after the other
            continue
        if width == 1 < len(cells):  # a list of texts, whose commas nobody quoted
            yield number, re.sub(r"(?<=\d), (?=\d)", ",", ", ".join(filter(None, cells)))
        elif any(cell and cell.strip() for cell in cells[width:]):
            broken.append((number, "it has more cells than the header"))
        elif len(cells) == 1 < width and not _FOOTER.match(cells[0] or ""):
            broken.append((number, "it has only one cell"))
        else:
            yield number, *cells[:width], *[None] * (width - len(cells))


def _without_footer(cells: pl.DataFrame) -> pl.DataFrame:
    """Totals and notes under the table: emptier than its rows, with a telling first cell and then only numbers."""
    last = [[cell.strip() for cell in row if cell and cell.strip()] for row in cells.drop(ROW).tail(50).iter_rows()]
    usual, end = median_high(map(len, last or [[]])), cells.height
    for first, *others in reversed(last):
        is_label = _TOTAL.match(first) and not any(map(_WORD_OR_DATE.search, others))
        if len(others) + 1 >= usual or not (is_label if others else _FOOTER.match(first)):
            break
        end -= 1
    return cells.head(end)
