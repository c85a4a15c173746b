"""The reviews of an invented chain. What is planted in them, and so what the report should find:

- Slow check-in costs the chain more than anything else.
- At one hotel, noise got much worse in the last year.
- Business travellers are let down, by the Wi-Fi.
- A dirty bathroom is what makes guests say that they won't come back.
- One hotel has just had bed bugs.
"""

import random
import re
from datetime import date, timedelta
from pathlib import Path
from typing import Any

import polars as pl
import yaml

CHAIN = "Larkspur Hotels"
NOISY_HOTEL, INFESTED_HOTEL = "Larkspur Quayside", "Larkspur Airport"
STARS = {
    NOISY_HOTEL: 4,
    INFESTED_HOTEL: 3,
    "Larkspur Cathedral Square": 4,
    "Larkspur Lakeside": 5,
    "Larkspur Exhibition Centre": 3,
    "Larkspur Old Mill": 3,
}
FIRST_DAY, LAST_DAY = date(2022, 1, 1), date(2025, 12, 31)
TRIPS = {"business": 0.3, "couple": 0.35, "family": 0.25, "solo": 0.1}
CRITERIA = {"staff": "service", "room": "rooms", "cleanliness": "cleanliness", "value": "value", "location": "location"}
# How likely a guest is to meet each problem, and the points of a five-point rating that it takes.
PROBLEMS = {
    "staff.check_in": (0.20, 1.3),
    "staff.attitude": (0.04, 1.1),
    "room.noise": (0.05, 1.1),
    "room.bed": (0.05, 0.6),
    "room.climate": (0.05, 0.7),
    "room.size": (0.07, 0.3),
    "cleanliness.bathroom": (0.08, 1.4),
    "cleanliness.pests": (0.0, 3.0),
    "food.breakfast": (0.04, 0.4),
    "value.fees": (0.08, 0.6),
    "facilities.wifi": (0.03, 1.0),
}


def invent_reviews(count: int = 2400, seed: int = 0) -> pl.DataFrame:
    """An export, as a review site would give it."""
    wording = yaml.safe_load((Path(__file__).parent / "data" / "wording.yaml").read_bytes())
    chance = random.Random(seed)
    return pl.DataFrame(_review(f"L{seed}-{number:06}", wording, chance) for number in range(count))


def _review(review_id: str, wording: dict[str, Any], chance: random.Random) -> dict[str, Any]:
    def phrase(choices: list[str]) -> str:
        return re.sub(r"\{(.*?)}", lambda options: chance.choice(options[1].split("|")), chance.choice(choices))

    hotel, [trip] = chance.choice(list(STARS)), chance.choices(list(TRIPS), list(TRIPS.values()))
    day = FIRST_DAY + timedelta(chance.randrange((LAST_DAY - FIRST_DAY).days + 1))
    problems = [aspect for aspect in PROBLEMS if chance.random() < _likelihood(aspect, hotel, trip, day)]
    pleasant = [aspect for aspect in wording["praise"] if aspect not in problems]
    praised = chance.sample(pleasant, chance.randint(0, 2) if problems else chance.randint(1, 3))
    mood = 4.6 + 0.1 * len(praised) + chance.gauss(0, 0.35)
    rating = _points(mood - sum(PROBLEMS[aspect][1] for aspect in problems))

    body = [phrase(wording["complaints"][each]) for each in problems] + [
        phrase(wording["praise"][each]) for each in praised
    ]
    chance.shuffle(body)
    if chance.random() < 0.6:
        body.insert(0, phrase(wording["openings"][trip]))
    if chance.random() < 0.45:
        leaving = 0.9 if "cleanliness.bathroom" in problems else {1: 0.8, 2: 0.6, 3: 0.25}.get(rating, 0.03)
        body.append(phrase(wording["returning"]["no" if chance.random() < leaving else "yes"]))

    def sub_rating(area: str) -> int | None:
        lost = sum(PROBLEMS[aspect][1] for aspect in problems if aspect.startswith(area))
        return _points(mood - 1.9 * lost + chance.gauss(0, 0.3)) if chance.random() < 0.95 else None

    return {
        "review_id": review_id,
        "hotel": hotel,
        "hotel_stars": STARS[hotel],
        "date": day,
        "rating": rating,
        "trip_type": trip,
        "title": phrase(wording["titles"]["high" if rating > 3 else "middle" if rating == 3 else "low"]),
        "text": " ".join(body),
        **{criterion: sub_rating(area) for area, criterion in CRITERIA.items()},
    }


def _likelihood(aspect: str, hotel: str, trip: str, day: date) -> float:
    if aspect == "room.noise" and hotel == NOISY_HOTEL and day.year == LAST_DAY.year:
        return 0.45
    if aspect == "facilities.wifi" and trip == "business":
        return 0.3
    if aspect == "cleanliness.pests" and hotel == INFESTED_HOTEL and (LAST_DAY - day).days < 60:
        return 0.25
    return PROBLEMS[aspect][0]


def _points(value: float) -> int:
    return min(5, max(1, round(value)))
