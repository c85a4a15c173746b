"""Loading an annotator. Worker processes start here, and the process that hands them work never imports spaCy."""

from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

import polars as pl

from guestlens.models.text.manifest import Manifest
from guestlens.models.text.parsing import load_pipeline
from guestlens.schemas.table import Result
from guestlens.schemas.versions import Reader

if TYPE_CHECKING:
    from guestlens.models.text.annotation import Annotator
    from guestlens.models.text.encoder import Encoder


def annotate_reviews(reviews: pl.DataFrame, reader: Reader) -> Result:
    return Result(load_annotator(reader).annotate(reviews))


def load_annotator(reader: Reader) -> "Annotator":
    nlp = load_pipeline(reader.pipeline)  # first, as it chooses how spaCy is imported
    from guestlens.models.text.annotation import Annotator

    return Annotator(nlp, load_encoder(reader.encoder.folder), reader)


@cache
def load_encoder(folder: str) -> "Encoder":
    """Loaded once in each process."""
    from guestlens.models.text.encoder import Encoder
    from guestlens.models.text.format_1 import Format1Encoder

    return (Format1Encoder if Manifest.read(folder).format == 1 else Encoder)(Path(folder))
