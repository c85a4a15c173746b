"""Running a command as a user does, and reading off its time, its memory and its stages."""

import os
import sqlite3
import subprocess
import sys
import time
from contextlib import closing, suppress
from tempfile import TemporaryFile

import psutil

GUESTLENS = sys.executable, "-m", "guestlens"
# Subflows, and the tasks that belong to none.
STAGES = """
    SELECT flow.name, run.start_time, run.end_time FROM flow_run AS run JOIN flow ON flow.id = run.flow_id
    WHERE flow.name != 'analyze'
    UNION ALL
    SELECT substr(name, 1, length(name) - 4), start_time, end_time FROM task_run
    WHERE name LIKE 'gather_corpus-%' OR name LIKE 'render_report-%'
"""


def run(home, *command, stdin=None):
    """The peak is of all its processes together, each shared page counted once (PSS)."""
    start, peak, workers = time.perf_counter(), 0, 0
    with TemporaryFile("w+") as log:
        environment = os.environ | {"GUESTLENS_HOME": str(home)}
        process = psutil.Popen(list(map(str, command)), env=environment, stdin=stdin, stdout=log, stderr=log)
        while not _ends_soon(process):
            with suppress(psutil.Error):
                sizes = {each: each.memory_full_info().pss for each in (process, *process.children(recursive=True))}
                peak = max(peak, sum(sizes.values()))
                workers = max([workers, *(size for each, size in sizes.items() if "loky" in " ".join(each.cmdline()))])
        seconds = time.perf_counter() - start
        log.seek(0)
        assert process.wait() == 0, log.read()
    return {"seconds": round(seconds, 1), "peak_gb": round(peak / 1e9, 2), "worker_gb": round(workers / 1e9, 2)}


def stage_seconds(home):
    """From Prefect's records of all the runs in this workspace."""
    seconds = "round(86400 * sum(julianday(end_time) - julianday(start_time)), 1)"
    with closing(sqlite3.connect(home / "prefect" / "prefect.db")) as database:
        return dict(database.execute(f"SELECT name, {seconds} FROM ({STAGES}) GROUP BY name"))


def _ends_soon(process):
    with suppress(subprocess.TimeoutExpired, psutil.TimeoutExpired):
        process.wait(0.3)
        return True
    return False
