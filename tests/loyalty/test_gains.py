import numpy as np
import polars as pl
import pytest
from loyalty.invented import HARM, ISSUES, Chain, analyse, of_chain
from polars.testing import assert_frame_equal

from guestlens.errors import UserError
from guestlens.models.loyalty.meta_nodes import grow
from guestlens.schemas import loyalty as t

CHAIN = Chain(seed=1)
FRAMES = CHAIN.frames()


@pytest.fixture(scope="module")
def found():
    return analyse(*FRAMES)


def test_harmful_complaints_are_recommended_and_one_that_only_comes_with_them_is_not(found):
    gains = of_chain(found[t.GAINS])
    assert gains.filter("reliable")["aspect"].to_list() == sorted(
        ["staff.attitude", "room.noise", "cleanliness.room", "food.breakfast"], key=HARM.get, reverse=True
    )
    assert gains.filter(aspect="facilities.wifi")["simple_impact"].item() > 4


def test_what_cannot_change_has_counts_and_no_gain(found):
    location = of_chain(found[t.GAINS], aspect="location.convenience").row(0, named=True)
    assert (location["guests"], location["nps_gain"]) == (CHAIN.complaints[:, -1].sum(), None)
    changed = found[t.RULES]["changes"].explode().struct["attribute"]
    assert not any("location" in name for name in {*changed, *found[t.META_NODES]["aspects"].explode()})


def test_rules_only_improve_and_text_rules_start_from_a_complaint(found):
    changes = found[t.RULES].explode("changes").unnest("changes")
    assert (changes["after"] > changes["before"]).all()
    assert set(changes.filter(system=t.CLIRS2)["before"]) == {-2, -1}
    assert changes.filter(system=t.CLIRS2, action="remove")["after"].max() == 0
    assert set(changes["source"]) == {"detractor", "passive"}


def test_a_meta_node_counts_each_guest_once_and_stays_under_the_ceiling(found):
    for node in of_chain(found[t.META_NODES], system=t.CLIRS2).to_dicts():
        covered = CHAIN.complaints[:, [list(HARM).index(aspect) for aspect in node["aspects"]]].any(1)
        assert node["review_ids"] == FRAMES[0]["review_id"].filter(covered).to_list()
        assert node["ceiling"] == pytest.approx(100 * ((1 - CHAIN.classes) * covered).mean())
        assert node["simple_impact"] == pytest.approx(100 * (CHAIN.classes[~covered].mean() - CHAIN.classes.mean()))
        assert 0 < node["nps_gain_low"] < node["nps_gain"] < node["nps_gain_high"] <= node["ceiling"]
        assert node["nps_gain"] <= node["praise_gain"] <= node["ceiling"]
        assert node["nps_gain"] == pytest.approx(CHAIN.true_gain(*node["aspects"]), abs=2.5)
    assert of_chain(found[t.COMPARISON]).select(pl.col("max_paper_impact") > pl.col("max_nps_gain")).to_series().all()


def test_complaints_trigger_the_sub_rating_of_their_area(found):
    assert set(found[t.META_ACTIONS].filter(criterion="rooms")["issue"]) == {None, ISSUES["room.noise"]}
    assert dict(found[t.META_ACTIONS]["criterion", "aspect"].iter_rows()) == {
        "cleanliness": "cleanliness.room",
        "rooms": "room.noise",
        "service": "staff.attitude",
    }
    assert ["staff.attitude"] in of_chain(found[t.META_NODES], system=t.CLIRS)["aspects"].to_list()


def test_a_complaint_is_worth_the_same_in_both_systems_and_its_sub_rating_more():
    chain = Chain(seed=1)
    # Now a third of the guests who aren't promoters mark the rooms down, and don't say why.
    chain.marks[(np.random.default_rng(0).random(3000) < 1 / 3) & (chain.classes < 1), 0] = 3
    result = analyse(*chain.frames())
    ratings, text = of_chain(result[t.META_NODES]).filter(pl.col("aspects") == ["room.noise"]).to_dicts()
    assert ratings["nps_gain"] == text["nps_gain"] == text["reach_gain"]
    rooms = of_chain(result[t.CRITERIA_GAINS], criterion="rooms")["nps_gain"].item()
    assert ratings["reach_gain"] == rooms > ratings["nps_gain"]


def test_a_rule_that_ends_a_complaint_gains_what_its_guests_would(found):
    rules = of_chain(found[t.RULES], system=t.CLIRS2, action="remove").filter(
        pl.col("conditions").list.len() == 0, pl.col("changes").list.len() == 1
    )
    noise = rules.explode("changes").unnest("changes").filter(attribute="room.noise").unique("before")
    assert noise["reliable"].all() and noise["guests"].sum() == CHAIN.complaints[:, 0].sum()
    assert noise["nps_gain"].sum() == pytest.approx(CHAIN.true_gain("room.noise"), rel=0.2)


@pytest.mark.parametrize("table", [t.GAINS, t.META_NODES])
def test_quotes_are_complaints_of_the_guests_behind_a_row(found, table):
    hotels = dict(FRAMES[0]["review_id", "hotel"].iter_rows())
    for row in found[table].to_dicts():
        assert row["quotes"]
        for quote in row["quotes"]:
            assert quote["review_id"] in row["review_ids"]
            assert row["hotel"] in (None, hotels[quote["review_id"]])
            assert any(f"{aspect} a -" in quote["text"] for aspect in row.get("aspects") or [row["aspect"]])


def test_intervals_cover_the_known_effect():
    hits = []
    for seed in range(15):
        chain = Chain(1500, seed, hotels=2)
        reviews, *text = chain.frames()
        result = analyse(reviews.with_columns(pl.col("criteria").list.head(0)), *text, rules={"max_rules": 1})
        for row in of_chain(result[t.GAINS], changeable=True).to_dicts():
            hits.append(row["nps_gain_low"] <= chain.true_gain(row["aspect"]) <= row["nps_gain_high"])
    assert 0.8 <= np.mean(hits) < 1


@pytest.mark.parametrize("seed", range(4))
def test_shuffled_ratings_give_no_recommendation(seed):
    chain = Chain(1500, seed)
    chain.classes = np.random.default_rng(seed).permutation(chain.classes)
    result = analyse(*chain.frames())
    assert (result["recommendations"], result["rules"], result["max_nps_gain"]) == (0, 0, 0)
    assert not any(result[table]["reliable"].any() for table in (t.GAINS, t.CRITERIA_GAINS, t.RULES))


def test_no_rule_holds_where_the_effect_has_ended():
    chain = Chain(seed=2)
    chain.classes[1200:] = np.random.default_rng(0).permutation(chain.classes[1200:])
    result = analyse(*chain.frames())
    assert len(result[t.SELECTED_RULES]) > 100
    assert result["rules"] == 0


def test_a_complaint_that_is_new_in_the_later_part_is_recommended():
    chain = Chain(seed=2)
    chain.scores[:1200, 0] = 0
    assert of_chain(analyse(*chain.frames())[t.GAINS], aspect="room.noise")["reliable"].item()


def test_a_complaint_is_priced_where_no_guest_is_silent():
    chain = Chain(1000)
    chain.scores = np.where(chain.complaints, -1, 1)
    assert of_chain(analyse(*chain.frames())[t.GAINS], aspect="staff.attitude")["reliable"].item()


def test_row_order_changes_nothing(found):
    shuffled = analyse(*(frame.sample(fraction=1, shuffle=True, seed=1) for frame in FRAMES))
    for key, value in found.items():
        if isinstance(value, pl.DataFrame):
            assert_frame_equal(shuffled[key], value, check_exact=True)


def test_growth_gives_each_action_and_the_best_larger_sets():
    worth = {"a": 9, "b": 4, "c": 3, "d": 1}
    nodes = grow(worth, lambda node: sum(map(worth.get, node)), max_size=3, width=2)
    assert list(map("".join, nodes)) == ["a", "b", "c", "d", "ab", "ac", "abc", "abd"]


@pytest.mark.parametrize("key", ["staff.attitude", ISSUES["staff.attitude"]])
def test_feasibility_reorders_the_meta_nodes(found, key):
    assert "staff.attitude" in of_chain(found[t.META_NODES], system=t.CLIRS2)["aspects"][0]
    nodes = analyse(*FRAMES, feasibility={"aspects": {key: 0.1}})[t.META_NODES]
    assert "staff.attitude" not in of_chain(nodes, system=t.CLIRS2)["aspects"][0]
    with pytest.raises(UserError, match=r"no aspect or issue\. The nearest: staff\.attitude"):
        analyse(*Chain(50).frames(), feasibility={"aspects": {"staff.atitude": 0.1}})


@pytest.mark.parametrize("size", [1, 2, 25])
def test_too_few_reviews_give_counts_and_quotes_only(size):
    chain = Chain(size)
    chain.scores[0, 0] = -2
    result = analyse(*chain.frames())
    assert not result["enough_data"]
    assert result[t.GAINS]["nps_gain"].is_null().all()
    assert result[t.GAINS]["quotes"].list.len().min() >= 1
    assert set(result[t.HOTELS]["basis"]) == {"counts"}


def test_a_small_hotel_has_counts_only():
    chain = Chain(1000)
    chain.hotel[:20] = 9
    result = analyse(*chain.frames())
    assert result[t.HOTELS].filter(basis="counts")["hotel"].to_list() == ["Hotel 9"]
    assert set(result[t.GAINS].filter("changeable", pl.col("nps_gain").is_null())["hotel"]) == {"Hotel 9"}


def test_a_change_of_questions_neither_widens_other_intervals_nor_gives_a_retired_one_a_gain():
    reviews, *text = Chain(seed=1, days=1400).frames()
    found = analyse(reviews, *text)
    without = {
        name: pl.col("criteria").list.eval(pl.element().filter(pl.element().struct["name"] != name))
        for name in ("rooms", "cleanliness")
    }
    asked = pl.when(pl.col("date").dt.year() == 2020).then(without["rooms"]).otherwise(without["cleanliness"])
    gains = of_chain(analyse(reviews.with_columns(criteria=asked), *text)[t.CRITERIA_GAINS])
    assert "cleanliness" not in gains["criterion"]
    changed, usual = (
        each.filter(criterion="service").select(pl.col("nps_gain_high") / pl.col("nps_gain_low")).item()
        for each in (gains, of_chain(found[t.CRITERIA_GAINS]))
    )
    assert changed < 1.05 * usual


def test_sub_ratings_alone_are_enough():
    reviews, opinions, sentences = Chain(1000, hotels=1).frames()
    unknown = [pl.lit(None, reviews.schema[name]).alias(name) for name in ("date", "trip_type", "language")]
    result = analyse(reviews.with_columns(unknown), opinions.clear(), sentences.clear())
    assert result["systems"] == [t.CLIRS]
    assert of_chain(result[t.CRITERIA_GAINS])["criterion"][0] == "service"
    assert ["service"] in result[t.META_NODES]["aspects"].to_list()


@pytest.mark.parametrize(
    "oddity", ["all promoters", "no passives", "no complaints", "only early text", "only late text"]
)
def test_one_sided_data_gives_finite_figures(oddity):
    chain = Chain(600, hotels=2)
    if oddity == "all promoters":
        chain.classes[:] = 1
    if oddity == "no passives":
        chain.classes[chain.classes == 0] = -1
    if oddity == "no complaints":
        chain.scores, chain.marks = chain.scores.clip(0), chain.marks.clip(4)
    reviews, *text = chain.frames()
    if oddity.endswith("text"):
        written = (pl.col("review_id") < "r000240") == (oddity == "only early text")
        reviews, text = (
            reviews.with_columns(language=pl.when(written).then("language")),
            [f.filter(written) for f in text],
        )
    result = analyse(reviews, *text)
    assert (result["recommendations"] > 0) == (oddity not in ("all promoters", "no complaints"))
    for table in t.GAINS, t.CRITERIA_GAINS, t.META_NODES, t.RULES:
        assert all(column.is_finite().all() for column in result[table].select(pl.col(pl.Float64)))
