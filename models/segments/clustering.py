"""From ratings to named segments. Everything is fitted on the training guests, and never on the overall rating."""

import numpy as np
import polars as pl
from threadpoolctl import threadpool_limits

from guestlens.errors import Skip
from guestlens.models.segments.imputation import Imputer
from guestlens.models.segments.kmeans import choose_clusters, level_share
from guestlens.models.segments.naming import name_segments
from guestlens.models.segments.ratings import Source, as_lists, at_most, matrix, used
from guestlens.models.segments.segmenter import Segment, Segmenter
from guestlens.schemas.segments import ASSIGNMENTS, CHOICES, GUESTS, MAP, SEGMENTER_FILE
from guestlens.schemas.table import Result
from guestlens.settings.segments import ClusterSettings

MOST_GUESTS = 30_000  # centres are precise long before this
FEWEST_GROUPS = 30
MAP_POINTS = 1500


@threadpool_limits.wrap(limits=1)  # k-means sums in another order with more threads
def cluster_guests(
    ratings: pl.DataFrame, criteria: pl.DataFrame, source: Source, settings: ClusterSettings, seed: int
) -> Result:
    """GUESTS, ASSIGNMENTS, CHOICES, MAP and the segmenter's file."""
    criteria = used(criteria)
    train = at_most(ratings.filter(~pl.col("held_out")), MOST_GUESTS, seed)
    given = matrix(train["given"])
    if train["group"].n_unique() < FEWEST_GROUPS or np.isnan(given).all(axis=0).any():
        raise Skip("These reviews come from too few different guests to form segments.")
    imputer = Imputer.fit(given)
    cloud, tried, chosen = choose_clusters(imputer.transform(given), train["group"].to_numpy(), settings, seed)

    labels = cloud.labels(chosen.centres)
    largest_first = [label for label in np.argsort(-np.bincount(labels), kind="stable") if label in labels]
    means = np.array([cloud.ratings[labels == label].mean(axis=0) for label in largest_first])
    names = name_segments(means, cloud.ratings.mean(axis=0), criteria)
    segmenter = Segmenter(
        source=source,
        criteria=criteria["criterion"].to_list(),
        imputer=imputer,
        view=cloud.view,
        segments=[
            Segment(**name._asdict(), centre=centre.tolist())
            for name, centre in zip(names, chosen.centres[largest_first], strict=True)
        ],
    )

    filled = imputer.transform(matrix(ratings["given"]))
    segments = segmenter.predict(filled)
    guests = ratings.with_columns(filled=as_lists(filled), segment=pl.Series(segments))
    choices = [
        (len(each.centres), each.silhouette, each.stability, each.level_share, each.smallest, each is chosen)
        for each in tried
    ]
    return Result(
        {
            GUESTS: guests,
            ASSIGNMENTS: guests.select(*ASSIGNMENTS.columns),
            CHOICES: CHOICES.from_rows(choices),
            MAP: _map(guests, segmenter, seed),
        },
        {
            "segments": len(names),
            "view": cloud.view.name,
            "stability": round(cloud.stability(len(names), judges=filled[ratings["held_out"].to_numpy()]), 3),
            "level_share": round(level_share(filled, segments), 3),
        },
        {SEGMENTER_FILE: segmenter.model_dump_json(indent=1).encode()},
    )


def _map(guests: pl.DataFrame, segmenter: Segmenter, seed: int) -> pl.DataFrame:
    patterns = guests.group_by("segment", "filled", maintain_order=True).agg(guests=pl.len())
    points, weights = segmenter.view.transform(matrix(patterns["filled"])), patterns["guests"].to_numpy()
    axes = np.linalg.eigh(np.cov(points.T, fweights=weights))[1]
    x, y = ((points - np.average(points, axis=0, weights=weights)) @ axes[:, :-3:-1]).round(4).T
    placed = patterns.select("segment", "guests", x=pl.Series(x), y=pl.Series(y))
    shuffled = placed[np.random.default_rng(seed).permutation(len(placed))]
    return shuffled.sort("guests", descending=True, maintain_order=True).head(MAP_POINTS)
