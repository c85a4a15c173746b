"""From an export's bytes to grids of text, whatever its format."""

import io
import re
from collections.abc import Collection, Mapping
from typing import TextIO

import polars as pl

from guestlens.errors import UserError
from guestlens.ingest.grid import ROW, Grid, from_rows, unique_names
from guestlens.ingest.limits import check_shape, check_size, unpacked_limit
from guestlens.ingest.records import flatten_records, from_json
from guestlens.ingest.workbooks import read_sheets
from guestlens.settings.ingest import ReadOptions

# The detector can't tell close relatives of cp1252 apart on mostly English text; --encoding names those.
_ENCODINGS = (
    "utf-8",
    "utf-8-sig",
    "utf-16",
    "utf-16-le",
    "utf-16-be",
    "utf-32",
    "cp1252",
    "cp1251",
    "cp932",
    "gb18030",
)


def read_grids(
    content: bytes | pl.DataFrame, options: ReadOptions, named: Collection[str], usual: Mapping[str, str] = {}
) -> list[Grid]:
    """One grid, or one for each sheet of a workbook that has any cells. `usual` options fill in for those not given."""
    options = options.model_copy(update={key: value for key, value in usual.items() if key != "encoding"})
    if isinstance(content, pl.DataFrame):
        return [_from_frame(content)]
    if content.startswith(b"PAR1"):
        return [_from_frame(_parquet(content))]
    if content.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        return read_sheets(content, options.sheet, named)
    try:
        text = _text(content, options.encoding, usual.get("encoding"))
        start = text.read(2000).lstrip("\ufeff \t\r\n")
        text.seek(0)
        if re.match(r'((//|```).*\s+)?(\{\s*["}]|\[\s*([\[\]{"]|$))', start):
            return [from_json(text)]
        if re.match(r"<(!doctype|html|\?xml)|%PDF", start, re.IGNORECASE):
            raise _no_table()
        from guestlens.ingest.delimited import split_rows

        return [from_rows(split_rows(text, _separator(options.separator)), named)]
    except UnicodeError as error:
        raise UserError(f"It isn't valid text ({error}). Name its encoding, as in --encoding cp1252.") from error


def _text(content: bytes, encoding: str | None, usual: str | None) -> TextIO:
    import chardet

    if not encoding:
        encoding = chardet.detect(content, max_bytes=len(content) or 1, include_encodings=_ENCODINGS)["encoding"]
        encoding = usual if usual and not (encoding or "").startswith("utf") else encoding  # a feed may turn to Unicode
    if not encoding:
        raise _no_table()
    try:
        return io.TextIOWrapper(io.BytesIO(content), "utf-8-sig" if encoding == "utf-8" else encoding, newline="")
    except LookupError as error:
        raise UserError(f"{encoding!r} is no encoding. Give one such as utf-8 or cp1252.") from error


def _separator(given: str | None) -> str | None:
    if given in ("tab", "\\t"):
        return "\t"
    if given is not None and (len(given) != 1 or given in '"\\ \r\n'):
        raise UserError(f"{given!r} can't separate cells. Give one character, or --separator tab.")
    return given


def _no_table() -> UserError:
    return UserError("It is no table. Save the reviews as CSV, TSV, Excel, JSON or Parquet.")


def _parquet(content: bytes) -> pl.DataFrame:
    from pyarrow import ArrowException, parquet

    try:
        metadata = parquet.read_metadata(io.BytesIO(content))
        check_shape(metadata.num_rows, metadata.num_columns)
        size = sum(metadata.row_group(group).total_byte_size for group in range(metadata.num_row_groups))
        check_size(size, unpacked_limit(len(content)))
        return pl.read_parquet(content)
    except (ArrowException, OSError, pl.exceptions.PolarsError) as error:
        raise UserError("It is a damaged or unfinished Parquet file. Export it again.") from error


def _from_frame(frame: pl.DataFrame) -> Grid:
    check_shape(*frame.shape)
    frame = frame.rename(dict(zip(frame.columns, unique_names(frame.columns), strict=True)))
    nested = [name for name, dtype in frame.schema.items() if dtype.is_nested()]
    plain = [name for name, dtype in frame.schema.items() if name not in nested and dtype != pl.Duration]
    columns = [
        pl.int_range(1, frame.height + 1, eager=True).alias(ROW),
        *(_as_text(frame[name]) for name in plain),
    ]
    if nested:
        flat = flatten_records(enumerate(frame.select(pl.selectors.by_name(nested)).iter_rows(named=True)))
        columns += [column for column in flat if column.name not in (ROW, *plain)]
    return Grid(pl.DataFrame(columns))


def _as_text(column: pl.Series) -> pl.Series:
    try:
        return column.cast(pl.String, strict=False)
    except pl.exceptions.ComputeError:  # bytes that are no text, such as a photo
        return pl.Series(column.name, dtype=pl.String).clear(len(column))
