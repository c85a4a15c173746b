"""Ingesting ten times chains.csv.gz against once: time, and peak memory."""

import gzip
import json
import os
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import polars as pl
from peers import DATA

COPIES = 10
# Timed after the imports, which would flatter the ratio.
INGEST = """
import json, sys, time
from guestlens.settings.ingest import ReadOptions
from guestlens.store.imports import list_imports
from guestlens.tasks.ingest import ingest_sources
wall, cpu = time.perf_counter(), time.process_time()
ingest_sources([sys.argv[1]], None, ReadOptions())
times = {"seconds": round(time.perf_counter() - wall, 2), "cpu_seconds": round(time.process_time() - cpu, 2)}
print(json.dumps({"reviews": list_imports()[0].kept, **times}))
"""


def enlarge(source: Path, target: Path) -> None:
    """Each copy has ids, hotels and texts of its own, so that none is a duplicate."""
    reviews = pl.read_csv(source, infer_schema=False)
    with gzip.open(target, "wb", compresslevel=1) as file:
        for copy in range(COPIES):
            own = reviews.with_columns(pl.col("review_id", "hotel", "text") + f" {copy}")
            file.write(own.write_csv(include_header=copy == 0).encode())


def measure(file: Path, home: Path) -> dict[str, float]:
    environment = os.environ | {"GUESTLENS_HOME": str(home)}
    child = subprocess.Popen([sys.executable, "-c", INGEST, file], env=environment, stdout=subprocess.PIPE)
    figures = json.loads(child.stdout.read())
    peak = os.wait4(child.pid, 0)[2].ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    return figures | {"peak_gb": round(peak / 1e9, 2)}


with TemporaryDirectory() as scratch:
    folder, original = Path(scratch), DATA / "hotels" / "chains.csv.gz"
    enlarge(original, folder / "large.csv.gz")
    once, tenfold = measure(original, folder / "once"), measure(folder / "large.csv.gz", folder / "tenfold")
growth = {f"{unit}_growth": round(tenfold[unit] / once[unit], 1) for unit in ("seconds", "cpu_seconds")}
print(json.dumps({"once": once, "tenfold": tenfold, **growth}))
