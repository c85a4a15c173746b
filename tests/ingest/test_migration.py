"""A workspace that release 0.1.0 wrote opens whole. data/make_format_1.py made it."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from ingest.workspace import everything_in, figures, ingest

from guestlens.errors import UserError
from guestlens.registry.versions import Registry
from guestlens.store.erasure import erase_reviews
from guestlens.store.imports import list_imports, undo_import
from guestlens.store.layout import chain_folder
from guestlens.store.reviews import read_reviews

KILLED = """
import os, sys
from guestlens.store.reviews import chains
event, ending = sys.argv[1:]
sys.addaudithook(lambda name, paths: name == event and any(ending in str(each) for each in paths) and os._exit(9))
chains()
"""


@pytest.fixture(autouse=True)
def old(tmp_path, monkeypatch):
    """Each chain's reviews as 0.1.0 read them. Its exports lie in the working folder."""
    shutil.unpack_archive(Path(__file__).parent / "data" / "format_1.zip", tmp_path)
    monkeypatch.chdir(tmp_path)
    return json.loads((tmp_path / "reviews.json").read_text("utf-8"))


def assert_same_reviews(old):
    for chain, reviews in old.items():
        assert json.loads(read_reviews(chain).select(list(reviews[0])).write_json()) == reviews


def test_the_same_reviews_under_the_same_ids(old, home):
    assert_same_reviews(old)
    assert [each.source for each in list_imports()][:3] == ["jan.csv", "feb.csv", "kiosk.csv"]
    assert list_imports()[2].rejected_file.exists()
    assert json.loads((home / "catalog.json").read_bytes())["format"] == 2
    assert len(list(home.glob("chains/*/reviews/*"))) == 3


@pytest.mark.parametrize(
    "moment", [("os.rename", "2023.parquet"), ("os.rename", "catalog.json"), ("shutil.rmtree", "reviews")]
)
def test_a_killed_migration_loses_nothing(moment, old):
    assert subprocess.run([sys.executable, "-c", KILLED, *moment], check=False).returncode == 9
    assert_same_reviews(old)


def test_its_exports_add_nothing_and_its_erasures_hold(old):
    ingest("jan.csv", "feb.csv", "kiosk.csv")
    ingest("booking.csv", chain="Quay")
    for chain in "Mill", "Quay":
        columns = "review_id", "rating", "text", "liked"
        assert read_reviews(chain).select(columns).rows() == [tuple(map(row.get, columns)) for row in old[chain]]
    assert [each.rejected for each in list_imports()[-4:]] == [2, 2, 1, 1]


def test_its_imports_can_be_undone():
    undo_import(2)
    assert read_reviews("Mill").filter(review_id="r1")["rating"].to_list() == [9]
    assert figures("reviews") == (8,)


def test_its_feed_keeps_its_scale(save):
    ingest(save("review_id,hotel,date,rating\nr30,Alder,2024-03-01,5\n", "mar.csv"))
    assert read_reviews("Mill").filter(review_id="r30")["scale_high"].to_list() == [10]


def test_two_wordings_that_it_kept_apart_are_erased_together():
    erase_reviews("Lark", read_reviews("Lark").filter(text="A second wording.")["review_id"].to_list())
    assert "Stay 1:" not in everything_in(chain_folder("Lark"))
    assert figures("reviews", chain="Lark") == (5,)


def test_a_file_that_it_had_lost_is_noticed(old):
    next(chain_folder("Lark").glob("reviews/*/2022.parquet")).unlink()
    assert_same_reviews({"Mill": old["Mill"]})
    with pytest.raises(UserError, match=r"a\.csv \(import 5\), b\.csv"):
        read_reviews("Lark")
    ingest("a.csv", "b.csv", chain="Lark")
    assert figures("reviews", chain="Lark") == (6,)


@pytest.mark.slow
def test_its_models_stay_registered():
    list_imports()
    version = Registry().default("segmenter")
    assert (Registry().fetch(version) / "weights").read_text() == "invented"
