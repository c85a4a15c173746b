"""Invented, already annotated reviews. Noise drives guests away, a spa brings them back, and breakfast does both."""

import datetime

import numpy as np
import polars as pl
from priorities.guests import gathered

from guestlens.models.feedback.counts import spoken
from guestlens.models.revisit import classifiers, descriptions, documents, drivers, intents, terms, topics
from guestlens.models.text.trees import load_tree
from guestlens.schemas import revisit as tables
from guestlens.schemas.annotations import OPINIONS, SENTENCES, TOKENS
from guestlens.schemas.reviews import REVIEWS
from guestlens.schemas.table import Result
from guestlens.settings.revisit import RevisitSettings

TREE = load_tree("hotel")
QUICK = RevisitSettings.model_validate({"topics": {"count": 8}, "classifier": {"trials": 2}})

# Each subject's words, and what it adds to the log-odds of coming back.
SUBJECTS = {
    ("room.noise", -1): ("noise wall thin loud hear traffic slam door awake earplug", -4),
    ("room.noise", 1): ("quiet peaceful silent calm glazing restful tranquil hush serene undisturbed", 0),
    ("food.breakfast", -1): ("breakfast stale cold soggy egg toast bland rubbery greasy watery", -2),
    ("food.breakfast", 1): ("breakfast fresh tasty fruit pastry omelette delicious buffet juice bakery", 2),
    ("facilities.leisure", -1): ("gym treadmill weights basement bench mat rower dumbbell fan bike", 0),
    ("facilities.leisure", 1): ("spa sauna massage pool steam therapist jacuzzi relaxing robe facial", 3),
    ("location.convenience", -1): ("remote isolated taxi motorway suburb distant trek outskirts uphill detour", -3),
    ("facilities.parking", 1): ("parking garage valet car space ramp barrier ticket bay charger", 0),
}
ENDINGS = {
    "yes": ["we will come back", "i would stay here again", "we will return", "i would rebook/VB"],
    "no": ["we will not come back", "i would never stay here again", "we will not return", "i would not rebook/VB"],
}


def tokens_of(*texts, review_id="r"):
    """Texts are written as lemmas. `/VBD` gives a word its tag, and a capital makes it a name."""
    return TOKENS.from_rows([_token_row(review_id, number, text) for number, text in enumerate(texts)])


def _token_row(review_id, number, text):
    words = [word.partition("/") for word in text.split()]
    tags = [tag or ("NNP" if word.istitle() else "NN") for word, _, tag in words]
    pos = [{"NNP": "PROPN", "DT": "DET", "VB": "VERB", "JJ": "ADJ"}.get(tag, "NOUN") for tag in tags]
    return review_id, number, [word for word, _, _ in words], [word.lower() for word, _, _ in words], pos, tags


def corpus(size, seed=0, shuffle_answers=False):
    random = np.random.default_rng(seed)
    subjects = list(SUBJECTS)
    reviews, sentences, tokens, opinions = [], [], [], []
    for number in range(size):
        review_id, year = f"r{number:05}", 2015 + number % 6
        chances = np.ones(len(subjects))
        chances[0] = 0.3 + 0.3 * (year - 2015)  # noise gets worse
        said = [
            subjects[i]
            for i in random.choice(len(subjects), random.integers(1, 5), replace=False, p=chances / chances.sum())
        ]
        odds = 0.5 if shuffle_answers else 1.5 + sum(SUBJECTS[each][1] for each in said)
        answer = "yes" if random.logistic() < odds else "no"
        lines = [(" ".join(random.choice(SUBJECTS[each][0].split(), 6)), each[1] < 0, "none") for each in said]
        if number % 5:
            lines.append((f"{random.choice(ENDINGS[answer])} , said{answer}", answer == "no", answer))
        for place, (text, negative, intent) in enumerate(lines):
            sentences.append((review_id, place, "text", text, 0, negative, intent, 0.95))
            tokens.append(_token_row(review_id, place, text))
        opinions += [
            (review_id, i, aspect, sign, "general" if sign < 0 else None, 0.9, lines[i][0], 0, 3, None)
            for i, (aspect, sign) in enumerate(said)
        ]
        hotel = int(random.integers(8))
        reviews.append(
            {
                "review_id": review_id,
                "chain": "Larkspur",
                "hotel": f"Larkspur {hotel}",
                "hotel_stars": 3.5 if hotel < 4 else 4.0,
                "trip_type": [None, "business", "family"][random.integers(3)],
                "date": datetime.date(year, 6, 1),
                "nps_class": 1 if answer == "yes" else -1,
            }
        )
    rows = {REVIEWS: reviews, SENTENCES: sentences, TOKENS: tokens, OPINIONS: opinions}
    return {table: table.from_rows(each) for table, each in rows.items()}


class Run(Result):
    def keep(self, result):
        self.tables |= {table: table.check(frame) for table, frame in result.tables.items()}
        self.facts |= result.facts
        self.files |= result.files

    def read(self, *names):
        return [self.tables[name] for name in names]


def analyse(given, settings=QUICK, seed=0):
    """The flow's steps without Prefect, with every table checked against its schema."""
    run = Run(dict(given))
    text, members = (REVIEWS, SENTENCES, TOKENS), (tables.DOCUMENTS, tables.WORDS)
    run.keep(Result({tables.TERMS: terms.grow(*run.read(SENTENCES, TOKENS), settings.terms, seed)}))
    run.keep(intents.label(*run.read(*text, tables.TERMS), settings.intent, seed))
    labelled = run.read(*text, OPINIONS, tables.INTENTS, tables.LABEL_SENTENCES)
    run.keep(documents.prepare(*labelled, TREE, settings.documents, seed))
    run.keep(topics.fit(*run.read(*members), settings.topics, seed))
    mentions = spoken(gathered(*run.read(REVIEWS, SENTENCES, OPINIONS)))
    run.keep(descriptions.describe(mentions, *run.read(SENTENCES, OPINIONS, *members), run.files.get, TREE, seed))
    return explain(run, settings, seed)


def explain(run, settings, seed=0):
    run.keep(classifiers.fit(*run.read(tables.DOCUMENTS, tables.PROPORTIONS), settings.classifier, seed))
    fitted = run.read(OPINIONS, tables.DOCUMENTS, tables.WORDS, tables.PROPORTIONS, tables.TOPICS, tables.MODELS)
    run.keep(drivers.explain(*fitted, run.files.get, TREE, settings.max_changes, seed))
    return run


def with_reviews(given, **columns):
    return given | {REVIEWS: REVIEWS.check(given[REVIEWS].with_columns(**{k: pl.lit(v) for k, v in columns.items()}))}
