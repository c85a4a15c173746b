"""The training loop that every network shares: early stopping, checkpoints, and mixed precision."""

import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Protocol

import torch
from torch import nn
from transformers import AutoConfig, AutoModel, AutoTokenizer
from transformers.utils import logging

from guestlens.errors import UserError
from guestlens.models.text.prompts import MAX_PIECES
from guestlens.settings.text import Fitting

WARM_UP_SHARE = 0.06


class Tokenized(Protocol):
    @property
    def ids(self) -> Sequence[int]: ...


def load_base(folder: str, layers: int | None = None) -> tuple[Any, Any]:
    """A pretrained body, cut down to its bottom `layers`, and its fast tokenizer."""
    logging.set_verbosity_error()
    logging.disable_progress_bar()
    try:
        config = AutoConfig.from_pretrained(folder)
        config.num_hidden_layers = min(layers or config.num_hidden_layers, config.num_hidden_layers)
        body = AutoModel.from_pretrained(folder, config=config, dtype=torch.float32, attn_implementation="eager")
        tokenizer = AutoTokenizer.from_pretrained(folder).backend_tokenizer
    except (OSError, ValueError) as error:
        raise UserError(f"{folder} holds no BERT-family model with safetensors weights: {error}") from error
    tokenizer.no_padding()
    tokenizer.enable_truncation(MAX_PIECES)
    return body, tokenizer


def device() -> torch.device:
    return torch.device("cuda" if torch.cuda.is_available() else "cpu")


def mixed_precision() -> torch.autocast:
    """bfloat16 has float32's range, so it needs no loss scaling. Hardware that would emulate it stays in float32."""
    if torch.cuda.is_available():
        supported = torch.cuda.is_bf16_supported(including_emulation=False)
    else:
        supported = torch.cpu.get_capabilities().get("avx512_bf16", False)
    return torch.autocast(device().type, dtype=torch.bfloat16, enabled=supported)


def padded(rows: Sequence[Any], fill: float = 0) -> torch.Tensor:
    tensors = [torch.as_tensor(row) for row in rows]
    return nn.utils.rnn.pad_sequence(tensors, batch_first=True, padding_value=fill).to(device())


def inputs(rows: Sequence[Tokenized]) -> tuple[torch.Tensor, torch.Tensor]:
    """Token ids and their attention mask."""
    return padded([row.ids for row in rows]), padded([[1] * len(row.ids) for row in rows])


def in_length_order(rows: Sequence[Tokenized], size: int = 64) -> list[list[int]]:
    """Batches of row numbers that need little padding."""
    order = sorted(range(len(rows)), key=lambda number: len(rows[number].ids))
    return [order[start : start + size] for start in range(0, len(order), size)]


@dataclass(frozen=True)
class Objective:
    rows: Callable[[int], Sequence[Any]]  # of each epoch
    loss: Callable[[Sequence[Any]], torch.Tensor]  # of a batch
    validate: Callable[[], float]  # higher is better


def fine_tune(
    network: nn.Module,
    objective: Objective,
    fitting: Fitting,
    seed: int,
    checkpoint: Path | None = None,
    advance: Callable[[float], None] = lambda share: None,
) -> list[float]:
    """Fit `network`, which has a `body`, and leave it at the epoch with the best validation score.

    Each epoch ends with a checkpoint, from which a later call resumes. Returns every epoch's validation score.
    """
    torch.manual_seed(seed)
    groups = _parameter_groups(network, fitting)
    for module in network.to(device()).modules():
        if isinstance(module, nn.Dropout):
            module.p = fitting.dropout
    optimizer = torch.optim.AdamW(groups, betas=(0.9, 0.98), weight_decay=0.01, fused=True)
    learning = {name: weights for name, weights in network.named_parameters() if weights.requires_grad}
    history: list[float] = []
    best: dict[str, torch.Tensor] = {}
    if checkpoint and checkpoint.exists():
        saved = torch.load(checkpoint, map_location=device(), weights_only=True)
        history, best = saved["history"], saved["best"]
        network.load_state_dict(saved["weights"], strict=False)
        optimizer.load_state_dict(saved["optimizer"])
        advance(len(history) / fitting.epochs)

    while (epoch := len(history)) < fitting.epochs and not _stalled(history, fitting.patience):
        epoch_seed = 1000 * seed + epoch  # so that a resumed run equals an unbroken one
        batches = _shuffled_batches(objective.rows(epoch), fitting.batch_size, random.Random(epoch_seed))
        torch.manual_seed(epoch_seed)
        network.train()
        for step, batch in enumerate(batches):
            done = (epoch + (step + 0.5) / len(batches)) / fitting.epochs
            for group in optimizer.param_groups:
                group["lr"] = group["peak"] * min(done / WARM_UP_SHARE, (1 - done) / (1 - WARM_UP_SHARE))
            with mixed_precision():
                loss = objective.loss(batch)
            loss.backward()
            nn.utils.clip_grad_norm_(learning.values(), 1.0, foreach=True)
            optimizer.step()
            optimizer.zero_grad()
            advance(1 / len(batches) / fitting.epochs)
        network.eval()
        with torch.no_grad(), mixed_precision():
            history.append(objective.validate())
        if history[-1] >= max(history):
            best = {name: weights.detach().clone() for name, weights in learning.items()}
        if checkpoint:
            draft = checkpoint.with_suffix(".writing")
            torch.save(
                {"weights": learning, "optimizer": optimizer.state_dict(), "history": history, "best": best}, draft
            )
            draft.replace(checkpoint)
    network.load_state_dict(best, strict=False)
    network.eval()
    return history


def layers_of(body: nn.Module) -> list[nn.Module]:
    return list(next(module for module in body.modules() if isinstance(module, nn.ModuleList)))


def _stalled(history: list[float], patience: int) -> bool:
    return len(history) > patience and max(history[-patience:]) < max(history)


def _shuffled_batches(rows: Sequence[Tokenized], size: int, chance: random.Random) -> list[list[Tokenized]]:
    # Lengths are blurred before sorting: little padding, but other neighbours in each epoch.
    order = sorted(rows, key=lambda row: len(row.ids) * chance.uniform(0.92, 1.08))
    batches = [order[start : start + size] for start in range(0, len(order), size)]
    chance.shuffle(batches)
    return batches


def _parameter_groups(network: nn.Module, fitting: Fitting) -> list[dict[str, Any]]:
    """Only the layers and the heads learn. The word table is most of a model, and holds what it knows of languages."""
    network.body.requires_grad_(False)
    learning = [layer.requires_grad_() for layer in layers_of(network.body)[fitting.frozen_layers :]]
    groups = [
        {
            "params": list(layer.parameters()),
            "peak": fitting.learning_rate * fitting.layer_decay**depth,
        }
        for depth, layer in enumerate(reversed(learning))
    ]
    heads = [weights for name, weights in network.named_parameters() if not name.startswith("body.")]
    return [*groups, {"params": heads, "peak": fitting.head_learning_rate}]
