"""Loyalty gains on invented chains with known effects: how often intervals hold the truth, and false alarms."""

import json
import sys

import numpy as np
import polars as pl
from peers import ROOT

from guestlens.schemas.loyalty import CLIRS2, CRITERIA_GAINS, GAINS, META_NODES, RULES

sys.path.append(str(ROOT / "tests"))
from loyalty.invented import Chain, analyse, of_chain


def intervals(seed: int) -> list[dict]:
    chain = Chain(seed=seed)
    reviews, opinions, sentences = chain.frames()
    found = analyse(reviews.with_columns(pl.col("criteria").list.head(0)), opinions, sentences)
    gains = found[GAINS].filter("changeable")
    rows = [
        row | {"what": row["aspect"], "truth": chain.true_gain(row["aspect"])} for row in of_chain(gains).to_dicts()
    ]
    for row in gains.drop_nulls("hotel").to_dicts():
        rows.append(row | {"what": "hotels", "truth": chain.true_gain(row["aspect"], hotel=int(row["hotel"][-1]))})
    best = of_chain(found[META_NODES], system=CLIRS2).row(0, named=True)
    return [*rows, best | {"what": "best meta-node", "truth": chain.true_gain(*best["aspects"])}]


def false_alarm(seed: int) -> bool:
    chain = Chain(seed=seed)
    chain.classes = np.random.default_rng(seed).permutation(chain.classes)
    found = analyse(*chain.frames())
    return any(found[table]["reliable"].any() for table in (GAINS, CRITERIA_GAINS, META_NODES, RULES))


if __name__ == "__main__":
    gain, low, high, truth = map(pl.col, ("nps_gain", "nps_gain_low", "nps_gain_high", "truth"))
    columns = "what", "truth", "nps_gain", "nps_gain_low", "nps_gain_high", "simple_impact", "reliable"
    rows = pl.DataFrame([{name: row[name] for name in columns} for seed in range(100) for row in intervals(seed)])
    summary = rows.group_by("what").agg(
        truth.mean(),
        gain.mean(),
        pl.mean("simple_impact", "reliable"),
        covered=truth.is_between(low, high).mean(),
        median_width=(high - low).median(),
    )
    coverage = summary.sort("what").with_columns(pl.col(pl.Float64).round(2)).to_dicts()
    print(json.dumps({"coverage": coverage, "shuffled_seeds_of_20_with_advice": sum(map(false_alarm, range(20)))}))
