"""A feed keeps its scale and its options, and hotels keep their identity, from month to month."""

import json
import zipfile

import pytest
from ingest.workspace import figures, ingest, remark

from guestlens.cli import main
from guestlens.errors import UserError
from guestlens.store.hotels import list_hotels
from guestlens.store.publishing import output_folder
from guestlens.store.reviews import import_notes, read_reviews
from guestlens.store.stars import set_star_classes
from guestlens.tasks.selection import find_hotel

GOOD, BAD = [10, 9, 8, 7, 10, 6], [5, 5, 4, 5, 3, 5]


def rated(month, ratings, column="rating", **columns):
    return [{"date": f"2024-{month:02}-{1 + n % 28:02}", column: each, **columns} for n, each in enumerate(ratings)]


def stays(first, count, **columns):
    return [
        {"date": f"2024-{1 + n // 28:02}-{1 + n % 28:02}", "rating": 6 + n % 5, "text": remark(n), **columns}
        for n in range(first, first + count)
    ]


def hotels():
    return {each["hotel"]: each["reviews"] for each in list_hotels("Mill")}


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize("column", ["rating", "How would you rate your stay?"])
def test_a_bad_month_on_ten_points_stays_on_ten(column, order, save):
    for month, ratings in [(1, GOOD), (2, BAD)][::order]:
        ingest(save(rated(month, ratings, column), f"survey 2024-{month:02}.csv"))
    assert figures() == (12, -33.3)
    assert "read on the feed's scale of 1 to 10" in " ".join(import_notes("Mill"))


def test_a_bad_month_keeps_the_recommend_question_and_the_sub_ratings_scale(save):
    for month, ratings in (1, GOOD), (2, BAD):
        rows = rated(month, ratings, "How likely are you to recommend us?", rating=4)
        ingest(save([row | {"breakfast": each} for row, each in zip(rows, ratings[::-1], strict=True)], f"{month}.csv"))
    assert figures() == (12, -33.3)
    assert read_reviews("Mill", (2024, 2024)).sort("date")["criteria"][-1][0]["value"] == 2.5


@pytest.mark.parametrize(
    ("name", "ratings", "columns"),
    [("tripadvisor.csv", BAD, {}), ("lobby.csv", BAD * 4, {}), ("feb.csv", BAD, {"source": "Google"})],
)
def test_another_feed_on_five_points_stays_on_five(name, ratings, columns, save):
    ingest(
        save(rated(1, GOOD, **dict.fromkeys(columns, "Booking")), "jan.csv"), save(rated(2, ratings, **columns), name)
    )
    assert read_reviews("Mill").filter(scale_high=5).height == len(ratings)


def test_a_feed_that_changes_its_scale(save):
    ingest(save(rated(1, BAD * 6), "jan.csv"), save(rated(2, GOOD), "feb.csv"))
    assert read_reviews("Mill").filter(scale_high=5).height == 36
    with pytest.raises(UserError, match=r"none above 5.*--scale 1-5 or --scale 1-10"):
        ingest(save(rated(3, BAD * 20), "mar.csv"))


def test_a_feed_keeps_its_options(save):
    def export(day, answer):
        return f"when;a;b;remark\n{day};{answer};2;Łóżko\n{day};0;2;Dobrze\n".encode("cp1250")

    options = {"column": ("rating=a", "date=when", "text=remark"), "answer": ("Top=10",), "scale": "0-10"}
    ingest(save(export("01/02/2024", "Top"), "feb.csv"), **options, date_order="day-first", encoding="cp1250")
    ingest(save(export("01/03/2024", "top"), "mar.csv"))
    assert figures("reviews", "nps", "last_date") == (4, 0, "2024-03-01")
    assert set(read_reviews("Mill")["text"]) == {"Łóżko", "Dobrze"}


def test_the_same_file_without_options_keeps_those_it_was_given(save):
    ingest(save(rated(1, BAD)), scale="1-10")
    ingest(save(rated(1, BAD)))
    ingest(save(rated(1, BAD)), domain="restaurant")
    assert figures() == (6, -100)


def test_the_order_of_day_and_month_is_learnt(save):
    ingest(save("date,rating\n25/01/2024,5\n", "jan.csv"))
    ingest(save("date,rating\n03/02/2024,5\n", "feb.csv"))
    assert figures("last_date") == ("2024-02-03",)


@pytest.mark.parametrize(
    ("names", "expected"),
    [
        (["Harbour Leeds.csv", "Harbour York.csv"], ["Harbour Leeds", "Harbour York"]),
        (["booking_leeds_2024-01.csv", "booking_york_reviews (2).csv"], ["leeds", "york"]),
        (["Leeds/jan.csv", "York/reviews.csv"], ["Leeds", "York"]),
        (["Leeds/2024/lobby.csv", "York/2024/lobby.csv"], ["Leeds", "York"]),
        (["Hotel 1.csv", "Hotel 2.csv"], ["Hotel 1", "Hotel 2"]),
        (["Leeds 2024-01.csv", "Leeds März 2024.csv"], ["Mill"]),
        (["2023/reviews.csv", "2024/reviews.csv"], ["Mill"]),
        (["a.csv", "reviews_b.csv"], ["Mill"]),
        (["New Forge 2024-01.csv", "Old Forge old.csv"], ["New Forge", "Old Forge"]),
        (["Casa del Mar Mar 2024.csv", "Hotel 1898.csv"], ["Casa del Mar", "Hotel 1898"]),
        (["post-stay survey.csv", "in-stay survey.csv"], ["Mill"]),
        (["booking.csv", "tripadvisor.csv"], ["Mill"]),
    ],
)
def test_files_and_folders_name_hotels_unless_they_differ_by_a_date(names, expected, save, tmp_path):
    for number, name in enumerate(names):
        save(stays(10 * number, 10), f"in/{name}")
    ingest(tmp_path / "in")
    assert list(hotels()) == expected


def test_hotels_files_may_come_one_by_one_and_month_after_month(save, tmp_path):
    ingest(save(stays(0, 5), "Alder.csv"))
    ingest(save(stays(5, 5), "Birch.csv"))
    ingest(save(stays(30, 3), "Birch/2024-02.csv"))
    ingest(save(stays(0, 7)[:5] + stays(40, 1), "as sent by Jo.csv"))
    assert sorted(hotels().values()) == [6, 8]


def test_an_option_says_what_names_the_hotel(save):
    ingest(save(stays(0, 5), "Alder/a.csv"), hotel_from="folder")
    ingest(save(stays(5, 5), "Birch/b.csv"))
    ingest(save(stays(10, 5, nights=2), "Cedar.csv"), save(stays(15, 5, nights=2), "Elm.csv"), hotel_from="column")
    assert hotels() == {"Alder": 5, "Birch": 5, "Mill": 10}


def test_google_takeout_names_each_location(tmp_path):
    with zipfile.ZipFile(takeout := tmp_path / "takeout-20240301.zip", "w") as archive:
        for number, name in enumerate(["Alder", "Birch"]):
            folder = f"Takeout/Google Business Profile/account-1/location-{number}"
            archive.writestr(f"{folder}/data.json", json.dumps({"title": name}))
            archive.writestr(f"{folder}/additionalData.json", "{}")
            for page in "", "-ABHRLX":
                review = {"starRating": "FOUR", "createTime": "2024-01-02T10:11:12Z", "comment": f"Page {page}"}
                review["name"] = f"accounts/1/locations/{number}/reviews/AbFvOq{number}{page}"
                archive.writestr(f"{folder}/reviews{page}.json", json.dumps({"reviews": [review]}))
    ingest(takeout)
    assert (hotels(), figures("sources", "nps")) == ({"Alder": 2, "Birch": 2}, (["Google"], 0))


def test_hotels_are_told_apart_by_place_and_joined_across_spellings(save):
    ingest(save(stays(0, 8, hotel="Grand Hotel", city="Oslo") + stays(8, 8, hotel="Grand Hotel", city="Rome")))
    ingest(save(stays(20, 2, hotel="GRAND HÔTEL", city="Roma") + stays(22, 2, hotel="St. Anne's & Crown"), "b.csv"))
    ingest(save(stays(24, 1, hotel="Saint Anne’s and Crown", city="Bath"), "c.csv"))
    assert hotels() == {"Grand Hotel, Oslo": 8, "Grand Hotel, Rome": 10, "St. Anne's & Crown": 3}


def test_a_guests_town_splits_no_hotel_and_is_not_stored(read):
    rows = [
        {"hotel": "Alder", "rating": 4, "name": f"G {n}", "city": f"Town {n % 9}", "address": f"{n} Elm"}
        for n in range(20)
    ]
    assert not read(rows).roles.keys() & {"hotel_city", "hotel_address", "categories"}


def test_a_renamed_hotel_keeps_its_reviews_and_its_stars(save):
    ingest(save(stays(0, 30, hotel="Alder Quay"), "jan.csv"))
    assert set_star_classes("Mill", {"alder quay": 4}) == []
    ingest(save(stays(25, 20, hotel="Alder Harbour"), "feb.csv"))
    assert list_hotels("Mill") == [{"hotel": "Alder Harbour", "reviews": 45, "names": ["Alder Quay"]}]
    assert set(read_reviews("Mill")["hotel_stars"]) == {4}


def test_a_renaming_shows_without_dates_too(save):
    ingest(save(stays(0, 5, hotel="Alder", date=""), "jan.csv"), save(stays(0, 6, hotel="Birch", date=""), "feb.csv"))
    assert hotels() == {"Birch": 6}


def test_a_few_misfiled_reviews_join_no_hotels(save):
    rows = stays(0, 20, hotel="Alder") + stays(20, 5, hotel="Birch")
    ingest(save(rows, "jan.csv"), save([row | {"hotel": "Birch"} for row in rows[:3]] + rows[3:], "feb.csv"))
    assert hotels() == {"Alder": 17, "Birch": 8}


def test_the_user_overrules_which_hotels_are_one(save, capsys, tmp_path):
    ingest(save(rated(1, GOOD, hotel="Alder") + stays(0, 2, hotel="Hôtel Élan") + stays(2, 1, hotel="Hotel Elan")))
    ingest(save(rated(1, GOOD, hotel="The Quay") + rated(2, GOOD, hotel="The Quay"), "feb.csv"))
    assert find_hotel(read_reviews("Mill"), "hotel elan") == "Hôtel Élan"
    main(["hotels", "--chain", "mill", "--join", "alder", "Quay", "--split", "Hotel Elan", "--json"])
    assert [each["hotel"] for each in json.loads(capsys.readouterr().out)] == ["Hotel Elan", "Hôtel Élan", "The Quay"]
    ingest(save(rated(3, GOOD, hotel="Alder"), "mar.csv"))
    assert hotels() == {"Hotel Elan": 1, "Hôtel Élan": 2, "The Quay": 18}
    assert output_folder("Mill", tmp_path, "Hotel Elan") != output_folder("Mill", tmp_path, "Hôtel Élan")
    main(["hotels", "--chain", "Mill", "--reset"])
    assert "also as Hotel Elan" in capsys.readouterr().out
    with pytest.raises(SystemExit):
        main(["hotels", "--chain", "Mill", "--join", "Elm", "Alder"])
    assert "No hotel is named 'Elm'" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("folders", "expected"), [(["Leeds", "York"], ["Leeds", "York"]), (["tmpab_cdefg", "tmpzyxwvuts"], ["Mill"])]
)
def test_hotels_folders_may_come_one_by_one(folders, expected, save):
    for number, folder in enumerate(folders * 2):
        ingest(save(stays(10 * number, 10), f"in/{folder}/reviews.csv"))
    assert (list(hotels()), figures("reviews")) == (expected, (40,))


@pytest.mark.parametrize(
    ("one", "other", "count"),
    [
        (("Grand", "Bern"), ("Grand", "Bergen"), 2),
        (("Grand", "Santa Ana"), ("Grand", "Santa Rosa"), 2),
        (("Grand", "Miami"), ("Grand", "Miami Beach"), 2),
        (("Grand", "Lisbon"), ("Grand", "Lisboa"), 1),
        (("Haus Müller", "Köln"), ("Haus Mueller", "Koeln"), 1),
    ],
)
def test_like_names_of_hotels_and_towns(one, other, count, save):
    rows = [
        {"hotel": hotel, "rating": 4, "date": "2024-01-05", "text": "Fine", "city": city}
        for hotel, city in (one, other)
    ]
    ingest(save(rows * 5))
    assert figures("hotels") == (count,)


def test_a_month_without_reviews_stops_no_folder(save, tmp_path, capsys):
    save(stays(0, 10), "in/jan.csv")
    empty = save("date,rating\n", "in/feb.csv")
    ingest(tmp_path / "in")
    assert figures("reviews") == (10,)
    assert "feb.csv holds no reviews" in " ".join(capsys.readouterr().err.split())
    with pytest.raises(UserError, match="empty"):
        ingest(empty)


@pytest.mark.parametrize(
    ("column", "february", "january", "expected"),
    [
        ("How likely are you to recommend us?", [9, 7], [11, 10], (4, 25)),
        ("rating", [4, 5] * 8 + [9], [10, 8, 9], (20, -65)),
    ],
    ids=["coded from 1", "no slip"],
)
def test_a_small_file_learns_from_those_given_after_it(column, february, january, expected, save, tmp_path):
    save([{"date": "03/02/2024", column: each} for each in february], "in/feb.csv")
    save([{"date": "23/01/2024", column: each} for each in january], "in/jan.csv")
    ingest(tmp_path / "in")
    assert figures("reviews", "nps", "last_date") == (*expected, "2024-02-03")


def test_a_bad_month_on_a_hundred_points_stays_on_a_hundred(save):
    ingest(save("date,rating\n2024-01-05,95\n2024-01-06,72\n", "jan.csv"))
    ingest(save("date,rating\n2024-02-05,50\n2024-02-06,40\n", "feb.csv"))
    assert figures() == (4, -25)
