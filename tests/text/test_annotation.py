"""The shipped text model, with the real spaCy pipeline."""

import json
import os
import subprocess
import sys
from pathlib import Path

import polars as pl
import pytest

from guestlens.demo.chain import invent_reviews
from guestlens.models.text.readers import load_annotator
from guestlens.models.text.tagging import tag_lines
from guestlens.models.text.trees import load_tree
from guestlens.schemas.annotations import OPINIONS, SENTENCES
from guestlens.settings.ingest import ReadOptions
from guestlens.tasks.ingest import ingest_sources
from guestlens.tasks.labels import write_doubts
from guestlens.tasks.readers import make_reader

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("GUESTLENS_HOME", str(home := tmp_path_factory.mktemp("home")))
        yield home


def annotator(encoder, domain="hotel"):
    return load_annotator(make_reader(encoder, load_tree(domain), "encoder"))


def signs(tag):
    return {aspect: 1 if score > 0 else -1 for aspect, score in tag["aspects"].items()}


def test_opposite_opinions_keep_their_own_evidence(encoder):
    text = "The receptionist was lovely, but the mattress was terrible.We will not return."
    tables = annotator(encoder).annotate(pl.DataFrame({"review_id": ["a"], "text": [text]}))
    assert tables[SENTENCES]["revisit"].to_list() == ["none", "no"]
    opinions = {row["aspect"]: row for row in tables[OPINIONS].iter_rows(named=True)}
    assert opinions["staff.attitude"]["score"] > 0 > opinions["room.bed"]["score"]
    assert opinions["room.bed"]["clause"] == "but the mattress was terrible."
    assert "mattress" in text[opinions["room.bed"]["start"] : opinions["room.bed"]["end"]]


def test_liked_and_disliked_give_a_bare_word_its_sign(encoder):
    reviews = pl.DataFrame({"review_id": ["a"], "liked": ["The location"], "disliked": ["Breakfast and the parking."]})
    opinions = annotator(encoder).annotate(reviews)[OPINIONS]
    assert opinions.select("aspect", pl.col("score").sign()).rows() == [
        ("location.convenience", 1),
        ("food.breakfast", -1),
        ("facilities.parking", -1),
    ]


def test_a_review_reads_the_same_alone_and_among_others(encoder):
    reviews, reading = invent_reviews(40).select("review_id", "text"), annotator(encoder)
    together = reading.annotate(reviews)[OPINIONS]
    assert together.height > 40
    assert together.equals(pl.concat(reading.annotate(part)[OPINIONS] for part in reviews.iter_slices(7)))


def test_a_very_long_sentence_is_read_to_its_end(encoder):
    [tag] = tag_lines(["we walked and we talked and " * 150 + "the wifi was useless"], annotator(encoder))
    assert signs(tag)["facilities.wifi"] == -1


def test_a_users_own_tree_needs_no_labels(encoder, tmp_path):
    leaves = "{massage: {name: Massage, seeds: [massage]}, robes: {name: Robes, seeds: [bath robe]}}"
    (tmp_path / "spa.yaml").write_text(f"domain: spa\nareas: {{care: {{name: Care, leaves: {leaves}}}}}")
    lines = [
        "The massages were wonderful but the bath robes were awful.",
        "My sister had a massage before we went out.",
    ]
    assert list(map(signs, tag_lines(lines, annotator(encoder, str(tmp_path / "spa.yaml"))))) == [
        {"care.massage": 1, "care.robes": -1},
        {},
    ]


def test_tag_prints_one_object_for_each_line(encoder, guestlens):
    done = guestlens(
        "tag", stdin="Check-in was terrible, we waited an hour in the queue.\n\n!!!\r\nWe would stay here again"
    )
    queue, blank, marks, again = map(json.loads, done.stdout.splitlines())
    assert (queue["step"], queue["negative"], signs(queue)) == (5, True, {"staff.check_in": -1})
    assert blank == marks == {"step": 0, "negative": False, "revisit": "none", "aspects": {}}
    assert again["revisit"] == "yes"
    assert done.stderr == ""


def test_the_sheet_of_doubts_keeps_text_as_text(encoder, tmp_path):
    reviews = pl.DataFrame(
        {"rating": [1, 5], "text": ["=1+1 was on the bill for some reason", "The bed was very good."]}
    )
    ingest_sources([reviews], "Inn", ReadOptions(scale="1-5"))
    assert write_doubts(str(tmp_path / "sheet.xlsx"), "Inn", 5, lambda: encoder) == 2
    assert pl.read_excel(tmp_path / "sheet.xlsx")["text"].sort().to_list() == reviews["text"].to_list()


@pytest.mark.parametrize(
    ("file", "floors"),
    [
        ("aspects_train.csv", {"aspect_f1": 0.79, "complaint_f1": 0.62}),
        ("job_steps_train.csv", {"step_accuracy": 0.66, "negative_accuracy": 0.81}),
        ("revisit_train.csv", {"revisit_macro_f1": 0.88}),
    ],
)
def test_accuracy_on_real_sentences(encoder, shared_data, file, floors):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    command = [sys.executable, shared_data.parent / "tools" / "score_tags.py", shared_data / "labelled" / file]
    scores = json.loads(subprocess.check_output(command, env=os.environ | {"PATH": path}))
    assert all(scores[name] >= floor for name, floor in floors.items()), scores
