"""Who raised which issue, with the quote; the hotels' peers; and one NPS model."""

from prefect import flow

from guestlens.schemas.annotations import OPINIONS, SENTENCES
from guestlens.schemas.aspects import AspectTree
from guestlens.schemas.reviews import REVIEWS
from guestlens.schemas.versions import EncoderVersion
from guestlens.settings.priorities import PrioritiesSettings
from guestlens.store.results import Stored
from guestlens.tasks.discovery import discover_issues
from guestlens.tasks.feedback import gather_mentions, measure_feedback


@flow
def feedback(
    corpus: Stored,
    previous: Stored | None,
    tree: AspectTree,
    encoder: EncoderVersion | None,
    settings: PrioritiesSettings,
) -> tuple[Stored, Stored | None]:
    """The period's feedback, and the mentions of the period before."""
    corpora = [corpus, previous] if previous else [corpus]
    discovered = discover_issues(corpora, encoder, tree)
    now, *before = (gather_mentions(each.only(REVIEWS, SENTENCES, OPINIONS), discovered, tree) for each in corpora)
    return now | measure_feedback(now, settings), before[0] if before else None
