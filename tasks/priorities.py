"""Ranking what the feedback stage measured."""

from guestlens.schemas.annotations import INCIDENT_SENTENCES, OPINIONS, SENTENCES
from guestlens.schemas.aspects import AspectTree
from guestlens.schemas.table import Result
from guestlens.settings.priorities import PrioritiesSettings
from guestlens.store.results import Stored
from guestlens.tasks.caching import cached_task


@cached_task
def rank_priorities(
    corpus: Stored,
    stage: Stored,
    previous: Stored | None,
    methods: list[Stored],
    tree: AspectTree,
    settings: PrioritiesSettings,
) -> Result:
    from guestlens.models.priorities.front_page import front_page
    from guestlens.models.priorities.incidents import reported
    from guestlens.models.priorities.insights import FINDINGS

    findings = Result({table: method[table] for method in methods for table in FINDINGS if table in method})
    reports = reported(corpus[INCIDENT_SENTENCES], corpus[OPINIONS], corpus[SENTENCES], tree)
    return front_page(stage, previous, reports, findings, settings)
