"""Mining each scope's rules on the selecting part, and keeping the few that are worth measuring."""

from itertools import product
from typing import Any

import numpy as np
import polars as pl

from guestlens.models.intervals import Z
from guestlens.models.loyalty.coding import DETRACTORS, MISSING, PROMOTERS, CodedTable, as_rows, unique_rows
from guestlens.models.loyalty.engine import Rules, Search, mine
from guestlens.models.loyalty.systems import TRAITS, System, pooled_rows, rows_by_hotel
from guestlens.schemas.loyalty import CLIRS2, RULE_TOTALS, SELECTED_RULES
from guestlens.schemas.table import Result
from guestlens.settings.loyalty import RuleSettings


def select_rules(systems: dict[str, System], hotels: pl.DataFrame, settings: RuleSettings) -> Result:
    """For the chain, and for each hotel that is large enough together with its peers."""
    selected, totals = [], []
    large = hotels.filter(pl.col("basis") != "counts", pl.col("pooled_reviews") >= settings.min_pool)
    for system in systems.values():
        rows = rows_by_hotel(system.guests)
        pools = {hotel: pooled_rows(rows, [hotel, *peers]) for hotel, peers in large["hotel", "peers"].iter_rows()}
        selecting = system.usable & ~system.later
        for hotel, pool in {None: np.arange(len(selecting)), **pools}.items():
            table = system.table.take(pool[selecting[pool]])
            rules = mine(table, _search(system, table, settings))
            limit = settings.max_rules if hotel is None else settings.max_hotel_rules
            best = _promising(rules.take(undominated(rules)), system, limit)
            scope = {"system": system.name, "hotel": hotel}
            totals += [scope | row for row in _totals(rules, system)]
            selected += [scope | row for row in _described(best, system)]
    return Result({SELECTED_RULES: SELECTED_RULES.from_rows(selected), RULE_TOTALS: RULE_TOTALS.from_rows(totals)})


def _search(system: System, table: CodedTable, settings: RuleSettings) -> Search:
    is_text = system.name == CLIRS2
    fixed = [] if is_text else system.attributes.filter(~pl.col("changeable"))["attribute"].to_list()
    # A trait that everyone shares would only repeat every rule.
    traits = [name for name, levels in zip(TRAITS, table.levels[-len(TRAITS) :], strict=True) if len(levels) > 1]
    return Search(
        stable=[*traits, *fixed],
        flexible=system.attributes.filter("core")["attribute"].to_list(),
        min_support=max(settings.min_support, round(settings.min_support_share * len(table))),
        # Where promoters are rare, no guest who merely has no complaint would reach a fixed bar.
        min_confidence=min(settings.min_confidence, (table.classes == PROMOTERS).sum() / max(len(table), 1)),
        max_stable=settings.max_conditions,
        max_flexible=settings.max_changes,
        improve_only=True,
        start_below=0 if is_text else None,
    )


def undominated(rules: Rules) -> np.ndarray:
    """False where a part of a rule's conditions and changes makes a rule that is at least as confident.

    A rule's key is the sum of its terms' random 64-bit keys, so that each part is found with one look-up.
    """
    if not len(rules):
        return np.zeros(0, bool)
    before, after = rules.before, rules.after
    rule, attribute = np.nonzero(before != MISSING)
    term = unique_rows(np.column_stack([attribute, before[rule, attribute], after[rule, attribute]]))
    place = np.arange(len(rule)) - np.searchsorted(rule, rule)
    terms = np.zeros((len(rules), place.max() + 1), np.uint64)
    terms[rule, place] = np.random.default_rng(0).integers(1, 2**64, term.max() + 1, np.uint64)[term]
    source, confidence = rules.source.astype(np.uint64), rules.confidence
    keys = terms.sum(1) + source
    order = np.argsort(keys)
    sorted_keys, kept = keys[order], np.ones(len(rules), bool)
    for part in product([False, True], repeat=terms.shape[1]):
        wanted = terms[:, list(part)].sum(1) + source
        found = order[np.searchsorted(sorted_keys, wanted).clip(max=len(rules) - 1)]
        kept &= (keys[found] != wanted) | (wanted == keys) | (confidence[found] < confidence)
    return kept


def _earns_praise(rules: Rules, system: System) -> np.ndarray:
    return np.where(rules.after > rules.before, rules.after, MISSING).max(1) > system.neutral


def nps_rise(starts: np.ndarray, ends: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """How much higher the mean class is on each rule's second side, and its error. Both are rules by classes."""
    counts = np.stack([starts, ends])
    # An imagined promoter and detractor, so that a small, unanimous cell has a variance.
    guests = counts.sum(2) + 2
    promoting, detracting = ((counts[..., side] + 1) / guests for side in (PROMOTERS, DETRACTORS))
    nps = promoting - detracting
    return nps[1] - nps[0], np.sqrt(((promoting + detracting - nps**2) / guests).sum(0))


def _promising(rules: Rules, system: System, limit: int) -> Rules:
    """The rules that surely add most net promoters, before any adjustment.

    Praise always promises more, so half of the places are kept for rules that only remove complaints.
    """
    rise, error = nps_rise(rules.counts[rules.start], rules.counts[rules.end])
    rise -= Z * error
    best = np.argsort(-rise * rules.counts.sum(1)[rules.start], kind="stable")
    ranked = rules.take(best[rise[best] > 0])
    cautious = ~_earns_praise(ranked, system)
    reserved = cautious & (np.cumsum(cautious) <= (limit + 1) // 2)
    return ranked.take(np.argsort(~reserved, kind="stable")[:limit])


def _totals(rules: Rules, system: System) -> list[dict[str, Any]]:
    changed = (rules.values != MISSING)[:, : len(system.keys)] & system.attributes["core"].to_numpy()
    _, examples, group = np.unique(unique_rows(changed)[rules.start], return_index=True, return_inverse=True)
    impacts = 100 * np.bincount(group, rules.support * rules.confidence) / max(rules.rows, 1)
    return [
        {"attributes": [system.keys[a] for a in np.flatnonzero(changed[cell])], "rules": count, "paper_impact": impact}
        for cell, count, impact in zip(
            rules.start[examples], np.bincount(group).tolist(), impacts.tolist(), strict=True
        )
    ]


def _described(rules: Rules, system: System) -> list[dict[str, Any]]:
    names, levels = system.table.names, system.table.levels
    rows = []
    measures = {
        "source": np.where(rules.source == DETRACTORS, "detractor", "passive"),
        "action": np.where(_earns_praise(rules, system), "praise", "remove"),
        "support": rules.support,
        "confidence": rules.confidence,
        "uplift": rules.uplift,
    }
    for before, after, row in zip(rules.before.tolist(), rules.after.tolist(), as_rows(measures), strict=True):
        changed = [a for a, code in enumerate(before) if code != after[a]]
        stable = [a for a, code in enumerate(before) if code == after[a] != MISSING]
        rows.append(
            {
                "conditions": [{"attribute": names[a], "value": str(levels[a][before[a]])} for a in stable],
                "changes": [
                    {"attribute": names[a], "before": before[a] + system.lowest, "after": after[a] + system.lowest}
                    for a in changed
                ],
                **row,
            }
        )
    return rows
