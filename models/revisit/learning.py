"""What the paper's labeller and the topic classifiers share: feature elimination, boosting and a tuned threshold."""

import warnings
from typing import Any

import numpy as np
import xgboost
from scipy.stats import rankdata
from sklearn.ensemble import RandomForestClassifier

ELIMINATION_ROUNDS = 4
ELIMINATION_ROWS = 5000
AUC_NOISE = 0.15


def auc(truth: np.ndarray, scores: np.ndarray) -> float:
    positives = truth.sum()
    return float((rankdata(scores)[truth].mean() - (positives + 1) / 2) / (len(truth) - positives))


def eliminate(features: np.ndarray, truth: np.ndarray, kept_share: float, seed: int) -> np.ndarray:
    """Recursive feature elimination with a random forest: the columns to keep, by out-of-bag AUC."""
    rows = np.random.default_rng(seed).permutation(len(truth))
    rows = np.concatenate([rows[truth[rows] == side][: ELIMINATION_ROWS // 2] for side in (False, True)])
    columns, rounds = np.arange(features.shape[1]), []
    for _ in range(ELIMINATION_ROUNDS):
        forest = RandomForestClassifier(
            40, min_samples_leaf=3, max_depth=12, max_samples=0.5, oob_score=True, random_state=seed
        )
        with warnings.catch_warnings(action="ignore", category=UserWarning):  # a row that no tree left out
            forest.fit(features[np.ix_(rows, columns)], truth[rows])
        rounds.append((auc(truth[rows], forest.oob_decision_function_[:, 1]), columns))
        ranked = columns[np.argsort(-forest.feature_importances_, kind="stable")]
        columns = np.sort(ranked[: max(2, round(kept_share * len(columns)))])
    # A dropped column can't be a driver, so a smaller set has to win by more than noise.
    good_enough = max(score for score, _ in rounds) - AUC_NOISE / np.sqrt(min(truth.sum(), (~truth).sum()))
    return next(columns for score, columns in rounds if score >= good_enough)


def boost(features: np.ndarray, truth: np.ndarray, parameters: dict[str, Any], seed: int) -> xgboost.Booster:
    """One thread: on tables this small more are no faster."""
    fixed = {"objective": "binary:logistic", "max_bin": 32, "subsample": 0.8, "nthread": 1, "seed": seed}
    chosen = {name: value for name, value in parameters.items() if name != "n_estimators"}
    data = xgboost.QuantileDMatrix(features, truth, max_bin=32, nthread=1)
    return xgboost.train(fixed | chosen, data, parameters["n_estimators"])


def best_threshold(truth: np.ndarray, scores: np.ndarray) -> float:
    """The cut with the best mean F-score of the two answers, so that the rarer one counts as much."""
    cuts = np.unique(np.quantile(scores, np.linspace(0, 1, 101)))
    cuts = (cuts[1:] + cuts[:-1]) / 2 if len(cuts) > 1 else cuts
    return float(max(cuts, key=lambda cut: f_score(truth, scores >= cut) + f_score(~truth, scores < cut)))


def f_score(truth: np.ndarray, called: np.ndarray) -> float:
    return float(2 * (truth & called).sum() / (truth.sum() + called.sum()))
