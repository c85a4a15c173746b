"""An invented chain whose complaints are correlated and have known effects, and the method's steps in a row."""

from datetime import date, timedelta

import numpy as np
import polars as pl
from priorities.guests import staged
from scipy.special import ndtr

from guestlens.models.loyalty.findings import recommend
from guestlens.models.loyalty.hamis import find_peers
from guestlens.models.loyalty.meta_actions import mine_triggers
from guestlens.models.loyalty.preprocessing import decision_tables
from guestlens.models.loyalty.selection import select_rules
from guestlens.models.loyalty.systems import systems_of
from guestlens.models.loyalty.validation import measure_rules
from guestlens.models.text.trees import load_tree
from guestlens.schemas import loyalty as t
from guestlens.schemas.annotations import OPINIONS, SENTENCES
from guestlens.schemas.reviews import REVIEWS
from guestlens.schemas.table import Result
from guestlens.settings.loyalty import LoyaltySettings

TREE = load_tree("hotel")
# What each complaint takes from a guest's mood. Wi-Fi does no harm, but comes with the complaints that do.
HARM = {
    "room.noise": 0.9,
    "staff.attitude": 1.2,
    "cleanliness.room": 0.7,
    "food.breakfast": 0.4,
    "facilities.wifi": 0.0,
    "location.convenience": 0.8,
}
ISSUES = {aspect: next(iter(TREE.leaves[aspect].issues)) for aspect in HARM}
CRITERIA = {
    "rooms": "room.noise",
    "service": "staff.attitude",
    "cleanliness": "cleanliness.room",
    "location": "location.convenience",
}
PASSIVE_FROM, PROMOTER_FROM = -1.3, -0.3


class Chain:
    """Classes come from an ordered probit, so the method's logit is not the true model."""

    def __init__(self, size=3000, seed=0, hotels=6, days=360):
        rng, self.days = np.random.default_rng(seed), days
        self.hotel = rng.integers(hotels, size=size)
        standard = np.linspace(-0.3, 0.3, hotels)[self.hotel]
        bad_stay = rng.normal(size=(size, 1)) - standard[:, None]
        self.complaints = 0.6 * bad_stay + 0.8 * rng.normal(size=(size, len(HARM))) > 1.1
        praise = ~self.complaints & (rng.random(self.complaints.shape) < 0.15)
        self.mood = standard + 0.3 * praise.sum(1) - self.complaints @ list(HARM.values())
        self.classes = np.digitize(self.mood + rng.normal(size=size), [PASSIVE_FROM, PROMOTER_FROM]) - 1
        self.scores = (praise * 1 - self.complaints) * rng.choice([1, 2], praise.shape, p=[0.7, 0.3])
        self.marks = (4.4 + 0.6 * praise - 1.8 * self.complaints + rng.normal(0, 0.5, praise.shape)).round().clip(1, 5)
        self.trips = rng.choice(["business", "couple", "family"], size)

    def true_gain(self, *aspects, hotel=None):
        lift = self.complaints @ [harm * (aspect in aspects) for aspect, harm in HARM.items()]
        rise = sum(ndtr(self.mood + lift - cut) - ndtr(self.mood - cut) for cut in (PASSIVE_FROM, PROMOTER_FROM))
        return 100 * (rise if hotel is None else rise[self.hotel == hotel]).mean()

    def frames(self):
        """Reviews, opinions and sentences."""
        size, aspects = len(self.hotel), list(HARM)
        ids = [f"r{number:06}" for number in range(size)]
        columns = [aspects.index(aspect) for aspect in CRITERIA.values()]
        given = {
            "review_id": ids,
            "hotel": [f"Hotel {number}" for number in self.hotel],
            "trip_type": self.trips,
            "date": [date(2020, 1, 1) + timedelta(self.days * number // size) for number in range(size)],
            "nps_class": self.classes,
            "language": ["en"] * size,
            "criteria": [
                [{"name": name, "value": value} for name, value in zip(CRITERIA, marks, strict=True)]
                for marks in self.marks[:, columns].tolist()
            ],
        }
        guest, column = np.nonzero(self.scores)
        said = pl.DataFrame(
            {
                "review_id": np.array(ids)[guest],
                "sentence": column,
                "aspect": np.array(aspects)[column],
                "score": self.scores[guest, column],
            }
        ).with_columns(
            text=pl.format("We give {} a {}.", "aspect", "score"),
            negative=pl.col("score") < 0,
            issue=pl.when(pl.col("score") < 0).then(pl.col("aspect").replace_strict(ISSUES)),
            confidence=0.99,
            start=0,
            end=2,
        )
        return _filled(REVIEWS, pl.DataFrame(given)), _filled(OPINIONS, said), _filled(SENTENCES, said)


def _filled(table, frame):
    return table.check(frame.select(name if name in frame else pl.lit(None).alias(name) for name in table.columns))


def analyse(reviews, opinions, sentences, tree=TREE, seed=0, **settings):
    """Every table by its schema, the feedback stage's too, and every fact by its name."""
    settings, stage = LoyaltySettings(**settings), staged(reviews, sentences, opinions, tree)
    mined = decision_tables(reviews, stage, tree, settings.tables, seed)
    mined.tables = {table: table.check(frame) for table, frame in mined.tables.items()}
    systems = systems_of(mined[t.GUESTS], mined[t.SCORES], mined[t.ATTRIBUTES])
    mined |= find_peers(systems, settings.peers, settings.min_reviews)
    mined |= select_rules(systems, mined[t.HOTELS], settings.rules)
    given = mined[t.HOTELS], mined[t.SELECTED_RULES], stage, settings.gains.false_discovery_rate
    rules = pl.concat(measure_rules(system, *given) for system in systems.values())
    mined |= Result({t.RULES: rules, t.META_ACTIONS: mine_triggers(stage, mined[t.ATTRIBUTES])})
    found = stage | mined | recommend(stage, mined, settings.gains, settings.feasibility)
    return found.tables | found.facts


def of_chain(frame, **equal):
    return frame.filter(pl.col("hotel").is_null(), **equal)
