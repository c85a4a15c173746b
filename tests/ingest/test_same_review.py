"""What is the same review, and which of its forms counts."""

import polars as pl
import pytest
from ingest.workspace import everything_in, figures, ingest, remark

from guestlens.store.erasure import erase_reviews
from guestlens.store.imports import list_imports, undo_import
from guestlens.store.reviews import read_reviews

TICKED = "Clean rooms, Friendly staff, Good breakfast, Convenient location, Value for money"


def month(number, count=12, first=0, **columns):
    """Reviews of one month, all promoters. A column is a value, a function of the review's number, or None."""
    rows = []
    for n in range(first, first + count):
        row = {"review_id": f"R{n}", "hotel": "Alder", "date": f"2024-{number:02}-{1 + n % 28:02}", "rating": 10}
        row |= {"text": remark(100 * number + n)} | {k: v(n) if callable(v) else v for k, v in columns.items()}
        rows.append({key: value for key, value in row.items() if value is not None})
    return rows


def guest(n):
    return f"guest {n}"


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize("columns", [{}, {"review_id": None, "author": guest}])
def test_the_later_export_wins_whichever_is_imported_first(columns, order, save):
    january = month(1, 2, **columns)
    february = [january[0] | {"rating": 1, "text": "Bed bugs."}, january[1] | {"rating": 2}, *month(2, 1, 2, **columns)]
    for rows, name in [(january, "jan.csv"), (february, "feb.csv")][::order]:
        ingest(save(rows, name))
    assert figures() == (3, -33.3)


def test_a_list_of_edits_wins_though_its_dates_are_old(save):
    ingest(save(month(1) + month(2, first=12)), save([month(1)[5] | {"rating": 1}], "edits.csv"))
    assert read_reviews("Mill").filter(rating=1)["review_id"].to_list() == ["R5"]


def test_reading_an_old_file_again_does_not_undo_later_edits(save):
    january = save(month(1), "jan.csv")
    ingest(january, save([row | {"rating": 1} for row in month(1)[:2]] + month(1)[2:], "feb.csv"))
    ingest(january, scale="1-10")
    assert figures() == (12, 66.7)


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ({}, {}),
        ({"text": None}, {"text": None}),
        ({"source": "survey"}, {"source": "kiosk", "date": lambda n: f"2024-01-{1 + n:02}"}),
        ({"date": "2024-01-05"}, {"date": "2024-01-05", "text": "Another guest liked the spa, {} times.".format}),
        ({"text": "Lovely"}, {"hotel": "Birch", "text": "Lovely", "rating": lambda n: 10 - n % 3}),
        ({"author": guest}, {"author": guest}),
    ],
    ids=["start again", "ratings only", "two sources", "two unnamed sources", "two hotels", "same names"],
)
def test_an_id_counts_only_where_the_content_bears_it_out(first, second, save):
    ingest(save(month(1, **first), "m1.csv"), save(month(2, **second), "m2.csv"))
    assert figures("reviews") == (24,)
    ingest(save(month(1, **first) + month(2, **second), "both.csv"))
    assert figures("reviews") == (24,)


def test_ids_that_number_each_export_anew_are_passed_over(save):
    rows = month(1, date="2024-01-15")
    newest_first = [*month(2, 3, 50), *rows]
    ingest(save(rows), save([row | {"review_id": f"R{n}"} for n, row in enumerate(newest_first)], "later.csv"))
    assert sorted(read_reviews("Mill")["text"]) == sorted(row["text"] for row in newest_first)


def test_a_sites_own_id_holds_when_an_edit_changes_everything(save):
    row = month(1, 1, review_id="ChdDSUhNMG9nS0VJQ0FnTURv")[0]
    ingest(save([row]), save([row | {"date": "2024-06-01", "rating": 1, "text": "No."}], "june.csv"))
    assert figures() == (1, -100)


@pytest.mark.parametrize("text", [TICKED, remark(0)])
@pytest.mark.parametrize("author", [guest, None])
def test_equal_text_from_different_guests_is_different_reviews(text, author, save):
    rows = month(1, review_id=None, text=text, author=author)
    ingest(save(rows), save(rows + month(2, 2, 12, review_id=None, text=text, author=author), "later.csv"))
    assert figures("reviews") == (14,)


@pytest.mark.parametrize("author", [guest, None])
def test_one_guests_text_on_two_sites_is_one_review(author, save):
    other_site = month(1, source="Tripadvisor", review_id="T{}".format, rating=5, author=author)
    ingest(save(month(1, source="Booking", author=author), "a.csv"), save(other_site, "b.csv"))
    assert figures() == (12, 100)


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize("mark", ["...More", "… Read more", ""])
def test_a_cut_off_text_is_its_whole_and_never_replaces_it(mark, order, save):
    whole = month(1, review_id=None)
    cut = [row | {"text": row["text"][:62] + mark} for row in whole]
    for number, rows in enumerate([cut, whole][::order]):
        ingest(save(rows, f"{number}.csv"))
    assert sorted(read_reviews("Mill")["text"]) == sorted(row["text"] for row in whole)


def test_a_later_export_without_texts_keeps_them(save):
    ingest(save(month(1)), save(month(1, text=None) + month(2, 1, 12, text=None), "scores.csv"))
    assert read_reviews("Mill")["text"].count() == 12


def test_a_guest_who_deletes_their_text_is_no_longer_quoted(save):
    ingest(save(month(1)), save([month(1)[0] | {"text": ""}, *month(1)[1:], *month(2, 1, 12)], "feb.csv"))
    assert read_reviews("Mill").filter(review_id="R0")["text"].to_list() == [None]


def test_equal_rows_by_chance_are_no_overlap(save):
    def kiosk(step):
        return month(1, 28, review_id=None, text=None, rating=lambda n: 10 - n * step % 5)

    ingest(save(kiosk(1), "kiosk 1.csv"), save(kiosk(2), "kiosk 2.csv"))
    assert figures("reviews") == (56,)


def test_two_scrapes_with_relative_dates_are_one_history(save):
    def scrape(day, ago):
        return month(1, review_id=None, date=ago, scraped_at=day, author=guest, text=lambda n: ["Good", ""][n % 2])

    ingest(save(scrape("2024-03-14", "3 weeks ago")), save(scrape("2024-09-20", "6 months ago"), "later.csv"))
    assert (
        read_reviews("Mill").select(pl.col("date").cast(str), "date_precision").rows() == [("2024-02-22", "week")] * 12
    )


@pytest.mark.parametrize("columns", [{}, {"review_id": None}, {"review_id": None, "text": "Stay {}".format}])
def test_a_file_saved_over_its_earlier_self_corrects_it(columns, save):
    rows = month(1, **columns)
    ingest(save(rows))
    before = set(read_reviews("Mill")["review_id"])
    corrected = [rows[1] | {"rating": 1}, rows[2] | {"date": "2024-01-09"}, rows[3] | {"text": "Mended"}, *rows[5:-1]]
    ingest(save(corrected))
    assert figures() == (9, 77.8)
    assert set(read_reviews("Mill")["review_id"]) < before  # so no incident is alerted twice
    assert (list_imports()[1].corrects, list_imports()[1].withdrawn) == (1, 3)
    undo_import(2)
    assert figures() == (12, 100)


@pytest.mark.parametrize(
    "mended", [{"rating": lambda n: 1 + n % 2}, {"text": "Säle {}".format}, {"hotel": "Birch"}, {"date": "2024-11-01"}]
)
def test_a_column_may_be_mended_in_every_row(mended, save):
    columns = {"review_id": None, "rating": lambda n: 9 + n % 2, "text": "Sle {}".format}
    ingest(save(month(1, **columns)))
    ingest(save(rows := month(1, **columns | mended)))
    found = read_reviews("Mill").select("hotel", pl.col("date").cast(str), "rating", "text")
    assert sorted(found.rows()) == sorted(tuple(row.values()) for row in rows)


def test_an_export_of_nothing_but_erased_reviews_adds_none(save):
    ingest(save(month(1, 1)))
    erase_reviews("Mill", ["R0"])
    ingest(save(month(1, 1, nights=2), "again.csv"))
    assert (read_reviews("Mill").height, list_imports()[-1].rejected) == (0, 1)


def test_going_back_to_a_files_earlier_content_is_a_correction_too(save):
    for rows in month(1), [month(1)[0] | {"rating": 1}, *month(1)[1:-1]], month(1):
        ingest(save(rows))
    assert figures() == (12, 100)


@pytest.mark.parametrize(
    ("later", "count"),
    [
        (month(2, first=12), 24),
        (month(1, 6, 6) + month(2, 6, 12), 18),
        (month(1, 6, 6), 12),
        (month(1, first=28, hotel="Birch"), 24),
        (month(1, 12, 28, text=lambda n: remark(n + 900)), 24),
    ],
    ids=["next month", "window", "quiet window", "another hotel", "other guests"],
)
def test_a_feed_that_saves_under_one_name_loses_nothing(later, count, save):
    ingest(save(month(1)))
    ingest(save(later))
    assert figures("reviews") == (count,)


def test_erasing_an_edited_review_without_an_id_erases_each_wording(save, home):
    first = month(1, review_id=None, author=guest)
    edited = [first[0] | {"text": "The porter was called Quorn."}, *first[1:], *month(2, 1, 12, review_id=None)]
    ingest(save(first, "jan.csv"), save(edited, "feb.csv"))
    erase_reviews("Mill", read_reviews("Mill").filter(pl.col("text").str.contains("Quorn"))["review_id"].to_list())
    ingest(save([*first[1:], first[0]], "jan again.csv"), save([first[0] | {"text": "A third wording"}], "mar.csv"))
    assert figures("reviews") == (12,)
    assert not any(words in everything_in(home) for words in ("Quorn", "Stay 100:", "third wording"))


def test_an_erasure_spares_other_guests_with_the_same_id_or_text(save):
    ingest(save(month(1, author=guest, text=TICKED), "jan.csv"))
    erase_reviews("Mill", ["R3"])
    ingest(save(month(2, author=lambda n: guest(n + 50), text=TICKED), "feb.csv"))
    assert figures("reviews") == (23,)


@pytest.mark.parametrize(
    "columns",
    [
        {"text": "The room was clean; The staff were helpful at all times of the day; I would stay here again"},
        {"text": remark(0), "rating": lambda n: 10 - n % 3},
        {"text": remark(0), "date": lambda n: f"2024-01-05 {8 + n}:15"},
        {"text": "Great", "author": "Maria", "rating": lambda n: 10 - n},
        {"text": "Great", "author": "Maria", "nationality": lambda n: ["ES", "IT", "PE", "CL", "PT", "BR"][n]},
        {"text": "Great", "author": "Anónimo"},
    ],
    ids=["tick boxes", "other ratings", "other times", "namesakes", "namesakes abroad", "anonymous"],
)
def test_guests_of_one_day_who_say_the_same_all_count(columns, save):
    ingest(save(month(1, 6, **{"review_id": None, "date": "2024-01-05"} | columns)))
    assert figures("reviews") == (6,)


@pytest.mark.parametrize(("columns", "edit"), [({}, {}), ({"author": guest}, {"date": "2024-02-03"})])
def test_a_review_that_was_added_to_is_edited(columns, edit, save):
    january = month(1, review_id=None, **columns)
    edited = january[3] | {"rating": 1, "text": january[3]["text"] + " Update: bed bugs."} | edit
    ingest(save(january, "jan.csv"), save([edited, *month(2, 4, 12, review_id=None, **columns)], "feb.csv"))
    assert figures() == (16, 87.5)


def test_an_edit_of_date_and_text_is_told_by_its_guest_in_a_cumulative_export(save):
    rows = month(1, review_id=None, author=guest)
    ingest(save(rows, "jan.csv"))
    rows[3] |= {"rating": 1, "text": "Bed bugs.", "date": "2024-02-03"}
    ingest(save(rows + month(2, 4, 12, review_id=None, author=guest), "feb.csv"))
    assert figures() == (16, 87.5)


def test_ids_from_one_up_are_ids_once_the_next_export_goes_on_from_them(save):
    january = month(1, review_id=None, id=lambda n: n + 1)
    february = [january[3] | {"rating": 1, "text": "Bed bugs."}, *month(2, 4, 12, review_id=None, id=lambda n: n + 1)]
    ingest(save(january, "jan.csv"), save(february, "feb.csv"))
    assert figures() == (16, 87.5)


def test_a_short_excerpt_without_a_mark_is_its_whole(save):
    whole = month(1, review_id=None)
    ingest(save([row | {"text": row["text"][:50]} for row in whole], "a.csv"), save(whole, "b.csv"))
    assert figures("reviews") == (12,)


def test_a_second_site_may_publish_some_days_later(save):
    later = month(1, review_id=None, date=lambda n: f"2024-01-{n + 5:02}")
    ingest(save(month(1, review_id=None), "booking.csv"), save(later, "tripadvisor.csv"))
    assert figures("reviews") == (12,)


def test_a_file_whose_dates_were_mended_and_a_row_removed_is_corrected(save):
    rows = month(1, review_id=None)
    ingest(save(rows))
    ingest(save([row | {"date": row["date"].replace("2024", "2023")} for row in rows[:-1]]))
    assert figures("reviews", "last_date") == (11, "2023-01-11")


def test_weeks_that_meet_on_one_day_lose_no_equal_rating(save):
    ingest(save("date,rating\n2024-01-01,5\n2024-01-08,5\n2024-01-08,2\n", "week 1.csv"))
    ingest(save("date,rating\n2024-01-08,5\n2024-01-08,4\n2024-01-15,3\n", "week 2.csv"))
    assert figures("reviews") == (6,)


def test_an_export_with_many_edits_still_repeats_its_short_rows(save):
    rows = month(1, review_id=None, text=lambda n: remark(n) if n < 3 else "Fine")
    edited = rows[:7] + [row | {"rating": 1} for row in rows[7:]]
    ingest(save(rows, "jan.csv"), save(edited + month(2, 2, 12, review_id=None), "feb.csv"))
    assert figures() == (14, 28.6)
