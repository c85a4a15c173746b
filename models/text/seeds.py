"""Finding an aspect tree's seed words in a sentence."""

from collections import defaultdict
from collections.abc import Iterator, Mapping

from spacy.tokens import Span

from guestlens.models.text.languages import words

_Index = dict[str, list[tuple[list[str], str]]]


class Seeds:
    def __init__(self, seeds: Mapping[str, list[str]]) -> None:
        self._seeds = {name: phrases for name, phrases in seeds.items() if phrases}
        self._indexes: dict[str, _Index] = {}

    def __bool__(self) -> bool:
        return bool(self._seeds)

    def find(self, sentence: Span, language: str) -> Iterator[tuple[str, Span]]:
        """Each name and the words that stand for it, as written or as lemmas. "Room service" hides "room"."""
        by_first_word = self._index(language)
        forms = [{token.lower_, token.lemma_.lower()} for token in sentence]
        position = 0
        while position < len(forms):
            found = [
                (len(seed), name)
                for form in forms[position]
                for seed, name in by_first_word.get(form, ())
                if position + len(seed) <= len(forms) and all(w in forms[position + n] for n, w in enumerate(seed))
            ]
            longest = max((length for length, _ in found), default=1)
            for name in sorted({name for length, name in found if length == longest}):
                yield name, sentence[position : position + longest]
            position += longest

    def _index(self, language: str) -> _Index:
        """A seed is cut into words as that language's sentences are."""
        if language not in self._indexes:
            index = self._indexes[language] = defaultdict(list)
            for name, phrases in self._seeds.items():
                for phrase in phrases:
                    tokens = words(phrase, language)
                    # Only a plural is reduced: the lemma of "parking" would find every park.
                    singular = [(x.lemma_ or x.text).lower() if x.lower_.endswith("s") else x.lower_ for x in tokens]
                    for seed in filter(None, ([token.lower_ for token in tokens], singular)):
                        index[seed[0]].append((seed, name))
        return self._indexes[language]
