from datetime import date

import pytest
from opportunities.stays import annotated, embed, guests
from polars.testing import assert_frame_equal

from guestlens.errors import Skip, UserError
from guestlens.models.batches import REVIEWS_AT_ONCE
from guestlens.models.opportunities.clustering import cluster_jobs
from guestlens.models.opportunities.mentions import find_mentions, select_reviews
from guestlens.models.opportunities.outcomes import rank_outcomes
from guestlens.models.text.trees import load_tree
from guestlens.schemas.opportunities import GUESTS, HOTELS, JOURNEY, OUTCOMES, YEARS
from guestlens.settings.opportunities import OpportunitiesSettings

TREE = load_tree("hotel")
CHAIN = annotated(
    guests(20, "The pipes banged all night.", hotel="Mill"),
    guests(12, "Waited ages to check in. Waited ages to check in.", date=date(2023, 2, 1)),
    guests(9, "We stayed two nights. We waited to check in.", satisfaction=4.0),
    guests(6, "Such friendly staff. The clerk was rude."),
    guests(14, "Such friendly staff. A grand old hotel.", satisfaction=5.0),
    guests(6, "A filthy rug."),
    guests(4, "A dirty room."),
    guests(20, "A tiny room."),
)
NOISE, WAIT, RUDE, CARPETS = "avoid-noise-in-the-room", "wait-to-check-in", "avoid-rude-staff", "avoid-dirty-carpets"


def analyze(corpus=CHAIN, **options):
    settings = OpportunitiesSettings(**options)
    reviews, sentences, actions, opinions = corpus.values()
    reviews = select_reviews(reviews, sentences, settings.jobs.max_rating)
    mentions = find_mentions(reviews, sentences, actions, opinions)
    clusters = cluster_jobs(mentions, embed, settings.clusters)
    return rank_outcomes(reviews, sentences, mentions, clusters, TREE, settings.scores, settings.edits, seed=0)


def outcomes(corpus=CHAIN, **options):
    return analyze(corpus, **options).tables[OUTCOMES].rows_by_key("outcome", named=True, unique=True)


def test_outcomes_are_ranked_with_what_cannot_be_changed_last():
    found = outcomes()
    assert list(found) == [NOISE, WAIT, CARPETS, RUDE, "avoid-cramped-rooms"]
    assert [each["band"] for each in found.values()] == ["extreme", "extreme", "extreme", "high", None]
    assert (found[WAIT]["step"], found[WAIT]["aspect"]) == (5, "staff.check_in")


def test_a_guest_counts_once_and_praise_hides_no_complaint():
    found = outcomes()
    assert [found[RUDE][name] for name in ("guests", "happy", "unhappy", "satisfaction")] == [20, 14, 6, 7]
    assert (found[WAIT]["unhappy"], found[WAIT]["paper_frequency"]) == (12, 33)


def test_what_everyone_praises_is_no_opportunity():
    found = outcomes(annotated(guests(900, "Such friendly staff."), guests(5, "A filthy rug.")))
    assert list(found) == [CARPETS, RUDE]
    assert (found[RUDE]["score"], found[RUDE]["band"]) == (pytest.approx(10), None)


def test_neutral_mentions_satisfy_only_the_papers_score():
    wait = outcomes()[WAIT]
    assert (wait["satisfaction"], wait["paper_satisfaction"]) == pytest.approx((0, 10 * 9 / 33))


def test_counts_trace_to_reviews_hotels_and_years():
    tables = analyze().tables
    noise = tables[OUTCOMES].row(0, named=True)
    assert noise["review_ids"] == [f"r{number:03}" for number in range(20)]
    assert noise["hotels"] == [{"hotel": "Mill", "unhappy": 20}]
    assert [quote["text"] for quote in noise["quotes"]] == ["The pipes banged all night."]
    assert tables[HOTELS].filter(outcome=RUDE).select("hotel", "reviews", "unhappy").rows() == [("Quay", 71, 6)]
    assert tables[YEARS].filter(outcome=WAIT).select("year", "unhappy").rows() == [(2023, 12), (2024, 0)]
    assert len(tables[GUESTS]) == tables[OUTCOMES]["guests"].sum()


def test_the_journey_has_every_step():
    journey = analyze().tables[JOURNEY]
    assert journey["step"].to_list() == list(range(1, 13))
    assert journey.filter(step=5).select("guests", "satisfaction", "top_outcome").row(0) == (21, 0, WAIT)
    assert journey.filter(step=1).select("guests", "satisfaction", "top_outcome").row(0) == (0, None, None)


def test_the_minimum_count_and_the_papers_rating_filter_are_settings():
    assert "avoid-dirty-rooms" in outcomes(scores={"min_guests": 4})
    assert outcomes(jobs={"max_rating": 2})[RUDE]["happy"] == 0


def test_row_order_changes_nothing():
    shuffled = {table: frame.sample(fraction=1, shuffle=True, seed=1) for table, frame in CHAIN.items()}
    for frame, other in zip(analyze().tables.values(), analyze(shuffled).tables.values(), strict=True):
        assert_frame_equal(frame, other, check_exact=True)


def test_guests_are_counted_across_batches_of_which_some_hold_no_job():
    corpus = annotated(guests(7, "A filthy rug."), guests(REVIEWS_AT_ONCE, "We stayed two nights."))
    assert outcomes(corpus)[CARPETS]["unhappy"] == 7
    assert outcomes(annotated(guests(REVIEWS_AT_ONCE + 1, "A filthy rug.")))[CARPETS]["unhappy"] == REVIEWS_AT_ONCE + 1


def test_reviews_need_no_dates_and_no_ratings():
    result = analyze(annotated(guests(5, "A filthy rug.", date=None, satisfaction=None)))
    assert result.facts == {"outcomes": 1, "opportunities": 1, "top": ["Minimize the likelihood of dirty carpets"]}
    assert result.tables[YEARS].is_empty()


@pytest.mark.parametrize(
    ("reviews", "options", "reason"),
    [
        ([], {}, "English text"),
        (guests(9, None), {}, "English text"),
        (guests(9, "We stayed two nights."), {}, "5 guests"),
        (guests(9, "We waited to check in."), {}, "5 guests"),
        (guests(1, "A filthy rug."), {}, "5 guests"),
        (guests(9, "A filthy rug."), {"jobs": {"max_rating": 1}}, "rated 1 or lower"),
        (guests(9, "A filthy rug."), {"edits": {"hide": [CARPETS]}}, "hide every outcome"),
    ],
)
def test_too_little_is_skipped_with_a_reason(reviews, options, reason):
    with pytest.raises(Skip, match=reason):
        analyze(annotated(reviews), **options)


@pytest.fixture
def edits(tmp_path):
    path = tmp_path / "outcomes.yaml"
    path.write_text(f"""
        rename: {{avoid-dirty-rooms: Keep rooms clean}}
        merge: {{avoid-dirty-rooms: [{CARPETS}]}}
        hide: [Minimize the likelihood of noise in the room]
    """)
    return path


def test_a_file_renames_merges_and_hides(edits):
    found = outcomes(edits=edits)
    assert (found["avoid-dirty-rooms"]["statement"], found["avoid-dirty-rooms"]["unhappy"]) == ("Keep rooms clean", 10)
    assert not {NOISE, CARPETS} & set(found)


def test_edits_hold_in_a_year_that_lacks_the_outcome_that_was_kept(edits):
    result = analyze(annotated(guests(5, "A filthy rug.")), edits=edits)
    assert result.tables[OUTCOMES].select("outcome", "statement").rows() == [("avoid-dirty-rooms", "Keep rooms clean")]
    assert result.facts["unmatched_edits"] == ["Minimize the likelihood of noise in the room"]


def test_hiding_the_commonest_outcome_moves_no_other_score():
    corpus = annotated(guests(30, "The pipes banged all night."), guests(5, "A filthy rug."))
    assert outcomes(corpus, edits={"hide": [NOISE]})[CARPETS]["score"] == outcomes(corpus)[CARPETS]["score"]


def test_settings_hold_the_files_content(edits):
    before = OpportunitiesSettings(edits=edits).model_dump_json()
    edits.write_text("hide: [pay-for-parking]")
    assert OpportunitiesSettings(edits=edits).model_dump_json() != before


@pytest.mark.parametrize("content", [None, "hide: [", "delete: [a]", "merge: {a: [b], b: [a]}", "rename: {a: ' '}"])
def test_a_bad_file_is_the_users_to_mend(tmp_path, content):
    path = tmp_path / "outcomes.yaml"
    if content:
        path.write_text(content)
    with pytest.raises(UserError, match=r"outcomes\.yaml"):
        OpportunitiesSettings(edits=path)
