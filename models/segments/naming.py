"""A segment's key and plain name. Both come from its pattern alone, so a year that has the pattern has the key."""

from collections.abc import Iterator
from itertools import count
from typing import NamedTuple

import numpy as np
import polars as pl
from slugify import slugify

STANDS_OUT = 0.3  # points beyond the segment's usual distance from the chain
PLEASED, CONTENT, LET_DOWN = 3.9, 3.6, 3.0
LEVELS = (4.4, "delighted"), (CONTENT, "content"), (2.6, "lukewarm"), (-np.inf, "unhappy")


class Name(NamedTuple):
    key: str
    name: str
    weakness: str | None = None


def name_segments(means: np.ndarray, chain_means: np.ndarray, criteria: pl.DataFrame) -> list[Name]:
    """`means` has each segment's mean ratings, the largest segment first: it gets the plainer of two like names."""
    names: list[Name] = []
    for ratings in means:
        taken = {words for each in names for words in (each.key, each.name)}
        candidates = _candidates(ratings, chain_means, criteria)
        names.append(next(each for each in candidates if each.key not in taken and each.name not in taken))
    return names


def _candidates(ratings: np.ndarray, chain_means: np.ndarray, criteria: pl.DataFrame) -> Iterator[Name]:
    """Ever more specific names."""
    keys = [slugify(name) or f"criterion-{number}" for number, name in enumerate(criteria["criterion"], 1)]
    labels = [label.lower() for label in criteria["label"]]
    gaps = ratings - chain_means
    pattern = gaps - gaps.mean()
    worst, next_worst, *_ = order = np.argsort(pattern, kind="stable").tolist()
    best = order[-1]
    level = next(word for lowest, word in LEVELS if ratings.mean() >= lowest)
    # A criterion must be low in itself too, or all fives would count as marking down the chain's strength.
    low = (pattern <= -STANDS_OUT) & (gaps < 0) & (ratings <= ratings.max() - 2 * STANDS_OUT)
    only_one_pleases = ratings[best] >= PLEASED and np.delete(ratings, best).max() < CONTENT

    if len(keys) > 3 and only_one_pleases and pattern[best] > -1.5 * pattern[worst]:
        first = Name(f"only-{keys[best]}", f"Pleased with {labels[best]} only")
        second = Name(f"{first.key}-low-{keys[worst]}", f"{first.name}, least with {labels[worst]}")
    elif low[worst]:
        weakness, is_price = criteria["criterion"][worst], criteria["area"][worst] == "value"
        if ratings[worst] >= LET_DOWN and np.delete(ratings, worst).mean() >= PLEASED:
            words = "Pleased, but found it pricey" if is_price else f"Pleased, except with {labels[worst]}"
        elif ratings.max() < LET_DOWN:
            words = f"Unhappy, most of all with {labels[worst]}"
        else:
            words = "Found it overpriced" if is_price else f"Let down by {labels[worst]}"
        first = Name(f"low-{keys[worst]}", words, weakness)
        if pattern[next_worst] <= -STANDS_OUT:
            second = Name(f"{first.key}-{keys[next_worst]}", f"Let down by {labels[worst]} and {labels[next_worst]}")
        else:
            second = Name(f"{first.key}-{level}", f"{words} ({level} overall)")
        second = second._replace(weakness=weakness)
    else:
        # One key for delighted and content, so that a mean near the line between them keeps its identity.
        second = Name(level, f"{level.capitalize()} all round")
        first = second._replace(key="happy" if ratings.mean() >= CONTENT else level)
    yield first
    yield second
    for number in count(2):
        yield second._replace(key=f"{second.key}-{number}", name=f"{second.name} ({number})")
