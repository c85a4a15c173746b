"""The ranking across methods."""

from guestlens.schemas.annotations import INCIDENT_SENTENCES, OPINIONS, SENTENCES
from guestlens.schemas.aspects import AspectTree
from guestlens.schemas.reviews import REVIEWS
from guestlens.schemas.table import Result
from guestlens.settings.priorities import PrioritiesSettings
from guestlens.store.results import Stored
from guestlens.tasks.caching import cached_task


@cached_task
def rank_priorities(
    corpus: Stored, previous: Stored | None, methods: list[Stored], tree: AspectTree, settings: PrioritiesSettings
) -> Result:
    from guestlens.models.priorities.feedback import Feedback, choose_source, read_feedback
    from guestlens.models.priorities.front_page import Details, front_page
    from guestlens.models.priorities.incidents import reported
    from guestlens.models.priorities.issues import issue_counts
    from guestlens.models.priorities.votes import WITNESSES, votes

    source = choose_source(corpus[REVIEWS], corpus[SENTENCES])

    def feedback(period: Stored) -> Feedback:
        return read_feedback(period[REVIEWS], period[SENTENCES], period[OPINIONS], tree, source)

    findings = {table: method[table] for method in methods for table in WITNESSES if table in method}
    details = Details(
        issue_counts(corpus[REVIEWS], corpus[SENTENCES], corpus[OPINIONS], tree),
        reported(corpus[INCIDENT_SENTENCES], corpus[SENTENCES], tree),
    )
    return front_page(
        feedback(corpus), feedback(previous) if previous else None, details, votes(findings, source), settings
    )
