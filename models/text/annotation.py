"""Annotating reviews: one encoder pass in any language, and one spaCy parse of English, for all the methods."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import Any

import polars as pl
from spacy.language import Language
from spacy.tokens import Span

from guestlens.models.text.actions import extract_actions
from guestlens.models.text.clauses import split_clauses
from guestlens.models.text.dictionary import DictionaryScorer
from guestlens.models.text.encoder import Encoder
from guestlens.models.text.languages import ENGLISH, split_sentences, whole_words
from guestlens.models.text.layout import paragraphs
from guestlens.models.text.scoring import EncoderScorer, Sentence
from guestlens.schemas.actions import ACTIONS
from guestlens.schemas.annotations import COMPLAINT_VECTORS, INCIDENT_SENTENCES, OPINIONS, SENTENCES, TOKENS
from guestlens.schemas.reviews import TEXT_FIELDS
from guestlens.schemas.table import Table
from guestlens.schemas.tags import INCIDENT_KINDS
from guestlens.schemas.versions import Reader

POSSIBLE_INCIDENT = 0.05  # less likely ones aren't kept
_WORD = re.compile(r"\w")


class Annotator:
    def __init__(self, nlp: Language, encoder: Encoder, reader: Reader) -> None:
        self._nlp, self._encoder, self.languages = nlp, encoder, reader.languages
        by_encoder = reader.scorer == "encoder"
        self._score = EncoderScorer(encoder.manifest, reader) if by_encoder else DictionaryScorer(reader.tree)

    def annotate(self, reviews: pl.DataFrame) -> dict[Table, pl.DataFrame]:
        """The annotation tables of `reviews`, which has `review_id`, `language` and any of the text fields."""
        rows: dict[Table, list[Any]] = {
            table: [] for table in (SENTENCES, TOKENS, OPINIONS, INCIDENT_SENTENCES, ACTIONS, COMPLAINT_VECTORS)
        }
        counts: Counter[str] = Counter()
        for (review_id, field, language), text, parse in self._sentences(reviews):
            if _WORD.search(text):
                sentence = Sentence(text, field, language, self._encoder.read(text, field), parse)
                self._add(rows, (review_id, counts[review_id]), sentence)
                counts[review_id] += 1
        return {table: table.from_rows(table_rows) for table, table_rows in rows.items()}

    def _sentences(self, reviews: pl.DataFrame) -> Iterator[tuple[tuple[str, str, str], str, Span | None]]:
        parts = [
            ((review["review_id"], field, review["language"]), paragraph)
            for review in reviews.iter_rows(named=True)
            for column in TEXT_FIELDS
            for paragraph, field in paragraphs(review.get(column) or "", column)
        ]
        parses = self._nlp.pipe((text for (_, _, language), text in parts if language == ENGLISH), batch_size=24)
        for place, paragraph in parts:
            if (language := place[-1]) == ENGLISH:
                yield from ((place, parse.text, parse) for parse in next(parses).sents)
            else:
                yield from ((place, text, None) for text in split_sentences(paragraph, language))

    def _add(self, rows: dict[Table, list[Any]], key: tuple[str, int], sentence: Sentence) -> None:
        reading, clauses = sentence.reading, []
        tags = reading.step, reading.negative_logit > 0, reading.intent, reading.intents.max()
        rows[SENTENCES].append((*key, sentence.field, sentence.text, *tags))
        kinds = zip(INCIDENT_KINDS, reading.incidents.tolist(), strict=True)
        rows[INCIDENT_SENTENCES] += [(*key, kind, chance) for kind, chance in kinds if chance >= POSSIBLE_INCIDENT]
        if parse := sentence.parse:
            tokens = [(token.text, token.lemma_.lower(), token.pos_, token.tag_) for token in parse]
            rows[TOKENS].append((*key, *map(list, zip(*tokens, strict=True))))
            spans = split_clauses(parse)
            clauses = [(each.start_char - parse.start_char, each.end_char - parse.start_char) for each in spans]
            rows[ACTIONS] += [{"review_id": key[0], "sentence": key[1], **row} for row in extract_actions(parse, spans)]
        opinions = sorted(self._score(sentence), key=lambda opinion: opinion.confidence)
        if len(reading.states) and sentence.may_complain(opinions):
            rows[COMPLAINT_VECTORS].append((*key, reading.packed_vector()))
        surest = {(opinion.aspect, opinion.issue): opinion for opinion in opinions}
        for opinion in surest.values():
            start, end = whole_words(sentence.text, opinion.start, opinion.end)
            holding = [each for each in clauses if each[0] < end and each[1] > start] or [(0, len(sentence.text))]
            clause = sentence.text[holding[0][0] : holding[-1][1]]
            rows[OPINIONS].append((*key, *opinion[:4], clause, start, end, opinion.issue_confidence))
