"""The topic model's spectral start (Arora and others, 2013): each topic grows from an anchor word."""

import numpy as np
from numba import njit
from scipy import sparse
from scipy.optimize import nnls

MIN_CANDIDATES = 200
SMOOTHING = 0.01


class Anchors:
    """Up to `most` anchor words, in the order found, so that one search serves every smaller number of topics.

    Row v of the co-occurrence matrix is the distribution of the other words in documents that hold word v.
    It is only ever multiplied by, never stored, so memory doesn't grow with the square of the vocabulary.
    """

    def __init__(self, counts: sparse.csr_array, most: int, min_share: float = 0.01) -> None:
        self._counts = counts = counts.astype(np.float64)
        lengths = counts.sum(axis=1)
        weights = np.where(lengths > 1, 1 / np.maximum(lengths * (lengths - 1), 1), 0)
        self._by_word = (counts * weights[:, None]).T.tocsr()
        self._own = self._by_word.sum(axis=1)
        self._row_sums = np.maximum(self._by_word @ lengths - self._own, 1e-300)
        self._frequencies = counts.sum(axis=0) / lengths.sum()

        documents = np.diff(self._by_word.indptr)
        # A rare word's co-occurrences are mostly noise, which looks like a corner and would be picked as an anchor.
        floor = min(min_share * counts.shape[0], np.sort(documents)[-MIN_CANDIDATES:][0])
        residuals = np.zeros(len(documents))
        _squared_norms(*arrays(self._by_word), *arrays(counts), documents >= floor, self._own.copy(), residuals)
        residuals = residuals / self._row_sums / self._row_sums

        self.words: list[int] = []
        basis, coordinates = np.empty((0, len(documents))), []
        while len(self.words) < most and residuals.max() > 1e-10:
            self.words.append(int(residuals.argmax()))
            direction = self._row(self.words[-1])
            direction -= basis.T @ (basis @ direction)
            basis = np.vstack([basis, direction / np.linalg.norm(direction)])
            coordinates.append(self._times(basis[-1]))
            residuals -= coordinates[-1] ** 2
        self._coordinates = np.array(coordinates).T

    def topics(self, count: int) -> np.ndarray:
        """Topics by words: each word's row as the nearest mixture of the anchors' rows, turned round by Bayes' rule."""
        points = self._coordinates[:, :count] / np.abs(self._coordinates[self.words[:count], :count]).max()
        heavy = 30.0  # an extra equation, which holds the mixture's sum at 1
        corners = np.vstack([points[self.words[:count]].T, np.full(count, heavy)])
        targets = np.column_stack([points, np.full(len(points), heavy)])
        mixtures = np.array([nnls(corners, target, maxiter=30 * count)[0] for target in targets])
        # EM multiplies, so it could never give a word to a topic that starts with none of it.
        beta = (mixtures + SMOOTHING).T * self._frequencies
        return beta / beta.sum(axis=1, keepdims=True)

    def _row(self, word: int) -> np.ndarray:
        row = (self._by_word[[word]] @ self._counts).toarray()[0]
        row[word] -= self._own[word]
        return row / self._row_sums[word]

    def _times(self, vector: np.ndarray) -> np.ndarray:
        return (self._by_word @ (self._counts @ vector) - self._own * vector) / self._row_sums


def arrays(matrix: sparse.csr_array) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """A sparse matrix in fixed types, so that a kernel is compiled only once."""
    return matrix.indptr.astype(np.int64), matrix.indices.astype(np.uint32), matrix.data.astype(np.float32)


@njit(cache=True, nogil=True, fastmath=True, no_cfunc_wrapper=True)
def _squared_norms(
    word_starts: np.ndarray,
    documents: np.ndarray,
    weights: np.ndarray,
    starts: np.ndarray,
    words: np.ndarray,
    counts: np.ndarray,
    wanted: np.ndarray,
    own: np.ndarray,
    norms: np.ndarray,
) -> None:
    row = np.zeros(len(norms))
    for word in range(len(norms)):
        if wanted[word]:
            row[word] = -own[word]
            for i in range(word_starts[word], word_starts[word + 1]):
                weight = weights[i]
                for j in range(np.uint64(starts[documents[i]]), np.uint64(starts[documents[i] + 1])):
                    row[words[j]] += weight * counts[j]
            total = 0.0
            for other in range(len(row)):
                total += row[other] * row[other]
                row[other] = 0
            norms[word] = total
