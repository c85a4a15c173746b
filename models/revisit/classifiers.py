"""Step I: for each hotel class, XGBoost from topic proportions to yes or no, scored on reviews that it never saw."""

import json
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
import polars as pl
import xgboost
from scipy.special import expit, logit
from scipy.stats import mannwhitneyu, rankdata
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_curve
from sklearn.model_selection import GroupKFold, ParameterSampler, StratifiedKFold
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from threadpoolctl import threadpool_limits

from guestlens.models.intervals import Z, share_with_interval
from guestlens.models.revisit.learning import auc, best_threshold, boost, eliminate, f_score
from guestlens.schemas.revisit import MODELS
from guestlens.schemas.table import Result
from guestlens.settings.revisit import ClassifierSettings

MODEL = "revisit-classifier"
# The paper's six hyperparameters. Every fit is scored at each number of trees, so that the sixth costs nothing.
GRID = {
    "max_depth": [2, 3, 4],
    "learning_rate": [0.05, 0.1, 0.15],
    "min_child_weight": [1, 3, 8],
    "reg_alpha": [0, 0.5, 2],
    "scale_pos_weight": [1, 0.6, 0.3],
}
TREES = (25, 50, 100, 150)
UNTUNED = {"n_estimators": 100}
TUNING_ROWS = 10_000
HOTEL_FOLDS = 4
# A model has drivers only if chance would rank the test reviews so well less often than this.
CHANCE = 0.005


@dataclass(frozen=True)
class Classifier:
    booster: xgboost.Booster
    topics: list[int]
    parameters: dict[str, Any]

    @classmethod
    def saved(cls, content: bytes, model: dict[str, Any]) -> Self:
        """From its file, and its row of the models table."""
        booster = xgboost.Booster({"nthread": 1}, model_file=bytearray(content))
        return cls(booster, model["selected_topics"], json.loads(model["parameters"]))

    def probability(self, shares: np.ndarray, trees: int = 0) -> np.ndarray:
        """Of yes, with the weighting of the classes undone."""
        margin = self.booster.inplace_predict(shares[:, self.topics], iteration_range=(0, trees), predict_type="margin")
        return expit(margin - np.log(self.parameters.get("scale_pos_weight", 1)))

    def shap(self, shares: np.ndarray) -> np.ndarray:
        """Exact TreeSHAP values, reviews by topics; zero for an eliminated topic."""
        values = np.zeros_like(shares)
        data = xgboost.DMatrix(shares[:, self.topics], nthread=1)
        values[:, self.topics] = self.booster.predict(data, pred_contribs=True)[:, :-1]
        return values


def file_name(hotel_class: str) -> str:
    return f"{MODEL}/{hotel_class}.ubj"


def by_class(documents: pl.DataFrame, proportions: pl.DataFrame) -> dict[str, tuple[pl.DataFrame, np.ndarray]]:
    """Each class's reviews, and their topic proportions row for row."""
    classes = documents.join(proportions, on="review_id").sort("hotel_class", "review_id").partition_by("hotel_class")
    return {
        rows["hotel_class"][0]: (rows, rows["proportions"].explode().to_numpy().reshape(len(rows), -1))
        for rows in classes
    }


@threadpool_limits.wrap(1, "blas")
def fit(documents: pl.DataFrame, proportions: pl.DataFrame, settings: ClassifierSettings, seed: int) -> Result:
    models, files = [], {}
    for hotel_class, (rows, shares) in by_class(documents.drop_nulls("part"), proportions).items():
        truth, train = rows["returns"].to_numpy(), (rows["part"] == "train").to_numpy()
        classifier, threshold = _tune(shares[train], truth[train], settings, seed)
        scores = _scores(classifier, threshold, shares, truth, train, seed)
        scores |= _hotel_auc(classifier, shares, truth, train, rows["hotel"].to_numpy(), seed)
        models.append({"hotel_class": hotel_class, **scores})
        files[file_name(hotel_class)] = bytes(classifier.booster.save_raw("ubj"))
    test = pl.col("test")
    table = MODELS.from_rows(models).with_columns(share_with_interval(pl.col("accuracy") * test, test, "accuracy"))
    measures = "auc", "hotel_auc", "logistic_auc", "accuracy", "f_score"
    metrics = {f"{each['hotel_class']}.{name}": each[name] for each in models for name in measures if name in each}
    files[f"{MODEL}/metrics.json"] = json.dumps(metrics).encode()
    return Result({MODELS: table}, {"auc": {each["hotel_class"]: round(each["auc"], 3) for each in models}}, files)


def auc_with_interval(name: str, truth: np.ndarray, scores: np.ndarray) -> dict[str, float]:
    """DeLong's variance, on the logit scale so that the interval stays between 0 and 1."""
    value, ranks = auc(truth, scores), rankdata(scores)
    variance = sum(
        np.var((ranks[side] - rankdata(scores[side])) / (~side).sum(), ddof=1) / side.sum() for side in (truth, ~truth)
    )
    if value in (0, 1):  # no pair went the other way: bound the share of the rarer answer that might
        slack = Z**2 / (min(truth.sum(), (~truth).sum()) + Z**2) / 2
        return {name: value, f"{name}_low": max(value - slack, 0), f"{name}_high": min(value + slack, 1)}
    half = Z * np.sqrt(variance) / (value * (1 - value))
    return {name: value, f"{name}_low": expit(logit(value) - half), f"{name}_high": expit(logit(value) + half)}


def _train(
    shares: np.ndarray, truth: np.ndarray, topics: list[int], parameters: dict[str, Any], seed: int
) -> Classifier:
    """More of a topic may only push one way: that scores better on unseen reviews, and gives a driver one direction."""
    directions = np.sign((truth - truth.mean()) @ np.log(shares[:, topics] + 1e-6)).astype(int)
    fixed = {"monotone_constraints": tuple(directions.tolist()), "colsample_bynode": 0.25}
    return Classifier(boost(shares[:, topics], truth, fixed | parameters, seed), topics, parameters)


def _tune(shares: np.ndarray, truth: np.ndarray, settings: ClassifierSettings, seed: int) -> tuple[Classifier, float]:
    """Features, hyperparameters and the threshold, all from the training reviews.

    Trials are judged by likelihood: AUC is noisier, and blind to probabilities that are all too timid.
    """
    topics = eliminate(shares, truth, 0.8, seed).tolist()
    # Both answers keep their shares, or the threshold would suit other odds than those of the final model.
    order, kept = np.random.default_rng(seed).permutation(len(truth)), TUNING_ROWS / len(truth)
    sides = (order[truth[order] == side] for side in (False, True))
    sample = np.concatenate([rows[: max(round(kept * len(rows)), settings.folds)] for rows in sides])
    folds = [(sample[a], sample[b]) for a, b in StratifiedKFold(settings.folds).split(sample, truth[sample])]
    answers = np.concatenate([truth[left_out] for _, left_out in folds])
    trials = []
    for point in ParameterSampler(GRID, settings.trials, random_state=seed):
        fits = [
            _train(shares[rows], truth[rows], topics, point | {"n_estimators": max(TREES)}, seed) for rows, _ in folds
        ]
        for trees in TREES:
            unseen = np.concatenate(
                [fit.probability(shares[rows], trees) for fit, (_, rows) in zip(fits, folds, strict=True)]
            )
            likelihood = np.log(np.where(answers, unseen, 1 - unseen) + 1e-7).mean()
            trials.append((likelihood, point | {"n_estimators": trees}, unseen))
    _, parameters, unseen = max(trials, key=lambda trial: trial[0])
    return _train(shares, truth, topics, parameters, seed), best_threshold(answers, unseen)


def _scores(
    classifier: Classifier, threshold: float, shares: np.ndarray, truth: np.ndarray, train: np.ndarray, seed: int
) -> dict[str, Any]:
    answers, probability = truth[~train], classifier.probability(shares[~train])
    called = probability >= threshold
    logs = np.log(shares + 1e-6)
    logistic = make_pipeline(StandardScaler(), LogisticRegression(C=0.1, max_iter=1000)).fit(logs[train], truth[train])
    untuned = boost(shares[train], truth[train], UNTUNED, seed)
    false_positives, true_positives, _ = roc_curve(answers, probability)
    corners = np.unique(np.linspace(0, len(true_positives) - 1, 101).astype(int))
    return {
        "train": int(train.sum()),
        "test": len(answers),
        "test_no": int((~answers).sum()),
        "topics": shares.shape[1],
        "selected_topics": classifier.topics,
        "parameters": json.dumps(classifier.parameters, sort_keys=True),
        "threshold": threshold,
        "accuracy": (called == answers).mean(),
        "majority_accuracy": (answers == (truth[train].mean() >= 0.5)).mean(),
        "f_score": f_score(answers, called),
        "f_score_no": f_score(~answers, ~called),
        **auc_with_interval("auc", answers, probability),
        **auc_with_interval("logistic_auc", answers, logistic.decision_function(logs[~train])),
        "untuned_auc": auc(answers, untuned.inplace_predict(shares[~train])),
        "roc": [{"false_positive": false_positives[i], "true_positive": true_positives[i]} for i in corners],
        "informative": bool(
            mannwhitneyu(probability[answers], probability[~answers], alternative="greater").pvalue < CHANCE
        ),
    }


def _hotel_auc(
    classifier: Classifier, shares: np.ndarray, truth: np.ndarray, train: np.ndarray, hotels: np.ndarray, seed: int
) -> dict[str, float]:
    """Each test review is scored by a classifier that saw no review of its hotel."""
    if len(set(hotels)) < HOTEL_FOLDS:
        return {}
    probability = np.empty(len(truth))
    for others, held in GroupKFold(HOTEL_FOLDS).split(shares, groups=hotels):
        rows = others[train[others]]
        if len(set(truth[rows])) < 2:
            return {}
        refit = _train(shares[rows], truth[rows], classifier.topics, classifier.parameters, seed)
        probability[held] = refit.probability(shares[held])
    return auc_with_interval("hotel_auc", truth[~train], probability[~train])
