"""Loading an annotator. Worker processes start here, and the process that hands them work never imports spaCy."""

from functools import cache
from typing import TYPE_CHECKING, Any

import polars as pl

from guestlens.schemas.table import Result
from guestlens.schemas.versions import Reader

if TYPE_CHECKING:
    from guestlens.models.text.annotation import Annotator


def annotate_reviews(reviews: pl.DataFrame, reader: Reader) -> Result:
    return Result(load_annotator(reader).annotate(reviews))


def load_annotator(reader: Reader) -> "Annotator":
    from guestlens.models.text.annotation import Annotator
    from guestlens.models.text.encoder import load_encoder

    return Annotator(_pipeline(reader.pipeline), load_encoder(reader.encoder.folder), reader.tree, reader.scorer)


@cache
def _pipeline(name: str) -> Any:
    import spacy

    # Finding named entities would take as long as all the rest.
    return spacy.load(name, exclude=["ner", "senter"])
