"""Each command, the Python call and a deployment's run, on 50 reviews and on a larger export.

ARGS may name another export. `rerun_ratio` is an unchanged rerun's time over an empty flow's, the least of three each.
"""

import json
import re
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import polars as pl
from measure import GUESTLENS, run, stage_seconds
from peers import DATA

from guestlens.flows.runtime import Server, reporting_to

CHAIN = "--chain", "Test"
EMPTY_FLOW = """
from guestlens.flows.runtime import prefect_session
with prefect_session():
    from prefect import flow
    flow(lambda: None)()
"""


def time_commands(export, home, years):
    def seconds(*arguments, **options):
        return run(home, *GUESTLENS, *arguments, **options)["seconds"]

    def python(code):
        return run(home, sys.executable, "-c", code)["seconds"]

    home.mkdir()
    (home / "chains.yaml").write_text("chains: {Test: {}}")
    times = {
        "--help": seconds("--help"),
        "check": seconds("check", export),
        "ingest": seconds("ingest", export, *CHAIN),
    }
    times["analyze"] = seconds("analyze")
    reruns, empty = zip(*((seconds("analyze"), python(EMPTY_FLOW)) for _ in range(3)), strict=True)
    times |= {"analyze again": min(reruns), "empty flow": min(empty), "rerun_ratio": round(min(reruns) / min(empty), 2)}
    times["Python call again"] = python("import guestlens; guestlens.analyze()")
    annotating = stage_seconds(home)["annotate"]
    times["backfill"] = seconds("backfill", *CHAIN, "--years", years)
    assert stage_seconds(home)["annotate"] == annotating, "The backfill annotated reviews again."
    with (home / "lines").open("w+") as lines:
        print("The room was noisy, but we will be back.", file=lines, flush=True)
        lines.seek(0)
        times["tag, one line"] = seconds("tag", stdin=lines)
    if any(home.glob("chains/*/results/tune_networks-*/files")):
        times["assign"] = seconds("assign", *CHAIN)
    times["doubts"] = seconds("doubts", home / "sheet.xlsx", *CHAIN)
    times["deploy"] = seconds("deploy", home / "chains.yaml")
    times |= time_deployment(home)
    times |= {name: seconds(name) for name in ("settings", "models", "imports", "prune")}
    some_id = pl.read_parquet(next(home.glob("chains/*/results/reviews-*/reviews.parquet")))["review_id"][0]
    return times | {"erase": seconds("erase", some_id, *CHAIN), "undo": seconds("undo", 1)}


def time_deployment(home):
    """From asking for a run, whose results are cached, to its end. The worker looks for runs at intervals."""
    from prefect.deployments import run_deployment

    start = time.perf_counter()
    command = ["env", f"GUESTLENS_HOME={home}", *GUESTLENS, "up", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True) as up:
        try:
            said = ""
            while not (found := re.search(r"UI: (\S+)\nLogin: (\S+)", said)):
                said += next(up.stdout)
            ready = time.perf_counter()
            with reporting_to(Server(*found.groups())):
                done = run_deployment("ad-hoc-analysis/all-methods", parameters={"chain": "Test"}, poll_interval=0.5)
            assert done.state.is_completed(), done.state
            return {"up": round(ready - start, 1), "deployment run": round(time.perf_counter() - ready, 1)}
        finally:
            up.terminate()


with TemporaryDirectory() as scratch:
    folder = Path(scratch)
    large = Path(sys.argv[1]) if sys.argv[1:] else DATA / "hotels" / "booking_515k_sample.csv.gz"
    pl.read_csv(large, infer_schema=False).sample(50, seed=0).write_csv(folder / "small.csv")
    for name, export in {"small": folder / "small.csv", "large": large}.items():
        print(json.dumps({name: time_commands(export, folder / name, "2015-2017")}), flush=True)
