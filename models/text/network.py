"""The multi-task encoder: one pass gives a sentence's step, negativity and intention, and each word's opinion."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional

from guestlens.models.text.examples import Example
from guestlens.models.text.fine_tuning import device, in_length_order, inputs, mixed_precision, padded
from guestlens.models.text.phrases import Phrases
from guestlens.schemas.tags import ANY_OPINION, INTENTS, LEAVES, NEGATIVE, SENTENCE_HEADS, STRONG

UNKNOWN = float("nan")
WEIGHTS = {"step": 2.0, "negative": 2.0, "revisit": 3.0, "leaves": 0.7, "areas": 0.7, "words": 2.0, "tone": 1.0}
PHRASES_SHARE = 1 / 3


@dataclass
class Row:
    """A sentence's token ids and target probabilities, UNKNOWN where it has no label."""

    ids: list[int]
    classes: Tensor  # the three sentence heads, side by side
    leaves: Tensor  # leaf x (praised, faulted)
    areas: Tensor  # area x (praised, faulted)
    words: Tensor  # token x (each leaf, ANY_OPINION, NEGATIVE, STRONG)


class Network(nn.Module):
    """Opinions are read word by word, which finds their evidence and lets all aspects share one sense of tone."""

    def __init__(self, body: Any, tokenizer: Any, descriptions: dict[str, str]) -> None:
        super().__init__()
        self.body, self.tokenizer = body, tokenizer
        self.aspects = list(descriptions)
        self.areas = list(dict.fromkeys(_area(aspect) for aspect in self.aspects))
        width = body.config.hidden_size
        self.classes = nn.Linear(width, sum(SENTENCE_HEADS))
        self.attention = nn.Linear(width, len(SENTENCE_HEADS))
        self.words = nn.Linear(width, len(self.aspects) + 3)
        self.register_buffer("in_area", torch.tensor([[_area(a) == area for a in self.aspects] for area in self.areas]))
        self.phrases: Phrases | None = None  # added once the rest has been trained
        self._start_from(list(descriptions.values()))

    @torch.no_grad()
    def _start_from(self, descriptions: list[str]) -> None:
        """Point each leaf's weights at its description, so that rare leaves are learned in few steps."""
        self.body.eval()
        encoded = (torch.tensor([each.ids]) for each in self.tokenizer.encode_batch(descriptions))
        meanings = torch.cat([self.body(input_ids=ids).last_hidden_state.mean(1) for ids in encoded])
        self.words.weight[LEAVES] = functional.normalize(meanings - meanings.mean(0))
        self.words.bias[LEAVES] = -4.0
        self.attention.weight.zero_()

    def forward(self, ids: Tensor, mask: Tensor | None = None) -> tuple[Tensor, Tensor, Tensor]:
        """Logits of the sentence heads, logits for each token, and the tokens' states."""
        states = self.body(input_ids=ids, attention_mask=mask).last_hidden_state
        padding = 0 if mask is None else 1 - mask[..., None]
        attention = (self.attention(states) - 1e4 * padding).softmax(1)
        votes = self.classes(states).split(SENTENCE_HEADS, -1)
        classes = torch.cat([(vote * attention[..., head, None]).sum(1) for head, vote in enumerate(votes)], -1)
        if self.phrases:
            classes = (1 - PHRASES_SHARE) * classes + PHRASES_SHARE * self.phrases(ids, mask)
        return classes, self.words(states), states

    def rows(self, examples: Sequence[Example]) -> list[Row]:
        encodings = self.tokenizer.encode_batch([example.text for example in examples])
        return [self._row(example, encoding) for example, encoding in zip(examples, encodings, strict=True)]

    def add_phrases(self, rows: Sequence[Row]) -> None:
        self.phrases = Phrases().fit([row.ids for row in rows], torch.stack([row.classes for row in rows])).to(device())

    def loss(self, rows: Sequence[Row]) -> Tensor:
        classes, leaves, areas, words = self._read(rows)
        wanted = padded([row.classes for row in rows]).nan_to_num().split(SENTENCE_HEADS, -1)
        step, negative, revisit = (-(target * head).sum() for target, head in zip(wanted, classes, strict=True))
        wanted_words = padded([row.words for row in rows], UNKNOWN)
        by_word = _cross_entropy(functional.logsigmoid(words), wanted_words)
        tones = (~wanted_words[..., NEGATIVE].isnan()).sum(1).clamp(min=1)
        lengths = (~wanted_words[..., 0].isnan()).sum(1).clamp(min=1)
        parts = {
            "step": step,
            "negative": negative,
            "revisit": revisit,
            "leaves": _cross_entropy(leaves, padded([row.leaves for row in rows])).sum(),
            "areas": _cross_entropy(areas, padded([row.areas for row in rows])).sum(),
            "words": (by_word[..., :NEGATIVE].sum((1, 2)) / lengths).sum(),
            "tone": ((by_word[..., NEGATIVE] + 0.3 * by_word[..., STRONG]).sum(1) / tones).sum(),
        }
        return sum(WEIGHTS[name] * part for name, part in parts.items()) / len(rows)

    def mean_loss(self, rows: Sequence[Row]) -> float:
        batches = ([rows[number] for number in numbers] for numbers in in_length_order(rows))
        return sum(self.loss(batch).item() * len(batch) for batch in batches) / len(rows)

    @torch.no_grad()
    def teach(self, rows: Sequence[Row], student_rows: Sequence[Row]) -> list[Row]:
        """The student's rows of the same sentences, with this network's answers in place of missing labels."""
        taught = list(student_rows)
        for numbers in in_length_order(rows):
            with mixed_precision():
                classes, leaves, areas, _ = self._read([rows[number] for number in numbers])
            answers = zip(*(part.exp().cpu() for part in (torch.cat(classes, -1), leaves, areas)), strict=True)
            for number, answer in zip(numbers, answers, strict=True):
                row = taught[number]
                known = row.classes, row.leaves, row.areas
                filled = [torch.where(label.isnan(), guess, label) for label, guess in zip(known, answer, strict=True)]
                taught[number] = replace(row, classes=filled[0], leaves=filled[1], areas=filled[2])
        return taught

    def _read(self, rows: Sequence[Row]) -> tuple[list[Tensor], Tensor, Tensor, Tensor]:
        """Log probabilities of the classes, the leaves and the areas, and the tokens' logits."""
        ids, mask = inputs(rows)
        classes, words, _ = (part.float() for part in self(ids, mask))
        sign = functional.logsigmoid(torch.stack([-words[..., NEGATIVE], words[..., NEGATIVE]], -1))
        joint = functional.logsigmoid(words[..., LEAVES, None]) + sign[..., None, :]
        leaves = joint.masked_fill(mask[..., None, None] == 0, -1e4).amax(1)
        areas = leaves[:, None].masked_fill(~self.in_area[..., None], -1e4).amax(2)
        return [head.log_softmax(-1) for head in classes.split(SENTENCE_HEADS, -1)], leaves, areas, words

    def _row(self, example: Example, encoding: Any) -> Row:
        chosen = example.step, example.negative, example.revisit and INTENTS.index(example.revisit)
        classes = torch.cat([_one_hot(index, size) for index, size in zip(chosen, SENTENCE_HEADS, strict=True)])
        absent = UNKNOWN if example.opinions is None else 0.0
        leaves, areas = torch.full((len(self.aspects), 2), absent), torch.full((len(self.areas), 2), absent)
        words = torch.full((len(encoding.ids), len(self.aspects) + 3), UNKNOWN)
        if example.marked:
            words[:, :NEGATIVE] = 0
        # Areas come first: they say only that some leaf of theirs applies.
        for opinion in sorted(example.opinions or (), key=lambda opinion: "." in opinion.aspect):
            area, sign = self.areas.index(_area(opinion.aspect)), int(opinion.negative)
            areas[area, sign] = 1
            if opinion.aspect in self.areas:
                leaves[self.in_area[area].cpu(), sign] = UNKNOWN
                continue
            leaf = self.aspects.index(opinion.aspect)
            leaves[leaf, sign] = 1
            if opinion.span:
                inside = [n for n, (a, b) in enumerate(encoding.offsets) if a < opinion.span[1] and b > opinion.span[0]]
                words[inside, leaf], words[inside, ANY_OPINION], words[inside, NEGATIVE] = 1, 1, sign
                words[inside, STRONG] = UNKNOWN if opinion.strong is None else float(opinion.strong)
        return Row(encoding.ids, classes, leaves, areas, words)


def _area(aspect: str) -> str:
    return aspect.partition(".")[0]


def _one_hot(index: Any, size: int) -> Tensor:
    return torch.full((size,), UNKNOWN) if index is None else torch.eye(size)[int(index)]


def _cross_entropy(log_probability: Tensor, target: Tensor) -> Tensor:
    """Binary cross-entropy of each entry, 0 where the target is UNKNOWN."""
    known, target = ~target.isnan(), target.nan_to_num()
    log_complement = torch.log(-torch.expm1(log_probability.clamp(max=-1e-6)))
    return -(target * log_probability + (1 - target) * log_complement) * known
