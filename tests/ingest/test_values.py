"""Dates, scales, languages and the like."""

from datetime import date, timedelta

import polars as pl
import pytest

from guestlens.errors import UserError
from guestlens.ingest.answers import numbers
from guestlens.ingest.dates import read_dates
from guestlens.ingest.notes import describe
from guestlens.ingest.preview import preview
from guestlens.ingest.scales import OFF_SCALE, UNCLEAR_SCALE
from guestlens.settings.ingest import ReadOptions

FIVE = [5, 4, 5, 3, 4, 5, 2, 4, 5, 1] * 6
TEN = [10, 8, 9, 7, 4, 10, 6, 8, 9, 7] * 6


def dates(*cells, order=None):
    return read_dates(pl.Series("when", cells), order)["moment"].dt.date().to_list()


@pytest.mark.parametrize(
    "cell",
    [
        *("2023-04-18", "2023/4/18 23:59", "2023-04-18T23:30:00.123-07:00", "20230418", "1681819200", "1681819200000"),
        *("45034", "18/04/2023", "4/18/23 9:05 PM", "18.04.2023", "April 18, 2023", "18th of April 2023", "18-Apr-23"),
        *("Dined on April 18, 2023", "Reviewed: 18 April 2023", "Tue Apr 18 10:00:00 +0000 2023", "18 avril 2023"),
        *(
            "18 de abril de 2023",
            "18 kwietnia 2023",
            "18 апреля 2023 г.",
            "2023年4月18日",
            "Tue, 18 Apr 2023 10:00:00 GMT",
        ),
    ],
)
def test_date_spellings(cell):
    assert dates(cell) == [date(2023, 4, 18)]


def test_a_month_is_its_first_day_and_the_rest_is_no_date():
    assert set(dates("April 2023", "2023-04", "04/2023", "Apr-23", "3 nights · April 2023")) == {date(2023, 4, 1)}
    assert set(dates("April 18", "3 weeks ago", "2023-02-30", "1970-01-01", "0000-00-00")) == {None}


def test_day_or_month_first_is_decided_for_the_whole_column():
    assert dates("01/02/2024", "13/02/2024")[0] == date(2024, 2, 1)
    assert dates("01/02/2024", "02/13/2024")[0] == date(2024, 1, 2)
    assert dates("01/02/2024", order="month-first") == [date(2024, 1, 2)]
    for cells in (["01/02/2024"], ["13/02/2024", "02/13/2024"]):
        with pytest.raises(UserError, match=r"/2024.*--date-order"):
            dates(*cells)


@pytest.mark.parametrize(
    "cell", ["4", "4,0", "4/5", "4.0 of 5 bubbles", "Rated 4 out of 5 stars", "★★★★☆", "FOUR", "4 - Good"]
)
def test_rating_spellings(cell):
    assert numbers(pl.Series([cell]))["value"].to_list() == [4]


@pytest.mark.parametrize(
    ("ratings", "options", "classes"),
    [
        ([5, 4.5, 4.4, 3.5, 3.4], {}, [1, 1, 0, 0, -1]),
        ([10, 9, 8.8, 7, 6.7], {}, [1, 1, 0, 0, -1]),
        ([100, 90, 80, 70, 20], {}, [1, 1, 0, 0, -1]),
        ([50, 40, 10], {}, [1, 0, -1]),
        (["5/5", "5/10"], {}, [1, -1]),
        ([5, 0, -1, "N/A"], {}, [1, None, None, None]),
        ([5, 0], {"scale": "0-10"}, [-1, -1]),
    ],
)
def test_nps_classes(ratings, options, classes, read):
    rows = [{"rating": rating, "text": "Fine"} for rating in ratings]
    assert read(rows, **options).forms["nps_class"].to_list() == classes


@pytest.mark.parametrize(
    "groups",
    [
        {"source": ["TripAdvisor"] * 60 + ["Booking"] * 60},
        {"hotel": ["Quay House", "Old Mill"] * 30 + ["Bellerive"] * 60},
        {"date": [date(2020, 1, 1) + timedelta(days=n) for n in range(120)]},
    ],
    ids=lambda groups: next(iter(groups)),
)
def test_mixed_scales_are_told_apart(groups, read):
    ((name, values),) = groups.items()
    rows = [{"rating": rating, name: value} for rating, value in zip(FIVE + TEN, values, strict=True)]
    assert read(rows).forms["scale_high"].to_list() == [5] * 60 + [10] * 60


def test_a_hotel_with_both_scales_is_set_aside(read):
    rows = [{"hotel": "Old Mill", "rating": rating} for rating in FIVE]
    rows += [{"hotel": "Quay House", "rating": rating} for pair in zip(FIVE, TEN, strict=True) for rating in pair]
    reading = read(rows)
    assert set(reading.forms["hotel"]) == {"Old Mill"}
    assert reading.rejected["reason"].to_list() == [UNCLEAR_SCALE] * 120


def test_scales_that_nothing_tells_apart_stop_the_reading(read):
    with pytest.raises(UserError, match="--scale 1-10"):
        read([{"rating": rating} for rating in FIVE * 2 + TEN])


def test_a_poor_hotel_on_ten_points_is_not_taken_for_five(read):
    rows = [{"hotel": "Quay House", "rating": rating} for rating in TEN]
    rows += [{"hotel": "Old Mill", "rating": rating} for rating in [1, 2, 4, 3, 1, 5, 2, 1]]
    assert read(rows).forms["scale_high"].to_list() == [10] * 68


def test_slips_do_not_change_the_scale(read):
    reading = read([{"rating": rating} for rating in [*FIVE, 7, 44, -3]])
    assert reading.forms["scale_high"].to_list() == [5] * 60
    assert reading.rejected["reason"].to_list() == [OFF_SCALE] * 3


def test_other_languages_keep_their_ratings(read):
    texts = ["Das Zimmer war sauber, aber das Frühstück war leider kalt.", "Отличный отель", "Great", "Ok 👍", ""]
    forms = read([{"rating": 4, "text": text} for text in texts]).forms
    assert forms["language"].to_list() == ["de", "ru", "en", "en", None]
    assert forms["rating"].count() == 5


def test_what_the_site_wrote_is_not_the_guests(read):
    rows = [
        {
            "rating": 10,
            "title": "Exceptional",
            "liked": "There are no comments available for this review",
            "disliked": "N/A",
        },
        {"rating": 8, "title": "Near the quay", "liked": "No Positive", "disliked": "No lift"},
    ]
    assert read(rows).forms.select("title", "liked", "disliked").rows() == [
        (None, None, None),
        ("Near the quay", None, "No lift"),
    ]


def test_countries_and_trip_types_get_one_vocabulary(read):
    rows = [
        {"rating": 5, "userLocation": "Lyon, France", "hotel_country": "GB", "Tags": "[' Couple ', ' Family Room ']"},
        {
            "rating": 4,
            "userLocation": "Fresno, CA",
            "hotel_country": "United Kingdom (UK)",
            "Tags": "[' Business trip ', ' Solo traveler ']",
        },
        {"rating": 3, "userLocation": "by the sea", "hotel_country": "Atlantis", "Tags": "[' Stayed 2 nights ']"},
    ]
    assert read(rows).forms.select("guest_country", "hotel_country", "trip_type").rows() == [
        ("France", "United Kingdom", "couple"),
        ("United States", "United Kingdom", "business"),
        (None, "Atlantis", None),
    ]


def test_a_code_is_a_country_or_a_state_as_its_town_says(read):
    homes = {
        "Berlin, DE": "Germany",
        "Mumbai, IN": "India",
        "Toronto, CA": "Canada",
        "Amsterdam, NL": "Netherlands",
        "Fresno, CA": "United States",
        "Dover, DE": "United States",
        "Gander, NL": "Canada",
        "Atlanta, Georgia": "United States",
        "Tbilisi, Georgia": "Georgia",
        "Royaume-Uni": "United Kingdom",
    }
    for places in list(homes), *([home] for home in list(homes)[:4]):
        forms = read([{"rating": 5, "userLocation": place} for place in places]).forms
        assert forms["guest_country"].to_list() == [homes[place] for place in places]


@pytest.mark.parametrize(("other", "country"), [("Lyon, FR", "Germany"), ("Waco, TX", "United States"), ("", None)])
def test_an_unknown_town_goes_with_the_rest_of_its_column(other, country, read):
    rows = [{"rating": 5, "userLocation": place} for place in ("Zedlingen, DE", other)]
    assert read(rows).forms["guest_country"][0] == country


@pytest.mark.parametrize(("ending", "note"), [("", "cut off at 121 characters"), ("… More", "end in dots")])
def test_cut_off_texts_are_noticed(ending, note, read):
    texts = [f"Room {n} was fine, and so was the breakfast. " * 4 for n in range(100, 120)]
    cut, whole = (read([{"text": text} for text in each]) for each in ([text[:121] + ending for text in texts], texts))
    assert note in " ".join(describe(cut.forms, cut.rejected))
    assert describe(whole.forms, whole.rejected) == []


def test_a_day_without_its_month_is_not_the_month(read):
    forms = read("year,month,day,rating\n2023,,5,4\n2023,4,5,4\n").forms
    assert forms["date"].to_list() == [date(2023, 1, 1), date(2023, 4, 5)]


def test_nearly_equal_rows_keep_their_ids_in_any_order(read):
    rows = [{"rating": rating, "text": text} for rating in ("4/5", "4/10") for text in ("Great", "great!")]
    one, other = (read(each).forms.drop("row").sort("content_id") for each in (rows, rows[::-1]))
    assert one.equals(other)


@pytest.mark.parametrize(
    ("cell", "options", "doubted"), [("4", {}, True), ("4/5", {}, False), ("4", {"scale": "1-5"}, False)]
)
def test_a_few_low_ratings_are_doubted_unless_their_scale_is_stated(cell, options, doubted, save):
    facts = preview([save([{"rating": cell}])], None, ReadOptions(**options))
    assert ("--scale 1-10" in " ".join(facts["warnings"])) == doubted


def test_one_bad_month_within_an_export_is_no_change_of_scale(read):
    days = [date(2020, 1, 1) + timedelta(days=n) for n in range(90)]
    rows = [{"rating": rating, "date": day} for rating, day in zip(TEN + [5, 1, 3, 2, 4] * 6, days, strict=True)]
    assert set(read(rows).forms["scale_high"]) == {10}


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("Chumba kilikuwa kisafi na wafanyakazi walikuwa wazuri sana", "sw"),
        ("Hoteli nzuri sana", "sw"),
        ("Die kamer was skoon en die personeel baie vriendelik", "af"),
        ("Roedd yr ystafell yn lân iawn", "cy"),
        ("The wi fi is verra fast!", "en"),
        ("No refridgerator", "en"),
    ],
)
def test_a_rare_language_is_not_taken_for_english_nor_odd_english_for_it(text, language, read):
    assert read([{"rating": 4, "text": text}]).forms["language"].to_list() == [language]


def test_ratings_that_are_taken_for_slips_are_told_of(read):
    assert "--scale 1-10" in read([{"rating": each} for each in [4, 5] * 20 + [9]]).notes[0]
