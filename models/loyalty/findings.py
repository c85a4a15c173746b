"""The published findings: measured gains with the comments behind them, and the meta-nodes' attractiveness."""

import math

import polars as pl

from guestlens.errors import UserError
from guestlens.schemas.aspects import AspectTree
from guestlens.schemas.loyalty import CLIRS, CLIRS2, CRITERIA_GAINS, GAINS, META_NODES
from guestlens.schemas.table import Result, Table
from guestlens.settings.loyalty import FeasibilitySettings

QUOTES = 5
NODE_QUOTES = 2  # for each aspect
GUESTS_AT_ONCE = 500_000  # a guest is in many nodes, so all nodes together hold many times the reviews


def publish(
    gains: pl.DataFrame,
    nodes: pl.DataFrame,
    attributes: pl.DataFrame,
    guests: pl.DataFrame,
    quotes: pl.DataFrame,
    tree: AspectTree,
    feasibility: FeasibilitySettings,
) -> Result:
    """`quotes` is what `quotable` gives."""
    known = {*tree.leaves, *attributes["attribute"]}
    # A sub-rating may be absent from one period, but an aspect is in the tree or is a slip.
    if unknown := [key for key in feasibility.aspects if "." in key and key not in known]:
        raise UserError(f"Feasibility is set for {unknown[0]!r}, which is no aspect. Give {', '.join(tree.leaves)}.")
    complaints = (
        quotes.filter(pl.col("score") < 0)
        .join(guests.select("review_id", "hotel"), on="review_id", maintain_order="left")
        .select("review_id", "hotel", "aspect", "quote")
    )
    named = gains.join(attributes.drop("core"), on=["system", "attribute"]).sort(
        "hotel", ~pl.col("reliable"), -pl.col("nps_gain").fill_null(-1000), -pl.col("guests"), "attribute"
    )
    by_aspect = _with_quotes(named.filter(system=CLIRS2).rename({"attribute": "aspect"}), complaints)
    by_criterion = named.filter(system=CLIRS).rename({"attribute": "criterion"})
    bubbles = _with_attractiveness(_with_node_quotes(nodes, complaints), feasibility)
    tables: dict[Table, pl.DataFrame] = {GAINS: by_aspect, CRITERIA_GAINS: by_criterion, META_NODES: bubbles}
    return Result({table: frame.select(*table.columns) for table, frame in tables.items()})


def _with_quotes(gains: pl.DataFrame, complaints: pl.DataFrame) -> pl.DataFrame:
    best = (
        pl.concat([complaints, complaints.with_columns(hotel=pl.lit(None, pl.String))])
        .group_by("hotel", "aspect")
        .agg(quotes=pl.col("quote").head(QUOTES))
    )
    quoted = gains.join(best, on=["hotel", "aspect"], how="left", nulls_equal=True, maintain_order="left")
    return quoted.with_columns(pl.col("quotes").fill_null([]))


def _with_node_quotes(nodes: pl.DataFrame, complaints: pl.DataFrame) -> pl.DataFrame:
    """Only from the guests whom a node covers: in CLIRS they also gave a low sub-rating."""
    numbered = nodes.with_row_index("node")
    ranked = complaints.select("review_id", "aspect").with_row_index("rank")
    batches = numbered.with_columns(batch=pl.col("guests").cast(pl.Int64).cum_sum() // GUESTS_AT_ONCE)
    best = pl.concat(
        batch.select("node", review_id="review_ids")
        .explode("review_id")
        .join(ranked, on="review_id")
        .join(batch.select("node", aspect="aspects").explode("aspect"), on=["node", "aspect"], how="semi")
        .sort("node", "aspect", "rank")
        .filter(pl.int_range(pl.len()).over("node", "aspect") < NODE_QUOTES)
        for batch in batches.partition_by("batch") or [batches]
    )
    quoted = best.with_columns(quotes=complaints["quote"].gather(best["rank"])).group_by("node").agg("quotes")
    return numbered.join(quoted, on="node", how="left").with_columns(pl.col("quotes").fill_null([]))


def _with_attractiveness(nodes: pl.DataFrame, settings: FeasibilitySettings) -> pl.DataFrame:
    each = [[settings.aspects.get(key, settings.default) for key in keys] for keys in nodes["aspects"].to_list()]
    return (
        nodes.with_columns(
            feasibilities=pl.Series(each, dtype=pl.List(pl.Float64)),
            feasibility=pl.Series([math.prod(chances) for chances in each], dtype=pl.Float64),
        )
        .with_columns(attractiveness=pl.col("nps_gain") * pl.col("feasibility"))
        .sort("system", "hotel", -pl.col("attractiveness"), "node")
    )
