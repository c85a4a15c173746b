"""Round trips, repeated imports and row accounting, on generated exports."""

import itertools
from datetime import date

import polars as pl
import pytest
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st

from guestlens.settings.ingest import ReadOptions
from guestlens.store.imports import list_imports, undo_import
from guestlens.store.reviews import read_reviews
from guestlens.tasks.ingest import ingest_sources

seeded = settings(
    max_examples=12,
    phases=[Phase.generate],
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)

TEXTS = st.text("ab é漢😀,;|\t\n\"'\\=", max_size=90).map("We liked {} it".format)
DATES = st.dates(date(2015, 1, 1), date(2024, 12, 31))
HOTELS = st.sampled_from(["Quay House", "Mill, The", "Été"])
REVIEWS = st.fixed_dictionaries({"hotel": HOTELS, "date": DATES, "rating": st.integers(1, 5), "text": TEXTS})
# Few values, so that rows often repeat, edit or clash with each other.
RIVALS = st.fixed_dictionaries(
    {
        "review_id": st.sampled_from(["a", "b", "c", None]),
        "hotel": HOTELS,
        "date": st.sampled_from(["2020-01-01", "2021-01-01"]),
        "rating": st.sampled_from(["4", "5"]),
        "text": st.sampled_from(["Great", "Fine", None, "The lift was slow. " * 5]),
    }
)
WRITERS = {
    "csv": pl.DataFrame.write_csv,
    "tsv": lambda frame, path: frame.write_csv(path, separator="\t"),
    "json": pl.DataFrame.write_json,
    "jsonl": pl.DataFrame.write_ndjson,
    "parquet": pl.DataFrame.write_parquet,
    "xlsx": pl.DataFrame.write_excel,
}


@pytest.fixture
def fresh(tmp_path, monkeypatch):
    """Switch to a new workspace."""
    numbers = itertools.count()
    return lambda: monkeypatch.setenv("GUESTLENS_HOME", str(tmp_path / f"home-{next(numbers)}"))


def ingest(*sources, **options):
    for source in sources:
        ingest_sources([source], "Mill", ReadOptions(**options))
    return read_reviews("Mill")


@pytest.mark.parametrize("suffix", WRITERS)
@settings(seeded, max_examples=6)
@given(rows=st.lists(REVIEWS, min_size=1, max_size=8))
def test_round_trip(suffix, rows, fresh, tmp_path):
    fresh()
    written = pl.DataFrame(rows).with_columns(review_id=pl.format("r{}", pl.int_range(pl.len())))
    WRITERS[suffix](written, tmp_path / f"reviews.{suffix}")
    assert ingest(tmp_path / f"reviews.{suffix}").select(written.columns).rows() == written.rows()


@settings(seeded, max_examples=5)
@given(files=st.lists(st.lists(RIVALS, min_size=1, max_size=6), min_size=2, max_size=2))
def test_a_repeated_import_adds_nothing_and_an_undo_leaves_no_trace(files, fresh):
    first, second = (pl.DataFrame(rows) for rows in files)
    options = {"column": ("id=review_id",)}
    fresh()
    alone = ingest(first, **options)
    both = ingest(second.with_columns(page=2), **options)
    assert both["review_id"].is_unique().all()
    assert ingest(second.with_columns(page=3), **options).equals(both)
    undo_import(2)
    undo_import(3)
    assert read_reviews("Mill").equals(alone)
    fresh()
    assert ingest(first.reverse(), **options).equals(alone)


@seeded
@given(
    data=st.data(),
    good=st.integers(7, 12),
    repeats=st.integers(0, 3),
    faults=st.lists(st.sampled_from(["x,lots,Hm", "y,-4,Hm", "z,5,a,b", "w,,"]), unique=True),
)
def test_every_row_is_accounted_for(data, good, repeats, faults, fresh, save):
    fresh()
    lines = [f"r{n},{1 + n % 5},Fine" for n in (*range(good), *range(repeats))]
    lines = data.draw(st.permutations([*lines, *faults, "", ",,"]))
    assert ingest(save("\n".join(["review_id,rating,text", *lines]))).height == good
    (record,) = list_imports()
    assert (record.kept, record.duplicates, record.rejected) == (good, repeats, len(faults))
    assert record.rows == good + repeats + len(faults)
    rejected = pl.read_csv(record.rejected_file)["row"].to_list() if faults else []
    assert rejected == [number for number, line in enumerate(lines, 2) if line in faults]
