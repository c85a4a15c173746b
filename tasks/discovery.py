"""Discovering the issues that the aspect tree lacks."""

import polars as pl

from guestlens.schemas.annotations import COMPLAINT_VECTORS, OPINIONS, SENTENCES
from guestlens.schemas.aspects import AspectTree
from guestlens.schemas.discovery import DISCOVERED_COMPLAINTS, DISCOVERED_ISSUES
from guestlens.schemas.reviews import REVIEWS
from guestlens.schemas.table import Result
from guestlens.schemas.versions import EncoderVersion
from guestlens.store.results import Stored
from guestlens.tasks.caching import cached_task
from guestlens.tasks.tables import scan


@cached_task
def discover_issues(corpora: list[Stored], encoder: EncoderVersion | None, tree: AspectTree) -> Result:
    """In the reviews of all the corpora together."""
    from guestlens.models.feedback.discovery import discover, list_sentences
    from guestlens.models.text.readers import load_encoder

    if encoder is None:
        return Result({table: table.from_rows([]) for table in (DISCOVERED_ISSUES, DISCOVERED_COMPLAINTS)})
    tables = REVIEWS, SENTENCES, OPINIONS, COMPLAINT_VECTORS
    reviews, sentences, opinions, vectors = (pl.concat(scan(corpus, table) for corpus in corpora) for table in tables)
    listed = list_sentences(reviews, sentences, opinions, vectors, tree)
    return discover(listed, load_encoder(encoder.folder).embed, tree)
