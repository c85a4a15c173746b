"""The steps of the opportunities method."""

from guestlens.errors import Skip
from guestlens.schemas.actions import ACTIONS
from guestlens.schemas.annotations import OPINIONS, SENTENCES
from guestlens.schemas.aspects import AspectTree
from guestlens.schemas.opportunities import CLUSTERS, MENTIONS
from guestlens.schemas.reviews import REVIEWS
from guestlens.schemas.table import Result
from guestlens.schemas.versions import EncoderVersion
from guestlens.settings.opportunities import ClusterSettings, Edits, JobSettings, ScoreSettings
from guestlens.store.results import Stored
from guestlens.tasks.caching import cached_task
from guestlens.tasks.tables import scan, without_text


@cached_task
def extract_jobs(corpus: Stored, tree: AspectTree, settings: JobSettings) -> Result:
    from guestlens.models.opportunities.mentions import find_mentions, select_reviews

    if not tree.is_hotel:
        raise Skip("Outcomes are read from the steps of a hotel stay, and these reviews aren't about hotels.")
    reviews = select_reviews(without_text(corpus, REVIEWS), without_text(corpus, SENTENCES), settings.max_rating)
    annotations = (scan(corpus, table) for table in (SENTENCES, ACTIONS, OPINIONS))
    return Result({MENTIONS: find_mentions(reviews, *annotations)})


@cached_task
def cluster_outcomes(jobs: Stored, encoder: EncoderVersion | None, settings: ClusterSettings) -> Result:
    from guestlens.models.opportunities.clustering import cluster_jobs
    from guestlens.models.text.readers import load_encoder

    assert encoder, "there are jobs only where there is English text"
    return Result({CLUSTERS: cluster_jobs(jobs[MENTIONS], load_encoder(encoder.folder).embed, settings)})


@cached_task
def score_outcomes(
    found: Stored, tree: AspectTree, read: JobSettings, settings: ScoreSettings, edits: Edits, seed: int
) -> Result:
    from guestlens.models.opportunities.mentions import select_reviews
    from guestlens.models.opportunities.outcomes import rank_outcomes

    sentences = found[SENTENCES]
    reviews = select_reviews(without_text(found, REVIEWS), sentences, read.max_rating)
    return rank_outcomes(reviews, sentences, found[MENTIONS], found[CLUSTERS], tree, settings, edits, seed)
