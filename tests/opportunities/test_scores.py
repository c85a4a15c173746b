from itertools import combinations

import numpy as np
import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from guestlens.models.opportunities.scores import PAPER_CLUSTERS, guest_scores, paper_scores


def test_the_papers_table_is_reproduced(shared_data):
    table = pl.read_csv(shared_data / "reference" / "opportunity_scores.csv")
    table = table.hstack(paper_scores(table))
    assert table["paper_satisfaction"].to_list() == pytest.approx(table["satisfaction"].to_list(), abs=1e-6)
    assert (table["paper_importance"] == table["importance"]).sum() >= 113
    assert table.filter(pl.col("paper_score") >= 10)["outcome"].to_list() == [5, 11, 17, 26, 30, 96, 110]


def importances(frequencies):
    counts = pl.DataFrame({"frequency": frequencies, "positive": frequencies, "negative": [0] * len(frequencies)})
    return paper_scores(counts)["paper_importance"].to_numpy()


def spread(values, clusters):
    return sum(values[clusters == each].var() * (clusters == each).sum() for each in set(clusters))


@given(st.sets(st.integers(1, 200), min_size=12, max_size=13), st.lists(st.integers(0, 11), max_size=8))
@settings(derandomize=True, deadline=None, max_examples=15, database=None)
def test_k_means_finds_the_best_partition(distinct, repeats):
    distinct = sorted(distinct)
    values = np.array(distinct + [distinct[i] for i in repeats])
    cuts = combinations(distinct[1:], PAPER_CLUSTERS - 1)
    best = min(spread(values, np.searchsorted(cut, values, side="right")) for cut in cuts)
    assert spread(values, importances(values)) == pytest.approx(best)


def test_with_few_distinct_counts_each_is_a_cluster():
    assert importances([7, 1, 7, 3]).tolist() == [2, 0, 2, 1]


def scored(**counts):
    """Each outcome's happy, neutral and unhappy guests."""
    rows = [
        (outcome, f"{outcome}-{verdict}-{guest}", verdict)
        for outcome, numbers in counts.items()
        for verdict, number in zip((1, 0, -1), numbers, strict=True)
        for guest in range(number)
    ]
    scores = guest_scores(pl.DataFrame(rows, schema=["outcome", "review_id", "verdict"], orient="row"), seed=0)
    return scores.rows_by_key("outcome", named=True, unique=True)


def test_neutral_guests_are_not_satisfied_ones():
    noise = scored(noise=(2, 90, 8))["noise"]
    assert (noise["importance"], noise["satisfaction"], noise["score"]) == pytest.approx((10, 2, 18))


def test_more_reviews_narrow_the_interval_and_leave_the_score():
    small, large = (scored(a=(15 * n, 0, 5 * n), b=(2 * n, 0, 6 * n))["b"] for n in (1, 100))
    assert small["score"] == pytest.approx(large["score"])
    assert small["score_low"] < large["score_low"] < large["score"] < large["score_high"] < small["score_high"]


def test_five_unanimous_guests_leave_doubt():
    pests = scored(pests=(0, 0, 5))["pests"]
    assert pests["satisfaction"] == 0
    assert pests["satisfaction_high"] > 2
