"""The figures of the segments method. A segment keeps its colour in all of them."""

from collections.abc import Iterator

from guestlens.report.charts import Figure, column, figure, guide, label, series, trace
from guestlens.report.findings import Findings, Row
from guestlens.schemas.segments import CENTROIDS, CONVERGENCE, MAP, PREDICTIONS, SEGMENTS
from guestlens.schemas.table import Table


def _each_segment(found: Findings, table: Table) -> Iterator[tuple[list[Row], str, int]]:
    for style, segment in enumerate(found.rows(SEGMENTS)):
        if rows := found.rows(table, segment=segment["segment"]):
            yield rows, segment["name"], style


def _sized(rows: list[Row], most: int) -> Figure:
    return {"size": [round(4 + 26 * (row["guests"] / most) ** 0.5, 1) for row in rows], "opacity": 0.55}


def profiles(found: Findings) -> Figure:
    lines = [
        series([row | {"label": label(row["label"], 12)} for row in rows], "label", "mean", name, style)
        for rows, name, style in _each_segment(found, CENTROIDS)
    ]
    return figure(lines, "", "Mean, out of 5", 400, xaxis={"type": "category"}, yaxis={"hoverformat": ".2f"})


def segment_map(found: Findings) -> Figure:
    most = max(found[MAP]["guests"], default=1)
    clouds = [
        trace(rows, "x", "y", name, style, marker=_sized(rows, most), hoverinfo="name")
        for rows, name, style in _each_segment(found, MAP)
    ]
    return figure(clouds, "First principal axis", "Second principal axis", 400)


def convergence(found: Findings) -> Figure:
    lines = [
        trace(rows, "iteration", "mse", name, style, mode="lines+markers")
        for rows, name, style in _each_segment(found, CONVERGENCE)
    ]
    return figure(lines, "Iteration of the swarm", "Cross-validated squared error")


def predictions(found: Findings) -> dict[str, Figure]:
    return {
        name: figure(
            [
                guide([1, 5], [1, 5]),
                trace(rows, "actual", "predicted", style=style, marker=_sized(rows, max(column(rows, "guests")))),
            ],
            "Rating given",
            "Rating predicted",
            300,
        )
        for rows, name, style in _each_segment(found, PREDICTIONS)
    }
