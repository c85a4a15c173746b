"""The chain or one hotel under one system, and the figures that any set of actions has there."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import polars as pl
from scipy import sparse

from guestlens.models.loyalty.coding import as_rows
from guestlens.models.loyalty.gains import Estimate, Levers, estimate
from guestlens.models.loyalty.meta_actions import Actions
from guestlens.models.loyalty.outcome import HotelOutcomes, Outcome, design_of, fit
from guestlens.models.loyalty.systems import System, pooled_rows, rows_by_hotel


@dataclass(frozen=True)
class Scope:
    system: System
    hotel: str | None
    rows: np.ndarray
    pool: np.ndarray  # its rows and its peers'
    design: sparse.csr_array
    selecting: Outcome | None  # the model of each part; None with too little data
    measuring: Outcome | None
    rule_totals: pl.DataFrame

    @property
    def key(self) -> dict[str, Any]:
        return {"system": self.system.name, "hotel": self.hotel}

    def measure(self, levers: Levers, sets: np.ndarray) -> Estimate:
        """`levers` holds this scope's rows only."""
        assert self.measuring
        return estimate(self.measuring, self.design, self.system.nps_class[self.rows], levers, sets)

    def covered(self, covered: np.ndarray) -> dict[str, Any]:
        """The count and ids for each column of a table of guests by sets."""
        ids = self.system.review_ids[self.rows]
        return {"guests": covered.sum(0), "review_ids": [ids[column].tolist() for column in covered.T]}

    def figures(self, actions: Actions, sets: np.ndarray, measurable: np.ndarray | bool = True) -> list[dict[str, Any]]:
        """A row for each set. One that isn't measurable gets counts only, as all do with too little data."""
        remove = actions.remove.take(self.rows)
        covered = remove.covered(sets)
        rows = as_rows(self.covered(covered) | {"reviews": [len(self.rows)] * len(sets)})
        if not self.measuring:
            return rows
        removed, classes = self.measure(remove, sets), self.system.nps_class[self.rows]
        praised = self.measure(actions.praise.take(self.rows), sets).columns("praise_gain")
        others = (~covered).sum(0)
        without = 100 * (classes @ ~covered / np.maximum(others, 1) - classes.mean())
        # A rule is triggered when every attribute that it changes is.
        triggered = ~(~(sets @ actions.triggers) @ self._rule_attributes.T)
        gains = {
            **removed.columns("nps_gain"),
            # Praise ends the complaint too, so it is worth no less, however few guests give it.
            **{name: np.maximum(praised[name], floor) for name, floor in removed.columns("praise_gain").items()},
            "ceiling": removed.ceiling,
            "simple_impact": np.where(others > 0, without, None),
            "rules": triggered @ self.rule_totals["rules"].to_numpy(),
            "paper_impact": triggered @ self.rule_totals["paper_impact"].to_numpy(),
        }
        allowed = np.broadcast_to(measurable, len(sets))
        return [row | more if ok else row for row, more, ok in zip(rows, as_rows(gains), allowed, strict=True)]

    @cached_property
    def _rule_attributes(self) -> np.ndarray:
        changed = [[key in each for key in self.system.keys] for each in self.rule_totals["attributes"].to_list()]
        return np.array(changed, bool).reshape(-1, len(self.system.keys))


def scopes_of(system: System, hotels: pl.DataFrame, rule_totals: pl.DataFrame, min_reviews: int) -> Iterator[Scope]:
    """The chain, then each hotel. A hotel with no rules of its own has the chain's."""
    design, rows, everyone = design_of(system), rows_by_hotel(system.guests), np.arange(len(system.guests))
    totals = rule_totals.filter(system=system.name).partition_by("hotel", as_dict=True)
    chain_totals = totals.get((None,), rule_totals.clear())
    selecting = measuring = None
    measured = system.nps_class[system.later & system.usable]
    if len(measured) >= min_reviews and np.ptp(measured) > 0:
        selecting, measuring = fit(system, design, ~system.later), fit(system, design, system.later)
        at_hotel = HotelOutcomes(system, design, measuring, list(rows.values()))
    yield Scope(system, None, everyone, everyone, design, selecting, measuring, chain_totals)
    for hotel, basis, peers in hotels["hotel", "basis", "peers"].iter_rows():
        own = rows[hotel]
        outcome = None if basis == "counts" else measuring
        if outcome and len(rows) > 1:
            outcome = at_hotel(own, pooled_rows(rows, peers))
        pool = pooled_rows(rows, [hotel, *peers])
        yield Scope(system, hotel, own, pool, design[own], selecting, outcome, totals.get((hotel,), chain_totals))
