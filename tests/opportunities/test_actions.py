import pytest
from opportunities.parses import parse

from guestlens.models.text.actions import extract_actions
from guestlens.models.text.clauses import split_clauses


def structures(notation):
    sentence = parse(notation)[:]
    rows = extract_actions(sentence, split_clauses(sentence))
    return [{key: value for key, value in row.items() if value and not key.endswith(("start", "end"))} for row in rows]


CASES = {
    "the action is a lemma, and a noun keeps its compound": (
        "We/PRON/nsubj/1 lost/VERB/ROOT/1/lose key/NOUN/compound/3 cards/NOUN/dobj/1",
        [{"subject": "we", "action": "lose", "object": "key cards"}],
    ),
    "a subject is carried over": (
        "I/PRON/nsubj/1 rang/VERB/ROOT/1/ring them/PRON/dobj/1 and/CCONJ/cc/1 got/VERB/conj/1/get towels/NOUN/dobj/4",
        [{"subject": "i", "action": "ring", "object": "them"}, {"subject": "i", "action": "get", "object": "towels"}],
    ),
    "a dropped subject, a purpose and a particle": (
        "Waited/VERB/ROOT/0/wait hours/NOUN/npadvmod/0 to/PART/aux/3 check/VERB/advcl/0 in/ADP/prt/3",
        [
            {"action": "wait", "adverbs": ["hours"], "purpose": "check in"},
            {"action": "check", "particle": "in", "governor": "wait"},
        ],
    ),
    "a passive with a prepositional object": (
        "We/PRON/nsubjpass/2 were/AUX/auxpass/2 billed/VERB/ROOT/2/bill for/ADP/prep/2 gin/NOUN/pobj/3",
        [
            {
                "subject": "we",
                "action": "bill",
                "passive": True,
                "prepositions": ["for"],
                "prepositional_objects": ["gin"],
            }
        ],
    ),
    "negation and a modal": (
        "I/PRON/nsubj/3 would/AUX/aux/3 not/PART/neg/3 recommend/VERB/ROOT/3 it/PRON/dobj/3",
        [{"subject": "i", "action": "recommend", "object": "it", "modal": "would", "negated": True}],
    ),
    "negation stops at but": (
        "Beds/NOUN/nsubj/1 were/AUX/ROOT/1/be not/PART/neg/1 big/ADJ/acomp/1 but/CCONJ/cc/3 soft/ADJ/conj/3",
        [
            {"subject": "beds", "action": "be", "complement": "big", "negated": True},
            {"subject": "beds", "action": "be", "complement": "soft"},
        ],
    ),
    "each of several subjects": (
        "Pool/NOUN/nsubj/3 and/CCONJ/cc/0 gym/NOUN/conj/0 closed/VERB/ROOT/3/close",
        [{"subject": "pool", "action": "close"}, {"subject": "gym", "action": "close"}],
    ),
    "a relative pronoun stands for its noun": (
        "Fans/NOUN/ROOT/0 that/PRON/nsubj/2 rattled/VERB/relcl/0/rattle",
        [{"subject": "fans", "action": "rattle"}],
    ),
    "a described noun": (
        "No/DET/det/2 hot/ADJ/amod/2 water/NOUN/ROOT/2",
        [{"subject": "water", "complement": "hot", "negated": True}],
    ),
    "a state with no verb": (
        "Carpet/NOUN/nsubj/1 filthy/ADJ/ROOT/1",
        [{"subject": "carpet", "action": "be", "complement": "filthy"}],
    ),
    "a lone adjective": (
        "Very/ADV/advmod/1 pricey/ADJ/ROOT/1",
        [{"action": "be", "complement": "pricey", "adverbs": ["very"]}],
    ),
}


@pytest.mark.parametrize(("notation", "expected"), CASES.values(), ids=CASES)
def test_structure(notation, expected):
    assert structures(notation) == expected


def test_offsets_count_from_the_sentence():
    doc = parse("Hello/INTJ/ROOT/0 ./PUNCT/punct/0 The/DET/det/3 tap/NOUN/nsubj/4 leaked/VERB/ROOT/4 ./PUNCT/punct/4")
    sentence = list(doc.sents)[1]
    (row,) = extract_actions(sentence, split_clauses(sentence))
    assert sentence.text[row["start"] : row["end"]] == "tap leaked"
