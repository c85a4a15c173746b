"""A second opinion on a sentence's classes: logistic regression on the TF-IDF of its word pieces and their pairs.

A small encoder, trained for minutes, misses plain cues that this learns in seconds, and they make different mistakes.
"""

from collections.abc import Sequence
from typing import Self

import torch
from torch import Tensor, nn
from torch.nn import functional

from guestlens.schemas.tags import SENTENCE_HEADS

BUCKETS = 2**18
_MIXER = 1_000_003
PENALTY = 1 / 16
ITERATIONS = 60


class Phrases(nn.Module):
    rarity: Tensor
    weights: Tensor
    bias: Tensor

    def __init__(self) -> None:
        super().__init__()
        self.register_buffer("rarity", torch.zeros(BUCKETS))
        self.register_buffer("weights", torch.zeros(BUCKETS, sum(SENTENCE_HEADS)))
        self.register_buffer("bias", torch.zeros(sum(SENTENCE_HEADS)))

    def forward(self, ids: Tensor, mask: Tensor | None = None) -> Tensor:
        """Logits of the sentence heads, side by side."""
        keys = _keys(ids)
        rarity = self.rarity[keys] if mask is None else self.rarity[keys] * torch.cat([mask, mask[:, 1:]], 1)
        return (_unit(rarity)[..., None] * self.weights[keys]).sum(1) + self.bias

    def fit(self, sentences: Sequence[Sequence[int]], classes: Tensor) -> Self:
        """`classes` holds each sentence's target probabilities, and NaN under a head with no label."""
        keys = [_keys(torch.tensor(ids)) for ids in sentences]
        holding = torch.cat([each.unique() for each in keys]).bincount(minlength=BUCKETS)
        self.rarity = (holding > 1) * (1 + torch.log(len(keys) / (1 + holding)))
        rows = torch.arange(len(keys)).repeat_interleave(torch.tensor([len(each) for each in keys]))
        # What only one sentence holds weighs nothing, so all of that shares one column.
        used, columns = (torch.cat(keys) * (holding[torch.cat(keys)] > 1)).unique(return_inverse=True)
        values = torch.cat([_unit(self.rarity[each]) for each in keys])
        size = len(keys), len(used)
        features = torch.sparse_coo_tensor(
            torch.stack([rows, columns]), values, size, check_invariants=False
        ).coalesce()
        weights, bias = (each.clone().requires_grad_() for each in (self.weights[used], self.bias))
        optimizer = torch.optim.LBFGS(
            [weights, bias], max_iter=ITERATIONS, history_size=8, line_search_fn="strong_wolfe"
        )

        def loss() -> Tensor:
            optimizer.zero_grad()
            heads = (features @ weights + bias).split(SENTENCE_HEADS, -1)
            likelihood = (torch.cat([head.log_softmax(-1) for head in heads], -1) * classes.nan_to_num()).sum()
            (total := PENALTY * weights.square().sum() - likelihood).backward()
            return total.detach()

        optimizer.step(loss)
        self.weights[used], self.bias = weights.detach(), bias.detach()
        return self


def _keys(ids: Tensor) -> Tensor:
    return torch.cat([ids, ids[..., :-1] * _MIXER + ids[..., 1:]], -1) % BUCKETS


def _unit(rarity: Tensor) -> Tensor:
    return functional.normalize(rarity, dim=-1)
