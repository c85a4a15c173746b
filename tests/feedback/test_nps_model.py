from dataclasses import replace
from itertools import combinations

import numpy as np
import polars as pl
import pytest
from loyalty.invented import HARM, Chain
from priorities.guests import staged

from guestlens.models.feedback.counts import Feedback
from guestlens.models.feedback.gains import set_gain
from guestlens.models.feedback.nps_model import NpsModel
from guestlens.schemas.feedback import COMPLAINTS, NPS_MODEL, OVERLAPS


@pytest.fixture(scope="module")
def stage():
    reviews, opinions, sentences = Chain(seed=1).frames()
    return staged(reviews, sentences, opinions)


def ending(feedback):
    return feedback.mentions.filter(pl.col("score") < 0).with_columns(after=0)


def test_the_error_matches_draws_from_the_posterior(stage):
    feedback = Feedback.of(stage)
    model, moves = NpsModel.load(feedback, stage[NPS_MODEL]), ending(feedback).with_columns(case="aspect")
    draws = np.random.default_rng(0).multivariate_normal(model.parameters, model.covariance, 150)
    spread = np.std([replace(model, parameters=draw).lifts(moves).cases["lift"] for draw in draws], axis=0)
    assert len(spread) == len(HARM)
    assert model.lifts(moves).cases["lift_error"].to_numpy() == pytest.approx(spread, rel=0.2)


@pytest.mark.parametrize("source", ["text", "ratings"])
def test_a_sets_gain_is_the_models_for_ending_all_of_its_complaints_at_once(stage, source):
    feedback, chain = Feedback.of(stage, source), pl.col("hotel").is_null() & (pl.col("source") == source)
    model = NpsModel.load(feedback, stage[NPS_MODEL])
    gains = stage[COMPLAINTS].filter(chain, "advisable", "reliable").select("subject", "^nps_gain.*$")
    gains = gains.rows_by_key("subject", unique=True)
    overlaps = {(row["subject"], row["other"]): row["overlap"] for row in stage[OVERLAPS].filter(chain).to_dicts()}
    assert len(gains) >= 3
    for subjects in combinations(gains, 3):
        moves = ending(feedback).filter(pl.col("subject").is_in(subjects)).with_columns(case=0)
        at_once = 100 * model.lifts(moves).guests["lift"].sum() / feedback.guests.height
        assert set_gain({each: gains[each] for each in subjects}, overlaps)[0] == pytest.approx(at_once, rel=0.02)
