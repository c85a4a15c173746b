"""Testing the selected rules on the part of the data that had no say in them, and pricing them."""

from collections.abc import Iterator
from itertools import islice
from typing import Any

import numpy as np
import polars as pl
from scipy.special import ndtr

from guestlens.models.feedback.chance import discoveries
from guestlens.models.feedback.counts import Feedback
from guestlens.models.feedback.gains import group_gains
from guestlens.models.feedback.nps_model import NpsModel
from guestlens.models.loyalty.coding import DETRACTORS, PASSIVES, PROMOTERS, as_rows
from guestlens.models.loyalty.selection import nps_rise
from guestlens.models.loyalty.systems import System, pooled_rows, rows_by_hotel
from guestlens.schemas.feedback import NEUTRAL_MARK, NPS_MODEL, PERIODS, RATING
from guestlens.schemas.loyalty import CLIRS, RULES, SOURCES
from guestlens.schemas.table import Tables

Rule = dict[str, Any]
CELLS_AT_ONCE = 2_000_000  # rules times the guests of their scopes


def measure_rules(
    system: System, hotels: pl.DataFrame, rules: pl.DataFrame, stage: Tables, false_discovery_rate: float
) -> pl.DataFrame:
    """A rule is `reliable` if its two sides still differ on the measuring part, and its gain is above zero."""
    feedback = Feedback.of(stage, SOURCES[system.name])
    model, rules = NpsModel.load(feedback, stage[NPS_MODEL]), rules.filter(system=system.name).with_row_index("case")
    if not model or rules.is_empty():
        return RULES.from_rows([])
    periods, tested, gains = stage[PERIODS].filter(source=feedback.source), [], []
    for batch in _batches(system, hotels, rules):
        tested += [row for rules_here, _, pool in batch for row in _tested(system, pool, rules_here)]
        moves = pl.concat(_moves(system, own, rules_here) for rules_here, own, _ in batch)
        gains.append(group_gains(feedback, model, periods, moves.join(rules["case", "hotel"], on="case")))
    held = discoveries(pl.col("p"), false_discovery_rate).over("hotel")
    return (
        rules.join(pl.DataFrame(tested).cast({"case": pl.UInt32}), on="case")
        .join(pl.concat(gains), on="case")
        .with_columns(reliable=held & (pl.col("nps_gain_low") > 0))
        .sort("case")
        .pipe(RULES.rounded)
    )


def _batches(
    system: System, hotels: pl.DataFrame, rules: pl.DataFrame
) -> Iterator[list[tuple[list[Rule], np.ndarray, np.ndarray]]]:
    """Some rules of one scope, with its rows and its pool's; as many of those together as memory allows."""
    rows, peers, everyone = rows_by_hotel(system.guests), dict(hotels["hotel", "peers"].rows()), len(system.guests)
    batch, cells = [], 0
    for (hotel,), of_scope in rules.group_by("hotel", maintain_order=True):
        own = rows[hotel] if hotel else np.arange(everyone)
        pool, waiting = pooled_rows(rows, [hotel, *peers[hotel]]) if hotel else own, iter(of_scope.to_dicts())
        while some := list(islice(waiting, 1 + CELLS_AT_ONCE // len(own))):
            batch.append((some, own, pool))
            if (cells := cells + len(some) * len(own)) >= CELLS_AT_ONCE:
                yield batch
                batch, cells = [], 0
    if batch:
        yield batch


def _tested(system: System, pool: np.ndarray, rules: list[Rule]) -> list[Rule]:
    later = pool[system.later[pool]]
    classes = np.eye(3)[system.table.classes[later]]
    starts, ends = (_matching(system, later, rules, side) @ classes for side in ("before", "after"))
    source = [DETRACTORS if rule["source"] == "detractor" else PASSIVES for rule in rules]
    leaving, arrived = starts[np.arange(len(rules)), source], ends[:, PROMOTERS]
    rise, error = nps_rise(starts, ends)
    return as_rows(
        {
            "case": [rule["case"] for rule in rules],
            "later_support": np.minimum(leaving, arrived).astype(int),
            "later_confidence": leaving * arrived / np.maximum(starts.sum(1) * ends.sum(1), 1),
            "p": ndtr(-rise / error),
        }
    )


def _moves(system: System, rows: np.ndarray, rules: list[Rule]) -> pl.DataFrame:
    """For each rule and guest who matches it, the score that each of its aspects gets."""
    prefix, neutral = (RATING, NEUTRAL_MARK) if system.name == CLIRS else ("", 0)
    changes = pl.DataFrame(
        [
            (rule["case"], prefix + each["attribute"], each["after"] - neutral)
            for rule in rules
            for each in rule["changes"]
        ],
        schema={"case": pl.UInt32, "aspect": pl.String, "after": pl.Int8},
        orient="row",
    )
    rule, guest = np.nonzero(_matching(system, rows, rules, "before", answered=True))
    cases = pl.Series("case", [each["case"] for each in rules], pl.UInt32)
    return pl.DataFrame([cases.gather(rule), system.guests["review_id"].gather(rows[guest])]).join(changes, on="case")


def _matching(system: System, rows: np.ndarray, rules: list[Rule], side: str, answered: bool = False) -> np.ndarray:
    """Rules by rows. With `answered`, an imputed score matches no change."""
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
    return matches
