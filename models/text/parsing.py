"""spaCy's pipeline, set up to give the same parse in about half the time."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Doc

_OWN_PIPELINE = "en_core_web_sm"
_RULES = "attribute_ruler", "lemmatizer"


@cache
def load_pipeline(name: str) -> "Language":
    """Loaded once in each process. Another pipeline than the usual one may need torch, and is left as it is."""
    usual = Path(name).name.startswith(_OWN_PIPELINE)
    with _hidden("torch" if usual else None):
        import spacy
        from thinc.api import NumpyOps

    # Finding named entities would take as long as all the rest.
    nlp = spacy.load(name, exclude=["ner", "senter"])
    if usual:
        for part in "tok2vec", "parser":
            for layer in nlp.get_pipe(part).model.walk():
                layer.ops = NumpyOps(use_blis=False)  # NumPy's own BLAS is twice as fast
        spacy.Language.factory("word_forms", func=WordForms)
        nlp.add_pipe("word_forms")
        nlp.select_pipes(disable=_RULES)
    return nlp


class WordForms:
    """Parts of speech and lemmas by spaCy's own rules, which run once for each word, tag and role.

    The few rules about two words ("there is", "gonna") still run on every text.
    """

    def __init__(self, nlp: "Language", name: str) -> None:
        from spacy.pipeline import AttributeRuler

        ruler: Any = nlp.get_pipe("attribute_ruler")
        self._one_word, self._two_words = AttributeRuler(nlp.vocab), AttributeRuler(nlp.vocab)
        for rule in ruler.patterns:
            (self._one_word if len(rule["patterns"][0]) == 1 else self._two_words).add_patterns([rule])
        self._lemmatize = nlp.get_pipe("lemmatizer")
        self._known: dict[tuple[int, ...], list[int]] = {}

    def __call__(self, doc: "Doc") -> "Doc":
        given, found = ["ORTH", "TAG", "DEP"], ["POS", "LEMMA"]
        keys = list(map(tuple, doc.to_array(given).tolist()))
        if new := list({key for key in keys if key not in self._known}):
            words = type(doc)(doc.vocab, [doc.vocab.strings[key[0]] for key in new])
            words.from_array(given[1:], np.array(new, np.uint64)[:, 1:])
            self._known.update(zip(new, self._lemmatize(self._one_word(words)).to_array(found).tolist(), strict=True))
        return self._two_words(doc.from_array(found, np.array([self._known[key] for key in keys], np.uint64)))


@contextmanager
def _hidden(module: str | None) -> Iterator[None]:
    """spaCy imports torch wherever it is installed, which costs each worker two seconds and 300 MB."""
    if module is None or module in sys.modules:
        yield
        return
    sys.modules[module] = None  # type: ignore[assignment]
    try:
        yield
    finally:
        del sys.modules[module]
