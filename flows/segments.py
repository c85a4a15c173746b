"""Which kinds of guest are there, and what drives each one's satisfaction?"""

from prefect import flow

from guestlens.schemas.annotations import OPINIONS, SENTENCES
from guestlens.schemas.aspects import AspectTree
from guestlens.schemas.reviews import REVIEWS
from guestlens.settings.segments import SegmentsSettings
from guestlens.store.results import Stored
from guestlens.tasks.segments import (
    cluster_guests,
    collect_ratings,
    compare_methods,
    describe_segments,
    explain_networks,
    tune_networks,
)


@flow
def segments(corpus: Stored, tree: AspectTree, settings: SegmentsSettings, seed: int) -> Stored:
    ratings = collect_ratings(corpus.only(REVIEWS, OPINIONS), tree, settings.ratings, seed)
    clusters = ratings | cluster_guests(ratings, settings.clusters, seed)
    profiles = describe_segments(corpus.only(REVIEWS, SENTENCES, OPINIONS), clusters, tree)
    fitted = clusters | tune_networks(clusters, settings.swarm, settings.training, seed)
    drivers = explain_networks(fitted, seed)
    comparison = compare_methods(fitted, settings.compare, settings.training, seed)
    return fitted | profiles | drivers | comparison
