from datetime import date

import numpy as np
import polars as pl
import pytest
from loyalty.invented import TREE, Chain
from priorities.guests import gathered

from guestlens.errors import Skip
from guestlens.models.loyalty.coding import encode
from guestlens.models.loyalty.preprocessing import decision_tables
from guestlens.models.loyalty.reducts import decision_reduct
from guestlens.schemas.loyalty import CLIRS, GUESTS, SCORES
from guestlens.settings.loyalty import TableSettings

REVIEWS, OPINIONS, SENTENCES = Chain(400, days=1400).frames()


def tables(reviews, opinions=OPINIONS):
    return decision_tables(reviews, gathered(reviews, SENTENCES, opinions), TREE, TableSettings(), seed=0)


def test_a_skipped_question_is_imputed_and_an_unasked_one_is_not():
    without_rooms = pl.col("criteria").list.eval(pl.element().filter(pl.element().struct["name"] != "rooms"))
    unasked, skipped = pl.col("date").dt.year() == 2020, pl.col("review_id") == "r000399"
    reviews = REVIEWS.with_columns(criteria=pl.when(unasked | skipped).then(without_rooms).otherwise("criteria"))
    rooms = tables(reviews).tables[SCORES].filter(system=CLIRS, attribute="rooms")
    assert rooms["review_id"].to_list() == reviews.filter(~unasked)["review_id"].to_list()
    assert rooms.filter("imputed")["review_id"].to_list() == ["r000399"]


def test_later_dates_are_kept_for_measuring():
    result = tables(REVIEWS)
    guests, first_day = result.tables[GUESTS], date.fromisoformat(result.facts["measured_from"])
    assert guests["later"].equals(guests["date"] >= first_day)
    assert result.facts["measured_on"] == 240


@pytest.mark.parametrize("day", [None, date(2020, 1, 1)])
def test_dates_that_cannot_split_give_a_random_split(day):
    facts = tables(REVIEWS.with_columns(date=pl.lit(day, pl.Date))).facts
    assert facts == {"selected_on": 160, "measured_on": 240, "measured_from": None}


def test_a_reduct_drops_copies_and_noise():
    a, b, noise = np.random.default_rng(0).integers(2, size=(3, 300))
    frame = pl.DataFrame({"a": a, "copy": a, "b": b, "noise": noise})
    assert decision_reduct(encode(frame, frame.columns, pl.Series(a + b - 1)), np.zeros(300, int), 0) == ["a", "b"]


def test_no_ratings_or_nothing_to_explain_them_is_a_skip():
    with pytest.raises(Skip, match="overall rating"):
        tables(REVIEWS.with_columns(nps_class=pl.lit(None, pl.Int8)))
    with pytest.raises(Skip, match="overall rating"):
        tables(REVIEWS.clear(), OPINIONS.clear())
    with pytest.raises(Skip, match="no sub-ratings"):
        tables(REVIEWS.with_columns(pl.col("criteria").list.head(0)), OPINIONS.clear())
