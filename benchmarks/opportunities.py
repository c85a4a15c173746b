"""Opportunities on real chains: the top 20 to read, their stability, and how clustering grows with size.

Give it the names of chains in the workspace, after `guestlens analyze` has annotated them.
"""

import json
import sys
import time
import tracemalloc
from functools import cache

import numpy as np
import polars as pl
from corpora import annotated_chains

from guestlens.models.opportunities.clustering import cluster_jobs
from guestlens.models.opportunities.mentions import find_mentions, select_reviews
from guestlens.models.opportunities.outcomes import rank_outcomes
from guestlens.models.text.readers import load_encoder
from guestlens.models.text.trees import load_tree
from guestlens.schemas.actions import ACTIONS
from guestlens.schemas.annotations import OPINIONS, SENTENCES
from guestlens.schemas.opportunities import OUTCOMES
from guestlens.schemas.reviews import REVIEWS
from guestlens.settings.opportunities import OpportunitiesSettings

SETTINGS, TREE = OpportunitiesSettings(), load_tree("hotel")
SPLITS, SIZES = 10, (1, 10)


def remembering(folder: str):
    embed = cache(lambda phrase: load_encoder(folder).embed([phrase])[0])
    return lambda phrases: np.array([embed(phrase) for phrase in phrases])


def growth(mentions: pl.DataFrame, folder: str, times: int) -> dict:
    """The worst case: each copy of the reviews words all its unlisted jobs anew."""
    job = pl.col("job")
    copies = pl.concat(
        mentions.with_columns(pl.when("listed").then(job).otherwise(job + f" {copy}")) for copy in range(times)
    )
    embed, started = remembering(folder), time.process_time()
    jobs = len(cluster_jobs(copies, embed, SETTINGS.clusters))
    seconds = time.process_time() - started
    tracemalloc.start()
    cluster_jobs(copies, embed, SETTINGS.clusters)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return {"jobs": jobs, "cpu_seconds": round(seconds, 1), "array_megabytes": round(peak / 1e6, 1)}


def check(corpus, folder: str, sizes=SIZES) -> dict:
    embed, started = remembering(folder), time.process_time()
    sentences = corpus[SENTENCES]
    reviews = select_reviews(corpus[REVIEWS], sentences, None)
    mentions = find_mentions(reviews, sentences, corpus[ACTIONS], corpus[OPINIONS])

    def outcomes(some: pl.DataFrame) -> pl.DataFrame:
        said = mentions.join(some, on="review_id", how="semi")
        clusters = cluster_jobs(said, embed, SETTINGS.clusters)
        return rank_outcomes(some, sentences, said, clusters, TREE, SETTINGS.scores, SETTINGS.edits, 0).tables[OUTCOMES]

    ranked = outcomes(reviews)
    seconds = time.process_time() - started
    for row in ranked.head(20).iter_rows(named=True):
        print("{rank}. {statement}: {score:.1f} ({score_low:.1f}-{score_high:.1f}), {unhappy} unhappy".format(**row))
        print(*(f"     {quote['text']}" for quote in row["quotes"]), sep="\n")
    shared = []
    for seed in range(SPLITS):
        first = np.random.default_rng(seed).permutation(len(reviews)) % 2 == 0
        one, other = (set(outcomes(reviews.filter(half))["outcome"].head(10)) for half in (first, ~first))
        shared.append(len(one & other))
    year = reviews["date"].dt.year().max() - 1
    earlier, later = (
        outcomes(reviews.filter(pl.col("date").dt.year() == each))["outcome"] for each in (year - 1, year)
    )
    return {
        "reviews": len(reviews),
        "outcomes": len(ranked),
        "cpu_seconds": round(seconds, 1),
        "top_10_shared_by_halves": shared,
        f"top_20_of_{year - 1}_found_in_{year}": len(set(earlier.head(20)) & set(later)),
        "clustering": {times: growth(mentions, folder, times) for times in sizes},
    }


def main(chains: list[str]) -> None:
    corpora, reader = annotated_chains(chains)
    print(json.dumps({chain: check(corpus, reader.encoder.folder) for chain, corpus in corpora.items()}))


if __name__ == "__main__":
    main(sys.argv[1:] or ["Hilton"])
