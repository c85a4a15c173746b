import subprocess
import sys

import polars as pl
import pytest
from revisit.stays import tokens_of

from guestlens.models.revisit.normalise import plain_sentences
from guestlens.models.revisit.patterns import SEED_TERMS, with_patterns
from guestlens.schemas.annotations import SENTENCES

UNTOUCHED = "untouched"


def read(*texts, terms=SEED_TERMS, confidence=0.5):
    sentences = SENTENCES.from_rows(
        [("r", i, "text", text, 0, False, UNTOUCHED, confidence) for i, text in enumerate(texts)]
    )
    corrected = with_patterns(sentences, tokens_of(*texts), terms)
    assert corrected.schema == sentences.schema
    return corrected["revisit"].to_list()


@pytest.mark.parametrize(
    ("text", "intent"),
    [
        ("we will definitely come back .", "yes"),
        ("would stay at this hotel again", "yes"),
        ("i would stay at the Larkspur again if i be/VBD in town", "yes"),
        ("we wo n't be return .", "no"),
        ("i wouldn t stay here again", "no"),
        ("i ll be back", "yes"),
        ("i would neverrrr go back !", "no"),
        ("i do n't think we will return", "no"),
        ("we come/VBD back to the room to find it uncleaned", "none"),
        ("i would n't stay anywhere else", "yes"),
        ("ca n't wait to come back !", "yes"),
        ("i would not hesitate to book again", "yes"),
        ("next time we will stay elsewhere .", "no"),
        ("i would think twice about go back", "no"),
        ("would i stay here again ? no .", "no"),
        ("would we go back ? no doubt , yes", UNTOUCHED),
        ("never again will i come back", "no"),
        ("i would not consider go back .", "no"),
        ("we would certainly consider come back .", "yes"),
        ("without a doubt we will stay here again", "yes"),
        ("if i ever return to Lisbon i would not stay anywhere else", "yes"),
        ("once again the lift be/VBD broken", "none"),
        ("we will come back to this lovely city .", "none"),
        ("we will come back to this city , but we will not stay here again", "no"),
        ("i would return only if they fix the lift", "undecided"),
        ("we might go back", "undecided"),
        ("lovely staff and a great pool , but i will not return .", "no"),
        ("we will be back , just not at this hotel", UNTOUCHED),
        ("this be not a hotel we will revisit", UNTOUCHED),
        ("you will come back again", "none"),
        ("we would come back to the room at noon", UNTOUCHED),
        ("we will go back to Lisbon", UNTOUCHED),
        ("do not stay here", "none"),
        ("", "none"),
        ("would we stay here again - absolutely !", "yes"),
    ],
)
def test_the_hard_kinds(text, intent):
    assert read(text) == [intent]


def test_a_question_takes_its_answer_from_the_next_sentence():
    assert read("would we go back ?", "absolutely not .", "no parking next door") == ["no", "no", UNTOUCHED]
    assert read("would we go back ?", "absolutely !") == ["yes", "yes"]
    assert read("would we go back ?", "time will tell") == ["none", UNTOUCHED]


def test_grown_terms_feed_the_patterns():
    assert read("i would not rebook .") == [UNTOUCHED]
    assert read("i would not rebook .", terms=[*SEED_TERMS, "rebook"]) == ["no"]


def test_a_sure_encoder_is_believed_over_a_literal_return():
    assert read("we return/VBD home in love with it", confidence=0.99) == [UNTOUCHED]


def test_no_sentences():
    assert read() == []


def test_words_are_normalised():
    tokens = tokens_of("the food be gooood and sooo good , so good :-) 10/CD", "we weren t happy and i 'd go")
    assert plain_sentences(tokens)["words"].list.join(" ").to_list() == [
        "the food be good and so good so good",
        "we be not happy and i would go",
    ]
    assert plain_sentences(tokens.filter(pl.lit(False))).is_empty()


def test_tagging_imports_no_heavy_library():
    code = "import sys, guestlens.models.revisit.patterns; print({'spacy', 'numba', 'sklearn'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
