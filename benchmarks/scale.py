"""How each stage grows with ten times the reviews.

Annotation reads 500 and then 5,000 of Hilton's reviews. The later stages get 50,000 and then 500,000 generated ones:
copies of those 5,000 and of their annotations, under new ids and with ten times the hotels. So the vocabulary doesn't
grow as a real chain's would. ARGS may name a folder that keeps the annotated reviews for the next run.
"""

import json
import os
import shutil
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import polars as pl
from measure import GUESTLENS, run, stage_seconds
from peers import DATA

from guestlens.schemas.annotations import COVERED
from guestlens.schemas.table import Result
from guestlens.store import results
from guestlens.store.annotations import text_digests
from guestlens.store.layout import annotations_folder
from guestlens.store.reviews import read_reviews
from guestlens.tasks.annotate import TABLES

CHAIN, POOL, COPIES_A_HOTEL = "Hilton", 5000, 10


def annotate(reviews, home):
    if not (home / "figures.json").exists():
        home.mkdir(parents=True)
        reviews.write_parquet(home / "export.parquet")
        figures = run(home, *GUESTLENS, "analyze", home / "export.parquet", "--methods", "segments")
        (home / "figures.json").write_text(json.dumps(figures | {"annotate": stage_seconds(home)["annotate"]}))
    return json.loads((home / "figures.json").read_text())


def analyze_copies(pool, pool_home, copies, home):
    shutil.rmtree(home, ignore_errors=True)
    home.mkdir()
    pl.concat(
        pool.with_columns(_renamed(copy), pl.col("text") + f" {copy}", pl.col("hotel") + f" {copy // COPIES_A_HOTEL}")
        for copy in range(copies)
    ).write_parquet(home / "export.parquet")
    ingest = run(home, *GUESTLENS, "ingest", home / "export.parquet")
    _copy_annotations(pool_home, copies, home)
    figures, stages = run(home, *GUESTLENS, "analyze"), stage_seconds(home)
    assert "annotate" not in stages
    peak = max(ingest["peak_gb"], figures["peak_gb"])
    return {"ingest": ingest["seconds"], **stages, "analyze": figures["seconds"], "peak_gb": peak}


def _renamed(copy):
    return pl.format(f"{copy:03}-{{}}", "review_id").alias("review_id")


def _copy_annotations(pool_home, copies, home):
    os.environ["GUESTLENS_HOME"] = str(home)
    digests = text_digests(read_reviews(CHAIN))
    for folder in pool_home.glob("chains/*/annotations/*/shard-*"):
        shard = results.load(folder)
        frames = {table: shard[table] for table in (*TABLES, COVERED)}
        for copy in range(copies):
            tables = {table: frame.with_columns(_renamed(copy)) for table, frame in frames.items()}
            tables[COVERED] = digests.join(tables[COVERED], on="review_id", how="semi")
            target = annotations_folder(CHAIN) / folder.parent.name / f"{folder.name}-{copy}"
            results.save(target, CHAIN, Result(tables))


def compared(small, large):
    return {
        name: {"small": small[name], "large": large[name], "growth": round(large[name] / small[name], 1)}
        for name in small
        if name in large and small[name]
    }


with TemporaryDirectory() as scratch:
    folder = Path(sys.argv[1] if sys.argv[1:] else scratch)
    export = pl.read_csv(DATA / "hotels" / "chains.csv.gz", infer_schema=False).filter(chain=CHAIN)
    pool = export.unique("review_id", keep="none", maintain_order=True).sample(POOL, shuffle=True, seed=0)
    print(json.dumps(compared(*(annotate(pool[:size], folder / f"pool-{size}") for size in (POOL // 10, POOL)))))
    sizes = (analyze_copies(pool, folder / f"pool-{POOL}", n, folder / f"copies-{n}") for n in (10, 100))
    print(json.dumps(compared(*sizes)))
