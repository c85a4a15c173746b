"""Outcome-driven innovation: from sentences at the steps of a stay to important, unmet needs."""

from prefect import flow

from guestlens.schemas.actions import ACTIONS
from guestlens.schemas.annotations import OPINIONS, SENTENCES
from guestlens.schemas.aspects import AspectTree
from guestlens.schemas.reviews import REVIEWS
from guestlens.schemas.versions import EncoderVersion
from guestlens.settings.opportunities import OpportunitiesSettings
from guestlens.store.results import Stored
from guestlens.tasks.opportunities import cluster_outcomes, extract_jobs, score_outcomes


@flow
def opportunities(
    corpus: Stored, tree: AspectTree, encoder: EncoderVersion | None, settings: OpportunitiesSettings, seed: int
) -> Stored:
    jobs = extract_jobs(corpus.only(REVIEWS, SENTENCES, ACTIONS, OPINIONS), tree, settings.jobs)
    clusters = cluster_outcomes(jobs, encoder, settings.clusters)
    found = corpus.only(REVIEWS, SENTENCES) | jobs | clusters
    return score_outcomes(found, tree, settings.jobs, settings.scores, settings.edits, seed)
