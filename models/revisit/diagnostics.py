"""Measures of a topic model, as R's stm package defines them. `beta` is topics by words."""

import numpy as np
from scipy import sparse
from scipy.stats import rankdata

TOP_WORDS = 10


def top_words(scores: np.ndarray) -> np.ndarray:
    return np.argsort(-scores, axis=1, kind="stable")[:, :TOP_WORDS]


def frex(beta: np.ndarray, exclusivity_weight: float = 0.5, word_counts: np.ndarray | None = None) -> np.ndarray:
    """The harmonic mean of a word's ranks by exclusivity and by frequency within a topic.

    Given `word_counts`, a rare word's exclusivity is shrunk towards an even spread, as it should be for labels.
    """
    spread = beta / beta.sum(axis=0)
    if word_counts is not None:
        even = 1 / len(beta)
        noise = (1 - (spread**2).sum(axis=0)) / np.maximum(
            (word_counts - 1) * ((even - spread) ** 2).sum(axis=0), 1e-12
        )
        spread += np.clip(noise, 0, 1) * (even - spread)
    exclusive, frequent = (rankdata(each, axis=1) / beta.shape[1] for each in (spread, beta))
    return 1 / (exclusivity_weight / exclusive + (1 - exclusivity_weight) / frequent)


def exclusivity(beta: np.ndarray) -> np.ndarray:
    return np.take_along_axis(frex(beta, 0.7), top_words(beta), axis=1).sum(axis=1)


def coherence(beta: np.ndarray, counts: sparse.csr_array) -> np.ndarray:
    """How often a topic's top words share a document (Mimno and others, 2011)."""
    words, places = np.unique(top_words(beta), return_inverse=True)
    present = (counts[:, words] > 0).astype(np.float64)
    together = np.log((present.T @ present).toarray() + 0.01)
    # stm orders each pair by the words' first places in the list of all topics' top words.
    first_seen = np.unique(places.ravel(), return_index=True)[1]
    terms = np.where(first_seen[:, None] > first_seen, together - together.diagonal(), 0)
    return np.array([terms[np.ix_(topic, topic)].sum() for topic in places.reshape(len(beta), -1)])


def hide_words(counts: sparse.csr_array, rows: np.ndarray, seed: int) -> tuple[sparse.csr_array, sparse.csr_array]:
    """The counts in two parts: what stays, and about half of the words of the rows marked true."""
    random, chosen = np.random.default_rng(seed), np.repeat(rows, np.diff(counts.indptr))
    hidden = counts.copy()
    hidden.data = np.where(chosen, random.binomial(counts.data.astype(np.int64), 0.5), 0).astype(counts.dtype)
    hidden.data[(counts - hidden).sum(axis=0)[hidden.indices] == 0] = 0  # every word must stay somewhere
    hidden.eliminate_zeros()
    return counts - hidden, hidden


def held_out_likelihood(beta: np.ndarray, theta: np.ndarray, hidden: sparse.csr_array) -> float:
    """The mean log probability of a hidden word, given the rest of its document."""
    cells = hidden.tocoo()
    probabilities = (theta[cells.row] * beta.T[cells.col]).sum(axis=1)
    return float(cells.data @ np.log(probabilities) / max(cells.data.sum(), 1))
