"""`guestlens demo`, run once as a user runs it, and what was planted in its chain."""

import json
import os
import sqlite3

import polars as pl
import pytest

from guestlens.demo.chain import INFESTED_HOTEL, NOISY_HOTEL, invent_reviews

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def demo(tmp_path_factory, guestlens):
    folder, home = tmp_path_factory.mktemp("empty"), tmp_path_factory.mktemp("home")
    done = guestlens("demo", cwd=folder, env=os.environ | {"GUESTLENS_HOME": str(home)})
    assert done.returncode == 0, done.stderr
    done.folder, done.home, done.out = folder, home, folder / "guestlens-demo" / "larkspur-hotels"
    return done


def table(demo, name):
    return pl.read_parquet(demo.out / "tables" / f"{name}.parquet")


def test_it_leaves_its_output_and_no_noise(demo):
    assert [each.name for each in demo.folder.iterdir()] == ["guestlens-demo"]
    assert {each.name for each in demo.out.iterdir()} == {"report.html", "report.xlsx", "summary.json", "tables"}
    assert demo.stdout.endswith(f"Report: {demo.out / 'report.html'}\n")
    assert "invented" in demo.stdout
    assert "Rating-based NPS" in demo.stdout
    assert "invented" in (demo.out / "report.html").read_text()
    assert not [word for word in ("warning", "traceback", "error", " info ") if word in demo.stderr.lower()]
    assert not (demo.home / "chains").exists()


def test_the_embedded_server_records_every_task(demo):
    with sqlite3.connect(demo.home / "demo" / "prefect" / "prefect.db") as database:
        runs = database.execute("SELECT name, state_type FROM task_run").fetchall()
    assert {state for _, state in runs} == {"COMPLETED"}
    assert any(name.startswith("publish_report") for name, _ in runs)


def test_slow_check_in_comes_first(demo):
    summary = json.loads((demo.out / "summary.json").read_text())
    assert {method["status"] for method in summary["methods"].values()} == {"done"}
    first = summary["priorities"][0]
    assert (first["aspect"], first["issue"]) == ("staff.check_in", "check-in-wait")
    assert not any(issue["discovered"] for issue in summary["issues"])
    assert set(first["review_ids"]) <= set(invent_reviews()["review_id"])


def test_noise_rises_at_one_hotel(demo):
    rising = table(demo, "priorities_changes").filter("rising", pl.col("hotel").is_not_null())
    assert rising.select("hotel", "aspect").rows() == [(NOISY_HOTEL, "room.noise")]
    first_fixes = table(demo, "priorities_ranking").filter(pl.col("rank") <= 3, aspect="room.noise")
    assert set(first_fixes["hotel"]) == {NOISY_HOTEL}


def test_business_travellers_are_failed_by_the_wifi(demo):
    failed = table(demo, "priorities_travellers").filter("failed", pl.col("hotel").is_null())
    assert failed.select("trip_type", "name").rows() == [("business", "Slow or unreliable Wi-Fi")]


def test_bed_bugs_are_an_incident(demo):
    pests = table(demo, "priorities_incidents").filter(aspect="cleanliness.pests")
    assert set(pests["hotel"]) == {INFESTED_HOTEL}


def test_a_dirty_bathroom_keeps_guests_away(demo):
    away = table(demo, "revisit_drivers").filter(direction="away")
    assert away.sort("would_return")["aspect"][0] == "cleanliness.bathroom"
