"""When each review was written, edited and scraped."""

from datetime import datetime, timedelta

import polars as pl

from guestlens.errors import UserError
from guestlens.ingest.dates import RELATIVE, date_order, read_dates, read_relative
from guestlens.ingest.names import words
from guestlens.ingest.table import ReviewTable

_MOMENT = pl.col("moment")


def date_rows(table: ReviewTable) -> pl.DataFrame:
    """`date`, `date_precision`, `written`, `edited` and `scraped`, and why a date wasn't read."""
    column = _whole_dates(table.column("date"), table.cells)
    order = table.options.date_order or date_order(column, table.usual.get("date_order") or table.layout.date_order)
    if order:
        table.learnt["date_order"] = order
    scraped = _side_dates(table.column("scraped"), order)
    if day := table.options.scraped or table.file_day:
        scraped_or_named = scraped.fill_null(datetime(day.year, day.month, day.day))
    else:
        scraped_or_named = scraped
    read = read_dates(column, order or "day-first")
    is_relative = column.str.contains(RELATIVE) & read["moment"].is_null()
    if is_relative.any():
        relative = read_relative(column, scraped_or_named)
        read = read.select(pl.coalesce(name, pl.lit(relative[name])) for name in read.columns)
    is_future = read["moment"] > datetime.now() + timedelta(days=2)  # it is tomorrow in some zones
    read = read.select(pl.when(~is_future).then(pl.all()))
    edited = _side_dates(table.column("edited"), order)
    return read.select(
        date=_MOMENT.dt.date(),
        date_precision=_precision(read),
        written=pl.when(_has_own_times(read) & (_MOMENT.dt.truncate("1d") != _MOMENT)).then(_MOMENT),
        edited=pl.coalesce(edited, _MOMENT) if "edited" in table.roles else edited,
        scraped=scraped_or_named if table.options.scraped else scraped,
        date_problem=pl.when(is_future)
        .then(pl.lit("future"))
        .when(is_relative & scraped_or_named.is_null())
        .then(pl.lit("relative"))
        .when(column.is_not_null() & _MOMENT.is_null())
        .then(pl.lit("unreadable")),
    )


def _whole_dates(column: pl.Series, cells: pl.DataFrame) -> pl.Series:
    """A column of years is completed by the columns of months and days beside it."""
    if not words(column.name).endswith("year"):
        return column
    beside = {words(name): cells[name] for name in cells.columns}
    month, day = (beside.get(words(column.name).removesuffix("year") + unit) for unit in ("month", "day"))
    if month is None:
        return column
    if day is not None:
        day = day.set(month.is_null(), None)  # or it would be read as the month
    parts = [part.str.replace(r"\.0$", "") for part in (column, month, day) if part is not None]
    return pl.select(pl.concat_str(parts, separator="-", ignore_nulls=True)).to_series()


def _side_dates(column: pl.Series, order: str | None) -> pl.Series:
    """These mostly just order a review's forms, so a doubtful column is left unread rather than asked about."""
    try:
        moments = read_dates(column, date_order(column, order) or "day-first")["moment"]
    except UserError:
        return pl.repeat(None, len(column), dtype=pl.Datetime("us"), eager=True)
    return moments.set(moments > datetime.now() + timedelta(days=2), None)


def _precision(read: pl.DataFrame) -> pl.Expr:
    """Where most dates are the first of a month, the export has written months as days."""
    on_first = (_MOMENT.dt.truncate("1mo") == _MOMENT) & (pl.col("precision") == "day")
    are_months = read.select((on_first.mean() > 0.5) & (_MOMENT.filter(on_first).n_unique() >= 3)).item()
    return pl.when(on_first & bool(are_months)).then(pl.lit("month")).otherwise("precision")


def _has_own_times(read: pl.DataFrame) -> bool:
    """A time that many rows share is a zone's midnight or a nightly job's, and says nothing of the guest."""
    return 2 * read["moment"].dt.time().drop_nulls().n_unique() >= min(read["moment"].count(), 100)
