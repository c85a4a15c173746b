"""The figures of the loyalty method."""

from typing import Any

import polars as pl

from guestlens.report.charts import GREY, Figure, column, figure, hover, label, trace
from guestlens.report.evidence import Evidence
from guestlens.report.findings import Findings, Row, as_rows
from guestlens.report.wording import REVIEWS_FOR_DECIMALS, counted, gain_range
from guestlens.schemas.loyalty import CLIRS, CLIRS2, DENDROGRAM, HOTELS, LEVERS
from guestlens.schemas.priorities import COMPLAINTS, ISSUES

SYSTEMS = {CLIRS2: "from the text", CLIRS: "from the sub-ratings"}
MAX_HOTELS, MAX_LEAVES, LEVER_QUOTES = 60, 30, 2


def levers(found: Findings, evidence: Evidence) -> list[dict[str, Any]]:
    """All that each scope can change, from which templates/levers.js makes sets. The report's own scope is first."""
    table, size = found[LEVERS], found.methods["loyalty"].facts["max_changes"]
    hotels = table.drop_nulls("hotel").unique("hotel").sort(-pl.col("reviews"), "hotel").head(MAX_HOTELS)["hotel"]
    if found[HOTELS].height < 2 and not found.about.hotel:
        hotels = hotels.clear()
    scopes = []
    for hotel in sorted([None, *sorted(hotels)], key=lambda hotel: hotel != found.about.hotel):
        if rows := as_rows(table.filter(pl.col("hotel").eq_missing(hotel))):
            about = {"hotel": hotel, "title": hotel or found.about.chain, "size": size}
            decimals = int(rows[0]["reviews"] >= REVIEWS_FOR_DECIMALS)
            scopes.append(about | {"decimals": decimals, "levers": [_lever(row, evidence) for row in rows]})
    return scopes


def _lever(row: Row, evidence: Evidence) -> dict[str, Any]:
    table = ISSUES if "/" in row["subject"] else COMPLAINTS
    return {
        **{key: row[key] for key in ("subject", "name", "guests")},
        **{key: row[f"nps_gain{end}"] for key, end in {"gain": "", "low": "_low", "high": "_high"}.items()},
        "label": label(row["name"]),
        "start": row["feasibility"],
        "overlaps": {each["other"]: each["overlap"] for each in row["overlaps"]},
        "range": gain_range(row["nps_gain_low"], row["nps_gain_high"], row["reviews"]),
        "count": counted(row["guests"], "guest"),
        "evidence": evidence.add(row["name"], table, row["quotes"][:LEVER_QUOTES], row["review_ids"]),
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
