"""The feedback stage's cached steps."""

from guestlens.schemas.annotations import OPINIONS, SENTENCES
from guestlens.schemas.aspects import AspectTree
from guestlens.schemas.discovery import DISCOVERED_COMPLAINTS, DISCOVERED_ISSUES
from guestlens.schemas.reviews import REVIEWS
from guestlens.schemas.table import Result
from guestlens.settings.priorities import PrioritiesSettings
from guestlens.store.results import Stored
from guestlens.tasks.caching import cached_task
from guestlens.tasks.tables import without_text


@cached_task
def gather_mentions(corpus: Stored, discovered: Stored, tree: AspectTree) -> Result:
    from guestlens.models.feedback.mentions import gather, with_discovered

    issues = discovered[DISCOVERED_ISSUES]
    opinions = with_discovered(without_text(corpus, OPINIONS), issues, discovered[DISCOVERED_COMPLAINTS])
    return gather(without_text(corpus, REVIEWS), corpus[SENTENCES], opinions, issues, tree)


@cached_task
def measure_feedback(mentions: Stored, settings: PrioritiesSettings) -> Result:
    from guestlens.models.feedback.figures import measure

    return measure(mentions, settings)
