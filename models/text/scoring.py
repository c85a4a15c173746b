"""From the encoder's word-by-word logits to scored opinions with their evidence."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from scipy.special import expit
from spacy.language import Language
from spacy.tokens import Span

from guestlens.models.text.encoder import Encoder, Reading, unit
from guestlens.models.text.seeds import Seeds
from guestlens.models.text.trees import load_tree
from guestlens.schemas.aspects import AspectTree
from guestlens.schemas.tags import ANY_OPINION, LEAVES, NEGATIVE, STRONG

THRESHOLD = 0.4
NEAR_DESCRIPTION = 0.6
# Writing under "liked" or "disliked" is evidence of tone, and there a bare "Breakfast" is an opinion.
FIELD_TONE = {"liked": -2.5, "disliked": 2.5}
FIELD_MENTION, FRAGMENT_PIECES = 1.5, 8
LISTED_CONFIDENCE = 0.8


class Scored(NamedTuple):
    aspect: str
    score: int
    confidence: float
    start: int
    end: int


class EncoderScorer:
    """A leaf that the encoder was trained on is read from its own output. Any other leaf, and any seed
    word added to a known one, is found by its words, and takes the tone that the encoder reads in those words."""

    def __init__(self, encoder: Encoder, tree: AspectTree, nlp: Language) -> None:
        self._aspects = encoder.aspects
        self._in_tree = np.array([aspect in tree.leaves for aspect in encoder.aspects])
        own = {aspect: leaf for aspect, leaf in tree.leaves.items() if aspect not in encoder.aspects}
        taught = {aspect: leaf.seeds for aspect, leaf in load_tree("hotel").leaves.items() if aspect in encoder.aspects}
        new_seeds = {
            aspect: [s for s in x.seeds if s not in taught.get(aspect, ())] for aspect, x in tree.leaves.items()
        }
        self._own, self._seeds, self._has_new_seeds = list(own), Seeds(new_seeds, nlp), any(new_seeds.values())
        self._all_seeds = Seeds({aspect: leaf.seeds for aspect, leaf in tree.leaves.items()}, nlp)
        self._meanings = encoder.embed([f"{x.name}: {x.description} {', '.join(x.seeds)}" for x in own.values()])

    def __call__(self, sentence: Span, reading: Reading, field: str) -> list[Scored]:
        if not len(reading.words):
            return []
        misplaced = field == "liked" and reading.negative_logit > 0  # "Cockroaches" is no praise in any field
        if not misplaced and (listed := self._listed(sentence, field)):
            return listed
        logits = reading.words.copy()
        if field in FIELD_TONE:
            logits[:, NEGATIVE] += FIELD_TONE[field]
            logits[:, :NEGATIVE] += FIELD_MENTION * (len(logits) <= FRAGMENT_PIECES)
        chances = expit(logits)
        sure_of_tone = np.maximum(chances[:, NEGATIVE], 1 - chances[:, NEGATIVE])
        joint = chances[:, LEAVES] * sure_of_tone[:, None]
        found = [
            _opinion(self._aspects[leaf], joint[:, leaf], int(joint[:, leaf].argmax()), chances, reading)
            for leaf in np.flatnonzero((joint.max(0) > THRESHOLD) & self._in_tree)
        ]
        if self._has_new_seeds:
            found += self._own_opinions(sentence, reading, chances, chances[:, ANY_OPINION] * sure_of_tone, found)
        return found

    def _listed(self, sentence: Span, field: str) -> list[Scored]:
        """Nothing but names of things, as in "The pool and parking", has no tone to read other than its field's."""
        if field not in FIELD_TONE or any(token.pos_ == "ADJ" for token in sentence):
            return []
        named = list(self._all_seeds.find(sentence))
        rest = set(sentence) - {token for _, words in named for token in words}
        if not all(token.is_punct or token.lower_ in ("the", "and") for token in rest):
            return []
        score, start = 1 if field == "liked" else -1, sentence.start_char
        return [
            Scored(aspect, score, LISTED_CONFIDENCE, words.start_char - start, words.end_char - start)
            for aspect, words in named
        ]

    def _own_opinions(
        self, sentence: Span, reading: Reading, chances: np.ndarray, judged: np.ndarray, taken: list[Scored]
    ) -> Iterator[Scored]:
        taken = list(taken)
        for aspect, words in self._seeds.find(sentence):
            pieces = reading.pieces(words.start_char - sentence.start_char, words.end_char - sentence.start_char)
            if len(pieces) and judged[pieces].max() > THRESHOLD:
                taken.append(_opinion(aspect, judged, int(pieces[judged[pieces].argmax()]), chances, reading))
                yield taken[-1]
        unclaimed = judged.copy()
        for opinion in taken:
            unclaimed[reading.pieces(opinion.start, opinion.end)] = 0
        if self._own and unclaimed.max() > 1 - THRESHOLD:
            unnamed = _opinion("", unclaimed, int(unclaimed.argmax()), chances, reading)
            nearness = self._meanings @ unit(reading.states[reading.pieces(unnamed.start, unnamed.end)].sum(0))
            if nearness.max() > NEAR_DESCRIPTION:
                confidence = unnamed.confidence * float(nearness.max())
                yield unnamed._replace(aspect=self._own[nearness.argmax()], confidence=confidence)


def _opinion(aspect: str, strength: np.ndarray, peak: int, chances: np.ndarray, reading: Reading) -> Scored:
    """The opinion at `peak`. Its evidence is the run of pieces around it that are nearly as strong."""
    weak = np.flatnonzero(strength < 0.4 * strength[peak])
    first, last = weak[weak < peak].max(initial=-1) + 1, weak[weak > peak].min(initial=len(strength)) - 1
    sign = -1 if chances[peak, NEGATIVE] > 0.5 else 1
    size = 2 if chances[first : last + 1, STRONG].mean() > 0.5 else 1
    return Scored(
        aspect, sign * size, float(strength[peak]), int(reading.offsets[first, 0]), int(reading.offsets[last, 1])
    )
