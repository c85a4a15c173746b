"""What a later run computes again, read from Prefect's own records."""

import time

import polars as pl
import pytest

import guestlens
from guestlens.demo.chain import invent_reviews
from guestlens.errors import MethodsFailedError
from guestlens.settings.analysis import METHODS
from guestlens.store.layout import chain_folder

pytestmark = pytest.mark.slow

REVIEWS = invent_reviews(500, seed=1)
# Prefect lists subflows among the tasks. The last two tasks only record and copy what is finished.
BOOKKEEPING = {*METHODS, "annotate", "feedback", "priorities", "register_models", "publish_report"}


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    """The tests share a workspace, and each starts from the same first run."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("GUESTLENS_HOME", str(home := tmp_path_factory.mktemp("home")))
        yield home


@pytest.fixture
def first(encoder):
    return run(REVIEWS[:400])[0]


def run(*sources, chain="Inn", **options):
    """The analysis, and the names of the tasks that computed anything."""
    from prefect import get_client, tags
    from prefect.client.schemas.filters import TaskRunFilter

    with tags(tag := str(time.time_ns())):
        [analysis] = guestlens.analyze(*sources, chain=chain, **options)
    with get_client(sync_client=True) as client:
        for _ in range(300):  # the server records tasks a moment later, in order
            tasks = client.read_task_runs(task_run_filter=TaskRunFilter(tags={"all_": [tag]}))
            states = [(task.name.rpartition("-")[0], task.state_name) for task in tasks]
            if ("publish_report", "Completed") in states:
                return analysis, {name for name, state in states if state == "Completed"} - BOOKKEEPING
            time.sleep(0.1)
    pytest.fail("Prefect never recorded the last task")


def annotated_ids(chain):
    covered = chain_folder(chain).glob("annotations/*/shard-*/covered.parquet")
    return pl.read_parquet(list(covered))["review_id"].sort().to_list()


def test_an_unchanged_run_computes_nothing(first):
    again, computed = run(REVIEWS[:400].reverse())
    assert computed == set()
    assert again.summary == first.summary


def test_a_setting_recomputes_only_what_depends_on_it(first):
    _, computed = run(settings={"segments": {"clusters": {"k": 2}}})
    assert {"cluster_guests", "describe_segments", "render_report"} <= computed
    assert not computed & {"annotate_shard", "gather_corpus", "collect_ratings", "extract_jobs", "grow_terms"}
    assert not computed & {"build_decision_tables", "mine_action_rules", "label_intents"}


def test_only_new_and_edited_reviews_are_annotated(encoder):
    options = {"chain": "Lodge", "methods": "loyalty"}
    run(REVIEWS[:50], **options)
    analysis, _ = run(REVIEWS[:150], **options)
    assert analysis.summary["reviews"] == 150
    assert annotated_ids("Lodge") == REVIEWS["review_id"][:150].to_list()

    latest = REVIEWS[:150].top_k(1, by="date")
    edited = latest.with_columns(pl.col("text") + " The lift was broken.", pl.col("date").dt.offset_by("1d"))
    analysis, _ = run(edited, **options)
    assert annotated_ids("Lodge") == sorted([*REVIEWS["review_id"][:150], *edited["review_id"]])
    complaints = analysis.table("priorities_complaints").filter(pl.col("hotel").is_null(), aspect="facilities.lifts")
    assert edited["review_id"][0] in complaints["review_ids"][0]
    assert "annotate_shard" not in run(years=2024, **options)[1]


def test_a_year_too_thin_for_drivers_still_says_how_many_would_return(first):
    analysis, _ = run(years=2024, methods="revisit")
    assert analysis.summary["methods"]["revisit"]["status"] == "skipped"
    assert analysis.table("revisit_rates").filter(level="chain")["reviews"].item() > 0


def test_a_crash_fails_the_run_after_the_report_is_written(first, monkeypatch, tmp_path):
    monkeypatch.setattr("guestlens.flows.revisit.grow_terms", lambda *arguments: 1 / 0)
    with pytest.raises(MethodsFailedError, match="revisit failed") as failure:
        guestlens.analyze(chain="Inn", out=tmp_path)
    assert isinstance(failure.value.__cause__, ZeroDivisionError)
    summary = pl.read_json(tmp_path / "inn" / "summary.json")["methods"][0]
    assert (summary["revisit"]["status"], summary["loyalty"]["status"]) == ("failed", "done")


def test_ratings_alone_need_no_text_model(prefect_server, tmp_path, monkeypatch):
    monkeypatch.setenv("GUESTLENS_HOME", str(tmp_path))
    analysis, computed = run(REVIEWS.drop("title", "text").to_pandas(), methods="opportunities,revisit,loyalty")
    statuses = [method["status"] for method in analysis.summary["methods"].values()]
    assert statuses == ["skipped", "skipped", "done"]
    assert not computed & {"fit_encoder", "annotate_shard"}
