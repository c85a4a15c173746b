"""Several machines, each with its own mirror, on one S3 server: SeaweedFS where it is installed, else moto."""

import shutil
import subprocess
import sys
from contextlib import contextmanager
from uuid import uuid4

import polars as pl
import pytest
from operations.servers import BUCKET, moto, s3_server, seaweedfs

from guestlens.demo.chain import invent_reviews
from guestlens.errors import UserError
from guestlens.models.text.trees import SHIPPED, load_tree
from guestlens.schemas.annotations import COVERED
from guestlens.schemas.table import Result
from guestlens.settings.ingest import ReadOptions
from guestlens.settings.workspace import Workspace
from guestlens.store import bucket, results
from guestlens.store.annotations import Shards, text_digests
from guestlens.store.catalog import changing, retried
from guestlens.store.erasure import erase_reviews
from guestlens.store.imports import list_imports, undo_import
from guestlens.store.layout import annotations_folder, generations_folder, reports_folder, results_folder
from guestlens.store.pruning import prune
from guestlens.store.publishing import publish
from guestlens.store.reviews import chain_domain, chains, read_reviews
from guestlens.store.stars import set_star_classes
from guestlens.tasks.ingest import ingest_sources

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def s3(tmp_path_factory):
    with s3_server(seaweedfs(tmp_path_factory.mktemp("s3")) if shutil.which("weed") else moto()) as variables:
        yield variables


@pytest.fixture(autouse=True)
def machine(s3, home, tmp_path, monkeypatch):
    """A new workspace in the bucket. `with machine(name):` works on it from another machine."""
    ours = {"GUESTLENS_HOME": f"s3://{BUCKET}/{uuid4().hex}", "GUESTLENS_MIRRORS": str(tmp_path / "first")}
    for name, value in (s3 | ours).items():
        monkeypatch.setenv(name, value)

    @contextmanager
    def other(name):
        with monkeypatch.context() as patch:
            patch.setenv("GUESTLENS_MIRRORS", str(tmp_path / name))
            yield

    return other


def test_reviews_trees_and_results_reach_another_machine(machine, ratings):
    ingest_sources([ratings], "Lark", ReadOptions(domain=str(SHIPPED["restaurant"])))
    reviews = read_reviews("Lark")
    saved = results.save(results_folder("Lark") / "step", "Lark", Result(files={"model/weights": b"abc"}))
    results.save(
        annotations_folder("Lark") / "model" / "shard-1", "Lark", Result({COVERED: text_digests(reviews[:40])})
    )
    with machine("second"):
        assert read_reviews("Lark").equals(reviews)
        assert load_tree(chain_domain("Lark")) == load_tree("restaurant")
        assert results.load(results_folder("Lark") / "step").content() == saved.content()
        assert Shards(annotations_folder("Lark") / "model").missing(reviews).equals(reviews[40:])
        undo_import(1)
    assert chains() == []


def test_a_damaged_copy_is_fetched_again_and_a_damaged_object_is_a_miss(machine):
    saved = results.save(folder := results_folder("Lark") / "step", "Lark", Result(files={"model/weights": b"abc"}))
    (saved.model_folder("model") / "weights").write_bytes(b"a")
    assert results.load(folder).read_file("model/weights") == b"abc"
    bucket.write_shared(folder.with_suffix(".zip"), b"cut short")
    with machine("second"):
        assert results.load(results_folder("Lark") / "step") is None


def test_a_change_that_loses_a_race_is_made_again(machine, ingest, ratings):
    ingest(ratings[:100])
    seen = []

    @retried
    def change():
        with changing() as catalog:
            seen.append(len(catalog.imports))
            catalog.chains["Lark"].stars = {ratings["hotel"][0].lower(): 2}
            if len(seen) == 1:
                with machine("second"):
                    ingest(ratings[100:])

    change()
    assert seen == [1, 2]
    with machine("third"):
        reviews = read_reviews("Lark")
        assert (reviews.height, reviews["hotel_stars"].max()) == (ratings.height, 2)


def test_reviews_whose_catalog_is_gone_stay_in_the_bucket(machine, ingest, ratings):
    ingest(ratings[:100])
    before = bucket.entries(generations_folder("Lark"))
    bucket.remove(Workspace().home / "catalog.json")
    with machine("second"), pytest.raises(UserError, match=r"catalog\.json is gone"):
        ingest(ratings[100:])
    assert bucket.entries(generations_folder("Lark")) == before


def test_imports_from_three_machines_at_once_are_all_kept(machine, tmp_path):
    running = []
    for number in range(3):
        invent_reviews(50, seed=number).drop("title", "text").write_csv(file := tmp_path / f"{number}.csv")
        with machine(f"machine-{number}"):
            running.append(subprocess.Popen([sys.executable, "-m", "guestlens", "ingest", file, "--chain", "Lark"]))
    assert [each.wait() for each in running] == [0, 0, 0]
    assert read_reviews("Lark").height == 150
    assert [each.number for each in list_imports()] == [1, 2, 3]
    assert len(bucket.entries(generations_folder("Lark"))) == 1


def test_an_erasure_reaches_the_bucket_and_every_mirror(machine, ingest, tmp_path):
    ingest(invent_reviews(20))
    reviews, erased = read_reviews("Lark"), read_reviews("Lark")["review_id"][0]
    for name, part in ("shard-1", reviews[:10]), ("shard-2", reviews[10:]):
        results.save(annotations_folder("Lark") / "model" / name, "Lark", Result({COVERED: text_digests(part)}))
    report = results.save(results_folder("Lark") / "report", "Lark", Result(files={"report.html": b"a quote"}))
    publish("Lark", reports_folder("Lark"), {"report.html": report.files["report.html"].path})
    left = generations_folder("Lark") / "of-a-killed-import"
    bucket.put_folder(left, results_folder("Lark"))
    with machine("second"):
        erase_reviews("Lark", [erased])

    assert read_reviews("Lark").height == 19
    kept = [entry.path for entry in bucket.entries(Workspace().home / "chains")]
    assert [path.parent.name for path in kept] == ["model", "reviews"]
    assert left not in kept
    assert not list(tmp_path.rglob("report.html"))
    assert not any(erased in pl.read_parquet(file)["review_id"] for file in tmp_path.rglob("*.parquet"))


def test_a_report_replaces_the_tables_of_another_machine_s(machine, ingest, ratings, tmp_path):
    ingest(ratings)
    (source := tmp_path / "source").write_text("{}")
    publish("Lark", reports_folder("Lark"), dict.fromkeys(["summary.json", "tables/loyalty_a.parquet"], source))
    with machine("second"):
        publish("Lark", reports_folder("Lark"), dict.fromkeys(["summary.json", "tables/revisit_b.parquet"], source))
    assert [entry.path.name for entry in bucket.entries(reports_folder("Lark"))] == [
        "summary.json",
        "revisit_b.parquet",
    ]


def test_pruning_reaches_results_that_only_the_bucket_has(machine, ingest, ratings):
    ingest(ratings)
    results.save(results_folder("Lark") / "step", "Lark", Result())
    with machine("second"):
        assert prune(1).entries == 0
        assert prune(0).entries == 1
        assert bucket.entries(results_folder("Lark")) == []
        assert set_star_classes("Lark", {"Nowhere": 3}) == ["Nowhere"]


def test_lost_objects_and_a_missing_bucket_are_named(machine, ingest, ratings, monkeypatch):
    ingest(ratings)
    bucket.remove(generations_folder("Lark"))
    with machine("second"), pytest.raises(UserError, match=r"s3://.* is missing.*guestlens ingest"):
        read_reviews("Lark")
    with machine("second"):
        ingest(ratings)
    assert read_reviews("Lark").height == ratings.height
    for file in generations_folder("Lark").rglob("*.parquet"):  # a damaged mirror is fetched again
        file.write_bytes(b"")
    (Workspace().home / "catalog.json").write_text("{")
    assert read_reviews("Lark").height == ratings.height
    monkeypatch.setenv("GUESTLENS_HOME", "s3://no-such-bucket/workspace")
    with pytest.raises(UserError, match="Check the bucket"):
        chains()
