"""Reading one export from end to end."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import polars as pl

from guestlens.errors import UserError
from guestlens.ingest.cells import one_spelling
from guestlens.ingest.columns import Roles
from guestlens.ingest.domain import guess_domain
from guestlens.ingest.grid import ROW, Grid
from guestlens.ingest.guests import languages
from guestlens.ingest.identity import content_ids, stock_content_ids
from guestlens.ingest.opening import open_export
from guestlens.ingest.options import Instructions, instructions
from guestlens.ingest.profile import Profile
from guestlens.ingest.rows import read_rows
from guestlens.ingest.sources import Export, exports, naming
from guestlens.ingest.table import ReviewTable
from guestlens.schemas.imports import FORMS, REJECTED, Feed
from guestlens.schemas.reviews import REVIEWS
from guestlens.settings.ingest import ReadOptions


@dataclass(frozen=True)
class Reading:
    """Each row of the export is in `forms`, in `rejected` or counted in `left_out`."""

    name: str
    location: str | None
    forms: pl.DataFrame  # FORMS, and `date_problem` and `scale_guessed` for the notes
    rejected: pl.DataFrame
    left_out: dict[str, int]
    roles: Roles
    unused: list[str]  # columns that hold anything
    unused_prose: list[str]  # those of them that may be guests' words
    domain: str
    filed_under: str | None  # the export's own name, where rows that name no chain were filed under it
    skipped_sheets: list[str]
    feed: Feed
    remembered: list[str]  # the options that were taken from the feed's earlier exports
    notes: list[str]


def read_export(export: Export, chain: str | None, given: Instructions, feeds: Sequence[Feed] = ()) -> Reading:
    """With `chain`, only its rows and those that name no chain are taken. `feeds` are earlier, the latest last."""
    with naming(export.name):
        opened = open_export(export, given, feeds)
        rows = pl.concat([_rows(grid, table) for grid, table in opened.tables], how="diagonal_relaxed")
    unnamed = rows.filter(pl.col("problem").is_null())["chain"].null_count()
    rows, left_out = _file_by_chain(rows, " ".join(chain.split()) if chain else None, export.stem)
    forms = rows.filter(pl.col("problem").is_null())
    forms = forms.with_columns(content_ids(forms), stock_content_ids(forms), language=languages(forms))
    forms = _with_stated_hotel(forms.with_columns(hotel_from_file=False), export)
    forms = FORMS.check(forms.select(list(FORMS.columns))).hstack(forms.select("date_problem", "scale_guessed"))
    table = opened.largest
    used = {ROW, *(name for names in table.roles.values() for name in names)}
    unused = [column for column in table.cells if column.name not in used and column.count()]
    return Reading(
        name=export.name,
        location=export.location,
        forms=forms,
        rejected=REJECTED.check(rows.drop_nulls("problem").select("chain", "sheet", "row", reason="problem")),
        left_out=left_out,
        roles=table.roles,
        unused=sorted(column.name for column in unused),
        unused_prose=[
            column.name for column in unused if column.name not in given.named and Profile(column).is_remarks
        ],
        domain=given.options.domain or guess_domain(table.cells.drop(ROW), forms),
        filed_under=export.stem if unnamed and not chain else None,
        skipped_sheets=opened.skipped_sheets,
        feed=opened.feed(),
        remembered=opened.remembered,
        notes=list(dict.fromkeys(note for _, each in opened.tables for note in each.notes)),
    )


def every_row(sources: Sequence[str | Path | pl.DataFrame], options: ReadOptions) -> tuple[pl.DataFrame, str]:
    """The exports as REVIEWS, in their own order, and their domain. Nothing is stored.

    `review_id` is the row's place, from 1. Rows stay even where they repeat each other, or hold nothing but an id.
    """
    given, parts = instructions(options), []
    for export in exports(sources):
        with naming(export.name):
            for _, table in open_export(export, given, ()).tables:
                parts.append(read_rows(table).with_columns(pl.col("chain").fill_null(export.stem)))
    rows = pl.concat(parts, how="diagonal_relaxed")
    rows = rows.with_columns(
        review_id=pl.int_range(1, pl.len() + 1),
        hotel=pl.coalesce("hotel", "chain"),
        guest_key=None,
        language=languages(rows),
    )
    domain = given.options.domain or guess_domain(table.cells.drop(ROW), rows.with_columns(content_id="review_id"))
    return REVIEWS.check(rows.select(list(REVIEWS.columns))), domain


def require_reviews(readings: list[Reading], chain: str | None) -> None:
    """For when not one review was found: says why."""
    names = ", ".join(reading.name for reading in readings[:3]) + (" and the others" if len(readings) > 3 else "")
    if others := sorted({name for reading in readings for name in reading.left_out}):
        raise UserError(f"No review of the chain {chain!r} is in {names}. Choose one of: {', '.join(others)}.")
    reason, count = Counter(each for reading in readings for each in reading.rejected["reason"]).most_common(1)[0]
    raise UserError(
        f"No review could be read from {names}: {count:,} rows were set aside because {reason}. "
        "Mend the file, or set --column or --scale."
    )


def _rows(grid: Grid, table: ReviewTable) -> pl.DataFrame:
    broken = pl.DataFrame(grid.broken, schema={"row": pl.Int64, "problem": pl.String}, orient="row")
    rows = pl.concat([read_rows(table), broken], how="diagonal")
    return rows.with_columns(sheet=pl.lit(grid.sheet, pl.String))


def _with_stated_hotel(forms: pl.DataFrame, export: Export) -> pl.DataFrame:
    """Google gives only a location's number with its reviews, and its name in a file beside them."""
    is_number = pl.col("hotel").str.contains(r"^Location \d+$")
    forms = forms.with_columns(hotel_code=pl.when(is_number).then("hotel").otherwise("hotel_code"))
    return forms.with_columns(hotel=pl.lit(export.hotel)) if export.hotel else forms


def _file_by_chain(rows: pl.DataFrame, chain: str | None, fallback: str) -> tuple[pl.DataFrame, dict[str, int]]:
    rows = rows.with_columns(one_spelling(rows["chain"]))
    if not chain:
        return rows.with_columns(pl.col("chain").fill_null(fallback)), {}
    counts = dict(rows["chain"].drop_nulls().value_counts().sort("chain").iter_rows())
    own = next((name for name in counts if name.casefold() == chain.casefold()), chain)
    counts.pop(own, None)
    return rows.with_columns(pl.col("chain").fill_null(own)).filter(pl.col("chain") == own), counts
