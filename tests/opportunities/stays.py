"""An invented, already annotated chain."""

import re
import zlib
from datetime import date

import numpy as np
import polars as pl

from guestlens.schemas.actions import ACTIONS
from guestlens.schemas.annotations import OPINIONS, SENTENCES
from guestlens.schemas.reviews import REVIEWS

# A sentence's step, its opinion and its structure.
SAID = {
    "The clerk was rude.": (8, "staff.attitude", -2, {"subject": "clerk", "action": "be", "complement": "rude"}),
    "Such friendly staff.": (8, "staff.attitude", 1, {"subject": "staff", "complement": "friendly"}),
    "Waited ages to check in.": (5, "staff.check_in", -1, {"action": "wait", "purpose": "check in"}),
    "We waited to check in.": (5, None, 0, {"subject": "we", "action": "wait", "purpose": "check in"}),
    "The pipes banged all night.": (7, "room.noise", -2, {"subject": "pipes", "action": "bang"}),
    "A filthy rug.": (8, "cleanliness.room", -2, {"subject": "rug", "complement": "filthy"}),
    "A dirty room.": (8, "cleanliness.room", -1, {"subject": "room", "complement": "dirty"}),
    "A tiny room.": (8, "room.size", -1, {"subject": "room", "complement": "tiny"}),
    "A grand old hotel.": (8, "room.condition", 1, {"subject": "hotel", "complement": "old"}),
    "We stayed two nights.": (0, None, 0, {"subject": "we", "action": "stay"}),
}


def guests(count, text, **columns):
    return [{"text": text, "hotel": "Quay", "date": date(2024, 5, 1), "satisfaction": 2.0} | columns] * count


def annotated(*groups):
    """The four tables that the method reads."""
    reviews, sentences, actions, opinions = [], [], [], []
    for number, review in enumerate(review for group in groups for review in group):
        language = "en" if review["text"] else None
        reviews.append({"language": language} | review | {"review_id": f"r{number:03}", "chain": "Harbor"})
        for position, text in enumerate(re.findall(r"\w[^.]*\.", review["text"] or "")):
            step, aspect, score, structure = SAID[text]
            key = {"review_id": reviews[-1]["review_id"], "sentence": position}
            span = {"start": 0, "end": len(text) - 1}
            sentences.append(key | {"text": text, "step": step, "negative": score < 0})
            plain = {"prepositions": [], "prepositional_objects": [], "adverbs": [], "negated": False, "passive": False}
            actions.append(key | span | {"clause_start": 0, "clause_end": len(text)} | plain | structure)
            if aspect:
                opinions.append(key | span | {"aspect": aspect, "score": score, "confidence": 0.9, "clause": text})
    rows = {REVIEWS: reviews, SENTENCES: sentences, ACTIONS: actions, OPINIONS: opinions}
    return {table: pl.DataFrame(each, schema=dict(table.columns)) for table, each in rows.items()}


def embed(phrases):
    """Bags of words."""
    vectors = np.zeros((len(phrases), 256), dtype=np.float32)
    for vector, phrase in zip(vectors, phrases, strict=True):
        vector[[zlib.crc32(word.encode()) % len(vector) for word in phrase.split()]] = 1
    return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)
