"""Splitting CSV and TSV text into rows."""

import csv
from collections import deque
from collections.abc import Iterator
from typing import TextIO

from clevercsv import Sniffer

from guestlens.errors import UserError
from guestlens.ingest.grid import Row
from guestlens.ingest.limits import MAX_CELL

_SAMPLE = 30_000  # characters


def split_rows(text: TextIO, separator: str | None) -> Iterator[Row]:
    """Rows with the numbers that a spreadsheet would give them."""
    sample = text.read(_SAMPLE).replace("\0", "")
    dialect = Sniffer().sniff(sample, delimiters=[separator] if separator else list(",;\t|"))
    text.seek(0)
    delimiter = separator or (dialect and dialect.delimiter) or ","
    escape = "\\" if dialect and dialect.escapechar == "\\" else None
    csv.field_size_limit(MAX_CELL)
    record: list[str] = []  # the lines of the row being read
    again: deque[str] = deque()

    def lines() -> Iterator[str]:
        while line := again.popleft() if again else text.readline():
            record.append(line)
            yield line

    def reader(source: Iterator[str], strict: bool) -> Iterator[list[str]]:
        return csv.reader(source, delimiter=delimiter, escapechar=escape, skipinitialspace=True, strict=strict)

    rows, number = reader(lines(), strict=True), 0
    while True:
        number += 1
        record.clear()
        try:
            cells = next(rows)
        except StopIteration:
            return
        except csv.Error as error:
            if len(record[0]) > MAX_CELL:
                raise UserError(f"Row {number:,} is longer than the limit of {MAX_CELL:,} characters.") from error
            # A stray quote must not swallow the rows below it: its line is one row, and the others are read again.
            again.extendleft(reversed(record[1:]))
            is_unclosed = record[0].count('"') % 2
            cells = record[0].split(delimiter) if is_unclosed else next(reader(iter(record[:1]), strict=False))
            rows = reader(lines(), strict=True)
        yield number, cells
