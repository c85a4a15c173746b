"""From the encoder's word-by-word logits to scored opinions, with their issues and evidence."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from scipy.special import expit
from spacy.tokens import Span

from guestlens.models.text.encoder import Reading, softmax
from guestlens.models.text.languages import words
from guestlens.models.text.manifest import Manifest
from guestlens.models.text.seeds import Seeds
from guestlens.schemas.tags import ANY_OPINION, GENERAL, NEGATIVE, STRONG, SURE_COMPLAINT
from guestlens.schemas.versions import Reader

THRESHOLD = 0.5
LONE_OPINION = 0.25  # where the aspects share out one opinion, none passes THRESHOLD, so the likeliest needs only this
EVIDENCE = 0.4  # of an opinion's strongest piece: the pieces around it that are this strong belong to it
SECOND_OPINION = 0.7  # a second one about the same aspect, in the same sentence, must be surer
LIKELY_ISSUE, SURE_ISSUE = 0.3, 0.8  # a complaint with no likely issue is `general`
MAYBE_NEGATIVE = 0.2
SEEDED_CONFIDENCE = 0.75  # of a complaint that only a seed word shows


class Scored(NamedTuple):
    aspect: str
    score: int
    issue: str | None
    confidence: float
    start: int
    end: int
    issue_confidence: float | None = None


@dataclass
class Sentence:
    text: str
    field: str
    language: str
    reading: Reading
    parse: Span | None = None  # of English

    @cached_property
    def words(self) -> Span:
        return self.parse or words(self.text, self.language)

    def characters(self, some: Span) -> tuple[int, int]:
        base = self.words.start_char
        return some.start_char - base, some.end_char - base

    def pieces(self, some: Span) -> np.ndarray:
        return self.reading.pieces(*self.characters(some))

    def may_complain(self, opinions: list[Scored]) -> bool:
        """A complaint about something that the encoder was never taught often leaves no opinion."""
        if self.reading.negative_logit > 0 or any(each.score < 0 for each in opinions):
            return True
        return not opinions and (self.field == "disliked" or expit(self.reading.negative_logit) > MAYBE_NEGATIVE)


class EncoderScorer:
    """An aspect or issue that the encoder was trained on is read from its own output. Any other aspect counts only
    where one of its seed words stands within an opinion, whose tone it takes. So does a seed word added to a trained
    aspect. Any other issue's seed word must stand within a complaint about its aspect."""

    def __init__(self, manifest: Manifest, reader: Reader) -> None:
        outputs, issue_outputs = manifest.outputs(reader.tree), manifest.issue_outputs()
        self._aspects, self._outputs = list(outputs), list(outputs.values())
        self._issues: dict[str, tuple[list[str], slice]] = {}
        aspect_seeds, issue_seeds = {}, dict[str, list[str]]()
        for aspect, leaf in reader.tree.leaves.items():
            trained, learned = [], []
            if (number := outputs.get(aspect)) is not None:
                trained, learned = manifest.leaves[number].issues, reader.shipped_seeds.get(aspect, leaf.seeds)
                self._issues[aspect] = (
                    [each if each in leaf.issues else GENERAL for each in trained],
                    issue_outputs[number],
                )
            aspect_seeds[aspect] = [seed for seed in leaf.seeds if seed not in learned]
            issue_seeds |= {f"{aspect}/{name}": x.seeds for name, x in leaf.issues.items() if name not in trained}
        self._aspect_seeds, self._issue_seeds = Seeds(aspect_seeds), Seeds(issue_seeds)

    def __call__(self, sentence: Sentence) -> list[Scored]:
        if not len(sentence.reading.words):
            return []
        chances = expit(sentence.reading.words)
        sure_of_tone = np.maximum(chances[:, NEGATIVE], 1 - chances[:, NEGATIVE])
        joint = chances[:, self._outputs] * sure_of_tone[:, None]
        peaks = joint.max(0)
        found = [
            opinion
            for leaf in np.flatnonzero(peaks > np.where(peaks == peaks.max(initial=0), LONE_OPINION, THRESHOLD))
            for opinion in self._opinions(self._aspects[leaf], joint[:, leaf], chances, sentence.reading)
        ]
        judged = chances[:, ANY_OPINION] * sure_of_tone
        for aspect, opinion in _seeded(self._aspect_seeds, sentence, judged, chances):
            if not any(aspect == each.aspect and _overlap(each, opinion) for each in found):
                found.append(opinion._replace(aspect=aspect))
        for name, opinion in _seeded(self._issue_seeds, sentence, judged, chances):
            aspect, _, issue = name.partition("/")
            found = [
                each._replace(issue=issue, issue_confidence=1.0)
                if each.aspect == aspect and each.score < 0 and _overlap(each, opinion)
                else each
                for each in found
            ]
        if self._issue_seeds and sentence.may_complain(found):
            for name, named in self._issue_seeds.find(sentence.words, sentence.language):
                found = _claimed(found, name, named, sentence)
        return found

    def _opinions(self, aspect: str, strength: np.ndarray, chances: np.ndarray, reading: Reading) -> Iterator[Scored]:
        left, bar = strength.copy(), LONE_OPINION
        while left.max() > bar:
            pieces = _evidence(left, int(left.argmax()), chances)
            opinion = _opinion(aspect, left, pieces, chances, reading)
            if opinion.score < 0:
                names, outputs = self._issues[aspect]
                by_piece = softmax(reading.issues[pieces, outputs])
                for number, own in _issues(by_piece, left[pieces]):
                    sure = float(np.average(by_piece[own, number], weights=left[pieces][own]))
                    complaint = _opinion(aspect, left, pieces[own], chances, reading)
                    yield complaint._replace(issue=names[number], issue_confidence=sure)
            else:
                yield opinion
            left[pieces], bar = 0, SECOND_OPINION


def _issues(chances: np.ndarray, strength: np.ndarray) -> list[tuple[int, slice]]:
    """The likeliest issue of a complaint's pieces. In "no kettle no fridge", each has some that are sure of it."""
    sure = (chances > SURE_ISSUE) & (strength > SECOND_OPINION)[:, None]
    if len(several := np.flatnonzero(sure.sum(0) > 1)) < 2:
        mean = np.average(chances, 0, strength)
        return [(int(mean.argmax()) if mean.max() > LIKELY_ISSUE else 0, slice(None))]
    places = {int(issue): np.flatnonzero(chances.argmax(1) == issue) for issue in several}
    return [(issue, slice(pieces[0], pieces[-1] + 1)) for issue, pieces in places.items()]


def _seeded(seeds: Seeds, sentence: Sentence, judged: np.ndarray, chances: np.ndarray) -> Iterator[tuple[str, Scored]]:
    if seeds and judged.max() > THRESHOLD:
        for name, named in seeds.find(sentence.words, sentence.language):
            if len(pieces := sentence.pieces(named)) and judged[pieces].max() > THRESHOLD:
                evidence = _evidence(judged, int(pieces[judged[pieces].argmax()]), chances)
                yield name, _opinion("", judged, evidence, chances, sentence.reading)


def _claimed(found: list[Scored], name: str, named: Span, sentence: Sentence) -> list[Scored]:
    """The opinions, with an own issue in place of the complaints on its seed. The encoder files a house rule under
    several aspects, or none."""
    aspect, _, issue = name.partition("/")
    claim = Scored(aspect, -1, issue, SEEDED_CONFIDENCE, *sentence.characters(named), 1.0)
    there = [each for each in found if _overlap(each, claim)]
    if any(each.score > 0 or each.issue == issue for each in there):
        return found
    # One word may mean something else in a sure complaint, as a church's "bell" does at the front desk.
    if len(named) == 1 and any(map(_is_sure_issue, found)):
        return found
    if there:
        claim = max(there, key=lambda each: each.confidence)._replace(aspect=aspect, issue=issue, issue_confidence=1.0)
    return [*(each for each in found if each not in there), claim]


def _is_sure_issue(complaint: Scored) -> bool:
    return complaint.issue != GENERAL and complaint.confidence * (complaint.issue_confidence or 0) > SURE_COMPLAINT


def _evidence(strength: np.ndarray, peak: int, chances: np.ndarray) -> np.ndarray:
    """The run of pieces around `peak` that have its tone, and are nearly as strong."""
    faults = chances[:, NEGATIVE] > 0.5
    apart = np.flatnonzero((strength < EVIDENCE * strength[peak]) | (faults != faults[peak]))
    return np.arange(apart[apart < peak].max(initial=-1) + 1, apart[apart > peak].min(initial=len(strength)))


def _opinion(aspect: str, strength: np.ndarray, pieces: np.ndarray, chances: np.ndarray, reading: Reading) -> Scored:
    sign = -1 if chances[pieces[0], NEGATIVE] > 0.5 else 1
    size = 2 if chances[pieces, STRONG].mean() > 0.5 else 1
    start, end = int(reading.offsets[pieces[0], 0]), int(reading.offsets[pieces[-1], 1])
    return Scored(aspect, sign * size, GENERAL if sign < 0 else None, float(strength[pieces].max()), start, end)


def _overlap(first: Scored, second: Scored) -> bool:
    return first.start < second.end and second.start < first.end
