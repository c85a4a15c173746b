import numpy as np
import polars as pl
import pytest
from priorities.guests import gathered, staged
from segments.invented import COMPLAINTS, NO_OPINIONS, TREE, plant, segment, written

from guestlens.models.feedback.counts import spoken
from guestlens.models.segments.profiles import profile_segments
from guestlens.models.segments.travellers import segment_members, trip_problems
from guestlens.schemas.annotations import SENTENCES
from guestlens.schemas.feedback import TRIPS
from guestlens.schemas.segments import CENTROIDS, COUNTS, CRITERIA, GUESTS, OVERALL, SEGMENTS

REVIEWS, TRUTH = plant(1500, missing=0.02)
SAID, OPINIONS = written(REVIEWS, TRUTH)
MENTIONS = spoken(gathered(REVIEWS, SAID, OPINIONS))


@pytest.fixture(scope="module")
def clustered():
    return segment(REVIEWS, k=5)


def profiles(clustered, reviews=REVIEWS, opinions=MENTIONS):
    tables, _, segmenter = clustered
    return profile_segments(tables[GUESTS], tables[CRITERIA], segmenter, reviews, opinions, TREE)


def test_a_segments_figures_and_quotes_come_from_its_own_reviews(clustered):
    for row in profiles(clustered)[SEGMENTS].iter_rows(named=True):
        own = REVIEWS.filter(pl.col("review_id").is_in(row["review_ids"]))
        assert row["guests"] == len(own)
        assert row["nps_low"] <= row["nps"] == pytest.approx(100 * own["nps_class"].mean())
        assert row["aspect"] == COMPLAINTS.get(row["segment"])
        assert {quote["review_id"] for quote in row["quotes"]} <= set(row["review_ids"])
        if row["segment"] != "unhappy":
            about = f"About {row['aspect']}: -2" if row["aspect"] else "About location.convenience: 1"
            assert [quote["text"] for quote in row["quotes"]] == [about] * 3


def test_a_segment_from_text_is_described_by_its_complaints():
    described = profiles(segment(REVIEWS, OPINIONS, ratings={"source": "text"}))[SEGMENTS]
    share = np.mean(TRUTH == "low-service")
    assert described.filter(segment="low-staff")["description"].item() == (
        f"Their main complaint is about staff: 100% of them, against {share:.0%} of all guests."
    )
    assert described.filter(segment="happy")["description"].item() == "None of them complains of anything."


def test_counts_and_centroids_hold_given_answers_only(clustered):
    tables = profiles(clustered)
    counts, keys = tables[COUNTS], ["segment", "criterion"]
    from_counts = (
        counts.filter(pl.col("criterion") != OVERALL)
        .group_by(keys)
        .agg(answers=pl.sum("guests"), mean=(pl.col("guests") * pl.col("rating")).sum() / pl.sum("guests"))
        .sort(keys)
    )
    assert len(counts) == 5 * 6 * 5
    assert tables[CENTROIDS]["answers"].equals(from_counts["answers"])
    assert tables[CENTROIDS]["mean"].to_numpy() == pytest.approx(from_counts["mean"].to_numpy(), abs=1e-5)
    assert from_counts["answers"].sum() == 5 * clustered[1]["guests"] - clustered[0][CRITERIA]["imputed"].sum()


def test_the_planted_travellers_stand_out_and_no_hotel_does(clustered):
    members = segment_members(clustered[0][GUESTS], REVIEWS).filter("stands_out")
    assert members.filter(segment="low-service")["value"].to_list() == ["business"]
    assert "hotel" not in members["dimension"]


def test_trip_type_against_problem():
    problems = trip_problems(staged(REVIEWS, SAID, OPINIONS)[TRIPS]).filter("stands_out", trip_type="business")
    assert problems["problem"].to_list() == ["staff.attitude", "service"]
    assert problems["quotes"].list.len().to_list() == [1, 0]
    business = REVIEWS["trip_type"].to_numpy() == "business"
    shares = [np.mean(TRUTH[guests] == "low-service") for guests in (business, ~business)]
    assert problems["share", "others_share"].row(0) == pytest.approx(shares, abs=1e-6)


def test_nothing_stands_out_among_shuffled_trip_types():
    shuffled = REVIEWS.with_columns(pl.col("trip_type").shuffle(seed=0))
    assert not trip_problems(staged(shuffled, SAID, OPINIONS)[TRIPS])["stands_out"].any()


@pytest.mark.parametrize("trip_type", [None, "solo"])
def test_with_no_text_no_overall_rating_and_nobody_to_compare(clustered, trip_type):
    bare = REVIEWS.with_columns(
        trip_type=pl.lit(trip_type, pl.String), hotel=pl.lit("One"), nps_class=pl.lit(None, pl.Int8)
    )
    stage = staged(bare, SENTENCES.from_rows([]), NO_OPINIONS)
    assert profiles(clustered, bare, spoken(stage))[SEGMENTS].select("nps", "aspect", "quotes").unique().rows() == [
        (None, None, [])
    ]
    assert segment_members(clustered[0][GUESTS], bare).is_empty()
    problems = trip_problems(stage[TRIPS])
    assert problems.select("others_share", "stands_out").rows() == [(None, False)] * (5 if trip_type else 0)
