"""From an export to its tables of reviews, with the options that its feed was last read with."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import polars as pl

from guestlens.errors import UserError
from guestlens.history.feeds import earlier_feed
from guestlens.history.names import day_in, feed_name, site_in
from guestlens.ingest.answers import with_answers
from guestlens.ingest.cells import clean
from guestlens.ingest.columns import find_roles
from guestlens.ingest.criteria import unfold
from guestlens.ingest.formats import read_grids
from guestlens.ingest.grid import ROW, Grid, NoReviewsError, NoRowsError
from guestlens.ingest.layouts import recognise
from guestlens.ingest.names import words
from guestlens.ingest.options import Instructions, parse_answers
from guestlens.ingest.sources import Export
from guestlens.ingest.table import ReviewTable
from guestlens.ingest.wording import prefer_originals
from guestlens.schemas.imports import Feed

_OF_THE_FILE = ("sheet", "separator", "encoding")  # needed before the header can be seen
_KEPT = (*_OF_THE_FILE, "hotel_from", "scale")
_TELLING = ("rating", "recommend", "date", "text", "liked")


@dataclass(frozen=True)
class Opened:
    tables: list[tuple[Grid, ReviewTable]]
    skipped_sheets: list[str]
    header: Feed  # its name, site and layout
    options: dict[str, Any]  # given or remembered
    remembered: list[str]

    @property
    def largest(self) -> ReviewTable:
        return max((table for _, table in self.tables), key=lambda table: table.cells.height)

    def feed(self) -> Feed:
        """Once the rows have been read."""
        table = self.largest
        columns = [name for role in _TELLING for name in table.roles.get(role, [])]
        options = self.options | table.learnt
        if "recommend_scale" in table.learnt:  # in a bad month, it wouldn't look like the recommend question
            options["recommend"] = table.roles["recommend"]
        return self.header.model_copy(
            update={"columns": columns, "options": options, "tops": table.usual_tops | table.tops}
        )


def open_export(export: Export, given: Instructions, feeds: Sequence[Feed]) -> Opened:
    """What the user gives now wins over what the feed remembers."""
    name = feed_name(export.name)
    header = Feed(name=name, site=site_in(name))
    grids, file_options = _grids(export, given, [each for each in feeds if each.name == name])
    columns = sorted({column for grid in grids for column in grid.cells.drop(ROW).columns})
    header.layout = hashlib.sha256("|".join(sorted(map(words, columns))).encode()).hexdigest()[:12]
    usual = earlier_feed(feeds, header, columns) or Feed()

    known = {*columns, *(alias for grid in grids for alias in grid.aliases)}
    roles = {role: names for role, names in usual.options.get("roles", {}).items() if known.issuperset(names)}
    roles = {role: names for role, names in roles.items() if not set(names) & set(given.named)} | given.roles
    answers = usual.options.get("answers", {}) | parse_answers(given.options.answer)
    options = {key: value for key, value in usual.options.items() if key not in _OF_THE_FILE} | file_options
    options |= {"roles": roles, "answers": answers} | given.options.model_dump(include=set(_KEPT), exclude_none=True)
    remembered = [
        *(f"--column {role}={column}" for role in roles.keys() - given.roles for column in roles[role] or [""]),
        *(f"--{key} {value}" for key, value in file_options.items()),
    ]
    asked = [column for column in usual.options.get("recommend", []) if column in known]
    if asked and not any(asked[0] in names for names in roles.values()):
        roles = {"recommend": asked} | roles

    tables, failures = [], []
    for grid in grids:
        grid.cells = unfold(pl.DataFrame([each if each.name == ROW else clean(each) for each in grid.cells]))
        try:
            if grid.cells.is_empty() or grid.cells.width == 1:
                raise _empty(grid)
            layout = recognise(grid, name)
            named = [column for names in roles.values() for column in names]
            cells = with_answers(prefer_originals(grid.cells, named), answers)
            found = find_roles(cells.drop(ROW), roles, layout.meanings, grid.aliases)
        except NoReviewsError as error:
            failures.append(error)
            continue
        table = ReviewTable(
            cells=cells,
            roles=found,
            layout=layout,
            options=given.options,
            site=layout.site or header.site,
            file_day=day_in(export.name),
            usual=usual.options,
            usual_tops={} if given.options.scale else usual.tops,
            is_namesake=usual.name == name,
        )
        tables.append((grid, table))
    if not tables:
        raise min(failures, key=lambda error: isinstance(error, NoRowsError))
    # Of several sheets, those that look least like reviews are passed over.
    most = max((table.roles.keys() & set(_TELLING) for _, table in tables), key=len)
    tables = [(grid, table) for grid, table in tables if table.roles.keys() >= most]
    skipped = [each.sheet for each in grids if each.sheet and all(each is not grid for grid, _ in tables)]
    return Opened(tables, skipped, header, {key: value for key, value in options.items() if value}, sorted(remembered))


def _grids(export: Export, given: Instructions, namesakes: list[Feed]) -> tuple[list[Grid], dict[str, str]]:
    """With the sheet, separator and encoding of the last file of this name, as long as they still fit."""
    latest = namesakes[-1] if namesakes else Feed()
    named = [*given.named, *(name for names in latest.options.get("roles", {}).values() for name in names)]
    usual = {
        key: latest.options[key] for key in _OF_THE_FILE if key in latest.options and not getattr(given.options, key)
    }
    if usual:
        try:
            grids = read_grids(export.content, given.options, named, usual)
            if all(set(latest.columns) <= set(grid.cells.columns) for grid in grids):
                return grids, usual
        except UserError:
            pass
    return read_grids(export.content, given.options, named), {}


def _empty(grid: Grid) -> NoReviewsError:
    if grid.broken:
        row, reason = grid.broken[0]
        return NoReviewsError(f"No row can be read, from row {row} on: {reason}. Export it again.")
    return NoRowsError("It is empty, with no reviews below the header. Export the reviews again.")
