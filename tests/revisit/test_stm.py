import numpy as np
import polars as pl
import pytest
from numba import config
from scipy import optimize, sparse
from scipy.io import mmread

from guestlens.models.revisit import diagnostics, stm
from guestlens.models.revisit.covariates import Covariates
from guestlens.models.revisit.spectral import Anchors

R_BOUND = -6_937_827


@pytest.fixture
def poliblog(shared_data):
    folder = shared_data / "reference" / "poliblog"
    counts = sparse.csr_array(mmread(folder / "counts.mtx.gz"))
    return folder, counts, pl.read_csv(folder / "r_beta.csv.gz", infer_schema_length=None).to_numpy()


@pytest.fixture(scope="module")
def planted():
    """Four topics. Business guests speak more of the first, and the year changes nothing."""
    random = np.random.default_rng(0)
    beta = random.dirichlet(np.full(120, 0.1), 4)
    documents = pl.DataFrame({"year": random.integers(2010, 2020, 600), "trip_type": ["business", "family"] * 300})
    eta = random.normal(size=(600, 3)) + np.outer(documents["trip_type"] == "business", [1.5, 0, 0])
    theta = stm.proportions(eta).astype(float)
    counts = sparse.csr_array(random.multinomial(60, theta @ beta))
    used = counts.sum(axis=0) > 0
    return counts[:, used], documents, beta[:, used], theta


def fit(counts, design, size):
    return stm.fit(counts, design, Anchors(counts, size).topics(size))


def matched(ours, theirs):
    """For each of their topics, the nearest of ours and its cosine."""
    ours, theirs = (each / np.linalg.norm(each, axis=1, keepdims=True) for each in (ours, theirs))
    cosines = theirs @ ours.T
    rows, columns = optimize.linear_sum_assignment(cosines, maximize=True)
    return columns, cosines[rows, columns]


def test_reaches_the_optimum_of_r(poliblog):
    folder, counts, r_beta = poliblog
    liberal = pl.read_csv(folder / "covariates.csv")["rating"] == "Liberal"
    model, posterior = fit(counts, np.column_stack([np.ones(len(liberal)), liberal]), 20)
    assert posterior.bound == pytest.approx(R_BOUND, rel=0.0005)
    assert matched(model.beta, r_beta)[1].mean() >= 0.99


def test_coherence_and_exclusivity_equal_those_of_r(poliblog):
    folder, counts, r_beta = poliblog
    expected = pl.read_csv(folder / "r_diagnostics.csv")
    assert diagnostics.coherence(r_beta, counts) == pytest.approx(expected["coherence"].to_numpy(), abs=1e-9)
    assert diagnostics.exclusivity(r_beta) == pytest.approx(expected["exclusivity"].to_numpy(), abs=1e-9)


def test_finds_planted_topics_and_the_effect_of_trip_type(planted):
    counts, documents, beta, theta = planted
    covariates = Covariates.of(documents)
    model, posterior = fit(counts, covariates.design(documents), 4)
    order, cosines = matched(model.beta, beta)
    assert cosines.min() > 0.97

    effects = pl.DataFrame(covariates.effects(documents, posterior, seed=0)).filter(topic=order[0])
    business, year = effects.filter(level="business").row(0, named=True), effects.filter(covariate="year")
    assert business["effect"] == pytest.approx(theta[::2, 0].mean() - theta[1::2, 0].mean(), abs=0.06)
    assert 0 < business["effect_low"] < business["effect"] < business["effect_high"]
    assert year["effect_low"].item() < np.polyfit(documents["year"], theta[:, 0], 1)[0] < year["effect_high"].item()


def test_inference_finds_the_mode_and_a_blank_document_gets_its_prior():
    random = np.random.default_rng(1)
    model = stm.TopicModel(random.dirichlet(np.ones(30), 5), random.normal(size=(1, 4)), np.eye(4) + 0.5)
    words = random.poisson(1.5, 30)
    one_word_often = np.eye(30)[3] * 5000
    posterior = model.infer(sparse.csr_array(np.array([words, np.zeros(30), one_word_often])), np.ones((3, 1)))

    def loss(eta, counts):
        offset = eta - model.gamma[0]
        return offset @ np.linalg.solve(model.sigma, offset) / 2 - counts @ np.log(
            stm.proportions(eta[None])[0] @ model.beta
        )

    assert posterior.eta[0] == pytest.approx(optimize.minimize(loss, np.zeros(4), (words,)).x, abs=0.02)
    assert posterior.eta[1] == pytest.approx(model.gamma[0], abs=1e-6)
    assert posterior.theta[2].argmax() == model.beta[:, 3].argmax()
    assert posterior.word_counts.sum() == pytest.approx(words.sum() + 5000, rel=1e-4)


def test_threads_change_nothing(planted, monkeypatch):
    counts = planted[0]
    fits = []
    for threads in (1, 3):
        monkeypatch.setattr(config, "NUMBA_NUM_THREADS", threads)
        fits.append(fit(counts, np.ones((600, 1)), 4))
    assert np.array_equal(fits[0][0].beta, fits[1][0].beta)
    assert np.array_equal(fits[0][1].eta, fits[1][1].eta)


def test_held_out_likelihood_prefers_the_true_number_of_topics(planted):
    counts = planted[0]
    kept, hidden = diagnostics.hide_words(counts, np.arange(600) < 200, seed=0)
    assert (kept + hidden != counts).nnz == 0
    fits = [fit(kept, np.ones((600, 1)), size) for size in (2, 4)]
    few, right = (diagnostics.held_out_likelihood(model.beta, posterior.theta, hidden) for model, posterior in fits)
    assert right > few


def test_the_start_needs_no_matrix_of_words_by_words():
    """One of those would take 720 GB here."""
    random = np.random.default_rng(0)
    words = np.column_stack([random.integers(0, 50, (2000, 10)), random.integers(50, 300_000, (2000, 20))])
    counts = sparse.csr_array((np.ones(words.size), (np.repeat(np.arange(2000), 30), words.ravel())), (2000, 300_000))
    anchors = Anchors(counts, 5).words
    assert len(set(anchors)) == 5
