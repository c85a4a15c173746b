"""Low-rank adapters (LoRA; Hu and others, 2021): a large model's fine-tuning in a few megabytes."""

from collections.abc import Callable, Iterable

import torch
from torch import Tensor, nn
from torch.nn import functional


class Adapted(nn.Module):
    """A linear layer that stays as it is, plus a learned change of low rank."""

    def __init__(self, linear: nn.Linear, rank: int) -> None:
        super().__init__()
        self.linear = linear.requires_grad_(False)
        self.down = nn.Parameter(torch.randn(rank, linear.in_features) / linear.in_features**0.5)
        self.up = nn.Parameter(torch.zeros(linear.out_features, rank))

    def forward(self, states: Tensor) -> Tensor:
        return self.linear(states) + functional.linear(functional.linear(states, self.down), self.up)


@torch.no_grad()
def merged(linear: nn.Linear, up: Tensor, down: Tensor) -> nn.Linear:
    """In double precision, so that the order of a processor's sums leaves no trace."""
    linear.weight += (up.double() @ down.double()).float()
    return linear


def add_adapters(layers: Iterable[nn.Module], rank: int) -> None:
    for layer in layers:
        _replace(layer, nn.Linear, lambda linear: Adapted(linear, rank))


def merge_adapters(network: nn.Module) -> None:
    _replace(network, Adapted, lambda adapted: merged(adapted.linear, adapted.up, adapted.down))


def _replace(module: nn.Module, kind: type, make: Callable[..., nn.Module]) -> None:
    for name, child in module.named_children():
        if isinstance(child, kind):
            setattr(module, name, make(child))
        else:
            _replace(child, kind, make)
