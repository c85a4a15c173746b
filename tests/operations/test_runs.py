"""Backfills and scheduled runs, on ratings alone."""

import json
import os
import signal
from datetime import UTC, date, datetime

import polars as pl
import pytest
from prefect import flow, task
from prefect.runtime import flow_run

from guestlens.errors import UserError
from guestlens.flows.backfill import YearsFailedError, backfill
from guestlens.flows.scheduled import scheduled_analysis
from guestlens.registry.versions import Registry
from guestlens.schemas.priorities import CHANGES, INCIDENTS
from guestlens.schemas.table import Result
from guestlens.settings.chains import ChainPlan
from guestlens.store import results
from guestlens.store.layout import results_folder
from guestlens.store.reviews import read_reviews
from guestlens.tasks.alerts import raise_alerts
from guestlens.tasks.processes import Processes
from guestlens.tasks.retries import RETRIES

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("prefect_server")]


def summary(folder):
    return json.loads((folder / "summary.json").read_text())


def computed():
    return {file: file.stat().st_mtime_ns for file in results_folder("Lark").glob("*/manifest.json")}


def test_a_backfill_outlasts_empty_thin_and_failed_years(ingest, ratings, tmp_path):
    year = pl.col("date").dt.year()
    full = ratings.filter(year > 2023).with_columns(date=date(2024, 6, 1))
    ingest(pl.concat([ratings.filter(year == 2022).head(3), ratings.filter(year == 2023), full]))
    (folder := tmp_path / "lark").mkdir()
    (folder / "2023").write_text("a file where the year's folder should go")
    with pytest.raises(YearsFailedError, match="2023: FileExistsError"):
        backfill("lark", 2021, 2024, ["segments"], str(tmp_path), at_once=1)
    assert summary(folder / "2022")["methods"]["segments"]["status"] == "skipped"
    assert summary(folder / "2024")["methods"]["segments"]["status"] == "done"
    assert "2024/report.html" in (folder / "trend.html").read_text()
    assert Registry().names()
    assert not any(map(Registry().default, Registry().names()))

    (folder / "2023").unlink()
    before, earlier = computed(), summary(folder / "2024")
    ingest(ratings.with_columns(pl.col("review_id") + "later", date=date(2025, 1, 1), rating=1))
    done = backfill("lark", 2021, 2024, ["segments"], str(tmp_path), at_once=1)
    assert list(done.years) == [2022, 2023, 2024]
    assert "2023/report.html" in done.trend.read_text()
    assert before.items() <= computed().items()
    assert summary(folder / "2024") | {"notes": []} == earlier | {"notes": []}


def test_a_scheduled_run_ingests_what_is_new_and_reports_on_its_window(ratings, tmp_path, monkeypatch):
    (inbox := tmp_path / "inbox").mkdir()
    export, hotel = ratings.rename({"rating": "q7"}), ratings["hotel"][0]
    export[:100].write_csv(inbox / "first.csv")
    plan = ChainPlan(
        sources=[str(inbox)],
        columns={"rating": "q7"},
        stars={hotel.upper(): 2},
        timezone="Pacific/Auckland",
        window="3 months",
        methods=["segments"],
        out=str(tmp_path),
    )
    monkeypatch.setitem(flow_run.FIELDS, "scheduled_start_time", lambda: datetime(2019, 6, 30, 18, tzinfo=UTC))
    with pytest.raises(UserError, match="no reviews in 2019-04-01 to 2019-06-30"):
        scheduled_analysis("Lark", plan)

    export[100:].write_csv(inbox / "second.csv")
    monkeypatch.setitem(flow_run.FIELDS, "scheduled_start_time", lambda: datetime(2024, 6, 30, 18, tzinfo=UTC))
    scheduled_analysis("Lark", plan)
    within = ratings.filter(pl.col("date").is_between(date(2024, 4, 1), date(2024, 6, 30)))
    assert summary(tmp_path / "lark" / "2024-07-01")["reviews"] == within.height
    assert read_reviews("Lark").drop_nulls("hotel_stars").select("hotel", "hotel_stars").unique().rows() == [(hotel, 2)]


def test_a_late_run_catches_up_to_the_latest_day_that_was_missed(ingest, ratings, tmp_path, monkeypatch):
    ingest(ratings[:60])
    plan = ChainPlan(cron="0 0 1 1 *", window="100 years", catch_up=1, methods=["segments"], out=str(tmp_path))
    monkeypatch.setitem(flow_run.FIELDS, "scheduled_start_time", lambda: datetime(2023, 1, 1, tzinfo=UTC))
    scheduled_analysis("Lark", plan)
    own, latest = sorted((tmp_path / "lark").iterdir())
    assert (own.name, latest.name) == ("2023-01-01", f"{datetime.now(UTC).year}-01-01")
    assert summary(own)["last_date"] < "2023" < summary(latest)["last_date"]


def test_an_alert_names_each_kind_of_incident(tmp_path):
    review = {"hotel": "Quay", "aspect": "facilities.safety", "review_id": "a"}
    tables = {INCIDENTS: INCIDENTS.from_rows([review | {"name": name} for name in ("Injury", "Theft")])}
    findings = results.save(tmp_path / "findings", "Lark", Result(tables | {CHANGES: CHANGES.from_rows([])}))
    [alert] = flow(lambda *arguments: raise_alerts(*arguments))(findings, "report.html")
    assert "Injury and Theft at Quay" in alert["text"]


def test_an_alert_is_raised_only_while_it_is_new(tmp_path):
    def alerts(incidents, rising):
        place = {"hotel": "Quay", "aspect": "cleanliness.pests", "name": "Pests"}
        tables = {
            INCIDENTS: INCIDENTS.from_rows([place | {"review_id": each} for each in incidents]),
            CHANGES: CHANGES.from_rows([place | {"rising": rising, "guests": 9, "before_guests": 1}]),
        }
        new = flow(lambda *arguments: raise_alerts(*arguments))(
            results.save(tmp_path / "findings", "Lark", Result(tables)), "report.html"
        )
        return [alert.get("review_id", alert["kind"]) for alert in new]

    assert alerts(["a"], rising=True) == ["a", "rising"]
    assert alerts(["a", "b"], rising=True) == ["b"]
    assert alerts([], rising=False) == []
    assert alerts(["a"], rising=True) == ["rising"]


@pytest.mark.parametrize(
    ("error", "tries"), [(ConnectionResetError(), 3), (UserError("bad"), 1), (OSError(28, "full"), 1), (KeyError(), 1)]
)
def test_only_passing_faults_are_retried(error, tries):
    calls = []

    @task(**RETRIES | {"retry_delay_seconds": 0})
    def fail():
        calls.append(1)
        raise error

    with pytest.raises(type(error)):
        flow(lambda: fail())()
    assert len(calls) == tries


def test_work_whose_process_was_killed_is_done_again(tmp_path):
    def die_once(mark):
        if not mark.exists():
            mark.touch()
            os.kill(os.getpid(), signal.SIGKILL)
        return "done"

    with Processes(1) as processes:
        step = task(lambda: processes.run(die_once, tmp_path / "died"), **RETRIES | {"retry_delay_seconds": 0})
        assert flow(lambda: step())() == "done"
