"""Kills, a full disk, damaged files, races and Ctrl-C, each against a clean run's findings."""

import os
import shutil
import signal
import subprocess
import sys
from contextlib import ExitStack, suppress
from pathlib import Path

import polars as pl
from operations.servers import family, wait_until
from operations_rig import JOB, REVIEWS, assert_all_end, assert_same_findings

SHARD = "home/chains/*/annotations/*/shard-*"
WAITING = "home/chains/*/annotations/*/waiting-*"
# Each moment is when such a file first appears.
MOMENTS = {
    "import, writing reviews": "home/chains/*/reviews/*",
    "import, committed": "home/catalog.json",
    "server, migrating": "home/prefect/prefect.db",
    "text model, setting up": "cache/encoders/*",
    "text model, registering": "home/registry/files/*",
    "annotation, planned": WAITING,
    "annotation, after a shard": SHARD,
    "method, after a step": "home/chains/*/results/cluster_guests-*/manifest.json",
    "publishing, copying": "out/lark/*",
    "publishing, before the summary": "out/lark/report.*",
}


def kills(rig):
    kept = 0
    for moment, sign in MOMENTS.items():
        rig.clean  # noqa: B018 - first, so that the other cases find its text model
        place = rig.place("killed")
        own = {"GUESTLENS_CACHE": place / "cache"} if sign.startswith("cache") else {}
        if not moment.startswith("server"):
            _copy_server(rig, place)
        _kill_at(rig, place, moment, **own)
        kept += _finishes(rig, place, **own)
    return {"moments": len(MOMENTS), "finished_results_kept": kept}


def kills_in_a_row(rig):
    """One workspace, whose every next run is killed at the next moment."""
    rig.clean  # noqa: B018
    place, finished = rig.place("killed-again"), {}
    own = {"GUESTLENS_CACHE": place / "cache"}
    for moment in MOMENTS:
        _kill_at(rig, place, moment, **own)
        assert finished.items() <= (finished := _finished(place)).items()
    return {"moments": len(MOMENTS), "finished_results_kept": _finishes(rig, place, **own)}


def full_disk(rig):
    exits = []
    for sign in None, WAITING:
        rig.clean  # noqa: B018
        place = rig.place("full")
        (home := place / "home").mkdir()
        subprocess.run(["mount", "-t", "tmpfs", "-o", "size=600m", "tmpfs", home], check=True)
        try:
            _copy_server(rig, place)
            if not sign:
                _fill(home / "ballast")
            with rig.start(place) as process:
                if sign:
                    _wait_for_sign(process, place, sign)
                    _fill(home / "ballast")
                exits.append(process.wait(900))
            said = (place / "log").read_text()
            assert exits[-1] == 1 and "The disk is full" in said and "Traceback" not in said, said
            (home / "ballast").unlink()
            _finishes(rig, place)
        finally:
            subprocess.run(["umount", home], check=True)
    return {"exits": exits}


def truncated(rig):
    place = rig.place("truncated")
    shutil.copytree(rig.clean / "home", place / "home")
    patterns = f"{SHARD}/tokens.parquet", "home/chains/*/results/gather_corpus-*/manifest.json"
    patterns += "home/chains/*/results/render_report-*/files/report.html", "home/registry/copies/*/encoder.onnx"
    cut = [min(place.glob(pattern)) for pattern in patterns]
    before, sizes = _finished(place), [file.stat().st_size for file in cut]
    for file, size in zip(cut, sizes, strict=True):
        os.truncate(file, size // 2)
    rig.run(place)
    rig.assert_clean_findings(place)
    assert [file.stat().st_size for file in cut] == sizes
    redone = [file.parent for file, stamp in _finished(place).items() if before.get(file) != stamp]
    assert all(any(file.is_relative_to(folder) for file in cut) for folder in redone), redone
    return {"files_cut": len(cut), "results_redone": len(redone), "results": len(before)}


def three_at_once(rig):
    rig.clean  # noqa: B018
    place = rig.place("three")
    with ExitStack() as stack:
        runs = [stack.enter_context(rig.start(place, log=f"log-{number}")) for number in range(3)]
        exits = [run.wait(1800) for run in runs]
    said = "".join(log.read_text() for log in place.glob("log-*"))
    assert exits == [0, 0, 0] and "Traceback" not in said, said
    rig.assert_clean_findings(place)
    assert _annotated(place) == REVIEWS
    return {"exits": exits}


def ctrl_c(rig):
    rig.clean  # noqa: B018
    place, stopped = rig.place("interrupted"), {}
    _copy_server(rig, place)
    years = "backfill", *JOB, "--years", "2022-2025", "--out", place / "out"
    for name, arguments, sign in ("analyze", (), SHARD), ("backfill", years, "out/lark/20*"):
        with rig.start(place, *arguments) as process:
            _wait_for_sign(process, place, sign)
            started = family(process)
            os.killpg(process.pid, signal.SIGINT)
            assert process.wait(120) in (130, -signal.SIGINT)
            assert_all_end(started)
        assert "Traceback" not in (place / "log").read_text(), (place / "log").read_text()
        stopped[name] = len(started)
    assert not (place / "out" / "lark" / "trend.html").exists()
    return {"processes_gone": stopped}


def later_years(rig):
    """Hyatt's 2005 and 2006 by all four methods, from a store with every year and from one that ends in 2006."""
    rig.clean  # noqa: B018
    every = pl.read_csv(Path(__file__).parents[2] / "shared/data/hotels/chains.csv.gz", infer_schema=False)
    hyatt, folders = every.filter(chain="Hyatt"), []
    for name, export in {"all": hyatt, "early": hyatt.filter(pl.col("date").str.extract(r"(\d{4})") < "2007")}.items():
        place = rig.place(f"hyatt-{name}")
        _copy_server(rig, place)
        export.write_csv(place / "export.csv")
        rig.run(place, "ingest", "export.csv")
        years = "backfill", "--chain", "Hyatt", "--years", "2005-2006", "--at-once", "1", "--out", "out"
        rig.run(place, *years, "--set", "text.scorer=dictionary")
        folders.append(place / "out" / "hyatt")
    for year in "2005", "2006":
        assert_same_findings(folders[0] / year, folders[1] / year)
    return {"reviews": [hyatt.height, export.height], "tables": len(list(folders[0].glob("*/tables/*")))}


def _kill_at(rig, place, moment, **variables):
    with rig.start(place, **variables) as process:
        _wait_for_sign(process, place, MOMENTS[moment])
        process.send_signal(signal.SIGSTOP)  # listing its processes takes longer than some moments last
        started = family(process)
        process.kill()
        assert_all_end(started)
    assert not (place / "out" / "lark" / "summary.json").exists(), f"{moment}: the kill came too late"
    print("  killed at", moment, file=sys.stderr, flush=True)


def _copy_server(rig, place):
    """A database that needs no migration saves each case ten seconds."""
    shutil.copytree(rig.clean / "home" / "prefect", place / "home" / "prefect")


def _wait_for_sign(process, place, sign):
    def seen():
        assert process.poll() is None, f"The run ended before {sign}:\n{(place / 'log').read_text()}"
        with suppress(FileNotFoundError):
            return any(place.glob(sign))

    wait_until(seen, sign, 1800, every=0.002 if sign.startswith("out/lark/") else 0.01)


def _finishes(rig, place, **variables):
    """The next run has the clean findings, and writes no finished result again. Returns how many there were."""
    before = _finished(place)
    rig.run(place, **variables)
    rig.assert_clean_findings(place)
    assert before.items() <= _finished(place).items()
    assert _annotated(place) == REVIEWS
    assert not list(place.glob("out/lark/.writing-*"))
    return len(before)


def _finished(place):
    manifests = [*place.glob(f"{SHARD}/manifest.json"), *place.glob("home/chains/*/results/[!.]*/manifest.json")]
    return {file: file.stat().st_mtime_ns for file in manifests}


def _annotated(place):
    return sum(pl.read_parquet(file).height for file in place.glob(f"{SHARD}/covered.parquet"))


def _fill(file):
    with suppress(OSError), file.open("wb", buffering=0) as ballast:
        while True:
            ballast.write(bytes(1 << 20))
