"""Choosing the reviews of one analysis. Plain functions: a mistake is found before any server starts."""

from datetime import date, timedelta

import polars as pl

from guestlens.errors import UserError
from guestlens.schemas.reviews import REVIEWS
from guestlens.schemas.spelling import nearest_names, spelled
from guestlens.store import results
from guestlens.store.layout import results_folder
from guestlens.store.results import Stored
from guestlens.store.reviews import read_reviews

Period = tuple[date, date] | None  # both ends included; None is all time, undated reviews too


def whole_years(years: tuple[int, int] | None) -> Period:
    return (date(years[0], 1, 1), date(years[1], 12, 31)) if years else None


def period_name(period: Period) -> str:
    if not period:
        return "all years"
    first, last = period
    if period == whole_years((first.year, last.year)):
        return "-".join(map(str, sorted({first.year, last.year})))
    return f"{first} to {last}"


def period_reviews(chain: str, period: Period) -> pl.DataFrame:
    reviews = _reviews_in(chain, period)
    if reviews.is_empty():
        known = read_reviews(chain)["date"].dt.year().drop_nulls()
        cure = f"run from {known.min()!s} to {known.max()!s}" if len(known) else "have no dates: leave out the years"
        raise UserError(f"{chain} has no reviews in {period_name(period)}. Its reviews {cure}.")
    return reviews


def find_hotel(reviews: pl.DataFrame, name: str) -> str:
    """The hotel of this name, in any spelling."""
    hotels = set(reviews["hotel"].unique())
    if hotel := spelled(name, hotels):
        return hotel
    nearest = nearest_names(name, hotels)
    raise UserError(f"No hotel named {name!r} has reviews in this period. The nearest names: {'; '.join(nearest)}.")


def select_reviews(chain: str, period: Period) -> Stored:
    """The period's reviews as they are now, under their content: a later import can't change a running analysis."""
    return _snapshot(chain, period_reviews(chain, period))


def select_previous(chain: str, period: Period) -> Stored | None:
    """Likewise for the equally long period before."""
    if not period:
        return None
    first, last = period
    start = first - (last - first + timedelta(1))
    if period == whole_years((first.year, last.year)):  # leap days aside
        start = date(2 * first.year - last.year - 1, 1, 1)
    reviews = _reviews_in(chain, (start, first - timedelta(1)))
    return _snapshot(chain, reviews) if reviews.height else None


def _reviews_in(chain: str, period: Period) -> pl.DataFrame:
    if not period:
        return read_reviews(chain)
    return read_reviews(chain, (period[0].year, period[1].year)).filter(pl.col("date").is_between(*period))


def _snapshot(chain: str, reviews: pl.DataFrame) -> Stored:
    return results.snapshot(results_folder(chain) / "reviews", chain, REVIEWS, reviews)
