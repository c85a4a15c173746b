"""Measuring the selected rules on the part of the data that had no say in them."""

from typing import Any

import numpy as np
from scipy import sparse

from guestlens.models.loyalty.coding import DETRACTORS, PASSIVES, PROMOTERS, as_rows
from guestlens.models.loyalty.gains import Links, discoveries, levers_of
from guestlens.models.loyalty.scopes import Scope
from guestlens.models.loyalty.systems import System

Rule = dict[str, Any]
BATCH = 25


def measure_rules(scope: Scope, rules: list[Rule], rate: float, guard_passed: bool) -> list[Rule]:
    """A rule holds if its adjusted gain is a discovery among the scope's rules, and the system passed its guard."""
    rows = [row for first in range(0, len(rules), BATCH) for row in _measure(scope, rules[first : first + BATCH])]
    held = discoveries(np.array([row.pop("z") for row in rows]), rate) & guard_passed
    return [row | {"reliable": bool(ok)} for row, ok in zip(rows, held, strict=True) if row["guests"]]


def _measure(scope: Scope, rules: list[Rule]) -> list[Rule]:
    system = scope.system
    covered = _matching(system, scope.rows, rules, "before", answered=True)
    changes = [
        (number, system.keys.index(change["attribute"]), change["after"] - system.lowest, 0)
        for number, rule in enumerate(rules)
        for change in rule["changes"]
    ]
    links = Links(*np.array(changes).T)
    shares = sparse.coo_array(covered[:, links.lever])
    levers = levers_of(links, shares, system.levels[scope.rows], system.neutral)
    gains = scope.measure(levers, np.eye(len(rules), dtype=bool))

    later = scope.pool[system.later[scope.pool]]
    classes = np.eye(3)[system.table.classes[later]]
    starts, ends = (_matching(system, later, rules, side).T @ classes for side in ("before", "after"))
    source = [DETRACTORS if rule["source"] == "detractor" else PASSIVES for rule in rules]
    leaving, arrived = starts[np.arange(len(rules)), source], ends[:, PROMOTERS]
    columns = {
        "later_support": np.minimum(leaving, arrived).astype(int),
        "later_confidence": leaving * arrived / np.maximum(starts.sum(1) * ends.sum(1), 1),
        "z": gains.z,
    }
    measured = as_rows(columns | scope.covered(covered) | gains.columns("nps_gain"))
    return [rule | row for rule, row in zip(rules, measured, strict=True)]


def _matching(system: System, rows: np.ndarray, rules: list[Rule], side: str, answered: bool = False) -> np.ndarray:
    """Rows by rules. With `answered`, an imputed score matches no change."""
    table = system.table
    matches = np.ones((len(rules), len(rows)), bool)
    for match, rule in zip(matches, rules, strict=True):
        for condition in rule["conditions"]:
            column = table.names.index(condition["attribute"])
            match &= table.codes[rows, column] == [*map(str, table.levels[column])].index(condition["value"])
        for change in rule["changes"]:
            column = table.names.index(change["attribute"])
            match &= table.codes[rows, column] == change[side] - system.lowest
            if answered:
                match &= ~system.imputed[rows, column]
    return matches.T
