"""Cached steps of the segments method."""

import json

from guestlens.schemas.annotations import OPINIONS
from guestlens.schemas.aspects import AspectTree
from guestlens.schemas.feedback import TRIPS
from guestlens.schemas.reviews import REVIEWS
from guestlens.schemas.segments import (
    CRITERIA,
    DRIVERS,
    GUESTS,
    MEMBERS,
    METRICS_FILE,
    NETWORKS_FILE,
    RATINGS,
    SEGMENTER_FILE,
    TRIP_PROBLEMS,
)
from guestlens.schemas.table import Result
from guestlens.settings.segments import ClusterSettings, RatingsSettings, SwarmSettings, TrainingSettings
from guestlens.store.results import Stored
from guestlens.tasks.caching import cached_task


@cached_task
def collect_ratings(corpus: Stored, tree: AspectTree, settings: RatingsSettings, seed: int) -> Result:
    from guestlens.models.segments import ratings

    return ratings.collect_ratings(corpus[REVIEWS], corpus[OPINIONS], tree, settings, seed)


@cached_task
def cluster_guests(ratings: Stored, settings: ClusterSettings, seed: int) -> Result:
    from guestlens.models.segments import clustering

    return clustering.cluster_guests(ratings[RATINGS], ratings[CRITERIA], ratings.facts["source"], settings, seed)


@cached_task
def describe_segments(corpus: Stored, stage: Stored, clusters: Stored, tree: AspectTree) -> Result:
    from guestlens.models.feedback.counts import spoken
    from guestlens.models.segments import travellers
    from guestlens.models.segments.profiles import profile_segments
    from guestlens.models.segments.segmenter import Segmenter

    reviews, guests = corpus[REVIEWS], clusters[GUESTS]
    segmenter = Segmenter.model_validate_json(clusters.read_file(SEGMENTER_FILE))
    return Result(
        {
            **profile_segments(guests, clusters[CRITERIA], segmenter, reviews, spoken(stage), tree),
            MEMBERS: travellers.segment_members(guests, reviews),
            TRIP_PROBLEMS: travellers.trip_problems(stage[TRIPS]),
        }
    )


@cached_task
def tune_networks(clusters: Stored, swarm: SwarmSettings, training: TrainingSettings, seed: int) -> Result:
    from guestlens.models.segments import satisfaction

    return satisfaction.tune_networks(clusters[GUESTS], swarm, training, seed)


@cached_task
def explain_networks(fitted: Stored, seed: int) -> Result:
    from guestlens.models.segments.drivers import explain_segments
    from guestlens.models.segments.network import load_networks

    networks = load_networks(fitted.read_file(NETWORKS_FILE))
    return Result({DRIVERS: explain_segments(fitted[GUESTS], fitted[CRITERIA], networks, seed)})


@cached_task
def compare_methods(fitted: Stored, rivals: bool, training: TrainingSettings, seed: int) -> Result:
    from guestlens.models.segments import comparison
    from guestlens.models.segments.network import load_networks

    networks = load_networks(fitted.read_file(NETWORKS_FILE))
    result = comparison.compare_methods(fitted[GUESTS], networks, rivals, training, seed)
    metrics = {name: value for name, value in (fitted.facts | result.facts).items() if isinstance(value, int | float)}
    # The registry takes a model as one folder, so the last step gathers its files.
    result.files = {name: fitted.read_file(name) for name in fitted.files} | {
        METRICS_FILE: json.dumps(metrics).encode()
    }
    return result
