"""Placing any reviews in the segments of a saved model."""

import numpy as np
import polars as pl

from guestlens.models.segments.network import Network, predict_by_segment
from guestlens.models.segments.ratings import given_ratings, scores_of
from guestlens.models.segments.segmenter import Segmenter


def assign_reviews(
    segmenter: Segmenter, networks: dict[str, Network], reviews: pl.DataFrame, opinions: pl.DataFrame
) -> pl.DataFrame:
    """Each review's `segment`, `name` and `expected_satisfaction`; null where it says too little to be placed."""
    scores = scores_of(segmenter.source, reviews, opinions)
    given = given_ratings(segmenter.source, scores, segmenter.criteria, len(reviews))
    known = np.isfinite(given).any(axis=1)
    filled = segmenter.imputer.transform(given[known])
    segments = pl.Series(segmenter.predict(filled), dtype=pl.String)
    placed = pl.DataFrame(
        {
            "review_id": reviews["review_id"].filter(known),
            "segment": segments,
            "name": segments.replace({segment.key: segment.name for segment in segmenter.segments}),
            "expected_satisfaction": predict_by_segment(networks, segments.to_numpy(), filled).round(2),
        },
        nan_to_null=True,
    )
    return reviews.select("review_id", "hotel", "date", "satisfaction").join(
        placed, on="review_id", how="left", maintain_order="left"
    )
