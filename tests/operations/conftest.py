import polars as pl
import pytest

from guestlens.demo.chain import invent_reviews
from guestlens.settings.ingest import ReadOptions
from guestlens.tasks.ingest import ingest_sources


@pytest.fixture(scope="session")
def ratings():
    """An export from 2022 to 2025 with no text, so that no text model is needed."""
    return invent_reviews(240).drop("title", "text", "hotel_stars")


@pytest.fixture
def ingest():
    def add(export: pl.DataFrame, chain="Lark"):
        ingest_sources([export], chain, ReadOptions())

    return add
