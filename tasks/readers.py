"""Putting together a way of reading text. Imports no Prefect, so that `guestlens tag` starts quickly."""

import polars as pl

from guestlens.ingest.guests import languages
from guestlens.models.text.trees import shipped_leaf
from guestlens.schemas.aspects import AspectTree
from guestlens.schemas.reviews import TEXT_FIELDS
from guestlens.schemas.versions import EncoderVersion, Reader
from guestlens.store import downloads


def make_reader(encoder: EncoderVersion, tree: AspectTree, scorer: str) -> Reader:
    pipeline = downloads.spacy_pipeline()
    checksum = downloads.pipeline_digest(pipeline)
    shipped = {aspect: leaf.seeds for aspect in tree.leaves if (leaf := shipped_leaf(tree, aspect))}
    return Reader(
        pipeline=pipeline, pipeline_digest=checksum, encoder=encoder, tree=tree, shipped_seeds=shipped, scorer=scorer
    )


def with_languages(texts: pl.DataFrame) -> pl.DataFrame:
    """Text that comes from no export, with each row's `language` told as an export's would be."""
    missing = {name: pl.lit(None, pl.String) for name in (*TEXT_FIELDS, "language") if name not in texts.columns}
    texts = texts.with_columns(**missing)
    return texts.with_columns(language=languages(texts))
