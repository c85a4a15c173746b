"""Particle swarm search for a network's architecture. The only module that touches pyswarms."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from threading import Lock

import numpy as np

from guestlens.models.segments.network import Architecture
from guestlens.settings.segments import SwarmSettings

COEFFICIENTS = {"w": 0.7, "c1": 1.5, "c2": 1.5}  # inertia, and the pulls to a particle's and the swarm's best
_NO_LOGGING = Path(__file__).parent / "data" / "leave_logging_alone.yaml"
_GLOBALS = Lock()


@dataclass(frozen=True)
class Search:
    best: Architecture
    history: list[float]  # the lowest error so far, after each iteration
    errors: dict[Architecture, float]


def search(score: Callable[[list[Architecture]], list[float]], settings: SwarmSettings, seed: int) -> Search:
    """Find the architecture with the lowest score. `score` gets a swarm's new architectures together, each once."""
    errors: dict[Architecture, float] = {}
    # A position is the number of layers, then each layer's width. Every whole number gets an equal stretch.
    highest = np.array([settings.most_layers, *[settings.most_units] * settings.most_layers])

    def decode(position: np.ndarray) -> Architecture:
        depth, *widths = position.astype(int).clip(1, highest).tolist()
        return tuple(widths[:depth])

    def costs(positions: np.ndarray) -> np.ndarray:
        architectures = [decode(position) for position in positions]
        if new := sorted(set(architectures) - set(errors)):
            errors.update(zip(new, score(new), strict=True))
        return np.array([errors[each] for each in architectures])

    with _contained(seed):
        from pyswarms.single import GlobalBestPSO

        bounds = np.ones(len(highest)), highest + 1.0
        swarm = GlobalBestPSO(settings.particles, len(highest), dict(COEFFICIENTS), bounds, bh_strategy="nearest")
        swarm.optimize(costs, settings.iterations, verbose=False)
    return Search(min(errors, key=errors.__getitem__), [float(cost) for cost in swarm.cost_history], errors)


@contextmanager
def _contained(seed: int) -> Iterator[None]:
    """pyswarms sets up logging when imported or built, and draws from NumPy's global generator."""
    with _GLOBALS:
        configuration, state = os.environ.get("LOG_CFG"), np.random.get_state()
        os.environ["LOG_CFG"] = str(_NO_LOGGING)
        np.random.seed(np.random.SeedSequence(seed).generate_state(1))
        try:
            yield
        finally:
            np.random.set_state(state)
            del os.environ["LOG_CFG"]
            if configuration is not None:
                os.environ["LOG_CFG"] = configuration
