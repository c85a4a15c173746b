"""Tagging exports and lines of text, with nothing stored. Imports no Prefect, so that it starts quickly."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Any

import polars as pl

from guestlens.ingest.options import instructions
from guestlens.ingest.reading import every_row
from guestlens.models.text.readers import load_annotator
from guestlens.models.text.tagging import tag_reviews
from guestlens.models.text.trees import load_tree
from guestlens.schemas.versions import EncoderVersion
from guestlens.settings.ingest import ReadOptions
from guestlens.tasks.readers import make_reader, with_languages

if TYPE_CHECKING:
    from guestlens.models.text.annotation import Annotator

Tags = list[dict[str, Any]]
REVIEWS_AT_ONCE = 200


def tag_exports(
    sources: Sequence[str], options: ReadOptions, encoder: Callable[[], EncoderVersion], scorer: str
) -> Iterator[Tags]:
    """Each row's tags, with the export's own `id`. A bad file is reported before any download."""
    reviews, domain = every_row(sources, options)
    annotator = _annotator(domain, encoder, scorer)
    for part in reviews.iter_slices(REVIEWS_AT_ONCE):
        yield [{"id": name} | tag for name, tag in zip(part["export_id"], tag_reviews(part, annotator), strict=True)]


def tag_lines(
    batches: Iterable[list[str]], options: ReadOptions, encoder: Callable[[], EncoderVersion], scorer: str
) -> Iterator[Tags]:
    annotator = _annotator(instructions(options).options.domain or "hotel", encoder, scorer)
    for lines in batches:
        yield tag_reviews(with_languages(pl.DataFrame({"text": lines})), annotator)


def _annotator(domain: str, encoder: Callable[[], EncoderVersion], scorer: str) -> "Annotator":
    tree = load_tree(domain)
    return load_annotator(make_reader(encoder(), tree, scorer))
