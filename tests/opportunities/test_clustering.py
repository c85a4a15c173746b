import tracemalloc

import numpy as np
import polars as pl

from guestlens.models.opportunities.clustering import PAPER_METRICS, cluster_jobs
from guestlens.settings.opportunities import ClusterSettings

SETTINGS = ClusterSettings(within_step=0.8, across_steps=0.95)  # 37 and 18 degrees


def cluster(*jobs):
    """Each job is its phrase, its angle in a plane, its guests, and what else differs from the defaults."""
    defaults = {"family": "do", "listed": False, "step": 7, "verdict": -1}
    mentions = pl.DataFrame([defaults | {"job": job} | more for job, _, guests, more in jobs for _ in range(guests)])
    angles = dict.fromkeys(PAPER_METRICS, 180) | {"cost": 0, "safety": 90} | {job: angle for job, angle, *_ in jobs}

    def embed(phrases):
        radians = np.radians([angles[phrase] for phrase in phrases])
        return np.c_[np.cos(radians), np.sin(radians)]

    return cluster_jobs(mentions, embed, SETTINGS)


def leaders(*jobs):
    return dict(cluster(*jobs).select("job", "leader").iter_rows())


def test_near_jobs_merge_under_the_commonest():
    assert leaders(("a", 0, 2, {}), ("b", 30, 5, {}), ("c", 90, 2, {})) == {"a": "b", "b": "b", "c": "c"}


def test_only_near_duplicates_merge_across_steps():
    found = leaders(("a", 0, 5, {}), ("near", 30, 2, {"step": 5}), ("same", 10, 2, {"step": 12}))
    assert found == {"a": "a", "near": "near", "same": "a"}


def test_families_never_merge():
    assert leaders(("a", 0, 5, {}), ("b", 0, 2, {"family": "wait"})) == {"a": "a", "b": "b"}


def test_a_listed_job_leads_however_rare_it_is_this_year():
    listed = {"listed": True}
    assert leaders(("a", 0, 2, listed), ("b", 9, 2, listed), ("c", 2, 50, {})) == {"a": "a", "b": "b", "c": "a"}


def test_a_job_gets_the_two_nearest_metrics_with_their_directions():
    assert cluster(("a", 20, 2, {}))["paper_metrics"].to_list() == [["Minimize cost", "Maximize safety"]]


def test_memory_holds_no_matrix_of_all_pairs():
    count = 6000
    jobs = pl.DataFrame({"job": [f"job {n}" for n in range(count)] * 2})
    mentions = jobs.with_columns(family=pl.lit("do"), listed=False, step=7, verdict=-1)
    vectors = np.random.default_rng(0).normal(0, 1 / 8, (count + len(PAPER_METRICS), 64)).astype(np.float32)
    tracemalloc.start()
    clusters = cluster_jobs(mentions, lambda phrases: vectors[: len(phrases)], SETTINGS)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert len(clusters) == count
    assert peak < count**2 / 4
