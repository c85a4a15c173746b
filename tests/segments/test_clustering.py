import numpy as np
import polars as pl
import pytest
from polars.testing import assert_frame_equal
from segments.invented import (
    NO_OPINIONS,
    PLANTED,
    TREE,
    cloud,
    plant,
    reviews_of,
    segment,
    without_sub_ratings,
    written,
)
from sklearn.metrics import adjusted_rand_score

from guestlens.errors import Skip
from guestlens.models.segments.assignment import assign_reviews
from guestlens.models.segments.imputation import Imputer
from guestlens.models.segments.kmeans import level_share
from guestlens.models.segments.naming import name_segments
from guestlens.models.segments.ratings import collect_ratings, matrix
from guestlens.schemas.segments import ASSIGNMENTS, CHOICES, CRITERIA, GUESTS, RATINGS
from guestlens.settings.segments import RatingsSettings


@pytest.fixture(scope="module")
def planted():
    reviews, truth = plant()
    return reviews, truth, *segment(reviews)


def test_planted_segments_are_recovered_and_named(planted):
    _, truth, tables, facts, segmenter = planted
    found = tables[ASSIGNMENTS]["segment"].to_numpy()
    assert adjusted_rand_score(truth, found) >= 0.9
    assert (found == truth).mean() >= 0.95
    assert facts["stability"] >= 0.9
    assert {"Let down by service", "Found it overpriced", "Unhappy all round"} < {s.name for s in segmenter.segments}


def test_a_pattern_keeps_its_key_in_a_year_with_other_segments():
    reviews, truth = plant(600, seed=5, kinds=("happy", "low-value", "low-service"))
    assert (segment(reviews)[0][ASSIGNMENTS]["segment"].to_numpy() == truth).mean() >= 0.95


def test_new_reviews_are_assigned_by_the_saved_model(planted):
    new, truth = plant(300, seed=9)
    silent = without_sub_ratings(new.head(1)).with_columns(review_id=pl.lit("silent"))
    assigned = assign_reviews(planted[-1], {}, pl.concat([new, silent]), NO_OPINIONS)
    assert (assigned["segment"][:-1].to_numpy() == truth).mean() >= 0.95
    assert assigned["segment"][-1] is None
    assert assign_reviews(planted[-1], {}, silent, NO_OPINIONS)["segment"].to_list() == [None]


def test_segments_ignore_row_order_and_the_overall_rating(planted):
    reviews, _, tables, _, segmenter = planted
    changed = reviews.sample(fraction=1, shuffle=True, seed=1).with_columns(satisfaction=pl.lit(None, pl.Float64))
    again, _, same = segment(changed)
    assert same == segmenter
    assert_frame_equal(again[ASSIGNMENTS], tables[ASSIGNMENTS])


def test_held_out_guests_shape_neither_the_imputer_nor_the_centres():
    reviews, _ = plant(400, missing=0.15)
    tables, _, segmenter = segment(reviews, k=4)
    held_out = pl.col("review_id").is_in(tables[RATINGS].filter("held_out")["review_id"].to_list())
    flipped = pl.col("criteria").list.eval(pl.element().struct.with_fields(value=6 - pl.field("value")))
    changed = reviews.with_columns(criteria=pl.when(held_out).then(flipped).otherwise("criteria"))
    assert not changed.equals(reviews)
    assert segment(changed, k=4)[2] == segmenter


def test_the_default_follows_the_pattern_and_the_papers_settings_the_level():
    default, (tables, paper, _) = segment(cloud())[1], segment(cloud(), k=6, view="raw")
    assert default["view"] == "pattern"
    assert default["segments"] >= 3
    assert default["level_share"] < 0.5 < paper["level_share"]
    assert tables[CHOICES].select("k", "chosen").rows() == [(6, True)]


def test_guests_who_hate_everything_are_not_put_with_those_who_love_it():
    extremes = reviews_of([[1] * 5, [5] * 5] * 100, [1, 5] * 100).with_columns(pl.col("review_id") + "x")
    tables = segment(pl.concat([cloud(), extremes]), view="pattern")[0]
    segments = tables[GUESTS].filter(pl.col("review_id").str.ends_with("x")).sort("satisfaction")["segment"]
    assert segments.unique(maintain_order=True).to_list() == ["unhappy", "happy"]


def test_level_share_of_known_clusters():
    labels = np.array([0, 1])
    assert level_share(np.array([[1.0, 1], [5, 5]]), labels) == 1
    assert level_share(np.array([[1.0, 5], [5, 1]]), labels) == 0
    assert level_share(np.array([[1.0, 3], [5, 3]]), labels) == 0.5


def test_a_gap_is_filled_from_the_guests_other_answers():
    random = np.random.default_rng(0)
    ratings = (random.uniform(1, 5, (500, 1)) + random.normal(0, 0.3, (500, 4))).round().clip(1, 5)
    gaps = random.random(ratings.shape) < 0.2
    given = np.where(gaps, np.nan, ratings)
    filled = Imputer.fit(given).transform(given)
    assert (filled[~gaps] == ratings[~gaps]).all()
    assert np.mean((filled - ratings)[gaps] ** 2) < 0.25 * ratings.var()


def test_incomplete_rows_are_imputed_or_dropped():
    reviews, _ = plant(400, missing=0.1)
    complete = (reviews["criteria"].list.len() == 5).sum()
    tables, facts, _ = segment(reviews, k=3)
    assert facts["guests"] == (reviews["criteria"].list.len() >= 3).sum() > complete
    assert np.isfinite(matrix(tables[GUESTS]["filled"])).all()
    assert segment(reviews, ratings={"missing": "drop"}, k=3)[1]["guests"] == complete


def test_hardly_asked_and_constant_criteria_are_left_out():
    ratings = np.random.default_rng(0).integers(1, 6, (300, 5)).astype(float)
    ratings[:, 0], ratings[30:, 1] = 5, np.nan
    tables, _, segmenter = segment(reviews_of(ratings, [4] * 300), k=3)
    assert segmenter.criteria == ["rooms", "service", "value"]
    assert tables[CRITERIA].drop_nulls("left_out").select("criterion", "imputed", "left_out").rows() == [
        ("cleanliness", 0, "Every guest gave the same answer."),
        ("location", 0, "Hardly asked in this period."),
    ]


def test_with_no_sub_ratings_segments_come_from_the_text():
    reviews, truth = plant(400, kinds=tuple(PLANTED)[:4])
    opinions = written(reviews, truth)[1]
    tables, facts, segmenter = segment(without_sub_ratings(reviews), opinions)
    assert facts["source"] == "text"
    assert adjusted_rand_score(truth, tables[ASSIGNMENTS]["segment"]) == 1
    assert {each.key for each in segmenter.segments} == {"happy", "low-room", "low-staff", "low-value"}
    assert assign_reviews(segmenter, {}, reviews, opinions)["segment"].equals(tables[ASSIGNMENTS]["segment"])


def test_a_guests_reviews_of_one_venue_stay_on_one_side():
    reviews = plant(600)[0].with_columns(guest_key=(pl.int_range(pl.len()) // 12).cast(pl.String))
    ratings = collect_ratings(reviews, NO_OPINIONS, TREE, RatingsSettings(), 0).tables[RATINGS]
    groups = ratings.join(reviews, on="review_id").group_by("guest_key", "hotel")
    assert groups.agg(pl.col("group", "held_out").n_unique()).select("group", "held_out").unique().rows() == [(1, 1)]
    assert ratings["held_out"].mean() == pytest.approx(0.2)


@pytest.mark.parametrize(
    ("reviews", "reason"),
    [
        (reviews_of([], []), "have none"),
        (plant(1)[0], "100|rate differently"),
        (plant(40)[0], "only 40"),
        (without_sub_ratings(plant(200)[0]), "have none"),
        (reviews_of(np.full((200, 5), 5), [5] * 200), "rate differently"),
        (plant(200)[0].with_columns(guest_key=pl.lit("one")), "too few different guests"),
    ],
)
def test_too_little_data_is_a_skip_with_a_reason(reviews, reason):
    with pytest.raises(Skip, match=reason):
        segment(reviews)


@pytest.mark.parametrize("k", [None, 6])
def test_fewer_distinct_rows_than_k_give_that_many_segments(k):
    reviews = reviews_of([[5, 5, 5, 5, 5], [4, 4, 4, 1, 4]] * 100, [5, 3] * 100)
    assert {each.key for each in segment(reviews, k=k)[2].segments} == {"happy", "low-service"}


def test_like_segments_get_different_keys_and_names():
    criteria = pl.DataFrame({"criterion": ["食事", "service"], "label": ["食事", "Service"], "area": [None, "staff"]})
    names = name_segments(np.array([[4.5, 2]] * 4 + [[4.8, 4.8]] * 3), np.array([4.0, 4]), criteria)
    assert len({each.key for each in names}) == len({each.name for each in names}) == 7
    assert names[0].key == "low-service"
