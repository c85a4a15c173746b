import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from opportunities.parses import parse

from guestlens.models.text.actions import extract_actions
from guestlens.models.text.clauses import split_clauses
from guestlens.schemas.actions import ACTIONS

RULES = {
    "a marker opens a clause": (
        "We/PRON/nsubj/1 left/VERB/ROOT/1 because/SCONJ/mark/4 it/PRON/nsubj/4 leaked/VERB/advcl/1",
        ["We left", "because it leaked"],
    ),
    "a leading clause ends at its comma": (
        "When/SCONJ/advmod/2 we/PRON/nsubj/2 rang/VERB/advcl/5 ,/PUNCT/punct/5 nobody/PRON/nsubj/5 came/VERB/ROOT/5",
        ["When we rang,", "nobody came"],
    ),
    "that as a marker": (
        "They/PRON/nsubj/1 said/VERB/ROOT/1 that/SCONJ/mark/4 it/PRON/nsubj/4 worked/VERB/ccomp/1",
        ["They said", "that it worked"],
    ),
    "that as a determiner": (
        "We/PRON/nsubj/1 wanted/VERB/ROOT/1 that/DET/det/3 suite/NOUN/dobj/1",
        ["We wanted that suite"],
    ),
    "an infinitive is no clause": (
        "We/PRON/nsubj/1 tried/VERB/ROOT/1 to/PART/aux/3 open/VERB/xcomp/1 it/PRON/dobj/3",
        ["We tried to open it"],
    ),
    "a conjunction goes with the later clause": (
        "We/PRON/nsubj/1 rang/VERB/ROOT/1 and/CCONJ/cc/1 they/PRON/nsubj/4 came/VERB/conj/1",
        ["We rang", "and they came"],
    ),
    "a conjunction between nouns": (
        "We/PRON/nsubj/1 ordered/VERB/ROOT/1 tea/NOUN/dobj/1 and/CCONJ/cc/2 hot/ADJ/amod/5 toast/NOUN/conj/2",
        ["We ordered tea and hot toast"],
    ),
    "a conjunction between bare verbs": (
        "She/PRON/nsubj/1 shrugged/VERB/ROOT/1 and/CCONJ/cc/1 walked/VERB/conj/1 off/ADP/prt/3",
        ["She shrugged and walked off"],
    ),
    "a conjunction between whole predicates": (
        "We/PRON/nsubj/1 paid/VERB/ROOT/1 extra/NOUN/dobj/1 and/CCONJ/cc/1 got/VERB/conj/1 nothing/PRON/dobj/4",
        ["We paid extra", "and got nothing"],
    ),
    "a comma between clauses": (
        "Taps/NOUN/nsubj/1 dripped/VERB/ccomp/4 ,/PUNCT/punct/4 doors/NOUN/nsubj/4 banged/VERB/ROOT/4",
        ["Taps dripped,", "doors banged"],
    ),
    "an inserted phrase is no clause": (
        "Ana/PROPN/nsubj/5 ,/PUNCT/punct/0 our/PRON/poss/3 host/NOUN/appos/0 ,/PUNCT/punct/0 smiled/VERB/ROOT/5",
        ["Ana, our host, smiled"],
    ),
    "a trailing relative clause": (
        "We/PRON/nsubj/1 had/VERB/ROOT/1 fans/NOUN/dobj/1 ,/PUNCT/punct/2 which/PRON/nsubj/5 rattled/VERB/relcl/2",
        ["We had fans,", "which rattled"],
    ),
    "an inserted clause keeps the subject with its verb": (
        "Our/PRON/poss/1 fans/NOUN/nsubj/4 which/PRON/nsubj/3 rattled/VERB/relcl/1 broke/VERB/ROOT/4 down/ADP/prt/4",
        ["Our fans which rattled broke down"],
    ),
    "a bracket opens its clause": (
        "We/PRON/nsubj/1 left/VERB/ROOT/1 (/PUNCT/punct/4 it/PRON/nsubj/4 leaked/VERB/parataxis/1 )/PUNCT/punct/4",
        ["We left", "(it leaked)"],
    ),
    "but parts fragments without verbs": (
        "Fine/ADJ/amod/1 pool/NOUN/ROOT/1 but/CCONJ/cc/1 tiny/ADJ/amod/4 gym/NOUN/conj/1",
        ["Fine pool", "but tiny gym"],
    ),
    "nothing but is no contrast": (
        "Truly/ADV/advmod/1 nothing/PRON/ROOT/1 but/CCONJ/cc/1 pure/ADJ/amod/4 joy/NOUN/conj/1",
        ["Truly nothing but pure joy"],
    ),
}


@pytest.mark.parametrize(("notation", "expected"), RULES.values(), ids=RULES)
def test_clause_rule(notation, expected):
    assert [clause.text for clause in split_clauses(parse(notation)[:])] == expected


@st.composite
def odd_parses(draw):
    """Any tree at all: the parser makes strange ones of strange text."""
    order = draw(st.permutations(range(draw(st.integers(1, 9)))))
    heads = {token: order[draw(st.integers(0, max(rank - 1, 0)))] for rank, token in enumerate(order)}
    words = st.sampled_from(["but/CCONJ", ",/PUNCT", "-/PUNCT", "not/PART", "check/VERB", "bed/NOUN", "old/ADJ"])
    deps = st.sampled_from(["conj", "advcl", "ccomp", "relcl", "nsubj", "acomp", "amod", "compound", "xcomp", "dobj"])
    return " ".join(f"{draw(words)}/{'ROOT' if heads[i] == i else draw(deps)}/{heads[i]}" for i in range(len(order)))


@given(odd_parses())
@settings(derandomize=True, deadline=None, max_examples=300, database=None)
def test_clauses_cover_any_sentence_and_hold_their_actions(notation):
    sentence = parse(notation)[:]
    clauses = split_clauses(sentence)
    assert all(clauses)
    assert [token.i for clause in clauses for token in clause] == list(range(len(sentence)))
    for row in extract_actions(sentence, clauses):
        assert {*row, "review_id", "sentence"} == set(ACTIONS.columns)
        assert 0 <= row["clause_start"] <= row["start"] < row["end"] <= row["clause_end"] <= len(sentence.text)
