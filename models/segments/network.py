"""A trained sigmoid network. Using one needs no torch."""

from dataclasses import dataclass

import numpy as np
from safetensors import numpy as safetensors
from scipy.special import expit

Architecture = tuple[int, ...]  # the widths of the hidden layers


@dataclass(frozen=True)
class Network:
    """Each matrix has a row for each of a layer's inputs, and the biases in its last row."""

    layers: list[np.ndarray]

    @property
    def architecture(self) -> Architecture:
        return tuple(layer.shape[1] for layer in self.layers[:-1])

    def predict(self, ratings: np.ndarray) -> np.ndarray:
        """The overall rating on five points. The criteria are the last axis of `ratings`."""
        *hidden, output = self.layers
        for layer in hidden:
            ratings = expit(ratings @ layer[:-1] + layer[-1])
        return (ratings @ output[:-1, 0] + output[-1, 0]).clip(1, 5)


def predict_by_segment(networks: dict[str, Network], segments: np.ndarray, ratings: np.ndarray) -> np.ndarray:
    """Each row's prediction by its own segment's network; NaN where there is none."""
    predicted = np.full(len(ratings), np.nan)
    for segment, network in networks.items():
        predicted[segments == segment] = network.predict(ratings[segments == segment])
    return predicted


def save_networks(networks: dict[str, Network]) -> bytes:
    return safetensors.save(
        {
            f"{segment}/{depth}": np.ascontiguousarray(layer)
            for segment, network in networks.items()
            for depth, layer in enumerate(network.layers)
        }
    )


def load_networks(content: bytes) -> dict[str, Network]:
    networks: dict[str, Network] = {}
    for name, layer in sorted(safetensors.load(content).items()):
        networks.setdefault(name.rpartition("/")[0], Network([])).layers.append(layer)
    return networks
