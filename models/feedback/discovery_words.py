"""The words and phrases of complaints, which anchor a discovered issue and become its seeds."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import regex
from gensim.models import Phrases

from guestlens.models.text.languages import CAPITALISED_NOUNS, TITLES, lemma, stop_words

MIN_PHRASE_USES, MIN_PHRASE_NPMI = 3, 0.3
MAX_GAP = 12  # characters between a pair's words: "carte pour les serviettes"
# An address or a number is taken whole, so that no part of it passes for a word.
_TOKEN = regex.compile(r"(?P<word>\p{L}[\p{L}\p{M}]*+(?:-\p{L}++)*+)(?![\w@]|\.\p{Ll})|\w[\w@.+/:-]*")
_ONLY_WORDS = regex.compile(r"[\p{L}\s'’]*")


class Term(NamedTuple):
    """A word, or two with nothing but stop words between them, and its characters in a sentence."""

    lemmas: str
    start: int
    end: int


def terms(text: str, language: str) -> list[Term]:
    words = list(_content_words(text, language))
    return words + [
        Term(f"{first.lemmas} {second.lemmas}", first.start, second.end)
        for first, second in pairwise(words)
        if second.start - first.end <= MAX_GAP and _ONLY_WORDS.fullmatch(text, first.end, second.start)
    ]


def _content_words(text: str, language: str) -> Iterator[Term]:
    """All but stop words and proper names."""
    capitals_mark_names = language not in CAPITALISED_NOUNS and not text.istitle()
    before = ""
    for token in _TOKEN.finditer(text):
        if word := token["word"]:
            is_name = word.istitle() and (before in TITLES or (before and capitals_mark_names))
            if not is_name and (form := _content_lemma(word.lower(), language)):
                yield Term(form, *token.span())
        before = token[0].lower()


@cache
def _content_lemma(word: str, language: str) -> str | None:
    return None if len(word) < 3 or word in stop_words(language) else lemma(word, language).lower()


class Vocabulary:
    """Which complaints hold each term."""

    def __init__(self, texts: list[str], languages: list[str]) -> None:
        self._texts, self._languages = texts, languages
        self._rows: dict[str, list[int]] = defaultdict(list)
        self._words = []
        for row in range(len(texts)):
            found = [term.lemmas for term in self.terms(row)]
            self._words.append([each for each in found if " " not in each])
            for each in set(found):
                self._rows[each].append(row)

    def terms(self, row: int) -> list[Term]:
        return terms(self._texts[row], self._languages[row])

    def rows(self, term: str) -> np.ndarray:
        return np.array(self._rows.get(term, []), dtype=int)

    def written(self, row: int, term: Term) -> str:
        return " ".join(self._texts[row][term.start : term.end].lower().split())

    def recurring(self, uses: int) -> list[str]:
        """The words, and the pairs that gensim takes for phrases, that this many complaints hold."""
        model = Phrases(self._words, MIN_PHRASE_USES, MIN_PHRASE_NPMI, scoring="npmi", delimiter=" ")
        phrases = model.export_phrases()
        return sorted(t for t, rows in self._rows.items() if len(rows) >= uses and (" " not in t or t in phrases))

    def is_common_noun(self, term: str) -> bool:
        """A name that only ever opens sentences is told by never standing in lower case."""
        return any(
            self._languages[row] in CAPITALISED_NOUNS or not self._texts[row][each.start].isupper()
            for row in self._rows[term]
            for each in self.terms(row)
            if each.lemmas == term
        )
