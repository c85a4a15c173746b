import polars as pl
import pytest

from guestlens.models.feedback.quotes import proof, ranked_quotes
from guestlens.schemas.annotations import OPINIONS, SENTENCES

PLAIN = {"aspect": "staff.attitude", "issue": "rude-staff", "score": -1, "confidence": 0.99, "issue_confidence": 0.99}
PLAIN |= {"text": "The woman at the desk was rude to us.", "negative": True, "language": "en", "start": 0, "end": 9}


def ranked(*changes):
    rows = [PLAIN | change | {"review_id": f"r{number}", "sentence": 0} for number, change in enumerate(changes)]
    reviews = pl.DataFrame(rows).select("review_id", "language", hotel=pl.lit("Larch Lodge"), nps_class=-1)
    return ranked_quotes(OPINIONS.from_rows(rows), SENTENCES.from_rows(rows), reviews)


@pytest.mark.parametrize(
    "doubt",
    [{"confidence": 0.6}, {"issue_confidence": 0.6}, {"negative": False}, {"text": "The desk was rude and " * 20}],
)
def test_a_doubtful_quote_is_not_sure_and_comes_last(doubt):
    assert ranked(doubt, {})["review_id", "sure"].rows() == [("r1", True), ("r0", False)]


@pytest.mark.parametrize(
    "worse",
    [
        {"text": "Imelda at the desk was rude to all of us.", "confidence": 1},
        {"text": "Am Empfang war Frau Kranich sehr unfreundlich.", "language": "de", "confidence": 1},
        {"text": "La dame de la réception a été désagréable.", "language": "fr"},
    ],
)
def test_a_quote_that_names_nobody_and_is_in_english_comes_first(worse):
    assert ranked(worse, {"text": "The desk at the Larch was rude to all of us."}, {})["review_id"][-1] == "r0"


def test_a_clearer_quote_in_another_language_beats_an_english_one():
    french = {"text": "La dame de la réception a été désagréable.", "language": "fr"}
    assert ranked({"confidence": 0.8}, french)["review_id"][0] == "r1"


def test_all_guests_are_counted_and_the_same_words_are_quoted_once():
    found = proof(ranked({}, {}, {"text": "Reception was curt with everyone in the queue."}), "issue").row(
        0, named=True
    )
    assert (len(found["review_ids"]), len(found["quotes"]), found["sure_quotes"]) == (3, 2, 2)
