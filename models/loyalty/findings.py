"""The recommendations: the feedback stage's gains, in sets, with the paper's own figures beside them."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from difflib import get_close_matches
from itertools import combinations
from typing import Any

import polars as pl

from guestlens.errors import UserError
from guestlens.models.feedback.catalogue import IS_ASPECT, SUBJECT
from guestlens.models.feedback.scopes import IS_CHAIN, attach
from guestlens.models.loyalty.meta_nodes import Changes, Row, grow, with_ends
from guestlens.schemas import feedback
from guestlens.schemas.loyalty import (
    ATTRIBUTES,
    CLIRS,
    CLIRS2,
    COMPARISON,
    CRITERIA_GAINS,
    GAINS,
    LEVERS,
    META_ACTIONS,
    META_NODES,
    RULE_TOTALS,
    RULES,
    SOURCES,
)
from guestlens.schemas.table import Result, Tables
from guestlens.settings.loyalty import FeasibilitySettings, GainSettings

_SYSTEM = pl.col("source").replace({source: system for system, source in SOURCES.items()})


def recommend(stage: Tables, mined: Tables, settings: GainSettings, feasibility: FeasibilitySettings) -> Result:
    """`stage` is the feedback's tables, and `mined` this method's so far."""
    systems = sorted(set(mined[ATTRIBUTES]["system"]), key=lambda name: SOURCES[name] != stage.facts["source"])
    totals = _RuleTotals(mined[RULE_TOTALS])
    periods = stage[feedback.PERIODS].select("source", "hotel", "net", reviews="rated")
    figures = (
        attach(stage[feedback.COMPLAINTS].filter(pl.col("guests") > 0), periods, "source")
        .with_columns(system=_SYSTEM, attribute=pl.col("aspect").str.strip_prefix(feedback.RATING))
        .filter(pl.col("system").is_in(systems))
        .with_columns(feasibility=_feasibility(feasibility, stage[feedback.CATALOGUE]))
        .sort("hotel", ~pl.col("reliable"), -pl.col("nps_gain").fill_null(-1), -pl.col("guests"), "subject")
    )
    levers = figures.filter("advisable", "reliable")
    rows = list(_nodes(levers, stage[feedback.OVERLAPS], mined[META_ACTIONS], systems, totals, settings))
    nodes = _with_simple_figures(
        META_NODES.from_rows(rows).hstack([pl.Series("net", [r["net"] for r in rows], pl.Int64)]), stage
    )
    nodes = nodes.sort("system", "hotel", -pl.col("attractiveness").round(6), maintain_order=True)

    singles = _with_simple_figures(figures.filter(IS_ASPECT), stage)
    keys = singles["system", "hotel", "attribute"].iter_rows()
    triggered = [totals.triggered(system, hotel, [attribute]) for system, hotel, attribute in keys]
    singles = singles.hstack(pl.DataFrame(triggered, schema={"rules": pl.Int32, "paper_impact": pl.Float64}))
    areas = mined[ATTRIBUTES].filter(system=CLIRS).select("area", criterion="attribute")
    by_criterion = singles.filter(system=CLIRS).drop("area").rename({"attribute": "criterion"})
    overlaps = stage[feedback.OVERLAPS].group_by("hotel", "subject").agg(overlaps=pl.struct("other", "overlap"))
    comparison = _comparison(figures, nodes, totals)
    tables = {
        GAINS: singles.filter(system=CLIRS2),
        CRITERIA_GAINS: by_criterion.join(areas, on="criterion", how="left", maintain_order="left"),
        LEVERS: attach(levers.filter(system=systems[0]), overlaps, "subject").with_columns(
            pl.col("overlaps").fill_null([])
        ),
        META_NODES: nodes,
        COMPARISON: comparison,
    }
    whole = comparison.filter(IS_CHAIN)
    facts = {
        "systems": systems,
        "enough_data": bool(stage[feedback.PERIODS].filter(IS_CHAIN)["priceable"].any()),
        "max_changes": settings.max_aspects,
        "rules": mined[RULES].filter("reliable", IS_CHAIN).height,
        "recommendations": int(whole["meta_nodes"].sum()),
        "max_nps_gain": round(whole.filter(system=systems[0])["max_nps_gain"].sum(), 2),
    }
    return Result({table: table.rounded(frame) for table, frame in tables.items()}, facts)


class _RuleTotals:
    """The mined rules, totalled by the attributes that they change. A hotel with none of its own has the chain's."""

    def __init__(self, totals: pl.DataFrame) -> None:
        self._totals: dict[tuple[str, str | None], dict[frozenset[str], tuple[int, float]]] = defaultdict(dict)
        for system, hotel, attributes, *figures in totals.iter_rows():
            self._totals[system, hotel][frozenset(attributes)] = tuple(figures)

    def of(self, system: str, hotel: str | None) -> dict[frozenset[str], tuple[int, float]]:
        return self._totals.get((system, hotel)) or self._totals[system, None]

    def triggered(self, system: str, hotel: str | None, attributes: Sequence[str]) -> Row:
        """A rule is triggered when every attribute that it changes is."""
        totals, changed = self.of(system, hotel), sorted(set(attributes))
        parts = (frozenset(part) for size in range(len(changed)) for part in combinations(changed, size + 1))
        found = [totals[part] for part in parts if part in totals]
        return {"rules": sum(rules for rules, _ in found), "paper_impact": sum(impact for _, impact in found)}


def _feasibility(settings: FeasibilitySettings, catalogue: pl.DataFrame) -> pl.Expr:
    """An issue's own, or else its aspect's."""
    # A sub-rating may be absent from one period, but an aspect or an issue is in the tree or is a slip.
    known = sorted({*catalogue["aspect"], *catalogue["issue"].drop_nulls()})
    if unknown := [key for key in settings.aspects if set(key) & set(".-") and key not in known]:
        nearest = ", ".join(get_close_matches(unknown[0], known, cutoff=0))
        raise UserError(f"Feasibility is set for {unknown[0]!r}, which is no aspect or issue. The nearest: {nearest}.")
    given = (
        pl.col(key).replace_strict(settings.aspects, default=None, return_dtype=pl.Float64)
        for key in ("issue", "attribute")
    )
    return pl.coalesce(*given, pl.lit(settings.default))


def _nodes(
    levers: pl.DataFrame,
    overlaps: pl.DataFrame,
    triggers: pl.DataFrame,
    systems: list[str],
    totals: _RuleTotals,
    settings: GainSettings,
) -> Iterator[Row]:
    """CLIRS changes its sub-ratings through their triggers where it has any, and otherwise directly."""
    criteria: dict[str, list[str]] = dict(triggers.group_by(subject=SUBJECT).agg("criterion").rows())
    pairs = overlaps.rows_by_key("hotel", named=True)
    for (hotel,), own in levers.group_by("hotel", maintain_order=True):
        figures = {row["subject"]: row for row in own.iter_rows(named=True)}
        changes = Changes(figures, {(row["subject"], row["other"]): row["overlap"] for row in pairs.get(hotel, [])})
        width = settings.hotel_nodes_per_size if hotel else settings.nodes_per_size
        for system in systems:
            by_triggers = system == CLIRS and bool(criteria)
            actions = [
                key for key, row in figures.items() if (key in criteria if by_triggers else row["system"] == system)
            ]
            for subjects in grow(actions, changes.attractiveness, settings.max_aspects, width):
                node, first = changes.node(subjects), figures[subjects[0]]
                changed = [each for key in subjects for each in criteria[key]] if by_triggers else node["aspects"]
                reached = {feedback.RATING + each for each in changed} & set(figures) if by_triggers else subjects
                scope: dict[str, Any] = {
                    "system": system,
                    "hotel": hotel,
                    "reviews": first["reviews"],
                    "net": first["net"],
                }
                paper = totals.triggered(system, hotel, changed) | with_ends("reach_gain", changes.gain(reached))
                yield scope | node | paper | {"reliable": True, "guests": len(node["review_ids"])}


def _with_simple_figures(rows: pl.DataFrame, stage: Tables) -> pl.DataFrame:
    """The `ceiling` and the `simple_impact` of each row's guests, where it has a gain."""
    classes, rated, net = pl.col("nps_class").cast(pl.Int64), pl.col("reviews"), pl.col("net")
    numbered = rows.with_row_index()
    theirs = (
        numbered.drop_nulls("nps_gain")
        .select("index", review_id="review_ids")
        .explode("review_id")
        .join(stage[feedback.GUESTS]["review_id", "nps_class"], on="review_id")
        .group_by("index")
        .agg(their_rated=classes.count().cast(pl.Int64), their_net=classes.sum())
    )
    others = rated - pl.col("their_rated")
    return numbered.join(theirs, on="index", how="left", maintain_order="left").with_columns(
        ceiling=100 * (pl.col("their_rated") - pl.col("their_net")) / rated,
        simple_impact=pl.when(others > 0).then(100 * ((net - pl.col("their_net")) / others - net / rated)),
    )


def _comparison(figures: pl.DataFrame, nodes: pl.DataFrame, totals: _RuleTotals) -> pl.DataFrame:
    def largest(name: str) -> pl.Expr:
        return pl.col(name, f"{name}_low", f"{name}_high").get(pl.col(name).arg_max()).name.prefix("max_")

    found = nodes.group_by("system", "hotel").agg(
        largest("nps_gain"),
        largest("reach_gain"),
        meta_actions=(pl.col("names").list.len() == 1).sum(),
        meta_nodes=pl.len(),
        max_paper_impact=pl.max("paper_impact"),
    )
    scopes = figures.drop_nulls("nps_gain").select("system", "hotel").unique().sort("system", "hotel")
    rules = [sum(rules for rules, _ in totals.of(*scope).values()) for scope in scopes.iter_rows()]
    return attach(scopes.with_columns(rules=pl.Series(rules, dtype=pl.Int64)), found, "system").with_columns(
        pl.col("meta_actions", "meta_nodes").fill_null(0)
    )
