"""The figures of the loyalty method."""

from typing import Any

import polars as pl

from guestlens.report.charts import GREY, Figure, column, figure, hover, label, trace
from guestlens.report.evidence import Evidence
from guestlens.report.findings import Findings, Row, as_rows
from guestlens.report.wording import counted, gain_range
from guestlens.schemas.loyalty import CLIRS, CLIRS2, DENDROGRAM, HOTELS, META_NODES

SYSTEMS = {CLIRS2: "from the text", CLIRS: "from the sub-ratings"}
MAX_CHAIN_NODES, MAX_HOTEL_NODES, MAX_HOTELS, MAX_LEAVES = 40, 8, 60, 30


def levers(found: Findings, evidence: Evidence) -> list[dict[str, Any]]:
    """The bubbles of each scope and system, as templates/levers.js ranks and draws them. The report's own are first."""
    nodes, systems = found[META_NODES], found.methods["loyalty"].facts["systems"]
    hotels = nodes.drop_nulls("hotel").unique("hotel").sort(-pl.col("reviews"), "hotel").head(MAX_HOTELS)["hotel"]
    if found[HOTELS].height < 2 and not found.about.hotel:
        hotels = hotels.clear()
    scopes = sorted([None, *sorted(hotels)], key=lambda hotel: hotel != found.about.hotel)
    sets = []
    for hotel in scopes:
        for system in systems:
            chosen = nodes.filter(pl.col("hotel").eq_missing(hotel), system=system)
            if rows := as_rows(chosen.head(MAX_HOTEL_NODES if hotel else MAX_CHAIN_NODES)):
                title = f"{hotel or found.about.chain}, {SYSTEMS[system]}"
                sets.append({"title": title, "nodes": [_bubble(row, evidence) for row in rows]})
    return sets


def _bubble(node: Row, evidence: Evidence) -> dict[str, Any]:
    name = " + ".join(node["names"])
    return {
        "name": name,
        "label": label(name),
        "parts": list(zip(node["aspects"], node["names"], node["feasibilities"], strict=True)),
        "gain": round(node["nps_gain"], 4),
        "range": gain_range(node["nps_gain_low"], node["nps_gain_high"], node["reviews"]),
        "guests": node["guests"],
        "count": counted(node["guests"], "guest"),
        "evidence": evidence.add(name, META_NODES, node["quotes"], node["review_ids"]),
    }


def dendrogram(found: Findings) -> Figure | None:
    """Leaves run down the page, so that names stay level. The lowest merges are folded until the leaves fit."""
    merges = sorted(found.rows(DENDROGRAM), key=lambda merge: (merge["height"], merge["hotels"]))
    if not merges or found.about.hotel:
        return None
    # A branch is known by its place and height, and holds its hotels, the largest first.
    branches = {(row["position"], 0.0): [row] for row in found.rows(HOTELS) if row["position"] is not None}
    folded = max(0, len(branches) - MAX_LEAVES)
    for merge in merges[:folded]:
        hotels = [hotel for side in _sides(merge) for hotel in branches.pop(side)]
        branches[_top(merge)] = sorted(hotels, key=lambda hotel: -hotel["reviews"])
    leaves = [branches[branch] for branch in sorted(branches)]
    ends = {branch: (0.0, float(place)) for place, branch in enumerate(sorted(branches))}
    path = []
    for merge in merges[folded:]:
        (left_x, left), (right_x, right), height = *(ends[side] for side in _sides(merge)), merge["height"]
        ends[_top(merge)] = height, (left + right) / 2
        corners = (left_x, left), (height, left), (height, right), (right_x, right), (None, None)
        path += [{"x": x, "y": y} for x, y in corners]
    points = [{"x": 0, "y": place} for place in range(len(leaves))]
    members = ["; ".join(column(hotels[:6], "hotel")) + "; …" * (len(hotels) > 6) for hotels in leaves]
    traces = [
        trace(path, "x", "y", mode="lines", hoverinfo="skip", line={"color": GREY, "width": 1}),
        trace(points, "x", "y", marker={"size": 6}) | hover(members),
    ]
    axis = {"tickvals": column(points, "y"), "ticktext": [_leaf_name(hotels) for hotels in leaves], "showgrid": False}
    return figure(traces, "Distance (SemSim)", "", max(220, 70 + 19 * len(leaves)), yaxis=axis)


def _sides(merge: Row) -> list[tuple[float, float]]:
    return [(merge[side], merge[f"{side}_height"]) for side in ("left", "right")]


def _top(merge: Row) -> tuple[float, float]:
    return (merge["left"] + merge["right"]) / 2, merge["height"]


def _leaf_name(hotels: list[Row]) -> str:
    """A chain's hotels differ at the end of their names."""
    name = hotels[0]["hotel"]
    short = name if len(name) <= 28 else "…" + name[-28:].split(" ", 1)[-1]
    return label(f"{short} +{len(hotels) - 1}" if len(hotels) > 1 else short)
