"""Scoring a text model on labelled sentences, in the form that users run."""

from collections.abc import Mapping, Sequence

import polars as pl

from guestlens.models.text.examples import Example
from guestlens.models.text.manifest import Manifest
from guestlens.models.text.readers import load_annotator
from guestlens.models.text.scores import score_tags
from guestlens.schemas.aspects import AspectTree
from guestlens.schemas.reviews import TEXT_FIELDS
from guestlens.schemas.versions import EncoderVersion
from guestlens.tasks.readers import make_reader, with_languages


def score_model(folder: str, examples: Sequence[Example], trees: Mapping[str, AspectTree]) -> dict[str, float]:
    """Each sentence is read by the tree that it was labelled by."""
    from guestlens.models.text.tagging import tag_reviews

    encoder = EncoderVersion(version=0, digest="", folder=folder, languages=Manifest.read(folder).languages)
    scored, tags = [], []
    for name, tree in trees.items():
        if some := [example for example in examples if example.tree == name]:
            rows = [{example.field: example.text, "language": example.language} for example in some]
            reviews = with_languages(pl.DataFrame(rows, dict.fromkeys((*TEXT_FIELDS, "language"), pl.String)))
            tags += tag_reviews(reviews, load_annotator(make_reader(encoder, tree, "encoder")))
            scored += some
    return score_tags(scored, tags)
