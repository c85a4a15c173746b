"""The training loop that every network shares: early stopping, checkpoints, and mixed precision."""

import math
import random
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, Protocol

import torch
from torch import nn
from transformers import AutoConfig, AutoModel, AutoTokenizer, get_linear_schedule_with_warmup
from transformers.utils import logging

from guestlens.errors import UserError
from guestlens.settings.text import Fitting

HEAD_LEARNING_RATE = 3e-3
WARM_UP_SHARE = 0.06
MAX_PIECES = 160


class Row(Protocol):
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


def padded(rows: Sequence[Sequence[Any] | torch.Tensor], fill: float = 0) -> torch.Tensor:
    tensors = [torch.as_tensor(row) for row in rows]
    return nn.utils.rnn.pad_sequence(tensors, batch_first=True, padding_value=fill).to(device())


def inputs(rows: Sequence[Row]) -> tuple[torch.Tensor, torch.Tensor]:
    """Token ids and their attention mask."""
    return padded([row.ids for row in rows]), padded([[1] * len(row.ids) for row in rows])


def in_length_order(rows: Sequence[Row], size: int = 64) -> list[list[int]]:
    """Batches of row numbers that need little padding."""
    order = sorted(range(len(rows)), key=lambda number: len(rows[number].ids))
    return [order[start : start + size] for start in range(0, len(order), size)]


def fine_tune(
    network: nn.Module,
    rows: Sequence[Row],
    validate: Callable[[], float],
    fitting: Fitting,
    seed: int,
    checkpoint: Path | None = None,
    advance: Callable[[float], None] = lambda share: None,
) -> list[float]:
    """Fit `network`, which has a `body` and a `loss(rows)`, and leave it at the epoch where `validate` was highest.

    Each epoch ends with a checkpoint, from which a later call resumes. Returns every epoch's validation score.
    """
    for module in network.to(device()).modules():
        if isinstance(module, nn.Dropout):
            module.p = fitting.dropout
    optimizer = torch.optim.AdamW(_parameter_groups(network, fitting), betas=(0.9, 0.98), weight_decay=0.01, fused=True)
    steps = fitting.epochs * math.ceil(len(rows) / fitting.batch_size)
    schedule = get_linear_schedule_with_warmup(optimizer, int(WARM_UP_SHARE * steps), steps)
    parts = {"network": network, "optimizer": optimizer, "schedule": schedule}
    history: list[float] = []
    best: dict[str, torch.Tensor] = {}
    if checkpoint and checkpoint.exists():
        saved = torch.load(checkpoint, map_location=device(), weights_only=True)
        history, best = saved["history"], saved["best"]
        for name, part in parts.items():
            part.load_state_dict(saved[name])
        advance(len(history) / fitting.epochs)

    while len(history) < fitting.epochs and not _stalled(history, fitting.patience):
        epoch_seed = 1000 * seed + len(history)  # so that a resumed run equals an unbroken one
        torch.manual_seed(epoch_seed)
        network.train()
        for batch in _shuffled_batches(rows, fitting.batch_size, random.Random(epoch_seed)):
            with mixed_precision():
                loss = network.loss(batch)
            loss.backward()
            nn.utils.clip_grad_norm_(network.parameters(), 1.0, foreach=True)
            optimizer.step()
            schedule.step()
            optimizer.zero_grad()
            advance(1 / steps)
        network.eval()
        with torch.no_grad(), mixed_precision():
            history.append(validate())
        if history[-1] >= max(history):
            best = {name: weights.clone() for name, weights in network.state_dict().items()}
        if checkpoint:
            draft = checkpoint.with_suffix(".writing")
            torch.save(
                {name: part.state_dict() for name, part in parts.items()} | {"history": history, "best": best}, draft
            )
            draft.replace(checkpoint)
    network.load_state_dict(best)
    network.eval()
    return history


def _stalled(history: list[float], patience: int) -> bool:
    return len(history) > patience and max(history[-patience:]) < max(history)


def _shuffled_batches(rows: Sequence[Row], size: int, chance: random.Random) -> list[list[Row]]:
    # Lengths are blurred before sorting: little padding, but other neighbours in each epoch.
    order = sorted(rows, key=lambda row: len(row.ids) * chance.uniform(0.92, 1.08))
    batches = [order[start : start + size] for start in range(0, len(order), size)]
    chance.shuffle(batches)
    return batches


def _parameter_groups(network: nn.Module, fitting: Fitting) -> list[dict[str, Any]]:
    """Only the layers and the heads learn. The word embeddings are half of a small model, and gain nothing."""
    layers = next(module for module in network.body.modules() if isinstance(module, nn.ModuleList))
    learning = list(layers)[fitting.frozen_layers :]
    network.body.requires_grad_(False)
    groups = [
        {"params": list(layer.requires_grad_().parameters()), "lr": fitting.learning_rate * fitting.layer_decay**depth}
        for depth, layer in enumerate(reversed(learning))
    ]
    heads = [weights for name, weights in network.named_parameters() if not name.startswith("body.")]
    return [*groups, {"params": heads, "lr": HEAD_LEARNING_RATE}]
