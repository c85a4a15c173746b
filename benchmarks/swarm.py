"""The search for each segment's network: ours, against pyswarms driving scikit-learn's MLPRegressor.

Both get the same segments, guests, folds, swarm and seed, and one thread. The peer, too, never scores an architecture
twice, and gets standardised inputs. The data is Hilton's, whose many distinct rows favour us less than OpenTable's.
The peer runs with its default learning rate, and with one that suits this data better. Each ratio is the worse for us.
"""

import json
import time
import warnings
from functools import partial

import numpy as np
import polars as pl
from real_ratings import DEFAULTS, cluster, hilton, with_five_criteria
from sklearn.exceptions import ConvergenceWarning
from sklearn.neural_network import MLPRegressor
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import StandardScaler
from threadpoolctl import threadpool_limits

from guestlens.models.segments.network import Architecture, Network
from guestlens.models.segments.ratings import at_most
from guestlens.models.segments.satisfaction import (
    MOST_FOR_SEARCH,
    Sample,
    fit_network,
    search_architecture,
    train_and_test,
)
from guestlens.models.segments.swarm import Search, search
from guestlens.schemas.segments import GUESTS

SEED = 0


def ours(guests: pl.DataFrame) -> tuple[Search, Network]:
    found = search_architecture(guests, DEFAULTS.swarm, DEFAULTS.training, SEED)
    return found, fit_network(guests, found.best, DEFAULTS.training, SEED)


def peer(rate: float, guests: pl.DataFrame) -> tuple[Search, Pipeline]:
    sample, everybody = Sample.of(at_most(guests, MOST_FOR_SEARCH, SEED)), Sample.of(guests)
    found = search(partial(peer_errors, rate, sample), DEFAULTS.swarm, SEED)
    return found, peer_model(rate, found.best).fit(everybody.ratings, everybody.satisfaction)


def peer_model(rate: float, architecture: Architecture) -> Pipeline:
    network = MLPRegressor(
        hidden_layer_sizes=architecture, activation="logistic", learning_rate_init=rate, random_state=SEED
    )
    return make_pipeline(StandardScaler(), network)


def peer_errors(rate: float, sample: Sample, architectures: list[Architecture]) -> list[float]:
    folds, errors = sample.folds(DEFAULTS.swarm.folds), []
    for architecture in architectures:
        predicted = np.empty(len(folds))
        for fold in np.unique(folds):
            rest = folds != fold
            model = peer_model(rate, architecture).fit(sample.ratings[rest], sample.satisfaction[rest])
            predicted[folds == fold] = model.predict(sample.ratings[folds == fold]).clip(1, 5)
        errors.append(float(np.mean((predicted - sample.satisfaction) ** 2)))
    return errors


def main() -> None:
    warnings.simplefilter("ignore", ConvergenceWarning)
    train, test = train_and_test(cluster(with_five_criteria(hilton()), SEED).tables[GUESTS])
    search(lambda architectures: [0.0] * len(architectures), DEFAULTS.swarm, SEED)  # so that neither pays for imports
    figures = {}
    for name, tune in {"ours": ours, "peer": partial(peer, 0.001), "tuned_peer": partial(peer, 0.01)}.items():
        start, errors, scored = time.process_time(), [], 0
        for segment in train["segment"].unique().sort():
            found, model = tune(train.filter(segment=segment))
            held_out = Sample.of(test.filter(segment=segment))
            errors.extend((model.predict(held_out.ratings).clip(1, 5) - held_out.satisfaction) ** 2)
            scored += len(found.errors)
        seconds = round(time.process_time() - start, 2)
        figures[name] = {"cpu_seconds": seconds, "architectures": scored, "test_mse": np.mean(errors).round(4)}
    us, *peers = figures.values()
    ratio = min(each["cpu_seconds"] for each in peers) / us["cpu_seconds"]
    mse_ratio = us["test_mse"] / min(each["test_mse"] for each in peers)
    print(json.dumps({"ratio": round(ratio, 1), "mse_ratio": round(mse_ratio, 3), **figures}))


if __name__ == "__main__":
    with threadpool_limits(1):
        main()
