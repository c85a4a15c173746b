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
from guestlens.models.text.tagging import tag_reviews
from guestlens.models.text.trees import load_tree
from guestlens.schemas.annotations import OPINIONS, SENTENCES
from guestlens.settings.ingest import ReadOptions
from guestlens.store.reviews import chains
from guestlens.tasks.ingest import ingest_sources
from guestlens.tasks.labels import write_doubts
from guestlens.tasks.readers import make_reader, with_languages

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("GUESTLENS_HOME", str(home := tmp_path_factory.mktemp("home")))
        yield home


def annotator(encoder, domain="hotel"):
    return load_annotator(make_reader(encoder, load_tree(domain), "encoder"))


def tag_lines(lines, reading, field="text"):
    return tag_reviews(with_languages(pl.DataFrame({field: lines})), reading)


def issues(tag):
    return {each["issue"] for each in tag["issues"]}


def own_tree(tmp_path, content):
    (tmp_path / "own.yaml").write_text(content)
    return str(tmp_path / "own.yaml")


def signs(tag):
    return {aspect: 1 if score > 0 else -1 for aspect, score in tag["aspects"].items()}


def test_opposite_opinions_keep_their_own_evidence(encoder):
    text = "The receptionist was lovely, but the mattress was terrible.We will not return."
    tables = annotator(encoder).annotate(pl.DataFrame({"review_id": ["a"], "text": [text], "language": "en"}))
    assert tables[SENTENCES]["revisit"].to_list() == ["none", "no"]
    opinions = {row["aspect"]: row for row in tables[OPINIONS].iter_rows(named=True)}
    assert opinions["staff.attitude"]["score"] > 0 > opinions["room.bed"]["score"]
    assert opinions["room.bed"]["clause"] == "but the mattress was terrible."
    assert "mattress" in text[opinions["room.bed"]["start"] : opinions["room.bed"]["end"]]


def test_liked_and_disliked_give_a_bare_word_its_sign(encoder):
    reviews = pl.DataFrame({"review_id": ["a"], "liked": ["The location"], "disliked": ["Breakfast and the parking."]})
    opinions = annotator(encoder).annotate(with_languages(reviews))[OPINIONS]
    assert opinions.select("aspect", pl.col("score").sign()).sort("aspect").rows() == [
        ("facilities.parking", -1),
        ("food.breakfast", -1),
        ("location.convenience", 1),
    ]


def test_a_review_reads_the_same_alone_and_among_others(encoder):
    reviews, reading = invent_reviews(40).select("review_id", "text", language=pl.lit("en")), annotator(encoder)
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


def test_an_untrained_leaf_counts_only_where_its_words_are_judged(encoder, tmp_path):
    leaf = "coffee: {name: Coffee in the room, seeds: [coffee, kettle, bouilloire, 咖啡]}"
    tree = own_tree(tmp_path, f"domain: hotel\nextends: hotel\nareas: {{room: {{leaves: {{{leaf}}}}}}}")
    lines = {
        "The kettle was broken.": True,
        "Les bouilloires étaient toutes cassées dans notre chambre.": True,
        "房间里的咖啡非常难喝，让人很失望。": True,
        "The wifi was useless and the street was noisy.": False,
        "Over a coffee in town we agreed that the bed was awful.": False,
    }
    assert ["room.coffee" in tag["aspects"] for tag in tag_lines(list(lines), annotator(encoder, tree))] == [
        *lines.values()
    ]


def test_a_users_own_issue_is_found_by_its_words(encoder, tmp_path):
    noise = "noise: {issues: {church-bells: {name: Church bells, seeds: [bell]}}}"
    tree = own_tree(tmp_path, f"domain: hotel\nextends: hotel\nareas: {{room: {{leaves: {{{noise}}}}}}}")
    lines = ["The loud bells woke us every hour.", "Traffic roared past all night.", "Nobody answered the bell."]
    found = ["church-bells" in issues(tag) for tag in tag_lines(lines, annotator(encoder, tree))]
    assert found == [True, False, False]


def test_an_issue_has_one_id_in_every_language(encoder):
    lines = {
        "en": "The water in the shower never got warm while we were there.",
        "fr": "Pendant tout le séjour, nous n'avons pas eu d'eau chaude sous la douche.",
        "de": "Während des ganzen Aufenthalts kam aus der Dusche nur kaltes Wasser.",
        "es": "Durante toda la estancia no salió agua caliente de la ducha.",
        "it": "Per tutto il soggiorno dalla doccia è uscita solo acqua fredda.",
        "nl": "Tijdens het hele verblijf kwam er alleen koud water uit de douche.",
        "pt": "Durante toda a estadia não saiu água quente do chuveiro.",
        "pl": "Przez cały pobyt pod prysznicem nie było ciepłej wody.",
        "ru": "За всё время проживания в душе не было горячей воды.",
        "tr": "Konaklamamız boyunca duşta hiç sıcak su yoktu.",
        "ja": "滞在中ずっとシャワーからお湯が出ませんでした。",
    }
    tags = tag_lines(list(lines.values()), annotator(encoder))
    assert [(tag["language"], signs(tag)) for tag in tags] == [(each, {"room.bathroom": -1}) for each in lines]
    # The model misnames about one issue in seven, in any language.
    assert sum(issues(tag) == {"no-hot-water"} for tag in tags) >= 9


def test_one_sentence_can_raise_two_issues_of_an_aspect(encoder):
    [tag] = tag_lines(["there is no fridge and the tv remote was dead"], annotator(encoder), "disliked")
    assert issues(tag) == {"no-fridge", "tv-not-working"}


def test_an_incident_is_what_happened_here_to_this_guest(encoder):
    lines = {
        "We both got food poisoning after breakfast.": ["injury"],
        "Cash was taken from our room.": ["theft"],
        "Il y avait des cafards dans la salle de bain.": ["pests"],
        "Our card was debited two times for one night.": ["billing"],
        "Bare live wires hung from the lamp next to the cot.": ["hazard"],
        "A good choice for gym rats.": [],
        "We were glad that we never needed the insect repellent.": [],
        "I had read about thefts here, but we had no trouble.": [],
    }
    assert [tag["incidents"] for tag in tag_lines(list(lines), annotator(encoder))] == list(lines.values())


def test_the_words_win_over_their_field(encoder):
    lines = ["Nothing, the staff were lovely", "Staff could not have been more helpful", "Nothing at all"]
    lovely, helpful, nothing = map(signs, tag_lines(lines, annotator(encoder), "disliked"))
    assert set(lovely.values()) == set(helpful.values()) == {1}
    assert not nothing


def test_restaurants_have_their_own_aspects(encoder):
    lines = ["The risotto was delicious but the portion was tiny.", "We sat for fifty minutes before any food came."]
    risotto, wait = tag_lines(lines, annotator(encoder, "restaurant"))
    assert signs(risotto) == {"food.taste": 1, "food.portions": -1}
    assert "food-wait" in issues(wait)


def test_tag_reads_an_export_and_stores_nothing(encoder, guestlens, tmp_path):
    rows = {
        "review_id": ["r1", "r2", "r3"],
        "liked": ["Die Lage ist wirklich sehr zentral", None, None],
        "disliked": [
            "Der Straßenlärm war nachts unerträglich",
            None,
            "அறை மிகவும் அழுக்காக இருந்தது",
        ],
    }
    pl.DataFrame(rows).write_csv(tmp_path / "export.csv")
    german, empty, tamil = map(json.loads, guestlens("tag", tmp_path / "export.csv").stdout.splitlines())
    assert (german["id"], german["language"], issues(german)) == ("r1", "de", {"street-noise"})
    assert signs(german)["location.convenience"] == 1
    assert [(each["id"], each["read"], each["aspects"]) for each in (empty, tamil)] == [
        ("r2", False, {}),
        ("r3", False, {}),
    ]
    assert not chains()


def test_tag_prints_one_object_for_each_line(encoder, guestlens):
    done = guestlens(
        "tag", stdin="Check-in was terrible, we waited an hour in the queue.\n\n!!!\r\nWe would stay here again"
    )
    queue, blank, marks, again = map(json.loads, done.stdout.splitlines())
    assert (queue["step"], queue["negative"], signs(queue)) == (5, True, {"staff.check_in": -1})
    assert "check-in-wait" in issues(queue)
    for nothing in blank, marks:
        assert {"step": 0, "negative": False, "revisit": "none", "aspects": {}, "issues": []}.items() < nothing.items()
    assert again["revisit"] == "yes"
    assert done.stderr == ""


def test_the_sheet_of_doubts_keeps_text_as_text(encoder, tmp_path, monkeypatch):
    monkeypatch.setenv("GUESTLENS_HOME", str(tmp_path / "home"))
    reviews = pl.DataFrame(
        {"rating": [1, 5], "text": ["=1+1 was on the bill for some reason", "The bed was very good."]}
    )
    ingest_sources([reviews], "Inn", ReadOptions(scale="1-5"))
    assert write_doubts(str(tmp_path / "sheet.xlsx"), "Inn", 5, lambda: encoder) == 2
    assert pl.read_excel(tmp_path / "sheet.xlsx")["text"].sort().to_list() == reviews["text"].to_list()


@pytest.mark.parametrize(
    ("file", "floors"),
    [
        ("aspects_train.csv", {"aspect_f1": 0.82, "complaint_f1": 0.67}),
        ("job_steps_train.csv", {"step_accuracy": 0.69, "negative_accuracy": 0.83}),
        ("revisit_train.csv", {"revisit_macro_f1": 0.92}),
    ],
)
def test_accuracy_on_real_sentences(encoder, shared_data, file, floors):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    command = [sys.executable, shared_data.parent / "tools" / "score_tags.py", shared_data / "labelled" / file]
    scores = json.loads(subprocess.check_output(command, env=os.environ | {"PATH": path}))
    assert all(scores[name] >= floor for name, floor in floors.items()), scores
