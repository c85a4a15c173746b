"""From labelled sentences to the numbers that the network is trained to give."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np

from guestlens.models.text.examples import OWN, Example, Opinion
from guestlens.models.text.manifest import Manifest, TrainedLeaf
from guestlens.models.text.prompts import prompt
from guestlens.models.text.trees import TRAINED
from guestlens.schemas.aspects import AspectTree
from guestlens.schemas.tags import ANY_OPINION, GENERAL, INCIDENT_KINDS, INTENTS, NEGATIVE, SENTENCE_HEADS, STRONG

UNKNOWN = float("nan")
MIN_LABELS = 10  # of an aspect or issue of a user's own: with fewer, its seed words are more precise than an output


class Complaint(NamedTuple):
    leaf: int
    pieces: list[int]
    issues: np.ndarray | None  # a probability for each of the leaf's issues


@dataclass
class Row:
    """A sentence's token ids and target probabilities, UNKNOWN where it has no label."""

    ids: list[int]
    classes: np.ndarray  # the sentence heads, side by side
    leaves: np.ndarray  # leaf x (praised, faulted)
    words: np.ndarray  # token x (each leaf, ANY_OPINION, NEGATIVE, STRONG)
    own: bool  # labelled by the user
    complaints: list[Complaint] = field(default_factory=list)
    areas: list[tuple[list[int], int]] = field(default_factory=list)  # some leaf of these has this sign
    teacher_words: np.ndarray | None = None  # the teacher's logits for `words`


def plan_outputs(trees: Mapping[str, AspectTree], examples: Sequence[Example], languages: list[str]) -> Manifest:
    """An output for each shipped aspect and issue, and then for those of the user's tree that have enough labels."""
    shipped = [
        TrainedLeaf(domain=domain, aspect=aspect, issues=[GENERAL, *leaf.issues])
        for domain in TRAINED
        for aspect, leaf in trees[domain].leaves.items()
    ]
    manifest, tree = Manifest(languages=languages, leaves=shipped), trees[OWN]
    opinions = [opinion for each in set(examples) if each.is_own for opinion in each.opinions or ()]
    labels = Counter(name for opinion in opinions for name in (opinion.aspect, opinion.issue))
    for aspect, leaf in tree.leaves.items():
        if aspect not in manifest.outputs(tree) and labels[aspect] >= MIN_LABELS:
            manifest.leaves.append(TrainedLeaf(domain=tree.domain, aspect=aspect))
        if (number := manifest.outputs(tree).get(aspect)) is not None:
            issues = manifest.leaves[number].issues
            issues += [issue for issue in leaf.issues if issue not in issues and labels[issue] >= MIN_LABELS]
    return manifest


class Targets:
    """A sentence teaches only the outputs of the tree that it was labelled by."""

    def __init__(self, tokenizer: Any, manifest: Manifest, trees: Mapping[str, AspectTree]) -> None:
        self._tokenizer, self._leaves = tokenizer, manifest.leaves
        self._outputs = {name: manifest.outputs(tree) for name, tree in trees.items()}

    def rows(self, examples: Sequence[Example]) -> list[Row]:
        prompts = [prompt(example.text, example.field) for example in examples]
        encodings = self._tokenizer.encode_batch([text for text, _ in prompts])
        return [
            self._row(example, encoding.ids, np.array(encoding.offsets) - start)
            for example, encoding, (_, start) in zip(examples, encodings, prompts, strict=True)
        ]

    def _row(self, example: Example, ids: list[int], offsets: np.ndarray) -> Row:
        outputs = self._outputs[example.tree]
        leaves = np.full((len(self._leaves), 2), UNKNOWN, np.float16)
        words = np.full((len(ids), len(self._leaves) + 3), UNKNOWN, np.float16)
        row = Row(ids, _classes(example), leaves, words, own=example.is_own)
        if example.opinions is not None:
            leaves[list(outputs.values())] = 0
        if example.marked:
            words[:, [*outputs.values(), ANY_OPINION]] = 0
        # Areas come first: they say only that some leaf of theirs applies.
        for opinion in sorted(example.opinions or (), key=lambda opinion: "." in opinion.aspect):
            sign, leaf = int(opinion.negative), outputs.get(opinion.aspect)
            if within := [number for aspect, number in outputs.items() if aspect.startswith(opinion.aspect + ".")]:
                leaves[within, sign] = UNKNOWN
                row.areas.append((within, sign))
            start, end = opinion.span or (0, len(example.text))
            pieces = np.flatnonzero((offsets[:, 0] < end) & (offsets[:, 1] > start)).tolist()
            if opinion.span:
                words[pieces, ANY_OPINION], words[pieces, NEGATIVE] = 1, sign
                words[pieces, STRONG] = UNKNOWN if opinion.strong is None else opinion.strong
            if leaf is not None and pieces:
                leaves[leaf, sign] = 1
                if opinion.span:
                    words[pieces, leaf] = 1
                if opinion.negative:
                    row.complaints.append(Complaint(leaf, pieces, self._issue(opinion, leaf)))
        return row

    def _issue(self, opinion: Opinion, leaf: int) -> np.ndarray | None:
        chosen = np.array([issue == opinion.issue for issue in self._leaves[leaf].issues], np.float32)
        return chosen if chosen.any() else None


def _classes(example: Example) -> np.ndarray:
    incidents = [None if example.incidents is None else kind in example.incidents for kind in INCIDENT_KINDS]
    chosen = example.step, example.negative, example.revisit and INTENTS.index(example.revisit), *incidents
    heads = zip(chosen, SENTENCE_HEADS, strict=True)
    return np.concatenate(
        [np.full(size, UNKNOWN) if n is None else np.arange(size) == n for n, size in heads], dtype="f"
    )
