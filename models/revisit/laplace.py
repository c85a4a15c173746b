"""The topic model's E-step: a Laplace approximation of each document's posterior, compiled by numba.

A document's topic proportions are softmax(eta, 0), with a normal prior on eta. The mode is found by Newton steps from
the previous EM iteration's mode, with the inverse Hessian that the approximation needs anyway.
All is written as plain loops, because array expressions take several times as long to compile.
"""

import numpy as np
from numba import njit

MAX_HESSIANS = 50
STEPS_FOR_EACH_HESSIAN = 3
HALVINGS = 8
LONGEST_STEP = 2.0

_F = np.float32
_helper = njit(fastmath=True, error_model="numpy", no_cfunc_wrapper=True, no_cpython_wrapper=True)


@_helper
def _log_posterior(
    eta: np.ndarray,
    mean: np.ndarray,
    precision: np.ndarray,
    rows: np.ndarray,
    counts: np.ndarray,
    theta: np.ndarray,
    inverses: np.ndarray,
    assigned: np.ndarray,
    gradient: np.ndarray,
) -> float:
    """Also fills `theta`, `inverses` (of the words' probabilities), `assigned` (words to each topic) and `gradient`."""
    topics = len(theta)
    total = _F(1)
    theta[topics - 1] = 1
    for k in range(topics - 1):
        theta[k] = np.exp(eta[k])
        total += theta[k]
    for k in range(topics):
        theta[k] /= total
        assigned[k] = 0
    value, length = 0.0, _F(0)
    for w in range(len(counts)):
        probability = _F(0)
        for k in range(topics):
            probability += theta[k] * rows[w, k]
        value += counts[w] * np.log(probability)
        length += counts[w]
        inverses[w] = _F(1) / probability
    for w in range(len(counts)):
        ratio = counts[w] * inverses[w]
        for k in range(topics):
            assigned[k] += ratio * rows[w, k]
    for k in range(topics - 1):
        pull = _F(0)
        for j in range(topics - 1):
            pull += precision[k, j] * (eta[j] - mean[j])
        assigned[k] *= theta[k]
        gradient[k] = assigned[k] - length * theta[k] - pull
        value -= 0.5 * pull * (eta[k] - mean[k])
    return value


@_helper
def _sweep(matrix: np.ndarray, row: np.ndarray) -> tuple[bool, float]:
    """Turn a symmetric matrix into minus its inverse. Returns whether it's positive definite, and its log det."""
    size = len(matrix)
    log_determinant = 0.0
    for j in range(size):
        pivot = matrix[j, j]
        if pivot < 1e-3:
            return False, 0.0
        log_determinant += np.log(pivot)
        for k in range(size):
            row[k] = matrix[j, k]
        row[j] -= _F(1)
        for i in range(size):
            factor = row[i] / pivot
            for k in range(size):
                matrix[i, k] -= factor * row[k]
        matrix[j, j] = _F(-1) / pivot
    return True, log_determinant


@njit(cache=True, nogil=True, fastmath=True, error_model="numpy", no_cfunc_wrapper=True)
def approximate(
    starts: np.ndarray,
    word_ids: np.ndarray,
    all_counts: np.ndarray,
    beta: np.ndarray,
    means: np.ndarray,
    precision: np.ndarray,
    tolerance: float,
    etas: np.ndarray,
    word_totals: np.ndarray,
    covariance_total: np.ndarray,
) -> float:
    """Move `etas` to the modes of the documents in a CSR matrix, to within `tolerance` nats. `beta` is words by topics.

    Adds the sufficient statistics to the two totals (`word_totals` is yet to be multiplied by
    `beta`), and returns the documents' bound without the prior's normaliser.
    """
    topics = beta.shape[1]
    free = topics - 1
    all_rows, all_scaled = np.empty((len(beta), topics), _F), np.empty((len(beta), topics), _F)
    gram, curvature, inverses = np.empty((topics, topics), _F), np.empty((free, free), _F), np.empty(len(beta), _F)
    theta, assigned, gradient, step = np.empty(topics, _F), np.empty(topics, _F), np.empty(free, _F), np.empty(free, _F)
    bound = 0.0
    for document in range(len(etas)):
        first, end = starts[document], starts[document + 1]
        eta, mean, counts = etas[document], means[document], all_counts[first:end]
        rows, scaled = all_rows[: end - first], all_scaled[: end - first]
        length = _F(0)
        for w in range(end - first):
            length += counts[w]
            word = word_ids[first + w]
            for k in range(topics):
                rows[w, k] = beta[word, k]
        value = _log_posterior(eta, mean, precision, rows, counts, theta, inverses, assigned, gradient)

        log_determinant = 0.0
        for _ in range(MAX_HESSIANS):
            for w in range(end - first):
                weight = np.sqrt(counts[w]) * inverses[w]
                for k in range(topics):
                    scaled[w, k] = weight * theta[k] * rows[w, k]
            np.dot(scaled.T, scaled, gram)
            # Far from the mode the Hessian may be indefinite. Without the words' own term it never is.
            for words_term in (_F(1), _F(0.8), _F(0)):
                for k in range(free):
                    expected = length * theta[k]
                    for j in range(free):
                        curvature[k, j] = precision[k, j] - expected * theta[j] + words_term * gram[k, j]
                    curvature[k, k] += expected - words_term * assigned[k]
                definite, log_determinant = _sweep(curvature, step)
                if definite:
                    break

            before = value
            for _ in range(STEPS_FOR_EACH_HESSIAN):
                longest = _F(LONGEST_STEP)
                for k in range(free):
                    total = _F(0)
                    for j in range(free):
                        total -= curvature[k, j] * gradient[j]
                    step[k] = total
                    longest = abs(total) if abs(total) > longest else longest
                previous, size = value, _F(LONGEST_STEP) / longest
                for halving in range(HALVINGS):
                    for k in range(free):
                        eta[k] += (-size if halving else size) * step[k]
                    value = _log_posterior(eta, mean, precision, rows, counts, theta, inverses, assigned, gradient)
                    if value > previous - 1e-3:
                        break
                    size *= _F(0.5)
                if value - previous < tolerance:
                    break
            if value - before < tolerance:
                break

        bound += value - 0.5 * log_determinant
        for w in range(end - first):
            word, ratio = word_ids[first + w], counts[w] * inverses[w]
            for k in range(topics):
                word_totals[word, k] += ratio * theta[k]
        for k in range(free):
            for j in range(free):
                covariance_total[k, j] -= curvature[k, j]
    return bound
