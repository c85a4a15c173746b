"""Reading the sheets of a workbook."""

import io
import logging
import re
import zipfile
import zlib
from collections.abc import Collection

import fastexcel
import polars as pl

from guestlens.errors import UserError
from guestlens.ingest.grid import ROW, Grid, NoReviewsError, from_rows
from guestlens.ingest.limits import MAX_SHEET_CELLS, check_shape
from guestlens.progress import printable

logging.getLogger("fastexcel").setLevel(logging.ERROR)  # it warns of every empty column


def read_sheets(content: bytes, wanted: str | None, named: Collection[str]) -> list[Grid]:
    """The `wanted` sheet, or else each visible one that has any cells. One with no header gives an empty grid."""
    grids, headless = [], []
    try:
        _check_extent(content)
        book = fastexcel.read_excel(content)
        if wanted and wanted not in book.sheet_names:
            raise UserError(f"It has no sheet {wanted!r}. Choose one of: {', '.join(book.sheet_names)}.")
        for name in [wanted] if wanted else book.sheet_names:
            sheet = book.load_sheet(name, header_row=None, skip_rows=0, dtypes="string")
            check_shape(sheet.height, sheet.width)
            cells = sheet.to_polars() if sheet.width and (wanted or sheet.visible == "visible") else None
            if cells is not None and any(column.str.contains(r"\S").any() for column in cells):
                try:
                    grids.append(from_rows(enumerate(cells.iter_rows(), 1), named))
                except NoReviewsError as error:  # a summary, say
                    headless.append(error)
                    grids.append(Grid(pl.DataFrame(schema={ROW: pl.Int64})))
                grids[-1].sheet = printable(name) if len(book.sheet_names) > 1 else None
    except (fastexcel.FastExcelError, zipfile.BadZipFile, zlib.error) as error:
        raise UserError("It is a damaged or locked workbook. Save it again as .xlsx, with no password.") from error
    if not grids:
        raise UserError("It is empty. Export the reviews again.")
    if len(headless) == len(grids):
        raise headless[0]
    return grids


def _check_extent(content: bytes) -> None:
    """The reader takes memory for every cell up to the farthest filled one, so one stray cell could exhaust it."""
    if not content.startswith(b"PK"):
        return
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        for member in archive.namelist():
            if re.fullmatch(r"xl/worksheets/[^/]+\.xml", member):
                rows, letters = 0, set()
                for cell in re.finditer(rb'<c r="([A-Z]{1,3})(\d{1,9})"[^>/]*>', archive.read(member)):
                    rows = max(rows, int(cell[2]))
                    letters.add(cell[1])
                columns = max(map(_column_number, letters), default=0)
                check_shape(rows, columns)
                if rows * columns > MAX_SHEET_CELLS:
                    raise UserError(
                        f"A sheet spans more than the limit of {MAX_SHEET_CELLS:,} cells. Save it as CSV, or delete "
                        "the cells beyond the table."
                    )


def _column_number(letters: bytes) -> int:
    return sum((letter - ord("A") + 1) * 26**place for place, letter in enumerate(reversed(letters)))
