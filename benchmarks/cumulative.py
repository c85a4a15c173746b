"""Sixty cumulative monthly exports against the last one alone: disk, and the CPU time of the sixtieth import."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import polars as pl
from peers import DATA

from guestlens.progress import console
from guestlens.settings.ingest import ReadOptions
from guestlens.store.reviews import chain_facts
from guestlens.tasks.ingest import ingest_sources

MONTHS, RUNS = 60, 3
# Timed after the imports, which would flatter the ratio.
INGEST = """
import sys, time
from guestlens.settings.ingest import ReadOptions
from guestlens.tasks.ingest import ingest_sources
start = time.process_time()
ingest_sources([sys.argv[1]], "Hilton", ReadOptions())
print(time.process_time() - start)
"""


def export(reviews: pl.DataFrame, month: int) -> pl.DataFrame:
    """All the reviews up to this month. One in fifty is edited a month after it was written."""
    is_edited = (pl.col("number") % 50 == 0) & (pl.col("month") < month)
    edited = reviews.with_columns(
        rating=pl.when(is_edited).then(pl.lit("1")).otherwise("rating"),
        text=pl.when(is_edited).then(pl.col("text") + " I have changed my mind.").otherwise("text"),
    )
    return edited.filter(pl.col("month") <= month).drop("number", "month")


def disk(home: Path) -> int:
    return sum(file.stat().st_size for file in home.rglob("*") if file.is_file())


def last_import(file: Path, before: Path, home: Path) -> float:
    """The least CPU time of several runs, each on a fresh copy of the workspace `before`."""
    times = []
    for _ in range(RUNS):
        shutil.rmtree(home, ignore_errors=True)
        shutil.copytree(before, home)
        environment = os.environ | {"GUESTLENS_HOME": str(home)}
        run = subprocess.run([sys.executable, "-c", INGEST, file], env=environment, capture_output=True, check=True)
        times.append(float(run.stdout))
    return min(times)


def measure(reviews: pl.DataFrame, folder: Path) -> dict[str, float]:
    (folder / "empty").mkdir(parents=True)
    os.environ["GUESTLENS_HOME"] = str(folder / "earlier")
    for month in range(MONTHS):
        export(reviews, month).write_csv(file := folder / f"reviews {month + 1}.csv")
        if month < MONTHS - 1:
            with console.capture():
                ingest_sources([file], "Hilton", ReadOptions())
            file.unlink()
    seconds, facts = {}, {}
    for name, before in ("sixty", "earlier"), ("alone", "empty"):
        seconds[name] = last_import(file, folder / before, folder / name)
        os.environ["GUESTLENS_HOME"] = str(folder / name)
        facts[name] = chain_facts("Hilton")
    return {
        **{f"{key}_{name}": facts[name][key] for key in ("reviews", "nps") for name in facts},
        "disk_ratio": round(disk(folder / "sixty") / disk(folder / "alone"), 2),
        "time_ratio": round(seconds["sixty"] / seconds["alone"], 2),
    }


hilton = pl.read_csv(DATA / "hotels" / "chains.csv.gz", infer_schema=False).filter(chain="Hilton").unique("review_id")
day = pl.col("date").str.to_date("%B %d, %Y")
hilton = hilton.with_columns(month=(day.dt.year() - 2009) * 12 + day.dt.month() - 1).filter(pl.col("month") < MONTHS)
hilton = hilton.sort("review_id").with_row_index("number")
kinds = {
    "with ids": hilton,
    "without ids": hilton.drop("review_id"),
    "ratings only": hilton.select("number", "month", "hotel", "date", "rating", text=pl.lit(None, pl.String)),
    "small": hilton.filter(pl.col("number") % 10 == 0),
}
kinds = {kind: reviews for kind, reviews in kinds.items() if kind in (sys.argv[1:] or kinds)}
with TemporaryDirectory() as scratch:
    print(json.dumps({kind: measure(reviews, Path(scratch) / kind) for kind, reviews in kinds.items()}))
