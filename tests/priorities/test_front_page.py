import json

import polars as pl
import pytest
from polars.testing import assert_frame_equal
from priorities.guests import find, invent

from guestlens.models.priorities.votes import votes
from guestlens.models.text.trees import load_tree
from guestlens.schemas import loyalty, revisit
from guestlens.schemas.priorities import (
    BETTER,
    CHANGES,
    COMPLAINTS,
    INCIDENTS,
    ISSUES,
    RANKING,
    SAME,
    STANDINGS,
    STRENGTHS,
    TRAVELLERS,
    WORSE,
)

CHAIN = pl.col("hotel").is_null()


@pytest.fixture(scope="module")
def corpus():
    return invent(3000)


@pytest.fixture(scope="module")
def found(corpus):
    return find(*corpus)


def aspects(result):
    return [fix["aspect"] for fix in result.facts["priorities"]]


def test_what_costs_most_comes_first_not_what_is_said_most_nor_what_cannot_be_changed(found):
    assert set(aspects(found)[:3]) == {"room.noise", "staff.attitude", "room.bed"}
    assert "location.convenience" not in found.tables[RANKING]["aspect"]
    assert found.tables[COMPLAINTS].filter(CHAIN, aspect="facilities.wifi")["nps_gain_low"].item() == 0


def test_the_gain_is_what_removing_the_complaint_really_adds():
    def nps(factor):
        return 100 * invent(20_000, seed=1, factor=factor)[0]["nps_class"].mean()

    truth = nps(lambda kind, *_: kind[0] != "room.noise") - nps(lambda *_: 1)
    fix = find(*invent(6000, factor=lambda *_: 1)).tables[RANKING].filter(CHAIN, aspect="room.noise")
    assert fix["nps_gain_low"].item() < truth < fix["nps_gain_high"].item()
    assert fix["nps_gain_high"].item() - fix["nps_gain_low"].item() < truth / 2


def test_no_gain_is_more_than_its_guests_could_give(corpus, found):
    reviews = corpus[0]
    for fix in found.tables[RANKING].iter_rows(named=True):
        scope = reviews.filter(hotel=fix["hotel"]) if fix["hotel"] else reviews
        theirs = scope.filter(pl.col("review_id").is_in(fix["review_ids"]))["nps_class"]
        assert len(theirs) == fix["guests"]
        assert {quote["review_id"] for quote in fix["quotes"]} <= set(fix["review_ids"])
        ceiling = 100 * (1 - theirs).sum() / scope.height
        assert 0 <= fix["nps_gain_low"] <= fix["nps_gain"] <= fix["nps_gain_high"] <= ceiling + 1e-5


def test_the_noisy_hotel_stands_out_and_rises(found):
    standing_out = found.tables[COMPLAINTS].filter("stands_out").sort("excess", descending=True)
    assert standing_out.select("hotel", "aspect").row(0) == ("Birch", "room.noise") and standing_out.height <= 2
    assert found.tables[CHANGES].filter("rising", ~CHAIN).select("hotel", "aspect").rows() == [("Birch", "room.noise")]
    assert found.tables[RANKING].filter(hotel="Birch", rank=1)["aspect"].item() == "room.noise"
    assert found.tables[STANDINGS].filter(versus_peers=WORSE)["hotel"].to_list() == ["Birch"]


def test_earlier_priorities_are_followed_up(found):
    verdicts = dict(found.tables[CHANGES].filter(CHAIN).drop_nulls("before_rank").select("aspect", "verdict").rows())
    assert verdicts == {"room.bed": BETTER, "staff.attitude": SAME, "room.noise": WORSE}


def test_a_single_incident_the_failed_traveller_and_the_strength_are_told(found):
    assert found.tables[INCIDENTS].select("aspect", "review_id").rows() == [("cleanliness.pests", "r00000")]
    failed = found.tables[TRAVELLERS].filter(CHAIN, "failed")
    assert failed.select("trip_type", "name").rows() == [("family", "Staff attitude")]
    assert found.tables[STRENGTHS].filter(CHAIN)["aspect"].to_list() == ["food.breakfast"]


def test_issues_are_counted_by_guest_with_their_own_quotes(corpus, found):
    noise = found.tables[ISSUES].filter(CHAIN, aspect="room.noise").row(0, named=True)
    guests = corpus[2].filter(aspect="room.noise")["review_id"].n_unique()
    assert (noise["issue"], noise["name"], noise["guests"]) == ("street-noise", "Street noise", guests)
    assert "noise" in noise["quotes"][0]["text"]
    assert {"aspect": "room.noise", "issue": "street-noise", "name": "Street noise", "guests": guests} in found.facts[
        "issues"
    ]


def test_a_leaf_marked_as_an_incident_alerts_at_each_complaint(corpus, tmp_path):
    (tmp_path / "own.yaml").write_text(
        "domain: hotel\nextends: hotel\nareas: {room: {leaves: {bed: {incident: true}}}}"
    )
    kinds = find(*corpus, tree=load_tree(str(tmp_path / "own.yaml"))).tables[INCIDENTS]["kind"]
    assert kinds.unique(maintain_order=True).to_list() == ["pests", "room.bed"]


def with_unread(corpus, unread):
    reviews, *annotations = corpus
    reviews = reviews.with_columns(
        pl.col("criteria").list.head(0), language=pl.when(unread).then(pl.lit("sw")).otherwise("language")
    )
    return find(reviews, *(table.join(reviews.filter(unread), on="review_id", how="anti") for table in annotations))


@pytest.mark.parametrize(
    ("unread", "ranked"),
    [
        (pl.row_index() % 7 == 0, True),
        (pl.row_index() % 7 > 1, False),
        ((pl.row_index() % 7 > 3) & (pl.col("nps_class") < 1), False),
    ],
    ids=["some", "most", "the unhappy"],
)
def test_nothing_is_ranked_on_a_small_or_skewed_part_of_the_texts(corpus, unread, ranked):
    facts = with_unread(corpus, unread).facts
    assert facts["with_text"] - facts["read"] == corpus[0].filter(unread).height
    assert bool(facts["priorities"]) == bool(facts["strengths"]) == ranked != facts["partly_read"]


def test_no_trend_is_told_where_the_latest_texts_went_unread(corpus):
    result = with_unread(corpus, (pl.row_index() < 1500) & (pl.row_index() % 5 > 1))
    assert result.tables[CHANGES].is_empty()
    assert result.tables[STANDINGS]["recent_partly_read"].all()


def test_where_nothing_differs_alerts_are_rare():
    results = [find(*invent(1200, seed, factor=lambda *_: 1)) for seed in range(6)]
    assert sum(bool(each.facts["rising"]) for each in results) <= 1
    assert sum(bool(each.facts["failed_travellers"]) for each in results) <= 1


def test_longer_reviews_are_not_rising_complaints():
    assert not find(*invent(3000, factor=lambda kind, hotel, recent, trip: 2 if recent else 1)).facts["rising"]


def test_a_bad_hotel_that_joins_the_data_is_not_a_change():
    reviews, *annotations = invent(4000, factor=lambda kind, hotel, *_: 9 if hotel == "Fir" and kind[1] < 0 else 1)
    reviews = reviews.filter((pl.col("hotel") != "Fir") | (pl.col("date").dt.year() == 2024))
    result = find(reviews, *(frame.join(reviews, on="review_id", how="semi") for frame in annotations))
    chain = result.tables[STANDINGS].row(0, named=True)
    assert chain["now_nps"] < chain["before_nps"] - 10
    assert chain["versus_before"] == SAME and not result.facts["rising"]


def test_doubtful_quotes_stay_off_the_first_page():
    reviews, sentences, opinions = invent(300)
    noise = pl.col("text").str.contains("noise")
    doubts = {
        "the model is unsure": (sentences, opinions.with_columns(confidence=0.6)),
        "it is denied": (sentences.with_columns(pl.col("text").str.replace("The noise", "No noise")), opinions),
        "the tone disagrees": (sentences.with_columns(negative=False), opinions),
        "the words say nothing": (
            sentences.with_columns(text=pl.when(noise).then(pl.lit("So be it")).otherwise("text")),
            opinions,
        ),
    }
    for doubt, annotations in {None: (sentences, opinions), **doubts}.items():
        fix = find(reviews, *annotations).tables[RANKING].filter(CHAIN, aspect="room.noise").row(0, named=True)
        assert (len(fix["quotes"]), fix["sure_quotes"]) == (1, 0 if doubt else 1), doubt  # all say the same words


def test_what_nobody_says_plainly_is_no_strength_and_no_first_priority(corpus, found):
    reviews, sentences, opinions = corpus
    first, *rest = aspects(found)
    unsure = pl.when(pl.col("aspect").is_in([first, "food.breakfast"])).then(0.5).otherwise("confidence")
    result = find(reviews, sentences, opinions.with_columns(confidence=unsure))
    assert aspects(result) == [*rest, first] and not result.facts["strengths"]


def test_hotels_are_shrunk_toward_the_chain(found):
    chain, *hotels = found.tables[STANDINGS].to_dicts()
    assert all(0 < (each["adjusted_nps"] - chain["nps"]) / (each["nps"] - chain["nps"]) < 1 for each in hotels)
    noise = found.tables[COMPLAINTS].filter(aspect="room.noise")
    birch = noise.filter(hotel="Birch").row(0, named=True)
    assert noise.filter(CHAIN)["share"].item() < birch["share"] < birch["guests"] / birch["total"]


def test_what_no_method_confirms_goes_behind(corpus, found):
    first, *rest = aspects(found)
    result = find(*corpus, votes={"loyalty": set(rest), "revisit": {rest[0]}})
    assert aspects(result) == [*rest, first]
    assert result.facts["priorities"][0]["methods"] == ["loyalty", "revisit"]


def test_a_method_votes_only_for_the_problems_that_it_trusts():
    gains = [
        {"hotel": None, "aspect": "room.noise", "reliable": True},
        {"hotel": None, "aspect": "room.bed", "reliable": False},
        {"hotel": "Elm", "aspect": "room.climate", "reliable": True},
    ]
    drivers = [{"aspect": "food.breakfast", "direction": "back"}]
    tables = {loyalty.GAINS: loyalty.GAINS.from_rows(gains), revisit.DRIVERS: revisit.DRIVERS.from_rows(drivers)}
    assert votes(tables, "text") == {"loyalty": {"room.noise"}}


def test_a_given_earlier_period_is_the_one_compared():
    result = find(*invent(900, factor=lambda *_: 0.3), previous=invent(900, seed=1, factor=lambda k, *_: 1.5 - k[1]))
    assert result.facts["nps_trend"] == BETTER
    assert result.tables[STANDINGS].row(0, named=True)["before_rated"] == 900


def test_row_order_changes_nothing(corpus, found):
    shuffled = find(*(frame.sample(fraction=1, shuffle=True, seed=3) for frame in corpus))
    for table, frame in found.tables.items():
        assert_frame_equal(shuffled.tables[table], frame, check_exact=True)


def test_a_few_reviews_get_counts_and_quotes_only():
    result = find(*invent(24))
    fixes = result.tables[RANKING]
    assert fixes.height and fixes["quotes"].list.len().min() > 0
    assert fixes["share"].count() == fixes["nps_gain"].count() == 0
    assert result.facts["nps_trend"] is None and not result.facts["enough_reviews"]


def test_with_no_text_sub_ratings_are_ranked(corpus):
    reviews, sentences, opinions = corpus
    assert aspects(find(reviews, sentences.clear(), opinions.clear())) == ["rating.service", "rating.rooms"]


@pytest.mark.parametrize("count", [1, 200])
@pytest.mark.parametrize("text", [True, False])
@pytest.mark.parametrize("missing", ["nps_class", "date", "criteria", "trip_type", "hotel_stars"])
def test_any_corpus_gets_a_result(count, text, missing):
    reviews, sentences, opinions = invent(count, hotels=["Alder"])
    reviews = reviews.with_columns(pl.lit(None, reviews.schema[missing]).alias(missing))
    result = find(reviews, *(frame if text else frame.clear() for frame in (sentences, opinions)))
    assert json.loads(json.dumps(result.facts, allow_nan=False))["reviews"] == count
    assert (result.facts["nps"] is None) == (missing == "nps_class")
    for frame in result.tables.values():
        assert all(column.is_finite().all() for column in frame.select(pl.col(pl.Float64)))
