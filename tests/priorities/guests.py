"""An invented chain, already annotated, whose truth is known."""

from datetime import date, timedelta

import numpy as np
import polars as pl

from guestlens.models.feedback.figures import measure
from guestlens.models.feedback.mentions import gather
from guestlens.models.priorities.front_page import front_page
from guestlens.models.priorities.incidents import reported
from guestlens.models.text.trees import load_tree
from guestlens.report.findings import Findings
from guestlens.report.summary import summary
from guestlens.schemas.about import About
from guestlens.schemas.annotations import INCIDENT_SENTENCES, OPINIONS, SENTENCES
from guestlens.schemas.discovery import DISCOVERED_ISSUES
from guestlens.schemas.reviews import REVIEWS
from guestlens.schemas.table import Result
from guestlens.settings.priorities import PrioritiesSettings

TREE = load_tree("hotel")
HOTELS = "Alder", "Birch", "Cedar", "Dogwood", "Elm", "Fir"
LAST_DAY = date(2024, 12, 31)
# Each opinion's usual share of guests, its effect in log-odds, and its words.
OPINION_KINDS = {
    ("room.noise", -1): (0.08, -2.0, "The noise kept us awake all night"),
    ("staff.attitude", -1): (0.07, -2.2, "The staff were rude when we arrived"),
    ("room.bed", -1): (0.06, -1.4, "The bed sagged in the middle"),
    ("facilities.wifi", -1): (0.15, 0.0, "The wifi dropped now and then"),
    ("location.convenience", -1): (0.15, -2.0, "The location is far from everything"),
    ("value.price", -1): (0.10, -1.5, "It costs too much"),
    ("food.breakfast", 1): (0.30, 1.0, "The breakfast was fresh and generous"),
    ("location.convenience", 1): (0.40, 1.0, "The location could not be better"),
}
ISSUES = {
    "room.noise": "street-noise",
    "staff.attitude": "rude-staff",
    "room.bed": "worn-soft-mattress",
    "facilities.wifi": "wifi-unreliable",
    "location.convenience": "far-from-sights",
    "cleanliness.pests": "bed-bugs",
}


def planted(kind, hotel, recent, trip_type):
    """Birch got noisy in the latest year, beds got better everywhere, and families meet rude staff."""
    if kind == ("room.noise", -1) and hotel == "Birch" and recent:
        return 6
    if kind == ("room.bed", -1) and not recent:
        return 2.5
    return 3 if kind == ("staff.attitude", -1) and trip_type == "family" else 1


def invent(count, seed=0, factor=planted, hotels=HOTELS):
    """Reviews, sentences and opinions over two years. The latest review reports bed bugs."""
    random = np.random.default_rng(seed)
    reviews, sentences, opinions = [], [], []
    for number in range(count):
        review_id, hotel, age = f"r{number:05}", hotels[number % len(hotels)], number * 730 // count
        trip_type = ("business", "couple", "family")[random.integers(3)]
        said = [
            (*kind, effect, words)
            for kind, (share, effect, words) in OPINION_KINDS.items()
            if random.random() < share * factor(kind, hotel, age < 366, trip_type)
        ]
        if number == 0:
            said.append(("cleanliness.pests", -1, -3, "We found bugs under the sheets"))
        mood = sum(effect for *_, effect, _ in said) + random.logistic()
        nps_class = int(mood > -1.2) + int(mood > 0) - 1
        reviews.append(
            {
                "review_id": review_id,
                "chain": "Woodland",
                "hotel": hotel,
                "hotel_stars": 4.0,
                "trip_type": trip_type,
                "date": LAST_DAY - timedelta(age),
                "nps_class": nps_class,
                "rating": nps_class + 4.0,
                "scale_high": 5.0,
                "language": "en",
                "criteria": [
                    {"name": name, "value": float(np.clip(round(4 + weight * mood + random.normal()), 1, 5))}
                    for name, weight in {"service": 0.8, "rooms": 0.3, "location": 0.9}.items()
                ],
            }
        )
        sentences.append((review_id, 0, "text", "We stayed two nights.", 0, False, "none", 1.0))
        for position, (aspect, sign, _, words) in enumerate(said, 1):
            sentences.append((review_id, position, "text", f"{words} at {hotel}.", 7, sign < 0, "none", 1.0))
            issue = ISSUES.get(aspect, "general") if sign < 0 else None
            opinions.append((review_id, position, aspect, sign, issue, 0.99, words, 4, len(words), issue and 0.99))
    return (
        pl.DataFrame(reviews, schema=dict(REVIEWS.columns)),
        SENTENCES.from_rows(sentences),
        OPINIONS.from_rows(opinions),
    )


def gathered(reviews, sentences, opinions, tree=TREE):
    return gather(reviews, sentences, opinions, DISCOVERED_ISSUES.from_rows([]), tree)


def staged(reviews, sentences, opinions, tree=TREE):
    """The feedback stage's tables."""
    mentions = gathered(reviews, sentences, opinions, tree)
    return mentions | measure(mentions, PrioritiesSettings())


def find(reviews, sentences, opinions, methods=None, previous=None, tree=TREE):
    """The priorities' tables."""
    bugs = opinions.filter(issue="bed-bugs").select("review_id", "sentence", "confidence", kind=pl.lit("pests"))
    reports = reported(INCIDENT_SENTENCES.check(bugs), opinions, sentences, tree)
    stage, before = staged(reviews, sentences, opinions, tree), previous and gathered(*previous, tree)
    return front_page(stage, before, reports, methods or Result(), PrioritiesSettings())


def told(found):
    """Its summary.json."""
    return summary(Findings(About(chain="Woodland"), TREE, pl.DataFrame(), found, {}))
