"""Backpropagation for many small networks at once, on distinct rows with weights."""

import math
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from itertools import pairwise

import numpy as np
import torch

from guestlens.models.segments.network import Architecture, Network
from guestlens.settings.segments import TrainingSettings

# Units are trained as GAIN * (sigmoid - 1/2), which has a slope of 1 about 0 and so learns in far fewer steps.
# Both constants are folded into the next layer afterwards, which leaves a plain sigmoid network.
GAIN = 4.0


class Trainer:
    """Guests who gave the same ratings are one row: its target is their mean, and its weight is their number."""

    def __init__(self, ratings: np.ndarray, satisfaction: np.ndarray, settings: TrainingSettings, seed: int) -> None:
        self.rows, self.row_of = np.unique(ratings, axis=0, return_inverse=True)
        self.satisfaction, self.settings, self.seed = satisfaction, settings, seed
        self.centre = ratings.mean(axis=0)

    def fit_one(self, architecture: Architecture) -> Network:
        return self.fit([architecture], np.ones((1, len(self.row_of))))[0][0]

    def fit(self, architectures: Sequence[Architecture], samples: np.ndarray) -> list[list[Network]]:
        """A network for each architecture and each sample, which says how many times each guest counts."""
        counts = np.array([np.bincount(self.row_of, sample) for sample in samples])
        sums = np.array([np.bincount(self.row_of, sample * self.satisfaction) for sample in samples])
        guests = counts.sum(axis=1, keepdims=True)
        means = sums.sum(axis=1, keepdims=True) / guests
        deepest_first = sorted(architectures, key=len, reverse=True)
        batch = _Batch(
            [self._initial(each, sample) for each in deepest_first for sample in range(len(samples))],
        )
        inputs = _tensor((self.rows - self.centre).T)
        weights, targets, decay = (
            _tensor(np.tile(each, (len(architectures), 1)))
            for each in (counts / guests, sums / np.maximum(counts, 1) - means, self.settings.weight_decay / guests)
        )
        penalty = batch.spread_over_weights(decay)

        def loss(parameters: torch.Tensor) -> torch.Tensor:
            errors = batch.forward(parameters, inputs) - targets
            return (weights * errors * errors).sum() + (penalty * parameters * parameters).sum()

        trained = iter(batch.unpack(minimise(loss, batch.start, self.settings.steps, self.settings.learning_rate)))
        networks = {each: [self._plain(next(trained), mean) for mean in means[:, 0]] for each in deepest_first}
        return [networks[each] for each in architectures]

    def cross_validate(self, architectures: Sequence[Architecture], folds: np.ndarray) -> list[float]:
        """Each architecture's MSE on guests whose fold it wasn't trained on."""
        numbers, fold_of = np.unique(folds, return_inverse=True)
        by_fold = self.fit(architectures, (folds != numbers[:, None]).astype(float))
        predictions = (np.array([network.predict(self.rows) for network in networks]) for networks in by_fold)
        return [float(np.mean((each[fold_of, self.row_of] - self.satisfaction) ** 2)) for each in predictions]

    def _initial(self, architecture: Architecture, sample: int) -> list[np.ndarray]:
        """Seeded by the architecture, so that its score doesn't depend on what else is in the batch."""
        random = np.random.default_rng([self.seed, sample, *architecture])
        sizes = self.rows.shape[1], *architecture, 1
        return [random.normal(0, 0.5 / math.sqrt(before), (before + 1, after)) for before, after in pairwise(sizes)]

    def _plain(self, layers: list[np.ndarray], mean: float) -> Network:
        layers[0][-1] -= self.centre @ layers[0][:-1]
        for layer in layers[1:]:
            layer[:-1] *= GAIN
            layer[-1] -= layer[:-1].sum(axis=0) / 2
        layers[-1][-1] += mean
        return Network(layers)


class _Batch:
    """Networks, the deepest first, padded to one width and packed into one vector.

    A padding unit has zero weights on both sides, so it puts out zero and never gets a gradient.
    """

    def __init__(self, networks: list[list[np.ndarray]]) -> None:
        self.networks = networks
        hidden = [[each[depth] for each in networks if len(each) > depth + 1] for depth in range(len(networks[0]) - 1)]
        width = max(layer.shape[1] for layers in hidden for layer in layers)
        groups = [*hidden, [each[-1] for each in networks]]
        sizes = len(networks[0][0]) - 1, *[width] * len(hidden), 1
        blocks = []
        for layers, (before, after) in zip(groups, pairwise(sizes), strict=True):
            weights, biases = np.zeros((len(layers), after, before)), np.zeros((len(layers), after, 1))
            for number, layer in enumerate(layers):
                weights[number, : layer.shape[1], : len(layer) - 1] = layer[:-1].T
                biases[number, : layer.shape[1], 0] = layer[-1]
            blocks += [weights, biases]
        self.shapes = [block.shape for block in blocks]
        self.start = _tensor(np.concatenate([block.ravel() for block in blocks]))

    def forward(self, parameters: torch.Tensor, inputs: torch.Tensor) -> torch.Tensor:
        """From inputs as criteria by rows, to outputs as networks by rows."""
        (weights, biases), *deeper, output = self._layers(parameters)
        active = torch.baddbmm(biases, weights, inputs.expand(len(weights), -1, -1)).sigmoid() - 0.5
        finished: list[torch.Tensor] = []
        for weights, biases in deeper:
            active, done = active.split([len(weights), len(active) - len(weights)])
            finished.insert(0, done)
            active = torch.baddbmm(biases, weights, active, alpha=GAIN).sigmoid() - 0.5
        return torch.baddbmm(output[1], output[0], torch.cat([active, *finished]), alpha=GAIN)[:, 0]

    def spread_over_weights(self, values: torch.Tensor) -> torch.Tensor:
        """A vector like the parameters, with each network's value at its weights and 0 at its biases."""
        spread = torch.zeros_like(self.start)
        for weights, _ in self._layers(spread):
            weights += values[: len(weights), None]
        return spread

    def unpack(self, parameters: torch.Tensor) -> list[list[np.ndarray]]:
        *hidden, output = [(weights.numpy(), biases.numpy()) for weights, biases in self._layers(parameters.double())]
        return [
            [
                np.vstack([weights[number].T[: len(like) - 1], biases[number].T])[:, : like.shape[1]]
                for like, (weights, biases) in zip(network, [*hidden[: len(network) - 1], output], strict=True)
            ]
            for number, network in enumerate(self.networks)
        ]

    def _layers(self, parameters: torch.Tensor) -> list[tuple[torch.Tensor, torch.Tensor]]:
        parts = parameters.split([math.prod(shape) for shape in self.shapes])
        blocks = [part.view(shape) for part, shape in zip(parts, self.shapes, strict=True)]
        return list(zip(blocks[::2], blocks[1::2], strict=True))


def minimise(
    loss: Callable[[torch.Tensor], torch.Tensor], start: torch.Tensor, steps: int, rate: float
) -> torch.Tensor:
    """Adam with a cosine decay. `torch.optim` would spend longer importing its compiler than this spends training."""
    parameters = start.clone().requires_grad_()
    mean, square = torch.zeros_like(start), torch.zeros_like(start)
    with one_thread():
        for step in range(1, steps + 1):
            (gradient,) = torch.autograd.grad(loss(parameters), parameters)
            mean.lerp_(gradient, 0.2)
            square.lerp_(gradient * gradient, 0.05)
            size = rate * (1 + math.cos(math.pi * step / (steps + 1))) / 2
            unbiased = math.sqrt(1 - 0.95**step) / (1 - 0.8**step)
            parameters.data.addcdiv_(mean, square.sqrt() + 1e-6, value=-size * unbiased)
    return parameters.detach()


@contextmanager
def one_thread() -> Iterator[None]:
    """More threads gain nothing on tensors this small, and would change the order of sums."""
    threads = torch.get_num_threads()
    torch.set_num_threads(1)
    try:
        yield
    finally:
        torch.set_num_threads(threads)


def _tensor(values: np.ndarray) -> torch.Tensor:
    return torch.tensor(np.ascontiguousarray(values), dtype=torch.float32)
