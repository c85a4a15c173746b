import re
from collections import Counter

import polars as pl
import pytest

from guestlens.demo.chain import invent_reviews
from guestlens.errors import UserError
from guestlens.models.text.examples import Example, Opinion, parse_marks, split, wording
from guestlens.models.text.scores import score_tags
from guestlens.models.text.trees import SHIPPED, load_tree
from guestlens.settings.ingest import ReadOptions
from guestlens.settings.text import Lessons
from guestlens.tasks.ingest import ingest_sources
from guestlens.tasks.labels import labelled_examples, read_examples, unlabelled_sentences


@pytest.fixture(scope="module")
def shipped():
    return labelled_examples(Lessons())[0]


def label_file(tmp_path, content, name="labels.csv"):
    (tmp_path / name).write_text(content)
    return str(tmp_path / name)


def test_marks_become_spans():
    text, opinions = parse_marks("The [bed sagged](room.bed:-2) (a lot), but [nice staff](staff.attitude:+1).")
    assert text == "The bed sagged (a lot), but nice staff."
    assert [(text[slice(*o.span)], o.negative, o.strong) for o in opinions] == [
        ("bed sagged", True, True),
        ("nice staff", False, False),
    ]


def test_blank_cells_are_missing_labels(tmp_path):
    rows = "Text;Step;Revisit;Aspects\nHard bed;8;;room:- value.price:+2\nWe left;;N;\nNot filled in;;;\n"
    assert read_examples([label_file(tmp_path, rows)]) == [
        Example("Hard bed", 8, opinions=(Opinion("room", True), Opinion("value.price", False, True))),
        Example("We left", revisit="no", opinions=()),
    ]


def test_an_untouched_aspects_column_teaches_nothing(tmp_path):
    rows = "text,step,aspects\nThe bed was awful,8.0,\nWe left,,\n"
    assert read_examples([label_file(tmp_path, rows)]) == [Example("The bed was awful", 8)]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("text,step\nFine,8\nOdd,13\n", "Row 3: step is '13'"),
        ("text,aspects\nFine,roof:-\n", "Row 2: 'roof' is no area"),
        ("text,aspects\nFine,room\n", "Row 2: 'room' isn't like"),
        ("sentence,step\nFine,8\n", "needs a column `text`"),
        ("text,step\nFine,\n", "No row has a label"),
    ],
)
def test_a_bad_label_names_its_row(tmp_path, content, message):
    with pytest.raises(UserError, match=rf"labels\.csv.*{message}"):
        read_examples([label_file(tmp_path, content)])


def test_excluded_sentences_stay_out_of_labels_and_of_the_teachers_text(tmp_path):
    secret, other = "The kettle in our room had no lid and no plug.", "We walked to the harbour every morning."
    reviews = pl.DataFrame({"rating": [2, 5], "text": [f"Back from Leeds,{secret.upper()}", other]})
    ingest_sources([reviews], "Inn", ReadOptions(scale="1-5"))
    lessons = Lessons(
        labels=[label_file(tmp_path, f"text,step\nOh dear. {secret},8\n{other},0\n")],
        exclude=[label_file(tmp_path, f"text,step\n{secret},8\n", "test.csv")],
    )
    assert [example.text for example in labelled_examples(lessons)[1]] == unlabelled_sentences(lessons, 10) == [other]


def test_one_wording_always_falls_in_one_part():
    parts = split(Example(form.format(n)) for n in range(500) for form in ("Room {} was fine.", "room {} was FINE"))
    assert all(parts)
    assert sum(len({wording(example.text) for example in part}) for part in parts) == 500


def test_shipped_sentences_cover_every_label(shipped):
    complaints = Counter(o.aspect for example in shipped for o in example.opinions if o.negative)
    assert min(complaints[leaf] for leaf in load_tree("hotel").leaves) >= 25
    assert min(Counter(example.step for example in shipped)[step] for step in range(13)) >= 50


def test_the_demo_is_not_written_in_training_sentences(shipped):
    sentences = {each for text in invent_reviews(800)["text"] for each in re.split(r"(?<=\.) ", text)}
    assert not set(map(wording, sentences)) & {wording(example.text) for example in shipped}


def test_no_shipped_sentence_is_a_real_one(shipped, shared_data):
    real = {wording(example.text) for example in read_examples([str(shared_data / "labelled" / "*.csv")])}
    assert not [each.text for each in shipped if wording(each.text) in real]


def test_scores():
    examples = [
        Example("a", 8, True, "none", (Opinion("room", True), Opinion("staff.attitude", False))),
        Example("b", 0, False, "yes", ()),
    ]
    tags = [
        {"step": 8, "negative": True, "revisit": "none", "aspects": {"room.bed": -2, "room.view": 1}},
        {"step": 5, "negative": False, "revisit": "none", "aspects": {}},
    ]
    assert score_tags(examples, tags) == pytest.approx(
        {"aspect_f1": 2 / 3, "complaint_f1": 1, "revisit_macro_f1": 1 / 3, "negative_accuracy": 1, "step_accuracy": 0.5}
    )


@pytest.mark.parametrize("domain", SHIPPED)
def test_shipped_trees_load(domain):
    assert load_tree(domain).domain == domain


def test_a_mistake_in_a_tree_is_named_by_its_place(tmp_path):
    tree = label_file(tmp_path, "domain: spa\nareas: {care: {name: Care, leaves: {massage: {name: M}}}}", "spa.yaml")
    with pytest.raises(UserError, match=r"areas\.care\.leaves\.massage\.seeds"):
        load_tree(tree)
