"""A discovered issue's id and name, from its guests' words."""

from collections import Counter
from itertools import count

import numpy as np
import polars as pl
from slugify import slugify

from guestlens.models.feedback.discovery_words import Vocabulary
from guestlens.models.text.languages import ENGLISH


def key_term(rows: np.ndarray, words: Vocabulary, complaints: pl.DataFrame) -> str:
    english = rows[(complaints["language"][rows] == ENGLISH).to_numpy()]
    uses = Counter(t for row in (english if len(english) >= 3 else rows).tolist() for t in {x.lemmas for x in words.terms(row)})
    return max(sorted(uses), key=lambda t: uses[t] * (1 + 1.5 * (" " in t)) * np.isin(words.rows(t), rows).mean() ** .5)


def issue_id(key: str, taken: set[str]) -> str:
    stem = slugify(key) or "issue"
    return next(each for each in (stem if n == 1 else f"{stem}-{n}" for n in count(1)) if each not in taken)


def title(key: str, rows: np.ndarray, words: Vocabulary, complaints: pl.DataFrame) -> str:
    return key.capitalize()
