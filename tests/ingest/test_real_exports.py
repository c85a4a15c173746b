"""The real exports, against counts, dates and means taken with the standard library from columns named here."""

import csv
import gzip
import json
from datetime import datetime

import polars as pl
import pytest

from guestlens.ingest.options import instructions
from guestlens.ingest.preview import preview
from guestlens.ingest.reading import read_export
from guestlens.ingest.sources import exports
from guestlens.settings.ingest import ReadOptions

ISO, SPELLED, AMERICAN = None, "%B %d, %Y", "%m/%d/%Y"
# The rating's column, the date's and its layout, the hotel's, the scales' tops, and the domain.
EXPORTS = {
    "exports/apify_booking.csv": ("rating", "reviewDate", SPELLED, "hotelId", {10}, "hotel"),
    "exports/apify_google_maps.csv": ("stars", "publishedAtDate", ISO, "title", {5}, "restaurant"),
    "exports/apify_tripadvisor.json": ("rating", "publishedDate", ISO, "placeInfo/name", {5}, "general"),
    "exports/booking_515k_semicolon.csv": ("Reviewer_Score", "Review_Date", AMERICAN, "Hotel_Name", {10}, "hotel"),
    "exports/booking_scrape_boston.csv": ("review_score_badge", "review_date", "%B %Y", "hotel_name", {10}, "hotel"),
    "exports/datafiniti_mixed_scales.csv.gz": ("reviews.rating", "reviews.date", ISO, "name", {5, 10}, "hotel"),
    "exports/skytrax_lounges.csv.gz": ("overall_rating", "date", ISO, "airline_name", {5, 10}, "general"),
    "exports/trustpilot.xlsx": ("Rating", "Review Time", ISO, "Name", {5}, "general"),
    "exports/yelp_reviews.jsonl": ("stars", "date", ISO, "business_id", {5}, "restaurant"),
    "hotels/booking_515k_sample.csv.gz": ("Reviewer_Score", "Review_Date", AMERICAN, "Hotel_Name", {10}, "hotel"),
    "hotels/chains.csv.gz": ("rating", "date", SPELLED, "hotel", {5}, "hotel"),
    "hotels/disneyland_paris.csv.gz": ("rating", "date", ISO, "hotel", {10}, "hotel"),
    "hotels/new_york_paramount.csv.gz": ("rating", "date", ISO, "hotel", {10}, "hotel"),
    "hotels/singapore.csv.gz": ("rating", "date", ISO, "hotel", {10}, "hotel"),
    "restaurants/streatham.csv.gz": ("rating", "date", ISO, "restaurant", {5}, "restaurant"),
    "hotels/long_reviews.parquet": ("rating", "date", ISO, "hotel", {5}, "hotel"),
    "restaurants/opentable_ratings.csv": ("rating:float", None, ISO, "item_id:token", {5}, "restaurant"),
}


def plain_rows(path, columns):
    """Each row by its number."""
    if path.suffix == ".parquet":
        return dict(enumerate(pl.read_parquet(path, columns=columns).iter_rows(named=True), 1))
    if path.suffix == ".xlsx":
        return dict(enumerate(pl.read_excel(path, columns=columns).iter_rows(named=True), 2))
    with (gzip.open if path.suffix == ".gz" else open)(path, "rt", encoding="utf-8-sig", newline="") as file:
        if path.suffix in (".json", ".jsonl"):
            return dict(enumerate(json.load(file) if path.suffix == ".json" else map(json.loads, file), 1))
        return dict(enumerate(csv.DictReader(file, delimiter=";" if "semicolon" in path.name else ","), 2))


def day(cell, layout):
    text = str(cell or "").strip()
    return (datetime.strptime(text, layout) if layout else datetime.fromisoformat(text)).date() if text else None


@pytest.mark.parametrize("name", EXPORTS)
def test_read_right_with_no_option(name, shared_data):
    rating, date, layout, hotel, tops, domain = EXPORTS[name]
    rows = plain_rows(shared_data / name, [rating, date])
    reading = read_export(next(exports([shared_data / name])), None, instructions(ReadOptions()))
    forms = reading.forms
    assert sorted([*forms["row"], *reading.rejected["row"]]) == list(rows)
    assert reading.rejected.height <= (900 if "datafiniti" in name else 0)
    assert forms["rating"].to_list() == [float(rows[row][rating] or 0) or None for row in forms["row"]]
    days = {cell: day(cell, layout) for cell in {row.get(date) for row in rows.values()}}
    assert forms["date"].to_list() == [days[rows[row].get(date)] for row in forms["row"]]
    assert (reading.roles["hotel"], set(forms["scale_high"].drop_nulls()), reading.domain) == ([hotel], tops, domain)
    if "skytrax" in name:
        ten = forms.filter(scale_high=10)["date"]
        assert forms.filter(scale_high=5)["date"].max() < ten.min()
        assert (ten.min().year, ten.min().month) == (2015, 6)
    if "chains" in name:
        facts = preview([shared_data / name], None, ReadOptions())
        assert (facts["reviews"], facts["chains"]["Hilton"], facts["nps"]) == (40_513, 12_624, 14.2)
