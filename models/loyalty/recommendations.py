"""Gains for single actions, meta-nodes and rules, in the chain and in each hotel."""

from collections import defaultdict
from functools import partial
from itertools import chain
from typing import Any

import numpy as np
import polars as pl

from guestlens.models.loyalty.coding import as_rows
from guestlens.models.loyalty.gains import estimate, expected_gains, guard
from guestlens.models.loyalty.meta_actions import Actions, attribute_actions, mine_triggers, triggered_actions
from guestlens.models.loyalty.meta_nodes import grow
from guestlens.models.loyalty.scopes import Scope, scopes_of
from guestlens.models.loyalty.systems import System
from guestlens.models.loyalty.validation import measure_rules
from guestlens.schemas.loyalty import (
    CLIRS,
    CLIRS2,
    COMPARISON,
    MEASURED_GAINS,
    MEASURED_NODES,
    META_ACTIONS,
    RULES,
)
from guestlens.schemas.table import Result, Table
from guestlens.settings.loyalty import GainSettings

Rows = list[dict[str, Any]]


def recommend(
    systems: dict[str, System],
    hotels: pl.DataFrame,
    rules: pl.DataFrame,
    rule_totals: pl.DataFrame,
    settings: GainSettings,
    min_reviews: int,
) -> Result:
    triggers = mine_triggers(systems[CLIRS], systems[CLIRS2]) if len(systems) == 2 else META_ACTIONS.from_rows([])
    selected = defaultdict(list)
    for rule in rules.to_dicts():
        selected[rule["system"], rule["hotel"]].append(rule)
    found: dict[Table, Rows] = {table: [] for table in (MEASURED_GAINS, MEASURED_NODES, RULES, COMPARISON)}
    for system in systems.values():
        singles = attribute_actions(system)
        actions = triggered_actions(system, systems.get(CLIRS2), triggers) if system.name == CLIRS else singles
        scopes = scopes_of(system, hotels, rule_totals, min_reviews)
        whole = next(scopes)
        passed = _passed(whole, singles, selected[system.name, None], settings.false_discovery_rate)
        for scope in chain([whole], scopes):
            found[MEASURED_GAINS] += _single_gains(scope, singles, passed)
            if scope.measuring:
                nodes = _meta_nodes(scope, singles, actions, actions.triggers @ passed, settings)
                own_rules = selected[system.name, scope.hotel]
                found[MEASURED_NODES] += nodes
                found[RULES] += measure_rules(scope, own_rules, settings.false_discovery_rate, any(passed))
                found[COMPARISON].append(_summary(scope, actions, nodes))
    tables = {table: _rounded(table.from_rows(rows)) for table, rows in found.items()}
    return Result(tables | {META_ACTIONS: triggers}, _facts(list(systems), tables[COMPARISON], tables[RULES]))


def _passed(whole: Scope, singles: Actions, rules: Rows, rate: float) -> np.ndarray:
    """The attributes that the selecting part proposes and the measuring part confirms.

    It proposes those in its rules, and those whose complaints it can't call harmless, such as a new one.
    """
    system, each = whole.system, np.eye(len(singles.keys), dtype=bool)
    passed = np.zeros(len(each), bool)
    if whole.selecting and whole.measuring:
        in_rules = np.isin(system.keys, [change["attribute"] for rule in rules for change in rule["changes"]])
        earlier = estimate(whole.selecting, whole.design, system.nps_class, singles.remove, each)
        proposed = system.measurable & (in_rules | (earlier.z > -1))
        passed[proposed] = guard(whole.measure(singles.remove, each).z[proposed], rate)
    return passed


def _single_gains(scope: Scope, singles: Actions, passed: np.ndarray) -> Rows:
    system = scope.system
    made = np.flatnonzero(system.complaints[scope.rows].any(0))
    rows = scope.figures(singles, np.eye(len(passed), dtype=bool)[made], system.measurable[made])
    return [
        scope.key | row | {"attribute": system.keys[a], "reliable": bool(passed[a]) and row.get("nps_gain_low", 0) > 0}
        for a, row in zip(made, rows, strict=True)
    ]


def _meta_nodes(scope: Scope, singles: Actions, actions: Actions, passed: np.ndarray, settings: GainSettings) -> Rows:
    """Sets of actions that are each reliable here, chosen by the selecting part's model."""
    if not passed.any():
        return []
    assert scope.selecting
    levers = actions.remove.take(scope.rows)
    reliable = passed & (scope.measure(levers, np.eye(len(passed), dtype=bool)).low > 0)
    width = settings.nodes_per_size if scope.hotel is None else settings.hotel_nodes_per_size
    sets = grow(reliable, partial(expected_gains, scope.selecting, scope.design, levers), settings.max_aspects, width)
    reach = scope.measure(singles.remove.take(scope.rows), sets @ actions.triggers).columns("reach_gain")
    rows = [row | more for row, more in zip(scope.figures(actions, sets), as_rows(reach), strict=True)]
    keys, names = np.array(actions.keys), np.array(actions.names)
    return [
        scope.key | row | {"aspects": keys[members].tolist(), "names": names[members].tolist(), "reliable": True}
        for members, row in zip(sets, rows, strict=True)
        if row["nps_gain_low"] > 0
    ]


def _summary(scope: Scope, actions: Actions, nodes: Rows) -> dict[str, Any]:
    changeable = actions.triggers @ scope.system.attributes["changeable"].to_numpy()
    made = actions.remove.take(scope.rows).covered(np.diag(changeable)).any(0)
    return scope.key | {
        "rules": scope.rule_totals["rules"].sum(),
        "meta_actions": int(made.sum()),
        "meta_nodes": len(nodes),
        **_largest(nodes, "nps_gain"),
        **_largest(nodes, "reach_gain"),
        "max_paper_impact": max((node["paper_impact"] for node in nodes), default=None),
    }


def _largest(nodes: Rows, name: str) -> dict[str, float | None]:
    best = max(nodes, key=lambda node: node[name], default={})
    return {f"max_{name}{end}": best.get(name + end) for end in ("", "_low", "_high")}


def _rounded(frame: pl.DataFrame) -> pl.DataFrame:
    """The last digits depend on the number of threads."""
    return frame.with_columns(pl.col(pl.Float64).round(6))


def _facts(systems: list[str], comparison: pl.DataFrame, rules: pl.DataFrame) -> dict[str, Any]:
    whole = {row["system"]: row for row in comparison.filter(pl.col("hotel").is_null()).to_dicts()}
    systems = sorted(systems, key=lambda name: (not whole.get(name, {}).get("meta_nodes"), name != CLIRS2))
    return {
        "systems": systems,
        "enough_data": bool(whole),
        "rules": len(rules.filter("reliable", pl.col("hotel").is_null())),
        "recommendations": sum(row["meta_nodes"] for row in whole.values()),
        "max_nps_gain": round(whole.get(systems[0], {}).get("max_nps_gain") or 0.0, 2),
    }
