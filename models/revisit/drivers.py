"""Step J: SHAP values as drivers, as the points of the paper's two plots, and as the reasons for any one review."""

from collections.abc import Callable
from typing import Any

import numpy as np
import polars as pl
from scipy.stats import false_discovery_control, mannwhitneyu, rankdata
from threadpoolctl import threadpool_limits

from guestlens.models.intervals import Z, share_with_interval
from guestlens.models.revisit import counterfactuals, factors
from guestlens.models.revisit.classifiers import Classifier, by_class, file_name
from guestlens.models.revisit.normalise import KEY
from guestlens.schemas.aspects import AspectTree
from guestlens.schemas.revisit import COUNTERFACTUALS, DRIVERS, REASONS, SHAP_POINTS
from guestlens.schemas.table import Result

FALSE_DISCOVERIES = 0.05
MIN_IMPORTANCE = 0.02
# A review dwells on a topic where its share is this many times the mean.
DWELLING = 1.5
PLOTTED_DRIVERS, PLOTTED_REVIEWS = 12, 250
TREND_POINTS = 12
REASONS_GIVEN = 5


@threadpool_limits.wrap(1, "blas")
def explain(
    opinions: pl.DataFrame,
    documents: pl.DataFrame,
    words: pl.DataFrame,
    proportions: pl.DataFrame,
    topics: pl.DataFrame,
    models: pl.DataFrame,
    read_file: Callable[[str], bytes],
    tree: AspectTree,
    max_changes: int,
    seed: int,
) -> Result:
    parts = {table: [table.from_rows([])] for table in (DRIVERS, SHAP_POINTS, REASONS, COUNTERFACTUALS)}
    opinions = opinions.join(words, on=KEY, how="semi")  # not those in the sentences that gave the label
    classes = by_class(documents, proportions)
    for model in models.filter("informative").iter_rows(named=True):
        rows, shares = classes[model["hotel_class"]]
        named = topics.filter(pl.col("hotel_class") == model["hotel_class"]).sort("topic")
        classifier = Classifier.saved(read_file(file_name(model["hotel_class"])), model)
        shap = classifier.shap(shares)
        parts[REASONS].append(_reasons(rows, shares, shap, classifier.probability(shares), named["name"]))

        stated = rows["part"].is_not_null().to_numpy()
        rows, shares, shap = rows.filter(stated), shares[stated], shap[stated]
        effects = factors.aspect_effects(rows, opinions)
        well_named = factors.true_to_name(rows, opinions, effects, named, _dwelling(shares))
        drivers = _drivers(rows, shares, shap, named, effects, well_named)
        parts[DRIVERS].append(drivers)
        parts[SHAP_POINTS] += _points(rows, shares, shap, drivers["topic"].head(PLOTTED_DRIVERS), seed)
        away, holds = _associations(rows, shares, shap, "train")
        parts[COUNTERFACTUALS].append(
            counterfactuals.find(
                rows, shares, named, away & holds & well_named, classifier, model["threshold"], tree, max_changes
            )
        )
    tables = {table: pl.concat(map(table.check, frames)) for table, frames in parts.items()}
    return Result(tables, {"drivers": len(tables[DRIVERS])})


def _dwelling(shares: np.ndarray) -> np.ndarray:
    return shares >= np.minimum(DWELLING * shares.mean(axis=0), np.quantile(shares, 0.9, axis=0))


def _associations(rows: pl.DataFrame, shares: np.ndarray, shap: np.ndarray, part: str) -> tuple[np.ndarray, np.ndarray]:
    """For each topic, whether the model reads it as a sign of no, and whether that part's answers bear it out."""
    returns, among = rows["returns"].to_numpy(), (rows["part"] == part).to_numpy()
    away = ((shares - shares.mean(axis=0)) * shap)[among].sum(axis=0) < 0
    towards_yes = shares * np.where(away, -1, 1)
    chance = mannwhitneyu(towards_yes[among & returns], towards_yes[among & ~returns], alternative="greater").pvalue
    matters = np.abs(shap[among]).mean(axis=0) >= MIN_IMPORTANCE
    return away, matters & (false_discovery_control(chance) < FALSE_DISCOVERIES)


def _drivers(
    rows: pl.DataFrame,
    shares: np.ndarray,
    shap: np.ndarray,
    topics: pl.DataFrame,
    effects: factors.Effects,
    well_named: np.ndarray,
) -> pl.DataFrame:
    """Topics that the model leans on, and that by themselves go the same way with the test guests' answers."""
    returns, test = rows["returns"].to_numpy(), (rows["part"] == "test").to_numpy()
    sizes = np.abs(shap[test])
    importance, error = sizes.mean(axis=0), sizes.std(axis=0) / np.sqrt(test.sum())
    away, holds = _associations(rows, shares, shap, "test")
    # A manager can do nothing with a topic of no tone, nor with praise that goes with no.
    holds &= well_named & (topics["tone"].to_numpy() == np.where(away, "complaint", "praise"))
    dwelling = _dwelling(shares)

    found: list[dict[str, Any]] = []
    for topic in sorted(np.flatnonzero(holds).tolist(), key=lambda topic: -importance[topic]):
        described = topics.row(topic, named=True)
        dwells = dwelling[:, topic]
        if aspect := described["aspect"]:
            sides = effects.get((aspect, -1)), effects.get((aspect, 1))
        else:
            (own,) = factors.log_odds(dwells[:, None].astype(float), returns)
            sides = (own, None) if away[topic] else (None, own)
        # Shares add up to one, so a harmless topic can look good just by taking a complaint's place.
        if not (factor := factors.classify(*sides)):
            continue
        found.append(
            {
                **{column: described[column] for column in ("hotel_class", "topic", "name", "aspect", "quotes")},
                "rank": len(found) + 1,
                "direction": "away" if away[topic] else "back",
                "importance": importance[topic],
                "importance_low": max(importance[topic] - Z * error[topic], 0),
                "importance_high": importance[topic] + Z * error[topic],
                "reviews": int(dwells.sum()),
                "would_return": returns[dwells].mean(),
                "would_return_otherwise": returns[~dwells].mean() if not dwells.all() else None,
                **factor,
                "trend": _trend(shares[:, topic], shap[:, topic]),
                "review_ids": rows["review_id"].filter(dwells).to_list(),
            }
        )
    reviews = pl.col("reviews")
    return DRIVERS.from_rows(found).with_columns(
        share_with_interval(pl.col("would_return") * reviews, reviews, "would_return")
    )


def _trend(shares: np.ndarray, shap: np.ndarray) -> list[dict[str, float]]:
    """Mean SHAP values along the topic's share, in bins that narrow towards the few reviews with much of it."""
    cuts = np.unique((len(shares) * (1 - np.linspace(1, 0, TREND_POINTS + 1) ** 2)).astype(int))[1:-1]
    bins = [rows for rows in np.split(np.argsort(shares, kind="stable"), cuts) if len(rows)]
    return [{"share": float(shares[rows].mean()), "shap": float(shap[rows].mean())} for rows in bins]


def _points(
    rows: pl.DataFrame, shares: np.ndarray, shap: np.ndarray, topics: pl.Series, seed: int
) -> list[pl.DataFrame]:
    sample = np.sort(np.random.default_rng(seed).permutation(np.flatnonzero(rows["part"] == "test"))[:PLOTTED_REVIEWS])
    return [
        rows[sample].select(
            "hotel_class",
            "review_id",
            topic=topic,
            share=shares[sample, topic],
            percentile=(rankdata(shares[sample, topic]) - 1) / (len(sample) - 1),
            shap=shap[sample, topic],
        )
        for topic in topics
    ]


def _reasons(
    rows: pl.DataFrame, shares: np.ndarray, shap: np.ndarray, probability: np.ndarray, names: pl.Series
) -> pl.DataFrame:
    largest = np.argsort(-np.abs(shap), axis=1, kind="stable")[:, :REASONS_GIVEN]
    share, value = (np.take_along_axis(each, largest, axis=1).ravel() for each in (shares, shap))
    reasons = pl.DataFrame({"name": names.gather(largest.ravel()), "share": share, "shap": value}).to_struct()
    listed = reasons.reshape(largest.shape).arr.to_list()
    return rows.select("review_id", "hotel_class", "part", probability=probability, reasons=listed)
