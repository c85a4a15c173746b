"""Real ratings, read as the product reads them, and the first steps of the segments method."""

import os
from tempfile import TemporaryDirectory

import polars as pl
from peers import DATA

from guestlens.models.segments.clustering import cluster_guests
from guestlens.models.segments.ratings import collect_ratings
from guestlens.models.text.trees import load_tree
from guestlens.schemas.annotations import OPINIONS
from guestlens.schemas.segments import CRITERIA, RATINGS
from guestlens.schemas.table import Result
from guestlens.settings.ingest import ReadOptions
from guestlens.settings.segments import SegmentsSettings
from guestlens.store.reviews import read_reviews
from guestlens.tasks.ingest import ingest_sources

DEFAULTS = SegmentsSettings()
FIVE_CRITERIA = ["value", "rooms", "location", "cleanliness", "service"]


def read(file: str, chain: str) -> pl.DataFrame:
    with TemporaryDirectory() as home:
        os.environ["GUESTLENS_HOME"] = home
        ingest_sources([DATA / file], chain, ReadOptions())
        return read_reviews(chain)


def hilton() -> pl.DataFrame:
    return read("hotels/chains.csv.gz", "Hilton")


def opentable() -> pl.DataFrame:
    return read("restaurants/opentable_ratings.csv", "OpenTable")


def with_five_criteria(reviews: pl.DataFrame) -> pl.DataFrame:
    kept = pl.col("criteria").list.filter(pl.element().struct["name"].is_in(FIVE_CRITERIA))
    return reviews.with_columns(kept).filter(pl.col("criteria").list.len() == len(FIVE_CRITERIA))


def cluster(reviews: pl.DataFrame, seed: int) -> Result:
    tables = collect_ratings(reviews, OPINIONS.from_rows([]), load_tree("hotel"), DEFAULTS.ratings, seed).tables
    return cluster_guests(tables[RATINGS], tables[CRITERIA], "ratings", DEFAULTS.clusters, seed)
