"""ANFIS: first-order Sugeno rules with Gaussian memberships, fitted by Jang's hybrid learning."""

import numpy as np
import torch
from sklearn.cluster import KMeans

from guestlens.models.segments.training import Trainer, minimise

RULES = 8  # placed by k-means: a grid of memberships would need 2 to the power of the number of criteria
ROUNDS, STEPS, RATE = 4, 15, 0.03
RIDGE = 1.0


def anfis_predictions(trainer: Trainer, ratings: np.ndarray) -> np.ndarray:
    """Rounds of least squares for the rules' outputs and gradient descent for their memberships."""
    counts = np.bincount(trainer.row_of)
    mean = trainer.satisfaction.mean()
    targets = torch.tensor(np.bincount(trainer.row_of, trainer.satisfaction) / counts - mean)
    weights, inputs = torch.tensor(counts).double(), torch.tensor(trainer.rows - trainer.centre)
    rules = KMeans(min(RULES, len(inputs)), n_init=1, random_state=trainer.seed % 2**32)
    centres = torch.tensor(rules.fit(inputs.numpy(), sample_weight=counts).cluster_centers_)
    premises = torch.stack([centres, torch.full_like(centres, 0.5)])  # centres, and the logarithms of widths

    def solve(premises: torch.Tensor) -> torch.Tensor:
        design = _design(premises, inputs)
        weighted = design.T * weights
        return torch.linalg.solve(weighted @ design + RIDGE * torch.eye(len(weighted)), weighted @ targets)

    def loss(premises: torch.Tensor) -> torch.Tensor:
        return weights @ (_design(premises, inputs) @ consequents - targets) ** 2

    consequents = solve(premises)
    for _ in range(ROUNDS):
        premises = minimise(loss, premises, STEPS, RATE)
        consequents = solve(premises)
    return (mean + (_design(premises, torch.tensor(ratings - trainer.centre)) @ consequents).numpy()).clip(1, 5)


def _design(premises: torch.Tensor, inputs: torch.Tensor) -> torch.Tensor:
    """Each rule's normalised firing strength, times each input and times 1."""
    centres, log_widths = premises
    strengths = (-0.5 * (((inputs[:, None] - centres) / log_widths.exp()) ** 2).sum(dim=2)).softmax(dim=1)
    with_bias = torch.nn.functional.pad(inputs, (0, 1), value=1)
    return (strengths[:, :, None] * with_bias[:, None]).flatten(1)
