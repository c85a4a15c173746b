"""The opportunities paper's two job-step classifiers, TDNN and SS-BR, and its repeated-run comparison of them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional

from guestlens.models.text.examples import Example, Split
from guestlens.models.text.fine_tuning import (
    Objective,
    device,
    fine_tune,
    in_length_order,
    load_base,
    mixed_precision,
    padded,
)
from guestlens.settings.text import Fitting

# What SS-BR pairs a sentence with; a step's number is its position.
DESCRIPTIONS = (
    "trip background, the town, an overall verdict or advice",
    "contacting the hotel, finding it or getting to it",
    "telling the hotel what we need or want",
    "comparing hotels and rates, reading reviews, choosing",
    "booking, confirming, prepaying or cancelling",
    "arriving, checking in and being given a room",
    "luggage, parking, keys, deposits and house rules",
    "sleeping, eating, swimming, showering, using a service",
    "what the room, facilities, food, staff or location are like",
    "changing rooms or dates, leaving early, a workaround",
    "asking staff, complaining, repairs and apologies",
    "checking out and leaving",
    "the bill, charges, prices, tips and refunds",
)


@dataclass
class _Row:
    ids: list[int]
    inputs: list[Any]  # one encoding for TDNN, one for each step for SS-BR
    step: int


class StepClassifier(nn.Module):
    """TDNN reads the sentence once into one softmax. SS-BR reads it beside each step's description, and gives
    each pair a relevance of its own."""

    def __init__(self, base: str, layers: int | None, paired: bool) -> None:
        super().__init__()
        self.body, self.tokenizer = load_base(base, layers)
        self.paired = paired
        self.head = nn.Linear(self.body.config.hidden_size, 1 if paired else len(DESCRIPTIONS))

    def rows(self, examples: Sequence[Example]) -> list[_Row]:
        rows = []
        for example in examples:
            if example.step is not None:
                texts = [(example.text, each) for each in DESCRIPTIONS] if self.paired else [example.text]
                encodings = self.tokenizer.encode_batch(texts)
                rows.append(_Row(encodings[0].ids, encodings, example.step))
        return rows

    def forward(self, rows: Sequence[_Row]) -> Tensor:
        encodings = [encoding for row in rows for encoding in row.inputs]
        given = {"input_ids": "ids", "attention_mask": "attention_mask"}
        if getattr(self.body.config, "type_vocab_size", 0) > 1:
            given["token_type_ids"] = "type_ids"
        states = self.body(**{name: padded([getattr(e, field) for e in encodings]) for name, field in given.items()})
        return self.head(states.last_hidden_state[:, 0]).float().view(len(rows), len(DESCRIPTIONS))

    def loss(self, rows: Sequence[_Row]) -> Tensor:
        logits, steps = self(rows), torch.tensor([row.step for row in rows], device=device())
        if not self.paired:
            return functional.cross_entropy(logits, steps)
        relevant = functional.one_hot(steps, len(DESCRIPTIONS)).float()
        return functional.binary_cross_entropy_with_logits(logits, relevant, reduction="sum") / len(rows)

    @torch.no_grad()
    def accuracy(self, rows: Sequence[_Row]) -> float:
        right: list[bool] = []
        for numbers in in_length_order(rows, 16):
            with mixed_precision():
                chosen = self([rows[number] for number in numbers]).argmax(1).tolist()
            right += [step == rows[number].step for step, number in zip(chosen, numbers, strict=True)]
        return fmean(right)


def compare(
    data: Split, base: str, layers: int | None, fitting: Fitting, runs: int, advance: Callable[[float], None]
) -> dict[str, list[float]]:
    """Each classifier's test accuracy in each run, all on the same split. `advance` gets 1 for each fit."""

    def run(paired: bool, seed: int) -> float:
        torch.manual_seed(seed)
        network = StepClassifier(base, layers, paired)
        train, validation, test = (network.rows(part) for part in data)
        objective = Objective(lambda epoch: train, network.loss, lambda: network.accuracy(validation))
        fine_tune(network, objective, fitting, seed, advance=advance)
        return network.accuracy(test)

    return {name: [run(name == "SS-BR", seed) for seed in range(runs)] for name in ("TDNN", "SS-BR")}
