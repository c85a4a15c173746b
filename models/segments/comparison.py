"""The paper's comparison of methods, with linear regression and the noise floor, all on the same held-out guests."""

import numpy as np
import polars as pl
from sklearn.svm import SVR
from threadpoolctl import threadpool_limits

from guestlens.models.intervals import QUANTILES
from guestlens.models.segments.anfis import anfis_predictions
from guestlens.models.segments.network import Network, predict_by_segment
from guestlens.models.segments.ratings import at_most
from guestlens.models.segments.satisfaction import (
    MOST_FOR_TRAINING,
    USUAL_ARCHITECTURE,
    Sample,
    fit_network,
    linear_predictions,
    own_guests,
    train_and_test,
)
from guestlens.models.segments.training import Trainer, one_thread
from guestlens.schemas.segments import COMPARISON
from guestlens.schemas.table import Result
from guestlens.settings.segments import TrainingSettings

OURS, LINEAR, FLOOR = "k-means-PSO-ANN", "Linear regression", "Noise floor"
ROLES = {OURS: "ours", LINEAR: "baseline", FLOOR: "floor"}
PUBLISHED = {  # MSE and R2 in the paper's Table 6
    OURS: (0.09847, 0.98764),
    "ANN": (0.18936, 0.86535),
    "SVR": (0.17563, 0.91234),
    "k-means-ANN": (0.16134, 0.92678),
    "k-means-MLR": (0.18534, 0.88342),
    "ANFIS": (0.18829, 0.87194),
    "ANN ensemble": (0.15632, 0.94352),
}
ENSEMBLE = 10
LONGER = 4  # a network for all guests has more to learn than a segment's, so fairness needs more steps
MOST_SVR_ROWS = 4000  # its time grows with the square of this
MOST_UNMATCHED = 0.5  # with more guests whose ratings nobody shares, the floor would be a guess
RESAMPLES = 300
FACTS = {"r2": OURS, "linear_r2": LINEAR, "floor_r2": FLOOR}


@threadpool_limits.wrap(limits=1)
def compare_methods(
    guests: pl.DataFrame, networks: dict[str, Network], rivals: bool, training: TrainingSettings, seed: int
) -> Result:
    """COMPARISON and the three R2 facts. With no networks, the table is empty and the facts are null."""
    if not networks:
        return Result({COMPARISON: COMPARISON.from_rows([])}, dict.fromkeys(FACTS))
    train, held_out = train_and_test(guests)
    test = Sample.of(held_out)
    predictions = {OURS: predict_by_segment(networks, test.segments, test.ratings)}
    if rivals:
        with one_thread():
            predictions |= _rivals(at_most(train, MOST_FOR_TRAINING, seed), test, training, seed)
    predictions[LINEAR] = linear_predictions(Sample.of(train), test.ratings)
    errors = {method: (predicted - test.satisfaction) ** 2 for method, predicted in predictions.items()}
    if (floor := _floor(guests)) is not None:
        errors[FLOOR] = floor
    table = _scores(errors, test, seed)
    r2 = dict(table.select("method", pl.col("r2").round(4)).rows())
    return Result({COMPARISON: table}, {fact: r2.get(method) for fact, method in FACTS.items()})


def _rivals(train: pl.DataFrame, test: Sample, training: TrainingSettings, seed: int) -> dict[str, np.ndarray]:
    everybody = Sample.of(train)
    longer = training.model_copy(update={"steps": LONGER * training.steps})
    trainer = Trainer(everybody.ratings, everybody.satisfaction, longer, seed)
    bootstraps = np.random.default_rng(seed).poisson(size=(ENSEMBLE, len(train)))
    single, *ensemble = trainer.fit([USUAL_ARCHITECTURE], np.vstack([np.ones(len(train)), bootstraps]))[0]
    by_network, by_line = single.predict(test.ratings), linear_predictions(everybody, test.ratings)
    for segment in np.unique(test.segments):
        if (own := own_guests(train, segment)) is not None:
            inside = test.segments == segment
            by_network[inside] = fit_network(own, USUAL_ARCHITECTURE, training, seed).predict(test.ratings[inside])
            by_line[inside] = linear_predictions(Sample.of(own), test.ratings[inside])
    return {
        "ANN": single.predict(test.ratings),
        "SVR": _svr_predictions(train, test.ratings, seed),
        "k-means-ANN": by_network,
        "k-means-MLR": by_line,
        "ANFIS": anfis_predictions(trainer, test.ratings),
        "ANN ensemble": np.mean([network.predict(test.ratings) for network in ensemble], axis=0),
    }


def _svr_predictions(train: pl.DataFrame, ratings: np.ndarray, seed: int) -> np.ndarray:
    crowded = train.n_unique(["filled", "satisfaction"]) > MOST_SVR_ROWS
    sample = Sample.of(at_most(train, MOST_SVR_ROWS, seed) if crowded else train)
    rows, counts = np.unique(np.column_stack([sample.ratings, sample.satisfaction]), axis=0, return_counts=True)
    # A wide kernel: with the usual one, predictions snap to whole ratings, which is poor for squared error.
    model = SVR(gamma=0.1 / ratings.shape[1]).fit(rows[:, :-1], rows[:, -1], sample_weight=counts)
    distinct, row_of = np.unique(ratings, axis=0, return_inverse=True)
    return model.predict(distinct)[row_of].clip(1, 5)


def _floor(guests: pl.DataFrame) -> np.ndarray | None:
    """For each held-out guest, the disagreement among all guests with the same ratings, which no model can explain.

    It is scaled up for each guest's part in their own group's mean. A guest whose ratings nobody shares gets the
    disagreement among the next rarest ratings, because rare ratings are the noisiest.
    """
    overall, alike = pl.col("satisfaction"), pl.len().over("filled")
    noise = (overall - overall.mean().over("filled")) ** 2 * alike / (alike - 1)
    table = guests.drop_nulls("satisfaction").select("held_out", alike=alike, noise=pl.when(alike > 1).then(noise))
    rare = table.filter(pl.col("alike").is_between(2, 3))["noise"].mean()
    floor = table.filter("held_out").select(pl.col("noise").fill_null(pl.lit(rare))).to_series()
    return None if floor.has_nulls() or table["noise"].null_count() > MOST_UNMATCHED * len(table) else floor.to_numpy()


def _scores(squared_errors: dict[str, np.ndarray], test: Sample, seed: int) -> pl.DataFrame:
    """Intervals come from resampling groups, with the same draws for every method."""
    actual = test.satisfaction
    _, group_of = np.unique(test.groups, return_inverse=True)
    terms = [np.ones(len(actual)), actual, actual**2, *squared_errors.values()]
    by_group = np.array([np.bincount(group_of, term) for term in terms])
    random = np.random.default_rng(seed)
    draws = (by_group @ random.poisson(size=by_group.shape[1]) for _ in range(RESAMPLES))
    sums = np.array([by_group.sum(axis=1), *(draw for draw in draws if draw[0] * draw[2] - draw[1] ** 2 > 1e-6)]).T
    mean, square, *errors = sums[1:] / sums[0]
    mse = dict(zip(squared_errors, errors, strict=True))
    r2 = {method: 1 - error / (square - mean**2) for method, error in mse.items()}

    def with_interval(values: np.ndarray) -> list[float]:
        return [values[0], *np.quantile(values, QUANTILES)]

    return COMPARISON.from_rows(
        [
            (
                *(method, ROLES.get(method, "paper"), len(actual)),
                *(
                    each
                    for values in (mse[method], r2[method], r2[method] - r2[LINEAR])
                    for each in with_interval(values)
                ),
                *PUBLISHED.get(method, (None, None)),
            )
            for method in mse
        ]
    )
