import random
import re
from collections import Counter

import polars as pl
import pytest

from guestlens.demo.chain import invent_reviews
from guestlens.errors import UserError
from guestlens.models.text.augmentation import variants
from guestlens.models.text.examples import Example, Opinion, parse_marks, split, wording
from guestlens.models.text.scores import score_tags
from guestlens.models.text.trees import TRAINED, load_tree
from guestlens.schemas.tags import INCIDENT_KINDS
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


def test_labels_may_name_issues_incidents_and_fields_of_any_tree(tmp_path):
    rows = "text,field,aspects,incidents\nTiny plates,Disliked,food.portions/small-portions:-,none\nA rat,,,Pests\n"
    plates, rat = read_examples([label_file(tmp_path, rows)], "restaurant")
    assert (plates.field, plates.opinions[0].issue, plates.incidents) == ("disliked", "small-portions", ())
    assert rat.incidents == ("pests",)


def test_an_untouched_aspects_column_teaches_nothing(tmp_path):
    rows = "text,step,aspects\nThe bed was awful,8.0,\nWe left,,\n"
    assert read_examples([label_file(tmp_path, rows)]) == [Example("The bed was awful", 8)]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("text,step\nFine,8\nOdd,13\n", "Row 3: step is '13'"),
        ("text,aspects\nFine,roof:-\n", "Row 2: 'roof' is no area"),
        ("text,aspects\nFine,room\n", "Row 2: 'room' isn't like"),
        ("text,aspects\nFine,room.bed/thin-walls:-\n", "Row 2: 'thin-walls' is no issue of room.bed"),
        ("text,aspects\nFine,room.bed/hard-bed:+\n", "only a complaint has an issue"),
        ("text,incidents\nFine,flood\n", "Row 2: incidents is 'flood'"),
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
    for examples in labelled_examples(lessons)[1], unlabelled_sentences(lessons, 10):
        assert [example.text for example in examples] == [other]


def test_one_wording_always_falls_in_one_part():
    parts = split(Example(form.format(n)) for n in range(500) for form in ("Room {} was fine.", "room {} was FINE"))
    assert all(parts)
    assert sum(len({wording(example.text) for example in part}) for part in parts) == 500


@pytest.mark.parametrize("domain", TRAINED)
def test_shipped_sentences_cover_every_aspect_and_issue(shipped, domain):
    complaints = [o for example in shipped if example.tree == domain for o in example.opinions if o.negative]
    counts, leaves = Counter(name for o in complaints for name in (o.aspect, o.issue)), load_tree(domain).leaves
    assert min(counts[aspect] for aspect in leaves) >= 25
    assert not [issue for leaf in leaves.values() for issue in leaf.issues if counts[issue] < 5]


def test_shipped_sentences_cover_every_step_incident_and_main_language(shipped):
    assert min(Counter(example.step for example in shipped)[step] for step in range(13)) >= 50
    assert min(Counter(kind for each in shipped for kind in each.incidents or ())[k] for k in INCIDENT_KINDS) >= 100
    languages = Counter(example.language for example in shipped)
    assert min(languages[code] for code in ("en", "fr", "de", "es", "it", "nl", "pt")) >= 1000


def test_variants_keep_each_opinion_on_its_own_words():
    def marked(text):
        plain, opinions = parse_marks(text)
        return Example(plain, revisit="none", opinions=opinions, marked=True, incidents=(), language="fr", tree="hotel")

    written = [marked("Hélas, [lit 1 dur](room.bed:-1)."), marked("L'hôtel: [VUE 2 (rare)](room.view:+1)!")] * 200
    varied = variants(written, random.Random(0))
    assert len({example.text for example in varied}) > 50
    assert {example.field for example in varied} == {"text", "liked", "disliked"}
    spans = {(o.aspect, wording(example.text[slice(*o.span)])) for example in varied for o in example.opinions}
    assert spans == {("room.bed", "lit1dur"), ("room.view", "vue2rare")}
    assert variants([Example("My own text, as I typed it.")] * 50, random.Random(0))[-1].text.endswith("typed it.")


def test_the_demo_is_not_written_in_training_sentences(shipped):
    sentences = {each for text in invent_reviews(800)["text"] for each in re.split(r"(?<=\.) ", text)}
    assert not set(map(wording, sentences)) & {wording(example.text) for example in shipped}


def test_no_shipped_sentence_is_a_real_one(shipped, shared_data):
    real = set()
    for file in (*shared_data.glob("labelled/*.csv"), *shared_data.glob("development/*.csv")):
        for text in pl.read_csv(file, infer_schema=False).select("^(title|text|liked|disliked)$").unpivot()["value"]:
            real |= {wording(part) for part in (text, *re.split(r"(?<=[.!?。])\s*|\n", text))} if text else set()
    assert len(real) > 10_000
    real.discard("")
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
