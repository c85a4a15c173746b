import json

import polars as pl
import pytest
from segments.invented import plant

import guestlens.api
from guestlens.cli.segments import assign
from guestlens.errors import UserError
from guestlens.models.criteria import criteria_table

QUICK = {"segments": {"swarm": {"particles": 2, "iterations": 2}}}


def export(path, reviews, year):
    columns = "review_id", "hotel", "trip_type"
    rows = reviews.select(*columns, date=pl.lit(f"{year}-05-01"), rating="satisfaction").hstack(criteria_table(reviews))
    rows.with_columns(pl.col("review_id") + f"-{year}").write_csv(path)
    return str(path)


@pytest.mark.slow
def test_next_years_reviews_are_assigned_by_the_registered_model(prefect_server, tmp_path, capsys):
    first = export(tmp_path / "first.csv", plant(600)[0], 2023)
    (analysis,) = guestlens.api.analyze(first, chain="Larkspur", methods="segments", out=tmp_path, settings=QUICK)
    facts = analysis.summary["methods"]["segments"]
    assert (facts["status"], facts["segments"]) == ("done", 5)
    assert min(facts["r2"], facts["linear_r2"]) > 0.8
    assert "k-means-PSO-ANN" in analysis.report.read_text(encoding="utf-8")
    assert not (analysis.folder / "tables" / "segments_guests.parquet").exists()

    new, truth = plant(200, seed=1)
    capsys.readouterr()
    assign(export(tmp_path / "new.csv", new, 2024), chain="larkspur", years="2024")
    assigned = pl.DataFrame([json.loads(line) for line in capsys.readouterr().out.splitlines()])
    assert (assigned["segment"].to_numpy() == truth).mean() >= 0.95
    assert assigned.select(pl.corr("satisfaction", "expected_satisfaction")).item() > 0.9
    with pytest.raises(UserError, match="no version 7"):
        assign(chain="Larkspur", model=7)
