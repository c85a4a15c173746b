import polars as pl
import pytest

from guestlens.models.text.incidents import credible


@pytest.mark.parametrize(
    ("kind", "confidence", "aspect", "score", "backed"),
    [
        ("pests", 0.2, "cleanliness.pests", -1, [True]),
        ("injury", 0.2, "food.restaurant", -2, [True]),
        ("pests", 0.2, "room.noise", -1, []),
        ("pests", 0.2, "cleanliness.pests", 1, []),
        ("pests", 0.9, "room.noise", -1, [False]),
    ],
)
def test_a_faint_incident_needs_a_complaint_of_its_kind_in_its_sentence(kind, confidence, aspect, score, backed):
    found = pl.DataFrame({"review_id": "a", "sentence": 0, "kind": kind, "confidence": confidence})
    opinions = pl.DataFrame(
        {"review_id": "a", "sentence": [0, 1], "aspect": [aspect, "cleanliness.pests"], "score": [score, -1]}
    )
    assert credible(found, opinions)["backed"].to_list() == backed
