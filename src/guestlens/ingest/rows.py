"""From a grid's cells, once each column's role is known, to reviews."""

import polars as pl

from guestlens.errors import UserError
from guestlens.history.names import site_in
from guestlens.ingest import identity
from guestlens.ingest.answers import numbers
from guestlens.ingest.categories import read_categories
from guestlens.ingest.cells import each_distinct, label, one_spelling
from guestlens.ingest.dating import date_rows
from guestlens.ingest.grid import ROW
from guestlens.ingest.guests import countries, trip_types
from guestlens.ingest.layouts import is_trial
from guestlens.ingest.limits import MAX_TEXT
from guestlens.ingest.names import mentions, rank, words
from guestlens.ingest.ratings import rate_rows
from guestlens.ingest.table import ReviewTable
from guestlens.ingest.wording import own_titles, prose
from guestlens.schemas.reviews import TEXT_FIELDS

NOTHING = "it has neither a rating nor text"
TRIAL = "it is a preview of the survey, or spam"


def read_rows(table: ReviewTable) -> pl.DataFrame:
    """One row for each of the grid's, with a `problem` where it must be set aside."""
    column = table.column
    _check_lengths(table)
    stars = numbers(column("hotel_stars"))["value"]
    rows = pl.DataFrame(
        {
            "row": table.cells[ROW],
            "source_id": identity.source_ids(column("id")),
            "export_id": identity.source_ids(_own_ids(table)),
            "chain": label(column("chain")),
            "hotel": one_spelling(label(column("hotel"))),
            **{role: label(column(role)) for role in ("hotel_city", "hotel_address", "hotel_code", "room_type")},
            "hotel_stars": pl.select(pl.when(stars.is_between(1, 7)).then(stars)).to_series(),
            "hotel_country": countries(label(column("hotel_country")), is_address=False),
            "guest_key": identity.guests(label(column("guest"))),
            "guest_country": countries(
                label(home := column("guest_country")), is_address=rank("guest_country", words(home.name)) == 1
            ),
            "trip_type": trip_types(label(trip := column("trip_type")), are_tags=mentions("tag", words(trip.name))),
            "language": column("language"),
            "source": _sources(table),
            "replied": _replied(table),
            "categories": read_categories(table.cells, table.roles.get("categories", [])),
            **{field: _text(table, field) for field in TEXT_FIELDS},
        }
    )
    is_booking = (rows["source"] == "Booking.com").fill_null(bool(table.roles.keys() & {"liked", "disliked"}))
    rows = rows.with_columns(title=own_titles(rows["title"], is_booking), stock_title="title")
    rows = rate_rows(table, rows.hstack(date_rows(table)))
    says_something = pl.any_horizontal(pl.col("rating", "recommend", *TEXT_FIELDS).is_not_null())
    return rows.with_columns(
        problem=pl.coalesce(
            pl.when(is_trial(table.cells)).then(pl.lit(TRIAL)),
            "problem",
            pl.when(~says_something & (pl.col("criteria").list.len() == 0)).then(pl.lit(NOTHING)),
        ),
    )


def _text(table: ReviewTable, role: str) -> pl.Series:
    parts = [prose(table.cells[name]) for name in table.roles.get(role, [])]
    if len(parts) < 2:
        return parts[0] if parts else table.column(role)
    return pl.select(pl.concat_str(parts, separator="\n", ignore_nulls=True).replace("", None)).to_series()


def _sources(table: ReviewTable) -> pl.Series:
    named = each_distinct(one_spelling(label(table.column("source"))), lambda cell: site_in(cell) or cell, pl.String)
    return named.fill_null(table.site) if table.site and "source" not in table.roles else named


def _replied(table: ReviewTable) -> pl.Series:
    """Only whether: a reply often calls the guest by name."""
    reply = table.column("reply")
    if "reply" not in table.roles:
        return pl.Series([None] * len(reply), dtype=pl.Boolean)
    return ~reply.str.contains(r"(?i)^(false|no|0(\.0)?|not (yet )?(replied|answered)|unanswered)$").fill_null(True)


def _own_ids(table: ReviewTable) -> pl.Series:
    """An `id` that only counts the rows tells no review from another, but users still find their rows by it."""
    taken = {name for names in table.roles.values() for name in names}
    counters = (
        column for column in table.cells if column.name not in taken and rank("id", words(column.name)) is not None
    )
    unique = (column for column in counters if column.is_unique().all())
    return table.column("id") if "id" in table.roles else next(unique, table.column("id"))


def _check_lengths(table: ReviewTable) -> None:
    for name in (name for role, names in table.roles.items() if role != "reply" for name in names):
        if len(rows := table.cells[ROW].filter(table.cells[name].str.len_chars() > MAX_TEXT)):
            raise UserError(
                f"In row {rows[0]:,}, {name!r} is longer than the limit of {MAX_TEXT:,} characters. "
                "Mend or remove that row."
            )
