"""Complaints as vectors in which nearness means the same subject."""

from collections.abc import Callable, Sequence

import numpy as np
import polars as pl
from sklearn.preprocessing import normalize

Embed = Callable[[Sequence[str]], np.ndarray]  # phrases to unit rows

DIMENSIONS = 128
FITTED_ROWS = 20_000


class Space:
    """The encoder's states vary mostly with aspect and tone. Centring and partial whitening bring out the rest."""

    def __init__(self, packed: pl.Series, embed: Embed) -> None:
        sample = _unpacked(packed.gather_every(1 + len(packed) // FITTED_ROWS))
        variances, axes = np.linalg.eigh(np.cov(sample.T))
        self._embed, self._mean = embed, sample.mean(0)
        self._axes = (axes / np.sqrt(variances + variances.mean() + 1e-9))[:, -DIMENSIONS:].astype(np.float32)
        parts = (packed[start : start + FITTED_ROWS] for start in range(0, len(packed), FITTED_ROWS))
        self.vectors = np.concatenate([self._whitened(_unpacked(part)) for part in parts])
        self._known: dict[str, np.ndarray] = {}

    def place(self, phrases: Sequence[str]) -> np.ndarray:
        """Other words than the complaints', in the same space."""
        if new := [phrase for phrase in phrases if phrase not in self._known]:
            self._known.update(zip(new, self._whitened(self._embed(new)), strict=True))
        return np.array([self._known[phrase] for phrase in phrases]).reshape(-1, self._axes.shape[1])

    def centre(self, rows: np.ndarray) -> np.ndarray:
        return normalize(self.vectors[rows].sum(0, keepdims=True))[0]

    def cohesion(self, rows: np.ndarray) -> float:
        """The mean cosine of two of these complaints."""
        total, count = self.vectors[rows].sum(0), len(rows)
        return float(total @ total - count) / max(count * (count - 1), 1)

    def _whitened(self, vectors: np.ndarray) -> np.ndarray:
        return normalize((vectors - self._mean) @ self._axes)


def _unpacked(packed: pl.Series) -> np.ndarray:
    return normalize(np.frombuffer(b"".join(packed), np.int8).reshape(len(packed), -1).astype(np.float32))
