"""Putting together a way of reading text. Imports no Prefect, so that `guestlens tag` starts quickly."""

from guestlens.schemas.aspects import AspectTree
from guestlens.schemas.versions import EncoderVersion, Reader
from guestlens.store import downloads


def make_reader(encoder: EncoderVersion, tree: AspectTree, scorer: str) -> Reader:
    pipeline = downloads.spacy_pipeline()
    checksum = downloads.pipeline_digest(pipeline)
    return Reader(pipeline=pipeline, pipeline_digest=checksum, encoder=encoder, tree=tree, scorer=scorer)
