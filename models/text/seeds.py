"""Finding an aspect tree's seed words in a sentence."""

from collections import defaultdict
from collections.abc import Iterator, Mapping

from spacy.language import Language
from spacy.tokens import Span


class Seeds:
    def __init__(self, seeds: Mapping[str, list[str]], nlp: Language) -> None:
        self._by_first_word: dict[str, list[tuple[list[str], str]]] = defaultdict(list)
        for aspect, phrases in seeds.items():
            for seed in phrases:
                if words := [token.lower_ for token in nlp.make_doc(seed)]:
                    self._by_first_word[words[0]].append((words, aspect))

    def find(self, sentence: Span) -> Iterator[tuple[str, Span]]:
        """Each aspect and the words that name it, as written or as lemmas. "Room service" hides "room"."""
        forms = [{token.lower_, token.lemma_.lower()} for token in sentence]
        position = 0
        while position < len(forms):
            found = [
                (len(words), aspect)
                for form in forms[position]
                for words, aspect in self._by_first_word.get(form, ())
                if position + len(words) <= len(forms) and all(w in forms[position + n] for n, w in enumerate(words))
            ]
            longest = max((length for length, _ in found), default=1)
            for aspect in sorted({aspect for length, aspect in found if length == longest}):
                yield aspect, sentence[position : position + longest]
            position += longest
