import subprocess
import sys

import numpy as np
import polars as pl
import pytest
import torch
from polars.testing import assert_frame_equal
from segments.invented import WEIGHTS, plant, reviews_of, segment

from guestlens.models.segments.comparison import FLOOR, LINEAR, PUBLISHED, compare_methods
from guestlens.models.segments.drivers import explain_segments, shap_values
from guestlens.models.segments.network import load_networks
from guestlens.models.segments.satisfaction import tune_networks
from guestlens.models.segments.swarm import search
from guestlens.models.segments.training import Trainer
from guestlens.schemas.segments import COMPARISON, CONVERGENCE, CRITERIA, GUESTS, NETWORKS, NETWORKS_FILE, PREDICTIONS
from guestlens.settings.segments import SwarmSettings, TrainingSettings

SWARM, TRAINING = SwarmSettings(particles=4, iterations=3), TrainingSettings()
RATINGS = np.random.default_rng(0).integers(1, 6, (1500, 3)).astype(float)
WORST = RATINGS.min(axis=1)


def fit(tables, rivals=True):
    tuned = tune_networks(tables[GUESTS], SWARM, TRAINING, 0)
    networks = load_networks(tuned.files[NETWORKS_FILE])
    compared = compare_methods(tables[GUESTS], networks, rivals, TRAINING, 0)
    return tuned.tables | compared.tables, tuned.facts | compared.facts, networks


@pytest.fixture(scope="module")
def clustered():
    return segment(plant(1500)[0], k=5)[0]


@pytest.fixture(scope="module")
def fitted(clustered):
    return fit(clustered)


def test_a_network_learns_what_a_line_cannot():
    network = Trainer(RATINGS, WORST, TrainingSettings(steps=200, weight_decay=0.1), 0).fit_one((10, 4))
    with_bias = np.column_stack([RATINGS, np.ones(len(RATINGS))])
    line = with_bias @ np.linalg.lstsq(with_bias, WORST)[0]
    assert network.architecture == (10, 4)
    assert np.mean((network.predict(RATINGS) - WORST) ** 2) < 0.2 * np.mean((line - WORST) ** 2)


def test_a_network_is_the_same_alone_as_in_a_batch():
    trainer, architectures = Trainer(RATINGS, WORST, TrainingSettings(steps=20), 0), [(3,), (2, 9, 4), (7, 2), (12,)]
    batch = trainer.fit(architectures, np.ones((1, len(WORST))))
    for architecture, (network,) in zip(architectures, batch, strict=True):
        assert network.predict(RATINGS) == pytest.approx(trainer.fit_one(architecture).predict(RATINGS), abs=1e-3)


def test_cross_validation_scores_each_fold_with_a_network_that_never_saw_it():
    folds = np.arange(len(RATINGS)) % 2
    (error,) = Trainer(RATINGS, 2.0 + 2 * folds, TRAINING, 0).cross_validate([(4,)], folds)
    assert error == pytest.approx(4, abs=0.05)


def test_the_swarm_finds_a_planted_best_and_scores_nothing_twice():
    asked = []

    def score(architectures):
        asked.extend(architectures)
        return [5 * abs(len(each) - 2) + abs(each[0] - 8) + abs(each[-1] - 3) for each in architectures]

    found = search(score, SwarmSettings(particles=15, iterations=25), 0)
    assert found.best == (8, 3)
    assert len(asked) == len(set(asked))
    assert found.history == sorted(found.history, reverse=True)
    assert search(score, SwarmSettings(particles=15, iterations=25), 0) == found


def test_pyswarms_leaves_no_file_and_no_change_to_logging_or_the_generator(tmp_path):
    script = """
import logging, os, numpy as np
from guestlens.models.segments.swarm import SwarmSettings, search
root = logging.getLogger()
root.addHandler(logging.NullHandler())
state = lambda: (list(root.handlers), root.level, os.environ.get("LOG_CFG"), np.random.get_state()[1].tolist())
before = state()
search(lambda architectures: [sum(each) for each in architectures], SwarmSettings(), 0)
assert state() == before
"""
    run = subprocess.run([sys.executable, "-c", script], cwd=tmp_path, capture_output=True, text=True)
    assert (run.returncode, run.stdout, run.stderr, list(tmp_path.iterdir())) == (0, "", "", [])


def test_all_methods_are_compared_on_the_same_held_out_guests(clustered, fitted):
    tables, facts, _ = fitted
    comparison, held_out = tables[COMPARISON], clustered[GUESTS]["held_out"].sum()
    assert comparison["method"].to_list() == [*PUBLISHED, LINEAR, FLOOR]
    assert set(comparison["guests"]) == {held_out} == {tables[PREDICTIONS]["guests"].sum()}
    assert comparison.select(pl.col("r2").is_between("r2_low", "r2_high").all()).item()
    # The planted truth is a line, so every sound method and the floor come close to it.
    assert comparison["r2"].to_list() == pytest.approx([facts["linear_r2"]] * 9, abs=0.025)
    networks = tables[NETWORKS]
    assert comparison["mse"][0] == pytest.approx((networks["mse"] * networks["test_guests"]).sum() / held_out)
    assert len(tables[CONVERGENCE]) == 5 * SWARM.iterations


def test_the_same_seed_gives_the_same_networks_with_any_threads(clustered, fitted):
    threads = torch.get_num_threads()
    torch.set_num_threads(threads + 1)
    tables, facts, _ = fit(clustered, rivals=False)
    torch.set_num_threads(threads)
    assert facts == fitted[1]
    assert_frame_equal(tables[NETWORKS], fitted[0][NETWORKS], check_exact=True)
    assert len(tables[COMPARISON]) == 3


def test_drivers_recover_the_planted_weights(clustered, fitted):
    drivers = explain_segments(clustered[GUESTS], clustered[CRITERIA], fitted[2], 0)
    slopes = drivers.group_by("criterion").agg(pl.mean("slope")).sort("criterion")["slope"]
    assert slopes.to_numpy() == pytest.approx(WEIGHTS, abs=0.1)
    assert drivers.filter(segment="low-service")["criterion"][0] == "service"


@pytest.mark.filterwarnings("ignore::PendingDeprecationWarning")  # from importing shap's plots
def test_shap_values_match_the_shap_packages_exact_ones():
    import shap

    network = Trainer(RATINGS, WORST, TRAINING, 0).fit_one((8,))
    ratings, background = RATINGS[:10], RATINGS[10:110]
    ours = shap_values(network, ratings, background, 0)
    assert ours == pytest.approx(
        shap.KernelExplainer(network.predict, background).shap_values(ratings, silent=True), abs=0.03
    )
    assert ours.sum(axis=1) == pytest.approx(network.predict(ratings) - network.predict(background).mean())


def test_a_tiny_segment_shares_a_network_fitted_on_everybody():
    ratings = [[5, 5, 5, 5, 5], [4, 4, 4, 1, 4]] * 100 + [[1, 1, 1, 5, 1]] * 4
    clustered = segment(reviews_of(ratings, [5, 3] * 100 + [2] * 4), k=3)[0]
    tables, facts, networks = fit(clustered)
    assert tables[NETWORKS].filter(pl.col("train_guests") <= 4).select("architectures", "cv_mse").rows() == [(0, None)]
    assert facts["r2"] > 0.9
    assert explain_segments(clustered[GUESTS], clustered[CRITERIA], networks, 0)["importance"].to_list() == [0] * 15


@pytest.mark.parametrize(("overall", "note"), [(None, "Too few"), (5.0, "the same overall rating")])
def test_without_varied_overall_ratings_there_are_no_networks(clustered, overall, note):
    tables, facts, networks = fit({GUESTS: clustered[GUESTS].with_columns(satisfaction=pl.lit(overall, pl.Float64))})
    assert note in facts["note"]
    assert (facts["r2"], facts["linear_r2"], networks) == (None, None, {})
    assert all(table.is_empty() for table in tables.values())
