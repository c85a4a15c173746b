"""The smallest sets of changes that would turn the most "no" reviews, which the paper leaves to future work."""

from itertools import combinations

import numpy as np
import polars as pl

from guestlens.models.intervals import share_with_interval
from guestlens.models.revisit.classifiers import Classifier
from guestlens.schemas.aspects import AspectTree
from guestlens.schemas.revisit import COUNTERFACTUALS

# Every set is tried among this many of the best single changes.
SHORTLIST = 8


def find(
    rows: pl.DataFrame,
    shares: np.ndarray,
    topics: pl.DataFrame,
    harmful: np.ndarray,
    classifier: Classifier,
    threshold: float,
    tree: AspectTree,
    max_changes: int,
) -> pl.DataFrame:
    """Changes are chosen on the training reviews and counted on the test ones. A larger set must turn more."""
    returns, train = rows["returns"].to_numpy(), (rows["part"] == "train").to_numpy()
    usual = np.median(shares[train & returns], axis=0)
    complaint = (topics["tone"] == "complaint").to_numpy()
    called_no = ~returns & (classifier.probability(shares) < threshold)

    changeable = pl.col("aspect").is_in([aspect for aspect, leaf in tree.leaves.items() if leaf.changeable])
    candidates = topics.filter(harmful & complaint).filter(changeable).sort("prevalence", "topic", descending=True)
    by_aspect = {str(aspect): each for (aspect,), each in candidates.partition_by("aspect", as_dict=True).items()}

    def topics_of(aspects: tuple[str, ...]) -> list[int]:
        return [topic for aspect in aspects for topic in by_aspect[aspect]["topic"]]

    def chances(aspects: tuple[str, ...], among: np.ndarray) -> np.ndarray:
        return classifier.probability(changed(shares[among], topics_of(aspects), usual, complaint))

    def merit(aspects: tuple[str, ...]) -> tuple[int, float]:
        after = chances(aspects, called_no & train)
        return int((after >= threshold).sum()), float(after.sum())

    shortlist = sorted(by_aspect, key=lambda aspect: merit((aspect,)), reverse=True)[:SHORTLIST]
    found, most, tested = [], 0, called_no & ~train
    for size in range(1, min(max_changes, len(shortlist)) + 1):
        best = max(combinations(shortlist, size), key=merit)
        if (turned := merit(best)[0]) > most:
            most, ids = turned, rows["review_id"].filter(tested).filter(chances(best, tested) >= threshold)
            found.append(
                {
                    "hotel_class": rows["hotel_class"][0],
                    "changes": size,
                    "topics": topics_of(best),
                    "names": [by_aspect[aspect]["name"][0] for aspect in best],
                    "aspects": list(best),
                    "no_reviews": int((~returns & ~train).sum()),
                    "turned": len(ids),
                    "review_ids": ids.to_list(),
                }
            )
    return COUNTERFACTUALS.from_rows(found).with_columns(share_with_interval(pl.col("turned"), pl.col("no_reviews")))


def changed(shares: np.ndarray, changes: list[int], usual: np.ndarray, complaint: np.ndarray) -> np.ndarray:
    """The changed topics come down to their usual level, and what the guest said besides complaints fills the gap."""
    after = shares.copy()
    after[:, changes] = np.minimum(shares[:, changes], usual[changes])
    rest = after * ~complaint
    return after + rest * (shares - after).sum(axis=1, keepdims=True) / np.maximum(
        rest.sum(axis=1, keepdims=True), 1e-12
    )
