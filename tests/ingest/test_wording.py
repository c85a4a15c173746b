"""Only a guest's own words are text, and each row can be found again by the export's id."""

import json

import pytest

from guestlens.ingest.preview import preview
from guestlens.ingest.reading import every_row
from guestlens.settings.ingest import ReadOptions

GERMAN, ENGLISH = "Das Zimmer war sauber, aber leider sehr laut.", "The room was clean, but sadly very loud."


@pytest.mark.parametrize("column", ["review_id", "id"])
def test_a_file_of_texts_alone_keeps_every_row_with_its_id(column, save, home):
    long = "The lift was slow, and the corridor smelled of smoke all week long."
    rows = [["1", "", long, "", ""], ["2", "", long, "", ""], ["3", "", "", "Bed", "Noise"], ["4", "", "", "", ""]]
    file = save([dict(zip([column, "title", "text", "liked", "disliked"], row, strict=True)) for row in rows])
    reviews, _ = every_row([file], ReadOptions())
    assert reviews.select("export_id", "title", "text", "liked", "disliked").fill_null("").rows() == [
        tuple(row) for row in rows
    ]
    assert reviews["review_id"].is_unique().all()
    assert not home.exists()


def test_the_exports_id_stays_text_and_may_be_missing(read):
    assert read("review_id,rating\n007,4\n,5\n12,3\n").forms["export_id"].to_list() == ["007", None, "12"]
    assert read("rating\n4\n").forms["export_id"].to_list() == [None]


@pytest.mark.parametrize(
    "cells",
    [
        {"text": GERMAN, "textTranslated": ENGLISH},
        {"text": ENGLISH, "originalText": GERMAN},
        {"review_text": ENGLISH, "original_text": GERMAN},
        {"comment": GERMAN, "translation": ENGLISH},
        {"review_en": ENGLISH, "review_original": GERMAN},
        {"text": {"text": ENGLISH, "languageCode": "en"}, "originalText": {"text": GERMAN, "languageCode": "de"}},
        {"text": f"(Translated by Google) {ENGLISH}\n\n(Original)\n{GERMAN}"},
        {"text": f"{GERMAN}\n\n(Translated by Google)\n{ENGLISH}"},
        {"text": f"(Traduit par Google) La chambre était propre.\n\n(Avis d'origine)\n{GERMAN}"},
    ],
)
def test_the_original_is_kept_and_not_its_translation(cells, read):
    forms = read(json.dumps([{"rating": 3, **cells}])).forms
    assert forms.select("text", "language").rows() == [(GERMAN, "de")]


def test_a_row_that_was_not_translated_keeps_its_only_text(read):
    rows = [{"rating": 3, "text": ENGLISH, "originalText": original} for original in (GERMAN, "")]
    assert read(rows).forms["text"].to_list() == [GERMAN, ENGLISH]
    assert read(rows, column=("text=text",)).forms["text"].to_list() == [ENGLISH, ENGLISH]


@pytest.mark.parametrize("text", ["liked", "text"])
def test_bookings_words_for_the_score_are_no_titles(text, read):
    stock = ["Exceptionnel", "Très bien", "Außergewöhnlich", "Fantástico", "Eccezionale", "Erg goed", "Soberbo"]
    rows = [{"rating": 9, "title": title, text: "Le lit"} for title in [*stock, "Très bon séjour"]]
    assert read(rows).forms["title"].to_list() == [None] * 7 + ["Très bon séjour"]


def test_elsewhere_such_a_word_is_the_guests_own(read):
    titles = ["Wonderful", "Near the quay", "Never again", "A short stay"]
    assert read([{"rating": 4, "title": title, "text": "Fine"} for title in titles]).forms["title"].to_list() == titles


@pytest.mark.parametrize(
    ("cell", "text"),
    [
        ("The host canceled this reservation 3 days before arrival. This is an automated posting.", None),
        ("The user didn't write a review, and has left just a rating.", None),
        ("Für diese Bewertung sind keine Kommentare vorhanden", None),
        ("Quiet room. Review collected in partnership with this hotel", "Quiet room."),
        ("The guest next door did not leave until noon", "The guest next door did not leave until noon"),
    ],
)
def test_a_sites_notices_are_no_text(cell, text, read):
    assert read([{"rating": 4, "text": cell}]).forms["text"].to_list() == [text]


def test_disneylands_texts_are_its_comments(shared_data):
    facts = preview([shared_data / "hotels" / "disneyland_paris.csv.gz"], None, ReadOptions())
    assert 6_200 < facts["with_text"] < 6_400  # 6,267 comments, and some guests wrote only a title
