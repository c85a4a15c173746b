"""Loading an annotator. Worker processes start here, and the process that hands them work never imports spaCy."""

from typing import TYPE_CHECKING

import polars as pl

from guestlens.models.text.parsing import load_pipeline
from guestlens.schemas.table import Result
from guestlens.schemas.versions import Reader

if TYPE_CHECKING:
    from guestlens.models.text.annotation import Annotator


def annotate_reviews(reviews: pl.DataFrame, reader: Reader) -> Result:
    return Result(load_annotator(reader).annotate(reviews))


def load_annotator(reader: Reader) -> "Annotator":
    nlp = load_pipeline(reader.pipeline)  # first, as it chooses how spaCy is imported
    from guestlens.models.text.annotation import Annotator
    from guestlens.models.text.encoder import load_encoder

    return Annotator(nlp, load_encoder(reader.encoder.folder), reader.tree, reader.scorer)
