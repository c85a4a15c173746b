"""What to fix first, where, and what it is worth."""

from prefect import flow

from guestlens.schemas.annotations import INCIDENT_SENTENCES, OPINIONS, SENTENCES
from guestlens.schemas.aspects import AspectTree
from guestlens.schemas.reviews import REVIEWS
from guestlens.settings.priorities import PrioritiesSettings
from guestlens.store.results import Stored
from guestlens.tasks.priorities import rank_priorities


@flow
def priorities(
    corpus: Stored,
    previous: Stored | None,
    methods: dict[str, Stored],
    tree: AspectTree,
    settings: PrioritiesSettings,
    seed: int,
) -> Stored:
    """Nothing here is random, so `seed` reaches the ranking only through the methods' findings."""
    tables = REVIEWS, SENTENCES, OPINIONS, INCIDENT_SENTENCES
    finished = [method for _, method in sorted(methods.items()) if not method.skipped]
    return rank_priorities(corpus.only(*tables), previous.only(*tables) if previous else None, finished, tree, settings)
