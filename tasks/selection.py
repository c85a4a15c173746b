"""Choosing the reviews of one analysis. Plain functions: a mistake is found before any server starts."""

import difflib

import polars as pl

from guestlens.errors import UserError
from guestlens.schemas.reviews import REVIEWS
from guestlens.store import results
from guestlens.store.layout import results_folder
from guestlens.store.results import Stored
from guestlens.store.reviews import read_reviews

Years = tuple[int, int] | None


def period_reviews(chain: str, years: Years) -> pl.DataFrame:
    reviews = read_reviews(chain, years)
    if reviews.is_empty():
        known = read_reviews(chain)["date"].dt.year().drop_nulls()
        cure = (
            f"Its reviews run from {known.min()!s} to {known.max()!s}."
            if len(known)
            else "Its reviews have no dates: leave out the years."
        )
        raise UserError(f"{chain} has no reviews in {period_name(years)}. {cure}")
    return reviews


def period_name(years: Years) -> str:
    return "-".join(map(str, sorted(set(years)))) if years else "all years"


def find_hotel(reviews: pl.DataFrame, name: str) -> str:
    """The hotel of this name, whatever its case."""
    hotels = {hotel.casefold(): hotel for hotel in reviews["hotel"].unique().sort()}
    if hotel := hotels.get(" ".join(name.split()).casefold()):
        return hotel
    nearest = [hotels[each] for each in difflib.get_close_matches(name.casefold(), hotels, n=3, cutoff=0)]
    raise UserError(f"No hotel named {name!r} has reviews in this period. The nearest names: {'; '.join(nearest)}.")


def select_reviews(chain: str, years: Years) -> Stored:
    """The period's reviews as they are now, under their content: a later import can't change a running analysis."""
    return results.snapshot(results_folder(chain) / "reviews", chain, REVIEWS, period_reviews(chain, years))


def select_previous(chain: str, years: Years) -> Stored | None:
    """Likewise for the equally long period before."""
    if not years:
        return None
    reviews = read_reviews(chain, (2 * years[0] - years[1] - 1, years[0] - 1))
    return results.snapshot(results_folder(chain) / "reviews", chain, REVIEWS, reviews) if reviews.height else None
