"""Merging jobs that mean the same, by their embeddings, and finding the paper's metrics for them."""

from collections.abc import Callable

import numpy as np
import polars as pl
from numpy.typing import NDArray

from guestlens.models.opportunities.tallies import commonest
from guestlens.settings.opportunities import ClusterSettings

Vectors = NDArray[np.float32]
Embed = Callable[[list[str]], Vectors]  # phrases to unit rows

# A job is compared with at most this many leaders, which keeps time and memory linear.
MOST_LEADERS = 300

PAPER_METRICS = {
    "frequency or possibility": "Maximize",
    "energy or effort": "Minimize",
    "cost": "Minimize",
    "performance, accuracy or speed": "Maximize",
    "safety": "Maximize",
    "reliability": "Maximize",
}


def cluster_jobs(mentions: pl.DataFrame, embed: Embed, settings: ClusterSettings) -> pl.DataFrame:
    """The clusters table: jobs merge within their usual step, and then near-duplicates merge across steps."""
    jobs = (
        mentions.group_by("job")
        .agg(pl.col("listed").any(), pl.col("family").min(), guests=(pl.col("verdict") != 0).sum())
        .filter(pl.col("guests") > 0)
        .join(commonest(mentions.filter(pl.col("step") > 0), "job", "step"), on="job", how="left")
        .sort(~pl.col("listed"), -pl.col("guests").cast(pl.Int64), "job")
        .with_row_index("row")
    )
    vectors = embed([_gist(*job) for job in jobs.select("job", "family").iter_rows()])
    within = _leaders(jobs, vectors, ["family", "step"], settings.within_step)
    leaders = _leaders(jobs[np.unique(within)], vectors, ["family"], settings.across_steps)[within]
    clusters = jobs.select("job", leader=jobs["job"][leaders])
    return clusters.join(_paper_metrics(clusters["leader"].unique().sort(), embed), on="leader").sort("job")


def _gist(job: str, family: str) -> str:
    """The words that a job doesn't share with its family, which would make "pay for" anything look alike."""
    return " ".join(word for word in job.split() if word not in family.split()) or job


def _paper_metrics(leaders: pl.Series, embed: Embed) -> pl.DataFrame:
    vectors, metric_vectors = np.split(embed([*leaders, *PAPER_METRICS]), [len(leaders)])
    metrics = np.array([f"{direction} {metric}" for metric, direction in PAPER_METRICS.items()])
    nearest = np.argsort(-vectors @ metric_vectors.T, axis=1, kind="stable")[:, :2]
    return leaders.to_frame().with_columns(pl.Series("paper_metrics", metrics[nearest].tolist(), pl.List(pl.String)))


def _leaders(jobs: pl.DataFrame, vectors: Vectors, block: list[str], threshold: float) -> NDArray[np.int64]:
    """Leader clustering: in turn, each job joins the nearest leader of its block, or leads a cluster of its own.

    Listed jobs come first and always lead, so their identity doesn't depend on a year's counts.
    """
    leader_of = np.arange(len(vectors))
    for members in jobs.partition_by(block):
        leaders: list[int] = []
        leading = np.empty((MOST_LEADERS, vectors.shape[1]), dtype=vectors.dtype)
        for row, listed in members.select("row", "listed").iter_rows():
            similarity = leading[: len(leaders)] @ vectors[row]
            if leaders and not listed and similarity.max() >= threshold:
                leader_of[row] = leaders[similarity.argmax()]
            elif len(leaders) < MOST_LEADERS:
                leading[len(leaders)] = vectors[row]
                leaders.append(row)
    return leader_of
