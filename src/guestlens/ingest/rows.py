"""From a grid's cells, once each column's role is known, to reviews."""

import os
import re

import polars as pl

from guestlens.errors import UserError
from guestlens.ingest import identity
from guestlens.ingest.cells import label, numbers, one_spelling
from guestlens.ingest.columns import Roles
from guestlens.ingest.dates import read_dates
from guestlens.ingest.grid import ROW
from guestlens.ingest.guests import countries, trip_types
from guestlens.ingest.limits import MAX_TEXT
from guestlens.ingest.names import criterion_name, mentions, rank, words
from guestlens.ingest.options import Instructions
from guestlens.ingest.scales import criterion_on_five, find_scales, on_five, scale_in_name
from guestlens.ingest.wording import own_titles, prose
from guestlens.schemas.reviews import DETRACTOR, PASSIVE, PROMOTER, REVIEWS, TEXT_FIELDS

UNREADABLE_RATING = "its rating is no number"
NOTHING = "it has neither a rating nor text"


def read_rows(cells: pl.DataFrame, roles: Roles, given: Instructions) -> pl.DataFrame:
    """One row for each of the grid's, with a `problem` where it must be set aside."""

    def column(role: str, separator: str = ", ") -> pl.Series:
        if role not in roles:
            return pl.repeat(None, cells.height, dtype=pl.String, eager=True)
        parts = [prose(cells[name]) if role in TEXT_FIELDS else cells[name] for name in roles[role]]
        if len(parts) == 1:
            return parts[0]
        return pl.select(pl.concat_str(parts, separator=separator, ignore_nulls=True).replace("", None)).to_series()

    _check_lengths(cells, roles)
    written = _written(column("date"), cells, given.options.date_order)
    stars = numbers(column("hotel_stars"))["value"]
    rows = pl.DataFrame(
        {
            "row": cells[ROW],
            "source_id": identity.source_ids(column("id")),
            "export_id": identity.source_ids(_own_ids(cells, roles)),
            "chain": label(column("chain")),
            "hotel": one_spelling(label(column("hotel"))),
            "hotel_stars": pl.select(pl.when(stars.is_between(1, 7)).then(stars)).to_series(),
            "hotel_country": countries(label(column("hotel_country")), is_address=False),
            "guest_key": identity.guests(label(column("guest"))),
            "guest_country": countries(
                label(home := column("guest_country")), is_address=rank("guest_country", words(home.name)) == 1
            ),
            "trip_type": trip_types(label(trip := column("trip_type")), are_tags=mentions("tag", words(trip.name))),
            "date": written.dt.date(),
            "date_unreadable": column("date").is_not_null() & written.is_null(),
            "edited": _side_dates(column("edited"), given.options.date_order).fill_null(written),
            "scraped": _side_dates(column("scraped"), given.options.date_order),
            "language": column("language"),
            **{field: column(field, "\n") for field in TEXT_FIELDS},
        }
    )
    is_booking = column("source").str.contains("(?i)booking").fill_null("liked" in roles or "disliked" in roles)
    rows = rows.with_columns(title=own_titles(rows["title"], is_booking))
    rows = rows.hstack(_ratings(column("rating"), column("scale"), column("source"), rows, given))
    rows = rows.with_columns(
        recommend=_recommend(column("recommend")), criteria=_criteria(cells, roles.get("criteria", []), rows, given)
    )
    says_something = pl.any_horizontal(pl.col("rating", "recommend", *TEXT_FIELDS).is_not_null())
    return rows.with_columns(
        satisfaction=_satisfaction(),
        nps_class=_nps_class(),
        problem=pl.coalesce(
            "problem", pl.when(~says_something & (pl.col("criteria").list.len() == 0)).then(pl.lit(NOTHING))
        ),
    )


def _own_ids(cells: pl.DataFrame, roles: Roles) -> pl.Series:
    """An `id` that only counts the rows tells no review from another, but users still find their rows by it."""
    taken = {name for names in roles.values() for name in names}
    counters = (name for name in cells.columns if name not in taken and rank("id", words(name)) is not None)
    names = roles.get("id") or [name for name in counters if cells[name].is_unique().all()]
    return cells[names[0]] if names else pl.repeat(None, cells.height, dtype=pl.String, eager=True)


def _check_lengths(cells: pl.DataFrame, roles: Roles) -> None:
    for name in (name for names in roles.values() for name in names):
        if len(rows := cells[ROW].filter(cells[name].str.len_chars() > MAX_TEXT)):
            raise UserError(
                f"In row {rows[0]:,}, {name!r} is longer than the limit of {MAX_TEXT:,} characters. "
                "Mend or remove that row."
            )


def _written(column: pl.Series, cells: pl.DataFrame, order: str | None) -> pl.Series:
    """A column of years is completed by the columns of months and days beside it."""
    if words(column.name).endswith("year"):
        beside = {words(name): cells[name] for name in cells.columns}
        month, day = (beside.get(words(column.name).removesuffix("year") + unit) for unit in ("month", "day"))
        if month is not None:
            if day is not None:
                day = day.set(month.is_null(), None)  # or it would be read as the month
            parts = [part.str.replace(r"\.0$", "") for part in (column, month, day) if part is not None]
            column = pl.select(pl.concat_str(parts, separator="-", ignore_nulls=True)).to_series()
    return read_dates(column, order)


def _side_dates(column: pl.Series, order: str | None) -> pl.Series:
    """These only order a review's forms, so a doubtful column is left unread rather than asked about."""
    try:
        return read_dates(column, order)
    except UserError:
        return pl.repeat(None, len(column), dtype=pl.Datetime("us"), eager=True)


def _ratings(
    cells: pl.Series, tops: pl.Series, sources: pl.Series, rows: pl.DataFrame, given: Instructions
) -> pl.DataFrame:
    read = numbers(cells)
    if read["unreadable"].sum() > read["value"].count():
        example = cells.filter(read["unreadable"])[0][:40]
        raise UserError(
            f"The column {cells.name!r} holds {example!r}, not ratings. Choose another with --column rating=NAME."
        )
    ratings = read.with_columns(
        pl.col("top").fill_null(numbers(tops)["value"]), rows["date"], rows["hotel"], source=sources.str.to_lowercase()
    )
    scaled = find_scales(ratings, given.scale or scale_in_name(cells.name))
    return scaled.with_columns(problem=pl.when(read["unreadable"]).then(pl.lit(UNREADABLE_RATING)).otherwise("problem"))


def _recommend(cells: pl.Series) -> pl.Expr:
    answers = numbers(cells)["value"]
    return pl.when(answers.is_between(0, 10)).then(answers)


def _criteria(cells: pl.DataFrame, columns: list[str], rows: pl.DataFrame, given: Instructions) -> pl.Series:
    prefix = re.sub(r"[^\W_]*$", "", os.path.commonprefix(cells.drop(ROW).columns))  # noqa: RUF071 - no paths
    answers: dict[str, pl.Series] = {}
    for column in sorted(columns):
        read = numbers(cells[column])
        stated = scale_in_name(column) or (given.scale if given.scale and (read["value"] > 5).any() else None)
        name = criterion_name(column.removeprefix(prefix))
        answers[column if name in answers else name] = criterion_on_five(read, rows["scale_high"], stated)
    if not answers:
        return pl.repeat([], rows.height, dtype=REVIEWS.columns["criteria"], eager=True)
    pairs = [pl.struct(name=pl.lit(name), value=pl.lit(values)) for name, values in sorted(answers.items())]
    answered = pl.element().struct.field("value").is_not_null()
    return rows.select(pl.concat_list(pairs).list.filter(answered)).to_series()


def _satisfaction() -> pl.Expr:
    by_recommend = pl.when(pl.col("rating").count() == 0).then(on_five(pl.col("recommend"), pl.lit(10)))
    return pl.coalesce(on_five(pl.col("rating"), pl.col("scale_high")), by_recommend)


def _nps_class() -> pl.Expr:
    """From the recommend question where most rows answer it: those that skip it then have no class."""
    asked = 2 * pl.col("recommend").count() > pl.len()
    points = pl.coalesce(pl.col("recommend") / 2, pl.when(~asked).then(on_five(pl.col("rating"), pl.col("scale_high"))))
    return pl.when(points >= 4.5).then(PROMOTER).when(points >= 3.5).then(PASSIVE).when(points < 3.5).then(DETRACTOR)
