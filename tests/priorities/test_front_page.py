import json
from datetime import date

import polars as pl
import pytest
from polars.testing import assert_frame_equal
from priorities.guests import find, invent, told

from guestlens.models.text.trees import load_tree
from guestlens.schemas import loyalty, revisit
from guestlens.schemas.feedback import BETTER, SAME, WORSE
from guestlens.schemas.priorities import (
    CHANGES,
    COMPLAINTS,
    DIFFERENCES,
    INCIDENTS,
    ISSUES,
    RANKING,
    STANDINGS,
    STRENGTHS,
    TRAVELLERS,
)
from guestlens.schemas.table import Result

CHAIN = pl.col("hotel").is_null()


@pytest.fixture(scope="module")
def corpus():
    return invent(3000)


@pytest.fixture(scope="module")
def found(corpus):
    return find(*corpus)


def aspects(result):
    return [fix["aspect"] for fix in told(result)["priorities"]]


def test_what_costs_most_comes_first_not_what_is_said_most_nor_what_cannot_be_changed(found):
    assert set(aspects(found)[:3]) == {"room.noise", "staff.attitude", "room.bed"}
    assert not {"location.convenience", "value.price"} & set(found[RANKING]["aspect"])
    assert told(found)["priorities"][0]["issue"] in ("street-noise", "rude-staff")
    assert found[COMPLAINTS].filter(CHAIN, aspect="facilities.wifi")["nps_gain_low"].item() == 0


def test_the_gain_is_what_removing_the_complaint_really_adds():
    def nps(factor):
        return 100 * invent(20_000, seed=1, factor=factor)[0]["nps_class"].mean()

    truth = nps(lambda kind, *_: kind[0] != "room.noise") - nps(lambda *_: 1)
    fix = find(*invent(6000, factor=lambda *_: 1))[RANKING].filter(CHAIN, aspect="room.noise")
    assert fix["nps_gain_low"].item() < truth < fix["nps_gain_high"].item()
    assert fix["nps_gain_high"].item() - fix["nps_gain_low"].item() < truth


def test_no_gain_is_more_than_its_guests_could_give(corpus, found):
    reviews = corpus[0].filter(pl.col("date") > date(2023, 12, 31))
    for fix in found[RANKING].iter_rows(named=True):
        scope = reviews.filter(hotel=fix["hotel"]) if fix["hotel"] else reviews
        theirs = scope.filter(pl.col("review_id").is_in(fix["review_ids"]))["nps_class"]
        assert len(theirs) == fix["guests"]
        assert {quote["review_id"] for quote in fix["quotes"]} <= set(fix["review_ids"])
        ceiling = 100 * (1 - theirs).sum() / scope.height
        assert 0 <= fix["nps_gain_low"] <= fix["nps_gain"] <= fix["nps_gain_high"] <= ceiling + 1e-5


def test_the_noisy_hotel_stands_out_and_rises(found):
    standing_out = found[COMPLAINTS].filter("stands_out").sort("excess", descending=True)
    assert standing_out.select("hotel", "aspect").row(0) == ("Birch", "room.noise") and standing_out.height <= 2
    assert found[CHANGES].filter("rising", ~CHAIN).select("hotel", "aspect").rows() == [("Birch", "room.noise")]
    assert found[RANKING].filter(hotel="Birch", rank=1)["aspect"].item() == "room.noise"
    assert found[STANDINGS].filter(versus_peers=WORSE)["hotel"].to_list() == ["Birch"]


def test_earlier_priorities_are_followed_up(found):
    verdicts = dict(found[CHANGES].filter(CHAIN).drop_nulls("before_rank").select("aspect", "verdict").rows())
    assert verdicts == {"room.bed": BETTER, "staff.attitude": SAME, "room.noise": WORSE}


def test_a_single_incident_the_failed_traveller_and_the_strength_are_told(found):
    assert found[INCIDENTS].select("aspect", "review_id").rows() == [("cleanliness.pests", "r00000")]
    failed = found[TRAVELLERS].filter(CHAIN, "failed")
    assert failed.select("trip_type", "name").rows() == [("family", "Rude or unfriendly staff")]
    strength = found[STRENGTHS].filter(CHAIN)
    assert strength["aspect"].to_list() == ["food.breakfast"] and strength["nps_gain_low"].item() > 2


def test_issues_are_counted_by_guest_with_their_own_quotes(corpus, found):
    noise = found[ISSUES].filter(CHAIN, aspect="room.noise").row(0, named=True)
    guests = corpus[2].filter(aspect="room.noise")["review_id"].n_unique()
    assert (noise["issue"], noise["name"], noise["all_guests"]) == ("street-noise", "Street noise", guests)
    assert "noise" in noise["quotes"][0]["text"]
    listed = next(each for each in told(found)["issues"] if each["issue"] == "street-noise")
    assert (listed["guests"], listed["recent_guests"], listed["discovered"]) == (guests, noise["guests"], False)


def only_at(hotel, kind, times):
    return lambda its_kind, its_hotel, *_: times if (its_kind, its_hotel) == (kind, hotel) else 1


def test_what_sets_a_hotel_apart_is_told_even_where_it_cannot_be_changed():
    result = find(*invent(3000, factor=only_at("Elm", ("location.convenience", -1), 3)))
    assert result[DIFFERENCES].filter(~pl.col("praised"))["hotel", "issue"].rows() == [("Elm", "far-from-sights")]


def test_a_hotel_is_never_advised_on_other_hotels_guests(corpus):
    reviews, sentences, opinions = corpus
    noisy = opinions.filter(aspect="room.noise").join(reviews.filter(hotel="Elm"), on="review_id", how="semi")
    result = find(reviews, sentences, opinions.join(noisy[2:], on=["review_id", "aspect"], how="anti"))
    assert "room.noise" not in result[RANKING].filter(hotel="Elm")["aspect"]
    elm = result[ISSUES].filter(hotel="Elm", issue="street-noise").row(0, named=True)
    assert elm["guests"] == 2 and elm["share"] == pytest.approx(2 / elm["total"], abs=1e-6)


def test_a_hotel_whose_issues_are_too_thin_is_advised_by_aspect():
    reviews, sentences, opinions = invent(50, hotels=["Alder"])
    kinds = list(load_tree("hotel").leaves["facilities.wifi"].issues)
    wifi = opinions.filter(aspect="facilities.wifi").head(len(kinds)).with_columns(issue=pl.Series(kinds))
    fixes = find(reviews, sentences, pl.concat([opinions.filter(aspect="room.noise"), wifi]))[RANKING]
    assert fixes.filter(CHAIN, aspect="facilities.wifi")["issue", "name", "guests"].rows() == [(None, "Wi-Fi", 3)]


def test_a_problem_that_is_scattered_over_many_issues_is_advised_whole(corpus):
    reviews, sentences, opinions = corpus
    kinds = list(load_tree("hotel").leaves["room.noise"].issues)
    in_turn = (pl.int_range(pl.len()).over("aspect") % (3 * len(kinds))).replace_strict(
        range(len(kinds)), kinds, default="general"
    )
    scattered = opinions.with_columns(issue=pl.when(aspect="room.noise").then(in_turn).otherwise("issue"))
    noise = find(reviews, sentences, scattered)[RANKING].filter(aspect="room.noise")
    assert noise.filter(pl.col("issue").is_null())["hotel", "rank"].rows() == [("Birch", 1)]
    assert noise.filter(hotel="Birch").height == 1


def test_an_undated_incident_is_listed(corpus):
    reviews, *annotations = corpus
    undated = reviews.with_columns(date=pl.when(pl.col("review_id") != "r00000").then("date"))
    assert find(undated, *annotations)[INCIDENTS]["review_id", "date"].rows() == [("r00000", None)]


def test_a_lone_hotels_rise_is_told_once():
    assert find(*invent(600, hotels=["Birch"]))[CHANGES].filter("rising")["hotel", "aspect"].rows() == [
        ("Birch", "room.noise")
    ]


def test_aspects_are_the_fixes_where_the_text_model_names_no_issue(corpus):
    reviews, sentences, opinions = corpus
    unnamed = opinions.with_columns(issue=pl.when(pl.col("score") < 0).then(pl.lit("general")))
    fixes = find(reviews, sentences, unnamed)[RANKING].filter(CHAIN)
    assert {"Noise", "Staff attitude"} <= set(fixes["name"]) and "value.price" not in fixes["aspect"]


def test_a_problem_that_has_ended_is_no_longer_advised():
    def factor(kind, hotel, recent, trip):
        return (0 if recent else 6) if kind[0] == "room.noise" else 1

    result = find(*invent(3000, factor=factor))
    assert "room.noise" not in result[RANKING]["aspect"]
    assert told(result)["recent"]["first_date"] == "2024-01-01" and told(result)["reviews"] == 3000


def test_a_small_hotel_reaches_further_back():
    standings = find(*invent(720))[STANDINGS]
    assert standings["recent_reviews"].to_list() == [361] + [120] * 6


def test_one_mistyped_year_changes_nothing(corpus, found):
    reviews, *annotations = corpus
    mistyped = pl.when(pl.col("review_id") == "r00007").then(date(2052, 5, 1)).otherwise("date")
    result = find(reviews.with_columns(date=mistyped), *annotations)
    assert result.facts == found.facts
    for key in "incidents", "rising", "recent":
        assert told(result)[key] == told(found)[key]
    assert aspects(result) == aspects(found)


def test_one_hotel_has_the_same_advice_as_its_chain():
    chain, hotel = (each.drop("hotel") for each in find(*invent(600, hotels=["Alder"]))[RANKING].partition_by("hotel"))
    assert_frame_equal(chain, hotel)


@pytest.mark.parametrize("seed", range(4))
def test_shuffled_ratings_promise_no_gain(corpus, seed):
    reviews, *annotations = corpus
    fixes = find(reviews.with_columns(pl.col("nps_class").shuffle(seed)), *annotations)[RANKING]
    assert fixes.height and not fixes["nps_gain"].count()


def test_the_mean_rating_is_on_each_sites_own_scale(corpus):
    reviews, *annotations = corpus
    times = pl.when(pl.row_index() < 1000).then(2).otherwise(1)
    reviews = reviews.with_columns(pl.col("rating", "scale_high") * times)
    assert told(find(reviews, *annotations))["mean_ratings"] == [
        {"mean": round(part["rating"].mean(), 2), "scale": scale, "ratings": part.height}
        for scale, part in [(5, reviews[1000:]), (10, reviews[:1000])]
    ]


def test_a_leaf_marked_as_an_incident_alerts_at_each_complaint(corpus, tmp_path):
    (tmp_path / "own.yaml").write_text(
        "domain: hotel\nextends: hotel\nareas: {room: {leaves: {bed: {incident: true}}}}"
    )
    kinds = find(*corpus, tree=load_tree(str(tmp_path / "own.yaml")))[INCIDENTS]["kind"]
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
    facts = told(with_unread(corpus, unread))
    assert facts["with_text"] - facts["read"] == corpus[0].filter(unread).height
    assert bool(facts["priorities"]) == bool(facts["strengths"]) == ranked != facts["partly_read"]


def test_no_trend_is_told_where_the_latest_texts_went_unread(corpus):
    result = with_unread(corpus, (pl.row_index() < 1500) & (pl.row_index() % 5 > 1))
    assert result[CHANGES].is_empty()
    assert result[STANDINGS]["recent_partly_read"].all()


def test_where_nothing_differs_alerts_are_rare():
    results = [find(*invent(1200, seed, factor=lambda *_: 1)) for seed in range(6)]
    assert sum(bool(told(each)["rising"]) for each in results) <= 1
    assert sum(bool(told(each)["failed_travellers"]) for each in results) <= 1


def test_longer_reviews_are_not_rising_complaints():
    assert not told(find(*invent(3000, factor=lambda kind, hotel, recent, trip: 2 if recent else 1)))["rising"]


def test_a_bad_hotel_that_joins_the_data_is_not_a_change():
    reviews, *annotations = invent(4000, factor=lambda kind, hotel, *_: 9 if hotel == "Fir" and kind[1] < 0 else 1)
    reviews = reviews.filter((pl.col("hotel") != "Fir") | (pl.col("date").dt.year() == 2024))
    result = find(reviews, *(frame.join(reviews, on="review_id", how="semi") for frame in annotations))
    chain = result[STANDINGS].row(0, named=True)
    assert chain["now_nps"] < chain["before_nps"] - 10
    assert chain["versus_before"] == SAME and not told(result)["rising"]


def test_what_nobody_says_plainly_is_no_strength_and_no_priority(corpus, found):
    reviews, sentences, opinions = corpus
    first, *rest = aspects(found)
    unsure = pl.when(pl.col("aspect").is_in([first, "food.breakfast"])).then(0.5).otherwise("confidence")
    result = find(reviews, sentences, opinions.with_columns(confidence=unsure))
    assert aspects(result) == rest and not told(result)["strengths"]


def test_hotels_are_shrunk_toward_the_chain(found):
    chain, *hotels = found[STANDINGS].to_dicts()
    assert all(0 < (each["adjusted_nps"] - chain["nps"]) / (each["nps"] - chain["nps"]) < 1 for each in hotels)
    noise = found[COMPLAINTS].filter(aspect="room.noise")
    birch = noise.filter(hotel="Birch").row(0, named=True)
    assert birch["share_low"] <= birch["expected_share"] < birch["share"]


def test_a_method_adds_only_what_it_found_about_that_issue(corpus):
    reviews, _, opinions = corpus
    rude = opinions.filter(issue="rude-staff")["review_id"].implode()
    intents = reviews.select(
        "review_id",
        "hotel",
        intent=pl.when(pl.col("review_id").is_in(rude)).then(pl.lit("no")).otherwise(pl.lit("yes")),
    )
    trigger = {"criterion": "rooms", "aspect": "room.noise", "issue": "street-noise", "low_share": 0.6}
    triggers = loyalty.META_ACTIONS.from_rows([trigger | {"others_low_share": 0.2}])
    fixes = find(*corpus, methods=Result({revisit.INTENTS: intents, loyalty.META_ACTIONS: triggers}))[RANKING]
    insights = {row["issue"]: (row["guests"], row["insights"]) for row in fixes.filter(CHAIN).to_dicts()}
    guests, [staying_away] = insights["rude-staff"]
    assert (
        staying_away["text"]
        == f"Of the {guests} who say either way, {guests} won't return, against 0% of other guests."
    )
    assert [each["method"] for each in insights["street-noise"][1]] == ["loyalty"]
    assert insights["worn-soft-mattress"][1] == []


def test_a_given_earlier_period_is_the_one_compared():
    result = find(*invent(900, factor=lambda *_: 0.3), previous=invent(900, seed=1, factor=lambda k, *_: 1.5 - k[1]))
    assert told(result)["nps_trend"] == BETTER
    assert result[STANDINGS].row(0, named=True)["before_rated"] == 900


def test_row_order_changes_nothing(corpus, found):
    shuffled = find(*(frame.sample(fraction=1, shuffle=True, seed=3) for frame in corpus))
    for table, frame in found.tables.items():
        assert_frame_equal(shuffled[table], frame, check_exact=True)


def test_a_few_reviews_get_counts_and_quotes_only():
    result = find(*invent(24))
    fixes = result[RANKING]
    assert fixes.height and fixes["quotes"].list.len().min() > 0
    assert fixes["share"].count() == fixes["nps_gain"].count() == 0
    assert told(result)["nps_trend"] is None and not told(result)["enough_reviews"]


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
    assert json.loads(json.dumps(told(result), allow_nan=False))["reviews"] == count
    assert (told(result)["nps"] is None) == (missing == "nps_class")
    for frame in result.tables.values():
        assert all(column.is_finite().all() for column in frame.select(pl.col(pl.Float64)))
