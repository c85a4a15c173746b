"""Invented guests with planted segments."""

from datetime import date

import numpy as np
import polars as pl

from guestlens.models.segments.clustering import cluster_guests
from guestlens.models.segments.ratings import collect_ratings
from guestlens.models.segments.segmenter import Segmenter
from guestlens.models.text.trees import load_tree
from guestlens.schemas.annotations import OPINIONS, SENTENCES
from guestlens.schemas.reviews import REVIEWS
from guestlens.schemas.segments import CRITERIA, RATINGS, SEGMENTER_FILE
from guestlens.settings.segments import ClusterSettings, RatingsSettings

TREE = load_tree("hotel")
NAMES = ["cleanliness", "location", "rooms", "service", "value"]
PLANTED = {
    "happy": [4.7, 4.7, 4.7, 4.7, 4.7],
    "low-rooms": [4.3, 4.3, 1.7, 4.3, 4.3],
    "low-service": [4.3, 4.3, 4.3, 1.7, 4.3],
    "low-value": [4.3, 4.3, 4.3, 4.3, 1.7],
    "unhappy": [1.6, 1.6, 1.6, 1.6, 1.6],
}
WEIGHTS = np.array([0.1, 0.0, 0.25, 0.45, 0.2])
NO_OPINIONS = OPINIONS.from_rows([])
COMPLAINTS = {"low-rooms": "room.noise", "low-service": "staff.attitude", "low-value": "value.price"}


def reviews_of(ratings, overall, **columns):
    rows = [
        {
            "review_id": f"r{number:06}",
            "chain": "Larkspur",
            "hotel": f"Larkspur {number % 3}",
            "date": date(2024, 5, 1),
            "satisfaction": score,
            "nps_class": None if score is None else int(score >= 4.5) - int(score < 3.5),
            "criteria": [{"name": n, "value": v} for n, v in zip(NAMES, row, strict=True) if np.isfinite(v)],
        }
        | {name: values[number] for name, values in columns.items()}
        for number, (row, score) in enumerate(zip(np.asarray(ratings, float), overall, strict=True))
    ]
    return REVIEWS.from_rows(rows)


def plant(count=1000, seed=0, kinds=tuple(PLANTED), missing=0.0):
    """Reviews, and each one's true segment. Business guests are the likeliest to be let down by service."""
    random = np.random.default_rng(seed)
    truth = random.choice(kinds, count)
    ratings = (np.array([PLANTED[kind] for kind in truth]) + random.normal(0, 0.45, (count, 5))).round().clip(1, 5)
    overall = (ratings @ WEIGHTS + random.normal(0, 0.3, count)).round().clip(1, 5)
    ratings[random.random(ratings.shape) < missing] = np.nan
    business = random.random(count) < np.where(truth == "low-service", 0.7, 0.2)
    trips = np.where(business, "business", random.choice(["couple", "family"], count))
    return reviews_of(ratings, overall.tolist(), trip_type=trips.tolist()), truth


def cloud(count=800, seed=0):
    """Reviews with no true groups: a mood for each guest, and noise."""
    random = np.random.default_rng(seed)
    ratings = (random.normal(3.9, 0.9, (count, 1)) + random.normal(0, 0.7, (count, 5))).round().clip(1, 5)
    return reviews_of(ratings, (ratings @ WEIGHTS).round().tolist())


def written(reviews, truth):
    """SENTENCES and OPINIONS: everybody praises the location, and complains of their segment's weakness."""
    rows = [
        {"review_id": review_id, "sentence": number, "text": f"About {aspect}: {score}", "negative": score < 0}
        | {"aspect": aspect, "score": score, "issue": "general" if score < 0 else None}
        | {"confidence": 0.9, "start": 0, "end": 5}
        for review_id, kind in zip(reviews["review_id"], truth, strict=True)
        for number, (aspect, score) in enumerate([("location.convenience", 1), (COMPLAINTS.get(kind), -2)])
        if aspect
    ]
    return SENTENCES.from_rows(rows), OPINIONS.from_rows(rows)


def segment(reviews, opinions=NO_OPINIONS, ratings=None, seed=0, **clusters):
    """The tables, the facts and the segmenter of the first two steps."""
    first = collect_ratings(reviews, opinions, TREE, RatingsSettings(**ratings or {}), seed)
    tables = first.tables
    second = cluster_guests(tables[RATINGS], tables[CRITERIA], first.facts["source"], ClusterSettings(**clusters), seed)
    segmenter = Segmenter.model_validate_json(second.files[SEGMENTER_FILE])
    return tables | second.tables, first.facts | second.facts, segmenter


def without_sub_ratings(reviews):
    return reviews.with_columns(criteria=pl.lit([], REVIEWS.columns["criteria"]))
