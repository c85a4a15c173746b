import os
import time
from concurrent.futures import ThreadPoolExecutor

from guestlens.schemas.table import Result
from guestlens.store import results
from guestlens.store.layout import annotations_folder, reports_folder, results_folder
from guestlens.store.pruning import DAY, prune
from guestlens.store.reviews import read_reviews


def stored(folder, days_ago):
    results.save(folder, "Lark", Result(files={"model/weights": b"x" * 1000}))
    os.utime(folder, (time.time() - days_ago * DAY,) * 2)
    return folder


def test_only_cache_entries_that_lay_unused_go(home, ingest, ratings):
    ingest(ratings)
    going = [
        stored(results_folder("Lark") / "old", 40),
        stored(annotations_folder("Lark") / "former-model" / "shard-1", 90),
        stored(annotations_folder("Lark") / "model" / "waiting-1", 40),
        stored(home / "encoders" / "key", 40),
    ]
    staying = [
        used := stored(results_folder("Lark") / "used", 40),
        stored(results_folder("Lark") / "new", 5),
        stored(annotations_folder("Lark") / "model" / "shard-1", 60),
        stored(annotations_folder("Other") / "former-model" / "shard-1", 90),
        stored(reports_folder("Lark") / "2020", 400),
        stored(home / "registry" / "files" / "run", 400),
    ]
    results.load(used)
    foreseen = prune(30, dry_run=True)
    assert all(folder.exists() for folder in going)
    assert prune(30) == foreseen
    assert foreseen.entries == len(going)
    assert not any(folder.exists() for folder in going)
    assert all(folder.exists() for folder in staying)
    assert read_reviews("Lark").height == ratings.height


def test_work_in_progress_is_left_alone():
    locked, draft = stored(results_folder("Lark") / "busy", 40), stored(results_folder("Lark") / ".writing-a", 0.1)
    abandoned = stored(results_folder("Lark") / ".writing-b", 2)
    with results.lock(locked), ThreadPoolExecutor() as other:
        assert other.submit(prune, 0).result().entries == 1
    assert (locked.exists(), draft.exists(), abandoned.exists()) == (True, True, False)
