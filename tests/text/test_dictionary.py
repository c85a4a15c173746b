import pytest
import spacy
from spacy.tokens import Doc

from guestlens.models.text.dictionary import DictionaryScorer
from guestlens.models.text.scoring import Sentence
from guestlens.models.text.trees import load_tree

NLP = spacy.blank("en")


def scores(parse, field="text"):
    """A parse is `word/dependency/head` for each word."""
    words, deps, heads = zip(*(token.split("/") for token in parse.split()), strict=True)
    pos = ["ADJ" if dep in ("acomp", "amod", "conj") else "X" for dep in deps]
    doc = Doc(NLP.vocab, list(words), deps=list(deps), heads=list(map(int, heads)), lemmas=list(words), pos=pos)
    sentence = Sentence(doc.text, field, "en", None, doc[:])
    return {each.aspect: each.score for each in DictionaryScorer(load_tree("hotel"))(sentence)}


@pytest.mark.parametrize(
    ("parse", "expected"),
    [
        ("lumpy/amod/1 bed/ROOT/1", {"room.bed": -1}),
        ("bed/nsubj/1 was/ROOT/1 very/advmod/3 lumpy/acomp/1", {"room.bed": -2}),
        ("bed/nsubj/1 was/ROOT/1 not/neg/1 very/advmod/4 good/acomp/1", {"room.bed": -1}),
        ("we/nsubj/1 love/ROOT/1 breakfast/dobj/1", {"food.breakfast": 2}),
        ("bed/nsubj/3 and/cc/0 pool/conj/0 were/ROOT/3 awful/acomp/3", {"room.bed": -2, "facilities.leisure": -2}),
        ("slow/amod/2 room/compound/2 service/ROOT/2", {"food.room_service": -1}),
        ("no/det/1 noise/ROOT/1", {"room.noise": 1}),
        ("we/nsubj/1 had/ROOT/1 breakfast/dobj/1", {}),
    ],
)
def test_patterns(parse, expected):
    assert scores(parse) == expected


def test_a_bare_word_takes_the_tone_of_its_field():
    assert scores("breakfast/ROOT/0", "disliked") == {"food.breakfast": -1}
