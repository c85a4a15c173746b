"""The structural topic model (Roberts, Stewart and Airoldi, 2016) with prevalence covariates, by variational EM."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numba import config
from scipy import sparse
from scipy.special import softmax
from threadpoolctl import threadpool_limits

from guestlens.models.revisit.laplace import approximate
from guestlens.models.revisit.spectral import arrays

START_VARIANCE = 20.0
# The bound is approximate, so it may dip early, long before the topics have settled.
MIN_ITERATIONS, MAX_ITERATIONS = 10, 500
# Documents are always cut into the same blocks, whose sums are added in order: threads can't change the result.
BLOCKS = 4
# A document's mode is sought until a step gains less than this many nats: roughly during EM, closely for a result.
ROUGH, CLOSE = 0.03, 1e-3
SMALLEST_PROBABILITY = 1e-12


class Posterior(NamedTuple):
    """Each document's normal approximation, and the sums over documents that the M-step needs."""

    eta: np.ndarray
    word_counts: np.ndarray
    covariance_sum: np.ndarray
    bound: float

    @property
    def theta(self) -> np.ndarray:
        return proportions(self.eta)


@dataclass(frozen=True)
class TopicModel:
    beta: np.ndarray  # topics by words
    gamma: np.ndarray  # the design's columns by topics - 1
    sigma: np.ndarray

    def infer(
        self, counts: sparse.csr_array, design: np.ndarray, start: np.ndarray | None = None, tolerance: float = CLOSE
    ) -> Posterior:
        """The posterior of any documents. One with no known word gets its prior."""
        starts, words, values = arrays(counts)
        beta = np.ascontiguousarray(np.maximum(self.beta.T, SMALLEST_PROBABILITY), dtype=np.float32)
        means, precision = (design @ self.gamma).astype(np.float32), np.linalg.inv(self.sigma).astype(np.float32)
        eta = (means if start is None else start).copy()

        def block(edges: tuple[int, int]) -> tuple[float, np.ndarray, np.ndarray]:
            rows, sums = slice(*edges), (np.zeros_like(beta), np.zeros_like(self.sigma))
            documents = starts[rows.start : rows.stop + 1], words, values
            bound = approximate(*documents, beta, means[rows], precision, tolerance, eta[rows], *sums)
            return bound, *sums

        with ThreadPoolExecutor(config.NUMBA_NUM_THREADS) as pool:
            blocks = pool.map(block, pairwise(np.linspace(0, len(eta), BLOCKS + 1).astype(int)))
            bound, word_totals, covariance_sum = (np.sum(parts, axis=0) for parts in zip(*blocks, strict=True))
        bound -= 0.5 * len(eta) * np.linalg.slogdet(self.sigma)[1]
        return Posterior(eta, (word_totals * beta).T.astype(np.float64), covariance_sum, float(bound))


def fit(
    counts: sparse.csr_array, design: np.ndarray, start: np.ndarray, tolerance: float = 1e-5, prior: float = 0
) -> tuple[TopicModel, Posterior]:
    """Fit from the topics in `start` until the bound gains less than `tolerance` of itself.

    The first column of `design` is ones. `prior` is added to every word's count in every topic; R's stm adds none.
    """
    free = len(start) - 1
    model = TopicModel(start, np.zeros((design.shape[1], free)), START_VARIANCE * np.eye(free))
    with threadpool_limits(1, "blas"):
        posterior = model.infer(counts, design, tolerance=ROUGH)
        for iteration in range(1, MAX_ITERATIONS):
            model, previous = _maximise(posterior, design, prior), posterior.bound
            posterior = model.infer(counts, design, posterior.eta, ROUGH)
            if iteration >= MIN_ITERATIONS and posterior.bound - previous < tolerance * abs(previous):
                break
        return model, model.infer(counts, design, posterior.eta)


def proportions(eta: np.ndarray) -> np.ndarray:
    return softmax(np.pad(eta, ((0, 0), (0, 1))), axis=1)


def _maximise(posterior: Posterior, design: np.ndarray, prior: float) -> TopicModel:
    eta = posterior.eta.astype(np.float64)
    gamma = _shrunk_regression(design, eta)
    residuals = eta - design @ gamma
    sigma = (posterior.covariance_sum + residuals.T @ residuals) / len(eta)
    word_counts = posterior.word_counts + prior
    return TopicModel(word_counts / word_counts.sum(axis=1, keepdims=True), gamma, (sigma + sigma.T) / 2)


def _shrunk_regression(design: np.ndarray, eta: np.ndarray) -> np.ndarray:
    """A ridge regression for each topic, whose penalty is learned from the data and spares the intercept."""
    rows, columns = design.shape
    gram, moments, squares = design.T @ design, (design.T @ eta).T, (eta**2).sum(axis=0)
    penalised = np.diag(np.arange(columns) > 0).astype(float)
    noise_precision = prior_precision = np.ones(eta.shape[1])
    for _ in range(10):
        covariance = np.linalg.inv(noise_precision[:, None, None] * gram + prior_precision[:, None, None] * penalised)
        gamma = noise_precision[:, None] * np.einsum("kij,kj->ki", covariance, moments)
        second = covariance + gamma[:, :, None] * gamma[:, None, :]
        errors = squares - 2 * (gamma * moments).sum(axis=1) + (second * gram).sum(axis=(1, 2))
        noise_precision = (rows + 1) / (errors + 1e-6)
        prior_precision = (columns + 1) / ((second * penalised).sum(axis=(1, 2)) + 2 / (1 + prior_precision))
    return gamma.T
