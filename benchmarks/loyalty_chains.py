"""Loyalty on real chains: do the earlier years' top five recommendations hold in the later years? And HAMIS's time.

Give it the names of hotel chains in the workspace, after `guestlens analyze` has annotated them.
"""

import json
import sys
import time

import numpy as np
import polars as pl
from corpora import annotated_chains
from peers import ROOT

from guestlens.models.loyalty.gains import estimate
from guestlens.models.loyalty.hamis import find_peers
from guestlens.models.loyalty.meta_actions import attribute_actions, triggered_actions
from guestlens.models.loyalty.outcome import design_of, fit
from guestlens.models.loyalty.preprocessing import decision_tables
from guestlens.models.loyalty.systems import System, systems_of
from guestlens.schemas import loyalty as t
from guestlens.schemas.annotations import OPINIONS, SENTENCES
from guestlens.schemas.reviews import REVIEWS
from guestlens.settings.loyalty import PeerSettings, TableSettings

sys.path.append(str(ROOT / "tests"))
from loyalty.invented import TREE, analyse, of_chain

RANDOM_SETS = 200


def systems(reviews: pl.DataFrame, opinions: pl.DataFrame) -> dict[str, System]:
    tables = decision_tables(reviews, opinions, TREE, TableSettings(), seed=0).tables
    return systems_of(tables[t.GUESTS], tables[t.SCORES], tables[t.ATTRIBUTES])


def measured_again(name: str, earlier: dict, later: dict[str, System]) -> list[dict]:
    system, rng = later[name], np.random.default_rng(0)
    if name == t.CLIRS:
        actions = triggered_actions(system, later.get(t.CLIRS2), earlier[t.META_ACTIONS])
    else:
        actions = attribute_actions(system)
    choices = np.array(actions.keys)[actions.triggers @ system.measurable]
    design = design_of(system)
    outcome, rows = fit(system, design, system.usable), []
    for node in of_chain(earlier[t.META_NODES], system=name).head(5).to_dicts():
        drawn = [rng.choice(choices, len(node["aspects"]), replace=False) for _ in range(RANDOM_SETS)]
        sets = np.array([np.isin(actions.keys, aspects) for aspects in (node["aspects"], *drawn)])
        again = estimate(outcome, design, system.nps_class, actions.remove, sets)
        gain, low, high = (node[column] for column in ("nps_gain", "nps_gain_low", "nps_gain_high"))
        rows.append(
            {
                "aspects": node["aspects"],
                "predicted": np.round([gain, low, high], 2).tolist(),
                "later": np.round([again.gain[0], again.low[0], again.high[0]], 2).tolist(),
                "intervals_overlap": bool(again.low[0] <= high and low <= again.high[0]),
                "later_inside_predicted": bool(low <= again.gain[0] <= high),
                "random_mean": round(again.gain[1:].mean(), 2),
                "random_beaten": (again.gain[1:] < again.gain[0] - 1e-9).mean(),
            }
        )
    return rows


def check(reviews: pl.DataFrame, opinions: pl.DataFrame, sentences: pl.DataFrame) -> dict:
    year = reviews["date"].dt.year()
    last_early = int(year.median())
    earlier = analyse(reviews.filter(year <= last_early), opinions, sentences)
    later, whole = systems(reviews.filter(year > last_early), opinions), systems(reviews, opinions)
    started = time.process_time()
    placed = find_peers(whole, PeerSettings(min_reviews=1), min_reviews=30).tables[t.HOTELS]["position"].count()
    return {
        "hamis_hotels": placed,
        "hamis_cpu_seconds": round(time.process_time() - started, 2),
        "comparison": of_chain(analyse(reviews, opinions, sentences)[t.COMPARISON]).drop("hotel").to_dicts(),
        "last_early_year": last_early,
        **{name: measured_again(name, earlier, later) for name in later},
    }


def main(chains: list[str]) -> None:
    corpora, _ = annotated_chains(chains)
    print(json.dumps({chain: check(c[REVIEWS], c[OPINIONS], c[SENTENCES]) for chain, c in corpora.items()}))


if __name__ == "__main__":
    main(sys.argv[1:] or ["Hilton", "Hyatt"])
