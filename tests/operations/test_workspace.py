import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest
from operations.servers import wait_until

from guestlens.errors import UserError
from guestlens.registry.versions import Registry
from guestlens.schemas.table import Result
from guestlens.store import results
from guestlens.store.access import analysing
from guestlens.store.erasure import erase_reviews
from guestlens.store.imports import undo_import
from guestlens.store.layout import chain_folder, results_folder
from guestlens.store.pruning import prune
from guestlens.store.reviews import read_reviews


def test_an_erasure_waits_for_running_analyses_and_removes_what_they_wrote(ingest, ratings, capsys):
    ingest(ratings)
    said = []
    with ThreadPoolExecutor() as other:
        with analysing("Lark"), analysing("Lark"):
            erasure = other.submit(erase_reviews, "Lark", [read_reviews("Lark")["review_id"][0]])
            wait_until(lambda: said.append(capsys.readouterr().err) or "Waiting for" in "".join(said), "the wait", 30)
            results.save(late := results_folder("Lark") / "late", "Lark", Result())
        assert erasure.result() == 1
    assert not late.exists()


def test_nothing_is_undone_or_pruned_under_a_running_analysis(ingest, ratings, monkeypatch):
    ingest(ratings)
    results.save(results_folder("Lark") / "step", "Lark", Result())
    monkeypatch.setenv("GUESTLENS_WAIT_HOURS", "0.00001")
    with analysing("Lark"):
        assert prune(0).entries == 0
        with pytest.raises(UserError, match="still running"):
            undo_import(1)
    (chain_folder("Lark") / "running" / "of-a-killed-run.lock").touch()
    assert prune(0).entries == 1
    assert read_reviews("Lark").height == ratings.height


@pytest.mark.slow
def test_a_moved_workspace_keeps_its_models(home, tmp_path, monkeypatch):
    def register(weights):
        (files := tmp_path / weights).mkdir()
        (files / "weights").write_text(weights)
        return Registry().register("model", files, {}, {})

    first = register("first")
    shutil.move(home, tmp_path / "moved")
    monkeypatch.setenv("GUESTLENS_HOME", str(tmp_path / "moved"))
    fetched = [Registry().fetch(version) / "weights" for version in (first, register("second"))]
    assert [file.read_text() for file in fetched] == ["first", "second"]
    assert not home.exists()
