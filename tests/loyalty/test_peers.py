import numpy as np
import polars as pl
import pytest
from loyalty.invented import Chain, analyse
from scipy import sparse
from scipy.cluster import hierarchy

from guestlens.models.loyalty.hamis import draw, extend, f_scorer, levels_above
from guestlens.models.loyalty.semsim import premise_counts, semsim
from guestlens.schemas.loyalty import HOTELS

# Clients 0 and 1 merge first, then 2 and 3 join them, and 4 comes last.
TREE = np.array([[0, 1, 1, 2], [2, 3, 2, 2], [5, 6, 3, 4], [7, 4, 4, 5]], float)


def peers_of_first(nps, worth, max_peers=10):
    """The F-score is the pool's summed `worth`."""
    distances = np.array([0, 1, 3, 2, 4])
    return extend(0, levels_above(0, TREE), distances, np.array(nps), np.array(worth), float, max_peers)


def test_hamis_takes_better_neighbours_nearest_first_while_the_score_does_not_fall():
    assert peers_of_first([0, 1, 1, 1, 1], [1, 0, 1, 1, 1]) == [1, 3, 2, 4]
    assert peers_of_first([0, 1, 1, 0, 1], [1, 1, 1, 1, -1]) == [1, 2]
    assert peers_of_first([0, 1, 1, 1, 1], [1, 1, 1, 1, 1], max_peers=2) == [1, 3]


def test_hamis_stops_at_a_level_that_adds_nobody():
    assert peers_of_first([0, 1, -1, 1, 1], [1, 1, 1, -1, 1]) == [1]


def test_semsim_differences_do_not_cancel():
    # Two premises for detractors: the second client is surer of one, and less sure of the other.
    counts = np.array([[[800, 0, 200], [800, 0, 200]], [[900, 0, 100], [700, 0, 300]]])
    distances = semsim(counts, counts.sum(0))
    assert distances == pytest.approx(np.array([[0, 0.2], [0.2, 0]]), abs=0.001)


def test_two_hotels_distance_does_not_depend_on_how_many_others_there_are():
    counts = np.random.default_rng(0).poisson(2, (300, 20, 3))
    chain, some = counts.sum(0), [0, 1, 150, 299]
    assert semsim(counts, chain)[np.ix_(some, some)] == pytest.approx(semsim(counts[some], chain))


def test_a_guest_has_no_vote_on_their_own_class():
    classes, alone = np.array([2, 2, 1, 1]), sparse.csr_array(np.eye(4, dtype=int))
    paired = sparse.csr_array(np.array([[1, 0], [1, 0], [0, 1], [0, 1]]))
    assert f_scorer(alone, classes)(premise_counts(alone, classes)) == 0
    assert f_scorer(paired, classes)(premise_counts(paired, classes)) == 1


def test_the_dendrogram_is_the_one_that_scipy_draws():
    drawn = hierarchy.dendrogram(TREE, no_plot=True)
    positions, brackets = draw(TREE)
    assert np.argsort(positions).tolist() == drawn["leaves"]
    assert sorted(bracket[:5] for bracket in brackets) == sorted(
        ((x[0] - 5) / 10, (x[3] - 5) / 10, y[0], y[3], y[1])
        for x, y in zip(drawn["icoord"], drawn["dcoord"], strict=True)
    )


def test_hotels_whose_guests_judge_alike_are_neighbours():
    chain = Chain(1200, hotels=6)
    # Even hotels are judged on their rooms alone, and odd ones on their service.
    decisive = np.where(chain.hotel % 2, chain.marks[:, 1], chain.marks[:, 0])
    chain.classes = decisive.clip(3, 5).astype(int) - 4
    hotels = analyse(*chain.frames())[HOTELS].with_row_index().sort("position")
    assert (hotels["index"] % 2).to_list() in ([0, 0, 0, 1, 1, 1], [1, 1, 1, 0, 0, 0])
    merged = hotels.explode("peers").join(hotels, left_on="peers", right_on="hotel")
    assert len(merged)
    assert merged.filter(pl.col("nps_right") <= pl.col("nps")).is_empty()
