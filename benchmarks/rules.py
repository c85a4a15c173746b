"""Our rule engine against action-rules 2.1.2: the same rules and measures, and the time from a dataframe to them."""

import json
import subprocess
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import polars as pl
from peers import DATA, peer_python

from guestlens.models.loyalty.coding import MISSING, encode
from guestlens.models.loyalty.engine import Search, mine

REPEATS = 3
PEER = """
import json, sys, time
import pandas as pd
from action_rules import ActionRules

folder, case = sys.argv[1], json.loads(sys.argv[2])
frame, times = pd.read_csv(f"{folder}/table.csv", dtype=str), []
for _ in range(case["repeats"]):
    started = time.process_time()
    model = ActionRules(case["min_stable"], 1, *[case["min_support"], case["min_confidence"]] * 2)
    model.fit(frame, case["stable"], case["flexible"], "nps_class", "-1", "1")
    times.append(time.process_time() - started)
items = model.output.column_values
side = lambda rule: sorted("=".join(items[item]) for item in rule["itemset"])
rules = [
    [side(rule["undesired"]), side(rule["desired"]), rule["support"], rule["confidence"], rule["uplift"]]
    for rule in model.output.action_rules
]
json.dump({"seconds": min(times), "rules": rules}, open(f"{folder}/peer.json", "w"))
"""


def telco(copies: int, min_support: int) -> tuple[pl.DataFrame, Search]:
    frame = pl.read_csv(DATA / "reference" / "telco.csv", separator=";", infer_schema=False)
    flexible = ["PhoneService", "InternetService", "OnlineSecurity", "DeviceProtection", "TechSupport", "StreamingTV"]
    search = Search(["gender", "SeniorCitizen", "Partner"], flexible, min_support, 0.6, min_stable=2)
    frame = frame.with_columns(nps_class=pl.when(Churn="Yes").then(-1).otherwise(1))
    return pl.concat([frame] * copies, rechunk=True), search


def sub_ratings() -> tuple[pl.DataFrame, Search]:
    """Without passives, since the peer knows only two classes."""
    frame = pl.read_csv(DATA / "hotels" / "chains.csv.gz").filter(pl.col("rating") != 4)
    flexible = ["value", "rooms", "location", "cleanliness", "service", "sleep_quality"]
    frame = frame.with_columns(nps_class=pl.when(rating=5).then(1).otherwise(-1))
    return frame, Search(["trip_type", "hotel_stars"], flexible, 20, 0.6, min_stable=1)


def ours(frame: pl.DataFrame, search: Search) -> tuple[float, list]:
    times = []
    for _ in range(REPEATS):
        started = time.process_time()
        table = encode(frame, [*search.stable, *search.flexible], frame["nps_class"])
        rules = mine(table, search)
        columns = rules.before, rules.after, rules.support, rules.confidence, rules.uplift
        times.append(time.process_time() - started)
    labels = [[f"{levels.name}={value}" for value in levels] for levels in table.levels]

    def side(codes: list[int]) -> list[str]:
        return sorted(labels[attribute][code] for attribute, code in enumerate(codes) if code != MISSING)

    rows = zip(*(column.tolist() for column in columns), strict=True)
    return min(times), [[side(before), side(after), *measures] for before, after, *measures in rows]


def theirs(frame: pl.DataFrame, search: Search) -> tuple[float, list]:
    with TemporaryDirectory() as folder:
        frame.select(*search.stable, *search.flexible, "nps_class").write_csv(Path(folder) / "table.csv")
        case = json.dumps({**vars(search), "repeats": REPEATS})
        subprocess.run([peer_python("action-rules==2.1.2"), "-c", PEER, folder, case], check=True)
        result = json.loads((Path(folder) / "peer.json").read_text())
    return result["seconds"], result["rules"]


def compare(frame: pl.DataFrame, search: Search) -> dict:
    (seconds, rules), (peer_seconds, peer_rules) = ours(frame, search), theirs(frame, search)
    rules.sort()
    peer_rules.sort()
    if [rule[:3] for rule in rules] != [rule[:3] for rule in peer_rules]:
        raise SystemExit(f"The rules differ: we find {len(rules)}, and the peer {len(peer_rules)}.")
    np.testing.assert_allclose([rule[3:] for rule in rules], [rule[3:] for rule in peer_rules], atol=1e-12)
    return {
        "rows": len(frame),
        "rules": len(rules),
        "cpu_seconds": round(seconds, 4),
        "peer_cpu_seconds": round(peer_seconds, 4),
        "ratio": round(peer_seconds / seconds, 1),
    }


if __name__ == "__main__":
    print("telco", compare(*telco(copies=1, min_support=20)))
    cases = {"telco_x10": compare(*telco(copies=10, min_support=50)), "sub_ratings": compare(*sub_ratings())}
    print(json.dumps({"ratio": min(case["ratio"] for case in cases.values()), **cases}))
