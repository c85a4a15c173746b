"""The figures of the loyalty method."""

from typing import Any

import polars as pl

from guestlens.report.charts import GREY, Figure, column, figure, hover, label, trace
from guestlens.report.evidence import Evidence
from guestlens.report.findings import Findings, as_rows
from guestlens.report.wording import counted, gain_range
from guestlens.schemas.loyalty import CLIRS, CLIRS2, DENDROGRAM, HOTELS, META_NODES

SYSTEMS = {CLIRS2: "from the text", CLIRS: "from the sub-ratings"}
MAX_CHAIN_NODES, MAX_HOTEL_NODES, MAX_HOTELS, MAX_NAMED_LEAVES = 40, 8, 60, 40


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


def _bubble(node: dict[str, Any], evidence: Evidence) -> dict[str, Any]:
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
    """Leaves run down the page, so that names stay level; with too many to name, they show on hovering."""
    merges = found.rows(DENDROGRAM)
    leaves = [row | {"height": 0} for row in found.rows(HOTELS) if row["position"] is not None]
    if not merges or found.about.hotel:
        return None
    corners = ("left_height", "left"), ("height", "left"), ("height", "right"), ("right_height", "right"), ("", "")
    path = [{"x": merge.get(x), "y": merge.get(y)} for merge in merges for x, y in corners]
    brackets = trace(path, "x", "y", mode="lines", hoverinfo="skip", line={"color": GREY, "width": 1})
    dots = trace(leaves, "height", "position", marker={"size": 5}) | hover(column(leaves, "hotel"))
    named = len(leaves) <= MAX_NAMED_LEAVES
    names = [label(name if len(name) <= 28 else "…" + name[-27:]) for name in column(leaves, "hotel")]
    axis = {"tickvals": column(leaves, "position"), "ticktext": names, "showgrid": False, "visible": named}
    height = max(220, 80 + 20 * len(leaves)) if named else 620
    return figure([brackets, dots], "Distance in what guests reward (SemSim)", "", height, yaxis=axis)
