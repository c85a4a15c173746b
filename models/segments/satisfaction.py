"""For each segment, a network that predicts the overall rating, with the architecture that the swarm chose."""

from dataclasses import dataclass
from functools import partial
from typing import Self

import numpy as np
import polars as pl

from guestlens.models.segments.network import Architecture, Network, predict_by_segment, save_networks
from guestlens.models.segments.ratings import at_most, matrix
from guestlens.models.segments.swarm import Search, search
from guestlens.models.segments.training import Trainer
from guestlens.schemas.segments import CONVERGENCE, NETWORKS, NETWORKS_FILE, PREDICTIONS
from guestlens.schemas.table import Result
from guestlens.settings.segments import SwarmSettings, TrainingSettings

USUAL_ARCHITECTURE: Architecture = (8,)
FEWEST_TRAIN, FEWEST_TEST = 50, 5
FEWEST_FOR_OWN_NETWORK = 40
MOST_FOR_SEARCH, MOST_FOR_TRAINING = 3000, 50_000


@dataclass(frozen=True)
class Sample:
    """Guests who gave an overall rating."""

    ratings: np.ndarray
    satisfaction: np.ndarray
    segments: np.ndarray
    groups: np.ndarray

    @classmethod
    def of(cls, guests: pl.DataFrame) -> Self:
        others = (guests[name].to_numpy() for name in ("satisfaction", "segment", "group"))
        return cls(matrix(guests["filled"]), *others)

    def folds(self, count: int) -> np.ndarray:
        return np.unique(self.groups, return_inverse=True)[1] % count


def train_and_test(guests: pl.DataFrame) -> tuple[pl.DataFrame, pl.DataFrame]:
    rated = guests.drop_nulls("satisfaction")
    return rated.filter(~pl.col("held_out")), rated.filter("held_out")


def own_guests(train: pl.DataFrame, segment: str) -> pl.DataFrame | None:
    """None where the segment is too small for a model of its own, and must use one fitted on everybody."""
    own = train.filter(segment=segment)
    return own if own["group"].n_unique() >= FEWEST_FOR_OWN_NETWORK else None


def fit_network(guests: pl.DataFrame, architecture: Architecture, training: TrainingSettings, seed: int) -> Network:
    sample = Sample.of(at_most(guests, MOST_FOR_TRAINING, seed))
    return Trainer(sample.ratings, sample.satisfaction, training, seed).fit_one(architecture)


def search_architecture(guests: pl.DataFrame, swarm: SwarmSettings, training: TrainingSettings, seed: int) -> Search:
    sample = Sample.of(at_most(guests, MOST_FOR_SEARCH, seed))
    trainer = Trainer(sample.ratings, sample.satisfaction, training, seed)
    return search(partial(trainer.cross_validate, folds=sample.folds(swarm.folds)), swarm, seed)


def tune_networks(guests: pl.DataFrame, swarm: SwarmSettings, training: TrainingSettings, seed: int) -> Result:
    """NETWORKS, CONVERGENCE, PREDICTIONS and the networks' file; or empty tables and a `note`."""
    train, test = train_and_test(guests)
    if note := _why_not(train, test):
        empty = {table: table.from_rows([]) for table in (NETWORKS, CONVERGENCE, PREDICTIONS)}
        return Result(empty, {"note": note}, {NETWORKS_FILE: save_networks({})})
    segments = guests["segment"].unique().sort().to_list()
    networks, searches = {}, {}
    for segment in segments:
        if (own := own_guests(train, segment)) is None:
            networks[segment] = fit_network(train, USUAL_ARCHITECTURE, training, seed)
        else:
            searches[segment] = search_architecture(own, swarm, training, seed)
            networks[segment] = fit_network(own, searches[segment].best, training, seed)

    held_out = Sample.of(test)
    scored = test.select(
        "segment",
        actual="satisfaction",
        predicted=pl.Series(predict_by_segment(networks, held_out.segments, held_out.ratings)),
        linear=pl.Series(linear_predictions(Sample.of(train), held_out.ratings)),
    )
    curves = [(key, *point) for key, found in searches.items() for point in enumerate(found.history, 1)]
    points = scored.group_by("segment", pl.col("actual", "predicted").round(1)).agg(guests=pl.len())
    tables = {
        NETWORKS: NETWORKS.from_rows([_row(key, networks[key], searches.get(key), train, scored) for key in segments]),
        CONVERGENCE: CONVERGENCE.from_rows(curves),
        PREDICTIONS: points.sort("segment", "actual", "predicted"),
    }
    return Result(tables, files={NETWORKS_FILE: save_networks(networks)})


def linear_predictions(train: Sample, ratings: np.ndarray) -> np.ndarray:
    """Least squares, kept on the scale as the networks are. A criterion that never varied gets no weight."""
    centre, mean = train.ratings.mean(axis=0), train.satisfaction.mean()
    slopes = np.linalg.lstsq(train.ratings - centre, train.satisfaction - mean, rcond=1e-8)[0]
    return (mean + (ratings - centre) @ slopes).clip(1, 5)


def _why_not(train: pl.DataFrame, test: pl.DataFrame) -> str | None:
    if len(train) < FEWEST_TRAIN or len(test) < FEWEST_TEST:
        return "Too few of these guests gave an overall rating to learn what drives it."
    if min(each["satisfaction"].n_unique() for each in (train, test)) < 2:
        return "Nearly all of these guests gave the same overall rating, so nothing shows what drives it."
    return None


def _row(segment: str, network: Network, found: Search | None, train: pl.DataFrame, scored: pl.DataFrame) -> dict:
    own = scored.filter(segment=segment)
    actual = own["actual"].to_numpy()
    mse, linear_mse = own.select(((pl.col("predicted", "linear") - pl.col("actual")) ** 2).mean()).row(0)
    return {
        "segment": segment,
        "layers": list(network.architecture),
        "architectures": len(found.errors) if found else 0,
        "train_guests": len(train.filter(segment=segment)),
        "test_guests": len(own),
        "cv_mse": found.history[-1] if found else None,
        "mse": mse,
        "r2": 1 - mse / actual.var() if mse is not None and np.ptp(actual) else None,
        "linear_mse": linear_mse,
    }
