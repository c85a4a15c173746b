import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from guestlens.models.opportunities.jobs import Structure, read_jobs
from guestlens.models.opportunities.lexicon import is_name, mapping, qualities
from guestlens.models.opportunities.statements import statement_of
from guestlens.models.text.trees import load_tree


def after(preposition, noun):
    return {"prepositions": [preposition], "prepositional_objects": [noun]}


@pytest.mark.parametrize(
    ("structure", "statement", "leaning"),
    [
        (Structure(None, "wait", purpose="check in"), "Minimize the time spent waiting to check in", 0),
        (Structure("queue", **after("for", "lifts")), "Minimize the time spent waiting for elevators", 0),
        (Structure("we", "pay", **after("for", "internet access")), "Minimize the cost of Wi-Fi", 0),
        (Structure("parking fee", complement="steep"), "Minimize the cost of parking", 0),
        (Structure("we", "charge", adverbs=["twice"], passive=True), "Minimize the likelihood of billing mistakes", -1),
        (Structure("rug", "be", complement="filthy"), "Minimize the likelihood of dirty carpets", -1),
        (Structure("rug", "be", complement="spotless"), "Minimize the likelihood of dirty carpets", 1),
        (Structure("rug", "be", complement="clean", negated=True), "Minimize the likelihood of dirty carpets", -1),
        (Structure("stains", **after("on", "sheets")), "Minimize the likelihood of dirty bed linen", -1),
        (Structure("clerk", "be", complement="cold"), "Minimize the likelihood of rude staff", -1),
        (Structure("ron", "be", complement="rude", topic="staff"), "Minimize the likelihood of rude staff", -1),
        (Structure("a/c", "work", negated=True), "Minimize the likelihood of faulty air conditioning", -1),
        (
            Structure("it", "be", complement="slow", topic="Wi-Fi"),
            "Minimize the likelihood of slow or unreliable Wi-Fi",
            -1,
        ),
        (
            Structure("i", "open", object="window", modal="could", negated=True),
            "Maximize the ability to open the window",
            -1,
        ),
        (Structure("we", "turn", "off", "alarm", governor="have"), "Minimize the need to turn off the alarm", -1),
        (Structure("gym", "find", governor="hard"), "Minimize the effort needed to find the gym", -1),
        (Structure("we", "get", object="adapter", negated=True), "Maximize the likelihood of getting an adapter", -1),
        (Structure("we", "switch", object="rooms"), "Minimize the need to change rooms", 0),
        (Structure("we", "check", "in", adverbs=["early"]), "Maximize the likelihood of getting an early check-in", 0),
        (Structure("ice machine", complement="broken"), "Minimize the likelihood of faulty ice machines", -1),
        (Structure("cutlery", complement="dirty"), "Minimize the likelihood of dirty cutlery", -1),
        (Structure("heating system", complement="loud"), "Minimize the likelihood of noisy air conditioning", -1),
        (Structure("fridge", negated=True), "Minimize the likelihood of rooms with no fridge or microwave", -1),
    ],
)
def test_a_structure_becomes_a_statement(structure, statement, leaning):
    (reading,) = read_jobs(structure)
    assert (statement_of(reading.job, reading.mood), reading.leaning) == (statement, leaning)


@pytest.mark.parametrize(
    "structure",
    [
        Structure("we", "stay", **after("at", "hotel")),
        Structure("we", "have", object="room"),
        Structure("we", "get", object="room"),
        Structure("i", "recommend", object="hotel", modal="would", negated=True),
        Structure("we", "be", complement="tired"),
        Structure("i", "wait", purpose="return", modal="can", negated=True),
        Structure("taxi", "block", object="entrance"),
        Structure("tub", complement="hot"),
        Structure("we", "wait", topic="check-in", **after("for", "friends")),
        Structure("staff", "work", adverbs=["hard"]),
    ],
)
def test_empty_jobs_are_dropped(structure):
    assert read_jobs(structure) == []


WORDS = (
    st.none() | st.text("ays$-é{ ", max_size=3) | st.sampled_from(["we", "get", "pay", "wait", "dirty", "fee", "unit"])
)


@given(
    st.builds(
        Structure,
        WORDS,
        WORDS,
        WORDS,
        WORDS,
        WORDS,
        purpose=WORDS,
        prepositions=st.just([]),
        prepositional_objects=st.just([]),
    )
)
@settings(derandomize=True, deadline=None, max_examples=100, database=None)
def test_odd_words_still_give_a_statement_or_nothing(structure):
    for reading in read_jobs(structure):
        assert statement_of(reading.job, reading.mood).startswith(("Minimize the ", "Maximize the "))


def test_the_word_lists_agree_with_each_other_and_with_the_tree():
    things = {thing for quality in qualities() for thing in (*quality.only, *quality.special)}
    assert [thing for thing in {*things, *mapping("waits"), *mapping("topics").values()} if not is_name(thing)] == []
    aspects = {*mapping("topics"), *(aspect for quality in qualities() for aspect in quality.aspects)}
    assert aspects <= set(load_tree("hotel").leaves)
