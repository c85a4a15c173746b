"""What to fix first, where, and what it is worth."""

from prefect import flow

from guestlens.schemas.annotations import INCIDENT_SENTENCES, OPINIONS, SENTENCES
from guestlens.schemas.aspects import AspectTree
from guestlens.settings.priorities import PrioritiesSettings
from guestlens.store.results import Stored
from guestlens.tasks.priorities import rank_priorities


@flow
def priorities(
    corpus: Stored,
    feedback: Stored,
    previous: Stored | None,
    methods: dict[str, Stored],
    tree: AspectTree,
    settings: PrioritiesSettings,
) -> Stored:
    """`previous` is the feedback of the period before."""
    finished = [method for _, method in sorted(methods.items())]
    annotations = corpus.only(SENTENCES, OPINIONS, INCIDENT_SENTENCES)
    return rank_priorities(annotations, feedback, previous, finished, tree, settings)
