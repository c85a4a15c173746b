"""Annotating reviews: one spaCy parse and one encoder pass, for all the methods."""

import re
from collections.abc import Iterator
from typing import Any

import polars as pl
from spacy.language import Language
from spacy.tokens import Span

from guestlens.models.text.actions import extract_actions
from guestlens.models.text.clauses import split_clauses
from guestlens.models.text.dictionary import DictionaryScorer
from guestlens.models.text.encoder import Encoder
from guestlens.models.text.scoring import FIELD_TONE, EncoderScorer, Scored
from guestlens.schemas.actions import ACTIONS
from guestlens.schemas.annotations import OPINIONS, SENTENCES, TOKENS
from guestlens.schemas.aspects import AspectTree
from guestlens.schemas.reviews import TEXT_FIELDS
from guestlens.schemas.table import Table

# "superb!Next day" and "small...but": without a space the parser sees one word.
_GLUED = re.compile(r"(?<=[a-z]{2}[.!?])(?=[A-Z])|(?<=[.!?]{2})(?=[^\W\d_])")
_WORD = re.compile(r"\w")


class Annotator:
    def __init__(self, nlp: Language, encoder: Encoder, tree: AspectTree, scorer: str = "encoder") -> None:
        self._nlp, self._encoder = nlp, encoder
        self._score = EncoderScorer(encoder, tree, nlp) if scorer == "encoder" else DictionaryScorer(tree, nlp)

    def annotate(self, reviews: pl.DataFrame) -> dict[Table, pl.DataFrame]:
        """The annotation tables of `reviews`, which has `review_id` and any of the text fields."""
        rows: dict[Table, list[Any]] = {SENTENCES: [], TOKENS: [], OPINIONS: [], ACTIONS: []}
        counts: dict[str, int] = {}
        for doc, (review_id, field) in self._nlp.pipe(_paragraphs(reviews), as_tuples=True, batch_size=24):
            for sentence in doc.sents:
                if _WORD.search(text := sentence.text):
                    counts[review_id] = counts.get(review_id, -1) + 1
                    self._add(rows, (review_id, counts[review_id]), field, sentence, text)
        return {table: table.from_rows(table_rows) for table, table_rows in rows.items()}

    def _add(self, rows: dict[Table, list[Any]], key: tuple[str, int], field: str, sentence: Span, text: str) -> None:
        reading = self._encoder.read(text)
        negative = reading.negative_logit + FIELD_TONE.get(field, 0) > 0
        rows[SENTENCES].append((*key, field, text, reading.step, negative, reading.intent, reading.intents.max()))
        tokens = [(token.text, token.lemma_.lower(), token.pos_, token.tag_) for token in sentence]
        rows[TOKENS].append((*key, *map(list, zip(*tokens, strict=True))))
        clauses = split_clauses(sentence)
        rows[ACTIONS] += [
            {"review_id": key[0], "sentence": key[1], **row} for row in extract_actions(sentence, clauses)
        ]
        opinions = sorted(self._score(sentence, reading, field), key=lambda opinion: opinion.confidence)
        for opinion in {opinion.aspect: opinion for opinion in opinions}.values():  # the surest of each aspect
            rows[OPINIONS].append((*key, *opinion[:3], *_evidence(opinion, sentence, clauses, text)))


def _paragraphs(reviews: pl.DataFrame) -> Iterator[tuple[str, tuple[str, str]]]:
    for review in reviews.iter_rows(named=True):
        for field in TEXT_FIELDS:
            for line in (review.get(field) or "").splitlines():
                if paragraph := " ".join(_GLUED.sub(" ", line).split()):
                    yield paragraph, (review["review_id"], field)


def _evidence(opinion: Scored, sentence: Span, clauses: list[Span], text: str) -> tuple[str, int, int]:
    """The clauses that hold the opinion, and its span widened to whole words."""
    base = sentence.start_char
    start, end = max(opinion.start, 0), min(opinion.end, len(text))
    while start > 0 and text[start - 1].isalnum():
        start -= 1
    while end < len(text) and text[end].isalnum():
        end += 1
    holding = [each for each in clauses if each.start_char - base < end and each.end_char - base > start] or clauses
    return text[holding[0].start_char - base : holding[-1].end_char - base], start, end
