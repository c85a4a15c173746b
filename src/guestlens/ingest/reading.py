"""Reading one export from end to end."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import polars as pl

from guestlens.errors import UserError
from guestlens.ingest.cells import clean, one_spelling
from guestlens.ingest.columns import Roles, find_roles
from guestlens.ingest.criteria import unfold
from guestlens.ingest.domain import guess_domain
from guestlens.ingest.formats import read_grids
from guestlens.ingest.grid import ROW, Grid, NoReviewsError
from guestlens.ingest.guests import languages
from guestlens.ingest.identity import content_ids
from guestlens.ingest.options import Instructions, instructions
from guestlens.ingest.rows import read_rows
from guestlens.ingest.sources import Export, exports, naming
from guestlens.ingest.wording import prefer_originals
from guestlens.schemas.imports import FORMS, REJECTED
from guestlens.schemas.reviews import REVIEWS
from guestlens.settings.ingest import ReadOptions


@dataclass(frozen=True)
class Reading:
    """Each row of the export is in `forms`, in `rejected` or counted in `left_out`."""

    name: str
    forms: pl.DataFrame  # FORMS, and `date_unreadable` and `scale_guessed` for the notes
    rejected: pl.DataFrame
    left_out: dict[str, int]
    roles: Roles
    unused: list[str]  # columns that hold anything
    domain: str
    filed_under: str | None  # the export's own name, where rows that name no chain were filed under it
    skipped_sheets: list[str]


def read_export(export: Export, chain: str | None, given: Instructions) -> Reading:
    """With `chain`, only its rows and those that name no chain are taken."""
    with naming(export.name):
        grids = read_grids(export.content, given.options, given.named)
        tables = _tables(grids, given)
        rows = pl.concat([_rows(grid, roles, given) for grid, roles in tables], how="diagonal_relaxed")
    unnamed = rows.filter(pl.col("problem").is_null())["chain"].null_count()
    rows, left_out = _file_by_chain(rows, " ".join(chain.split()) if chain else None, export.stem)
    forms = rows.filter(pl.col("problem").is_null())
    forms = forms.with_columns(content_ids(forms), language=languages(forms))
    forms = FORMS.check(forms.select(list(FORMS.columns))).hstack(forms.select("date_unreadable", "scale_guessed"))
    grid, roles = max(tables, key=lambda table: table[0].cells.height)
    used = {ROW, *(name for names in roles.values() for name in names)}
    return Reading(
        name=export.name,
        forms=forms,
        rejected=REJECTED.check(rows.drop_nulls("problem").select("chain", "sheet", "row", reason="problem")),
        left_out=left_out,
        roles=roles,
        unused=sorted(column.name for column in grid.cells if column.name not in used and column.count()),
        domain=given.options.domain or guess_domain(grid.cells.drop(ROW), forms),
        filed_under=export.stem if unnamed and not chain else None,
        skipped_sheets=[each.sheet for each in grids if each.sheet and all(each is not read for read, _ in tables)],
    )


def every_row(sources: Sequence[str | Path | pl.DataFrame], options: ReadOptions) -> tuple[pl.DataFrame, str]:
    """The exports as REVIEWS, in their own order, and their domain. Nothing is stored.

    `review_id` is the row's place, from 1. Rows stay even where they repeat each other, or hold nothing but an id.
    """
    given, parts = instructions(options), []
    for export in exports(sources):
        with naming(export.name):
            for grid, roles in _tables(read_grids(export.content, given.options, given.named), given):
                parts.append(read_rows(grid.cells, roles, given).with_columns(pl.col("chain").fill_null(export.stem)))
    rows = pl.concat(parts, how="diagonal_relaxed")
    rows = rows.with_columns(
        review_id=pl.int_range(1, pl.len() + 1),
        hotel=pl.coalesce("hotel", "chain"),
        guest_key=None,
        language=languages(rows),
    )
    domain = given.options.domain or guess_domain(grid.cells.drop(ROW), rows.with_columns(content_id="review_id"))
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


def _tables(grids: list[Grid], given: Instructions) -> list[tuple[Grid, Roles]]:
    """The grids that hold reviews, cleaned. Of several sheets, those that look least like reviews are passed over."""
    tables, failures = [], []
    for grid in grids:
        grid.cells = unfold(pl.DataFrame([each if each.name == ROW else clean(each) for each in grid.cells]))
        grid.cells = prefer_originals(grid.cells, given.named)
        try:
            if grid.cells.is_empty() or grid.cells.width == 1:
                raise NoReviewsError(_why_empty(grid))
            tables.append((grid, find_roles(grid.cells.drop(ROW), given.roles)))
        except NoReviewsError as error:
            failures.append(error)
    if not tables:
        raise failures[0]
    telling = [roles.keys() & {"rating", "recommend", "date", "text", "liked"} for _, roles in tables]
    return [table for table, found in zip(tables, telling, strict=True) if found >= max(telling, key=len)]


def _why_empty(grid: Grid) -> str:
    if grid.broken:
        return f"No row can be read, from row {grid.broken[0][0]} on: {grid.broken[0][1]}. Export it again."
    return "It is empty, with no reviews below the header. Export the reviews again."


def _rows(grid: Grid, roles: Roles, given: Instructions) -> pl.DataFrame:
    broken = pl.DataFrame(grid.broken, schema={"row": pl.Int64, "problem": pl.String}, orient="row")
    rows = pl.concat([read_rows(grid.cells, roles, given), broken], how="diagonal")
    return rows.with_columns(sheet=pl.lit(grid.sheet, pl.String))


def _file_by_chain(rows: pl.DataFrame, chain: str | None, fallback: str) -> tuple[pl.DataFrame, dict[str, int]]:
    rows = rows.with_columns(one_spelling(rows["chain"]))
    if not chain:
        return rows.with_columns(pl.col("chain").fill_null(fallback)), {}
    counts = dict(rows["chain"].drop_nulls().value_counts().sort("chain").iter_rows())
    own = next((name for name in counts if name.casefold() == chain.casefold()), chain)
    counts.pop(own, None)
    return rows.with_columns(pl.col("chain").fill_null(own)).filter(pl.col("chain") == own), counts
