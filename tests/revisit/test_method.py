import json

import numpy as np
import polars as pl
import pytest
from polars.testing import assert_frame_equal
from revisit.stays import QUICK, TREE, analyse, corpus, tokens_of, with_reviews

from guestlens.errors import Skip
from guestlens.models.batches import REVIEWS_AT_ONCE, in_batches
from guestlens.models.revisit import classifiers, counterfactuals, documents, intents, topics
from guestlens.models.revisit.normalise import word_table
from guestlens.schemas import revisit as tables
from guestlens.schemas.annotations import OPINIONS, SENTENCES, TOKENS
from guestlens.schemas.reviews import REVIEWS
from guestlens.settings.revisit import IntentSettings, TopicSettings


@pytest.fixture(scope="module")
def given():
    return corpus(1500)


@pytest.fixture(scope="module")
def done(given):
    return analyse(given)


def test_planted_drivers_are_found_and_classed(done):
    assert set(done.facts["auc"]) == {"2-3", "4-5"}
    assert min(done.facts["auc"].values()) > 0.85
    drivers = done.tables[tables.DRIVERS]
    found = set(drivers.select("aspect", "direction", "factor").iter_rows())
    assert {
        ("room.noise", "away", "basic"),
        ("facilities.leisure", "back", "excitement"),
        ("food.breakfast", "away", "performance"),
    } <= found
    assert "facilities.parking" not in drivers["aspect"]
    for driver in drivers.filter(aspect="room.noise", direction="away").iter_rows(named=True):
        assert driver["name"].startswith("Noise (criticised): ")
        assert driver["would_return_high"] < driver["would_return_otherwise"]
        assert driver["trend"][-1]["shap"] < driver["trend"][0]["shap"]
        assert len(driver["review_ids"]) == driver["reviews"]
        assert len(driver["quotes"]) == 3


def test_counterfactuals_mend_what_can_be_changed(done):
    changes = done.tables[tables.COUNTERFACTUALS]
    assert changes.filter(changes=1)["aspects"].to_list() == [["room.noise"]] * 2
    assert "location.convenience" not in changes["aspects"].explode()
    turned = done.tables[tables.DOCUMENTS].filter(pl.col("review_id").is_in(changes["review_ids"].explode().to_list()))
    assert turned.select("part", "returns").unique().rows() == [("test", False)]


def test_every_review_has_reasons_that_are_its_own(given, done):
    reasons = done.tables[tables.REASONS]
    assert sorted(reasons["review_id"]) == given[REVIEWS]["review_id"].to_list()
    noisy = given[OPINIONS].filter(aspect="room.noise", score=-1)["review_id"].to_list()
    blamed = reasons.explode("reasons").unnest("reasons").filter(pl.col("name").str.starts_with("Noise (criticised)"))
    assert blamed.filter(pl.col("shap") < -1)["review_id"].is_in(noisy).mean() > 0.95


def test_noise_rises_over_the_years_and_fewer_come_back(done):
    effects = done.tables[tables.TOPIC_EFFECTS].filter(
        pl.col("name").str.starts_with("Noise (criticised)"), covariate="year"
    )
    assert len(effects) and (effects["effect_low"] > 0).all()
    rates = done.tables[tables.RATES]
    years = rates.filter(level="year")
    assert years["would_return"][-1] < years["would_return"][0]
    assert rates.group_by("level").agg(pl.sum("reviews"))["reviews"].to_list() == [1500] * 5


def test_word2vec_finds_a_term_that_no_seed_holds(done):
    assert done.tables[tables.TERMS].filter(role="grown")["term"].to_list() == ["rebook"]


def test_the_papers_labeller_learns_negation_from_ratings(given, done):
    text = given[REVIEWS], given[SENTENCES].with_columns(revisit=pl.lit("none")), given[TOKENS]
    result = intents.label(*text, done.tables[tables.TERMS], IntentSettings(labeller="paper"), seed=0)
    assert (result.tables[tables.INTENTS]["intent"] == done.tables[tables.INTENTS]["intent"]).mean() > 0.98
    with pytest.raises(Skip, match="paper's labeller"):
        unrated = with_reviews(given, nps_class=None)[REVIEWS]
        intents.label(unrated, *text[1:], done.tables[tables.TERMS], IntentSettings(labeller="paper"), seed=0)


def test_topics_never_see_the_sentence_that_gave_the_label(done):
    assert not done.tables[tables.WORDS]["words"].explode().str.contains("said|rebook").any()


def test_nothing_is_learned_from_test_reviews(done):
    rows, words = done.tables[tables.DOCUMENTS], done.tables[tables.WORDS]
    test = pl.col("review_id").is_in(rows.filter(part="test")["review_id"].to_list())
    rows = rows.with_columns(returns=pl.col("returns") ^ test, year=pl.when(test).then(1990).otherwise("year"))
    words = words.with_columns(words=pl.when(test).then(pl.lit(["novel", "spa"])).otherwise("words"))
    refit = topics.fit(rows, words, QUICK.topics, seed=0)
    proportions = tables.PROPORTIONS.check(refit.tables[tables.PROPORTIONS])
    files = refit.files | classifiers.fit(rows, proportions, QUICK.classifier, seed=0).files
    models = [name for name in files if not name.endswith("metrics.json")]
    assert len(models) == 4
    assert [files[name] for name in models] == [done.files[name] for name in models]


def test_answers_given_at_random_have_no_drivers():
    done = analyse(corpus(1000, shuffle_answers=True))
    assert all(abs(auc - 0.5) < 0.15 for auc in done.facts["auc"].values())
    assert all(done.tables[table].is_empty() for table in (tables.DRIVERS, tables.COUNTERFACTUALS, tables.REASONS))


def test_row_order_changes_nothing(given, done):
    again = analyse({table: frame.sample(fraction=1, shuffle=True, seed=1) for table, frame in given.items()})
    for table in set(done.tables) - set(given):
        assert_frame_equal(again.tables[table], done.tables[table], check_exact=True)
    assert again.files == done.files


def test_one_hotel_with_no_class_dates_trip_types_or_ratings_and_blank_reviews():
    given = with_reviews(corpus(400), hotel="Larkspur", hotel_stars=None, date=None, trip_type=None, nps_class=None)
    wordless = {"r00001": [], "r00002": ["spa"], "r00003": ["very", "much", "so"]}
    for review_id, lemmas in wordless.items():
        others = (pl.col("review_id") != review_id) | pl.col("words").list.contains(",")
        given[TOKENS] = pl.concat([given[TOKENS].filter(others), tokens_of(" ".join(lemmas), review_id=review_id)])
    given[OPINIONS] = given[OPINIONS].filter(~pl.col("review_id").is_in(["r00001", "r00003"]))
    done = analyse(given)
    assert done.facts["auc"]["unclassed"] > 0.75
    assert done.tables[tables.MODELS]["hotel_auc"].item() is None
    assert done.tables[tables.TOPIC_EFFECTS].is_empty()
    shares = dict(done.tables[tables.PROPORTIONS].iter_rows())
    assert len(shares) == 400
    assert shares["r00001"] == shares["r00003"] != shares["r00002"]
    assert np.allclose([sum(each) for each in shares.values()], 1)
    json.dumps([done.facts, *(json.loads(done.files[name]) for name in done.files if ".json" in name)], allow_nan=False)


@pytest.mark.parametrize(
    ("size", "reason"), [(0, "no English"), (1, "It takes 20 of each"), (40, "It takes 20 of each")]
)
def test_too_few_reviews_skip(size, reason):
    with pytest.raises(Skip, match=reason):
        analyse(corpus(size))


def test_reviews_that_say_nothing_else_skip():
    given = corpus(200)
    given[TOKENS] = given[TOKENS].filter(pl.col("words").list.contains(","))
    with pytest.raises(Skip, match="too little"):
        analyse(given)


@pytest.mark.parametrize(
    ("noes", "models"),
    [((80, 80, 5), ["2-3", "4-5", None]), ((10, 80, 5), ["all"] * 3), ((10, 10, 10), ["all"] * 3)],
)
def test_thin_classes_are_pooled_or_skipped_with_a_reason(noes, models):
    answers = zip(("2-3", "4-5", "unclassed"), noes, strict=True)
    rows = [(name, intent) for name, no in answers for intent in ["no"] * no + ["yes"] * 100]
    plan = documents.plan_classes(pl.DataFrame(rows, ["hotel_class", "intent"], orient="row"), 60)
    assert plan["model"].to_list() == models
    assert "Only 100 guests say yes and" in plan["note"][2]


def test_aspects_tie_sentences_together_but_never_show_as_words(done):
    assert done.tables[tables.WORDS]["words"].explode().str.contains(r"^#room\.noise-$").any()
    assert "#" not in done.tables[tables.TOPICS].write_json()


def test_names_of_hotels_and_places_are_no_topic_words(given, done):
    text = "Lisbon lisbon Lisbon larkspur Wifi the/DT terrace not very clean/JJ not only/DT quiet/JJ"
    ids = given[REVIEWS]["review_id"].head(20)
    tokens = pl.concat(tokens_of(text, review_id=each) for each in ids)
    labels = done.tables[tables.INTENTS], tables.LABEL_SENTENCES.from_rows([])
    plain = QUICK.documents.model_copy(update={"mark_complaints": False, "aspect_words": False})
    prepared = documents.prepare(
        given[REVIEWS], given[SENTENCES], tokens, given[OPINIONS], *labels, TREE, plain, seed=0
    )
    assert prepared.tables[tables.WORDS]["words"].to_list() == [["wifi", "terrace", "not clean", "quiet"]] * 20


def test_a_word_is_not_changed_by_the_review_before(given, done):
    texts = {"r00000": "terrace maybe not", "r00001": "clean/JJ terrace thank you", "r00002": "d floor"}
    tokens = pl.concat(tokens_of(text, review_id=each) for each, text in texts.items())
    assert word_table(tokens)["word"].to_list() == " ".join(texts.values()).replace("/JJ", "").split()
    labels = done.tables[tables.INTENTS], tables.LABEL_SENTENCES.from_rows([])
    plain = QUICK.documents.model_copy(update={"mark_complaints": False})
    prepared = documents.prepare(given[REVIEWS], given[SENTENCES], tokens, given[OPINIONS], *labels, TREE, plain, 0)
    assert prepared.tables[tables.WORDS].filter(review_id="r00001")["words"][0][0] == "clean"


def test_batches_hold_whole_reviews_and_lose_none(tmp_path):
    rows = pl.DataFrame({"review_id": [f"r{number}" for number in range(2 * REVIEWS_AT_ONCE + 1)] * 2})
    rows.write_parquet(tmp_path / "rows.parquet")
    batches = list(in_batches(rows.unique(), pl.scan_parquet(tmp_path / "rows.parquet")))
    assert [len(reviews) for reviews, _ in batches] == [REVIEWS_AT_ONCE, REVIEWS_AT_ONCE, 1]
    assert all(sorted(scanned["review_id"]) == sorted([*reviews["review_id"]] * 2) for reviews, scanned in batches)


def test_the_threshold_suits_a_chain_too_large_to_tune_on():
    random, size = np.random.default_rng(0), 6 * classifiers.TUNING_ROWS
    noise = random.random(size)
    returns = random.logistic(size=size) < 7 - 7 * noise
    ids = pl.DataFrame({"review_id": [f"r{number:05}" for number in range(size)]})
    part = pl.Series(np.where(np.arange(size) % 5, "train", "test"))
    rows = ids.with_columns(hotel_class=pl.lit("all"), hotel=pl.lit("Larkspur"), returns=returns, part=part)
    shares = ids.with_columns(proportions=pl.Series(np.c_[noise, 1 - noise]).arr.to_list())
    model = classifiers.fit(rows, shares, QUICK.classifier, seed=0).tables[tables.MODELS]
    assert model["f_score_no"].item() > 0.3


def test_a_model_that_calls_no_review_no_proposes_no_change(done):
    model = done.tables[tables.MODELS].row(0, named=True)
    stated = done.tables[tables.DOCUMENTS].drop_nulls("part")
    rows, shares = classifiers.by_class(stated, done.tables[tables.PROPORTIONS])[model["hotel_class"]]
    classifier = classifiers.Classifier.saved(done.files[classifiers.file_name(model["hotel_class"])], model)
    named = done.tables[tables.TOPICS].filter(hotel_class=model["hotel_class"])
    assert counterfactuals.find(rows, shares, named, np.ones(len(named), bool), classifier, 0, TREE, 3).is_empty()


def test_the_search_rejects_too_few_topics_and_bounds_the_vocabulary(done):
    training = done.tables[tables.DOCUMENTS].filter(part="train")
    rare = pl.int_range(pl.len()).mod(400).cast(pl.String)
    words = done.tables[tables.WORDS].with_columns(pl.col("words").list.concat(pl.concat_list("rare" + rare)))
    found, tried = topics.search(training, words, TopicSettings(max_vocabulary=100), seed=0)
    assert len(found.vocabulary) == 100
    assert [each["topics"] for each in tried] == [6, 11, 15, 20]
    assert len(found.model.beta) > 6
