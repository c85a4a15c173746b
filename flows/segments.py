"""Which kinds of guest are there, and what drives each one's satisfaction?"""

from prefect import flow

from guestlens.flows.annotate import annotated
from guestlens.flows.train import resolve_encoder
from guestlens.models.text.trees import load_tree
from guestlens.schemas.annotations import OPINIONS
from guestlens.schemas.aspects import AspectTree
from guestlens.schemas.reviews import REVIEWS
from guestlens.settings.segments import SegmentsSettings
from guestlens.settings.text import TextSettings
from guestlens.store.results import Stored
from guestlens.store.reviews import chain_domain
from guestlens.tasks.readers import make_reader
from guestlens.tasks.segments import (
    cluster_guests,
    collect_ratings,
    compare_methods,
    describe_segments,
    explain_networks,
    tune_networks,
)
from guestlens.tasks.selection import Period, select_reviews


@flow
def segments(corpus: Stored, feedback: Stored, tree: AspectTree, settings: SegmentsSettings, seed: int) -> Stored:
    ratings = collect_ratings(corpus.only(REVIEWS, OPINIONS), tree, settings.ratings, seed)
    clusters = ratings | cluster_guests(ratings, settings.clusters, seed)
    profiles = describe_segments(corpus.only(REVIEWS), feedback, clusters, tree)
    fitted = clusters | tune_networks(clusters, settings.swarm, settings.training, seed)
    drivers = explain_networks(fitted, seed)
    comparison = compare_methods(fitted, settings.compare, settings.training, seed)
    return fitted | profiles | drivers | comparison


@flow(flow_run_name="{chain}")
def read_text(chain: str, period: Period, settings: TextSettings) -> Stored:
    """What segments from text need to place reviews. Only those never read before are annotated."""
    reader = make_reader(resolve_encoder(settings.model), load_tree(chain_domain(chain)), settings.scorer)
    return annotated(select_reviews(chain, period), reader)
