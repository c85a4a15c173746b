"""Accuracy over repeated paired splits, and how well segments from two halves of Hilton's reviews agree."""

import json

import numpy as np
import polars as pl
from real_ratings import DEFAULTS, cluster, hilton, opentable, with_five_criteria
from sklearn.metrics import adjusted_rand_score

from guestlens.models.segments.assignment import assign_reviews
from guestlens.models.segments.comparison import compare_methods
from guestlens.models.segments.network import load_networks
from guestlens.models.segments.satisfaction import tune_networks
from guestlens.models.segments.segmenter import Segmenter
from guestlens.schemas.annotations import OPINIONS
from guestlens.schemas.segments import COMPARISON, GUESTS, NETWORKS_FILE, SEGMENTER_FILE

SEEDS = range(5)


def accuracy(reviews: pl.DataFrame) -> dict:
    """Each method's mean test R2, and a more hopeful floor: the pooled variance within patterns of ratings."""
    tables = []
    for seed in SEEDS:
        guests = cluster(reviews, seed).tables[GUESTS]
        networks = load_networks(tune_networks(guests, DEFAULTS.swarm, DEFAULTS.training, seed).files[NETWORKS_FILE])
        tables.append(compare_methods(guests, networks, True, DEFAULTS.training, seed).tables[COMPARISON])
    means = pl.concat(tables).group_by("method", maintain_order=True).agg(pl.mean("r2").round(4))
    overall = pl.col("satisfaction")
    pooled = ((overall - overall.mean().over("filled")) ** 2).sum() / (pl.len() - pl.n_unique("filled"))
    floor = guests.select(1 - pooled / overall.var()).item()
    return {"guests": len(guests), **dict(means.rows()), "Pooled floor": round(floor, 4)}


def agreement(reviews: pl.DataFrame) -> dict:
    """Each half gets the whole procedure, its own choice of k included, and both assign a fifth set aside."""
    scores, facts = [], []
    for seed in SEEDS:
        part = np.random.default_rng(seed).permutation(len(reviews)) % 5
        halves = [cluster(reviews.filter(np.isin(part, parts)), seed) for parts in ((0, 1), (2, 3))]
        segmenters = (Segmenter.model_validate_json(half.files[SEGMENTER_FILE]) for half in halves)
        assigned = (assign_reviews(each, {}, reviews.filter(part == 4), OPINIONS.from_rows([])) for each in segmenters)
        scores.append(round(adjusted_rand_score(*(each["segment"].drop_nulls() for each in assigned)), 3))
        facts += [half.facts for half in halves]
    return {
        "adjusted_rand": scores,
        **{name: [each[name] for each in facts] for name in ("segments", "level_share")},
        "whole": cluster(reviews, 0).facts,
    }


if __name__ == "__main__":
    reviews = hilton()
    accuracies = {"opentable": accuracy(opentable()), "hilton": accuracy(with_five_criteria(reviews))}
    print(json.dumps({"r2": accuracies, "halves": agreement(reviews)}))
