"""What fine-tuning changed, in a few megabytes. With the base model, that gives the network back."""

from pathlib import Path

import numpy as np
import torch
from torch import Tensor

from guestlens.models.text.fine_tuning import load_base
from guestlens.models.text.manifest import Manifest
from guestlens.models.text.network import Network

LEVELS = 15  # on each side of zero. A change is small beside its weight, so a coarse one serves.


def quantized(matrix: Tensor, levels: int) -> tuple[np.ndarray, np.ndarray]:
    """Whole numbers up to `levels`, and each row's scale."""
    values = matrix.detach().cpu().numpy()
    scale = np.maximum(np.maximum(values.max(1), -values.min(1)), 1e-12) / np.float32(levels)
    scaled = values / scale[:, None]
    return scaled.round(out=scaled).astype(np.int8), scale


def save_weights(network: Network, base: str, file: Path) -> None:
    """Outputs and biases are kept whole, and a base model's matrix as its change."""
    original = dict(load_base(base)[0].named_parameters(prefix="body"))
    arrays = {}
    for name, weights in network.cpu().named_parameters():
        if weights.requires_grad and name in original and weights.ndim == 2:
            arrays[f"{name}.levels"], arrays[f"{name}.scale"] = quantized(weights - original[name], LEVELS)
        elif weights.requires_grad:
            arrays[name] = weights.detach().to(torch.float16 if weights.ndim == 2 else torch.float32).numpy()
    np.savez_compressed(file, allow_pickle=False, **arrays)


@torch.no_grad()
def load_network(base: str, layers: int | None, manifest: Manifest, file: Path) -> Network:
    network = Network(*load_base(base, layers), manifest)
    arrays = {name: torch.from_numpy(array) for name, array in np.load(file).items()}
    for name, array in arrays.items():
        part, _, kind = name.rpartition(".")
        if kind == "levels":
            network.get_parameter(part).add_(array * arrays[f"{part}.scale"][:, None])
        elif kind != "scale":
            network.get_parameter(name).copy_(array)
    return network.eval()
