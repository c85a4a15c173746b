"""One true history of reviews and edits, however it is cut into exports, gives back its count and its NPS."""

import random
from datetime import date, timedelta

import polars as pl
import pytest
from ingest.workspace import figures, ingest, remark

from guestlens.store.forms import SUPERSEDED
from guestlens.store.imports import undo_import

MONTHS = 4
WINDOWS = {"monthly": 1, "overlapping": 2, "cumulative": MONTHS}
STOCK = "Clean rooms, Friendly staff, Good breakfast, Convenient location, Value for money"


def true_history(seed):
    """For each month, every review as it then stands, and the month in which it last changed."""
    draw, reviews, months = random.Random(seed), {}, []

    def text():
        return draw.choice([None, "Great", "Fine", STOCK, *[remark(draw.randrange(10**6))] * 3])

    for month in range(MONTHS):
        for key in draw.sample(sorted(reviews), min(len(reviews), draw.randint(1, 4))):
            edits = [{"rating": draw.randint(1, 10)}, {"text": text()}, {"rating": draw.randint(1, 10), "text": text()}]
            reviews[key] = reviews[key] | draw.choice(edits) | {"month": month}
        is_bad = month > 0 and draw.random() < 0.3
        for _ in range(draw.randint(12, 25)):
            number = len(reviews)
            reviews[number] = {
                "review_id": f"R{number}",
                "hotel": draw.choice(["Alder Quay", "Birch Court"]),
                "date": date(2024, month + 1, 1) + timedelta(draw.randrange(28)),
                "reviewer": f"guest {number}",
                "rating": draw.randint(1, 5) if is_bad else draw.choice([2, 5, 6, 7, 8, 9, 9, 10, 10]),
                "text": text(),
                "month": month,
            }
        months.append(list(reviews.values()))
    return months


def truth(reviews):
    classes = [(row["rating"] >= 9) - (row["rating"] <= 6) for row in reviews]
    return len(reviews), round(100 * sum(classes) / len(classes), 1)


@pytest.mark.parametrize("missing", [[], ["reviewer"], ["review_id"]], ids=["ids and guests", "ids", "guests"])
@pytest.mark.parametrize("cut", WINDOWS)
@pytest.mark.parametrize("seed", range(2))
def test_any_cut_of_a_history_gives_the_true_count_and_nps(seed, cut, missing, tmp_path):
    """Odd seeds save every export under one name. Even ones import them in any order."""
    months = true_history(f"{seed} {cut} {missing}")
    order = list(range(MONTHS)) if seed % 2 else random.Random(seed).sample(range(MONTHS), MONTHS)
    for month in order:
        file = tmp_path / ("reviews.csv" if seed % 2 else f"reviews-{month}.csv")
        rows = [row for row in months[month] if row["month"] > month - WINDOWS[cut]]
        pl.DataFrame(rows).drop("month", *missing).sample(fraction=1, shuffle=True, seed=month).write_csv(file)
        ingest(file)
    assert figures() == truth(months[-1])


@pytest.mark.parametrize("seed", range(2))
def test_cumulative_exports_need_neither_ids_nor_guests(seed, tmp_path):
    months = true_history(seed)
    for month, rows in enumerate(months):
        pl.DataFrame(rows).drop("month", "review_id", "reviewer").write_csv(file := tmp_path / f"{month}.csv")
        ingest(file)
    assert figures() == truth(months[-1])


def test_repeated_forms_are_stored_once_and_each_import_can_be_undone(home):
    months = true_history(0)
    for rows in months:
        ingest(pl.DataFrame(rows).drop("month"))
    forms = {(row["review_id"], row["rating"], row["text"]) for rows in months for row in rows}
    assert pl.read_parquet(home / "chains/*/reviews/*/*.parquet").height == len(forms)
    assert pl.read_parquet(home / f"chains/*/reviews/*/{SUPERSEDED}").height == len(forms) - len(months[-1])
    for number in range(MONTHS, 1, -1):
        undo_import(number)
        assert figures() == truth(months[number - 2])
