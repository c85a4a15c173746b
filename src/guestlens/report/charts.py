"""Plotly figures as plain dicts. Their shared look is in templates/charts.js."""

import html
import textwrap
from collections.abc import Sequence
from typing import Any

from guestlens.report.findings import Row

Figure = dict[str, Any]

# Okabe and Ito's colours, which colour-blind readers can tell apart; markers differ in shape as well.
BLUE, RED, GREEN, ORANGE, PINK, SKY, GREY = "#0072b2", "#d55e00", "#009e73", "#e69f00", "#cc79a7", "#56b4e9", "#8a94a0"
COLOURS = BLUE, RED, GREEN, ORANGE, PINK, SKY, "#1d2935", GREY
SYMBOLS = "circle", "square", "diamond", "triangle-up", "triangle-down", "x", "star", "cross"


def label(text: object, width: int = 46) -> str:
    """Plotly reads tags and links in any label, so every name goes through here."""
    return "<br>".join(html.escape(line, quote=False) for line in textwrap.wrap(str(text), width))


def column(rows: Sequence[Row], name: str) -> list[Any]:
    return [round(value, 4) if isinstance(value := row[name], float) else value for row in rows]


def trace(rows: Sequence[Row], x: str, y: str, name: str = "", style: int = 0, **more: Any) -> Figure:
    colour = COLOURS[style % len(COLOURS)]
    marker = {"color": colour, "symbol": SYMBOLS[style % len(SYMBOLS)], "size": 8} | more.pop("marker", {})
    points = {"x": column(rows, x), "y": column(rows, y), "name": label(name), "showlegend": bool(name)}
    return points | {"mode": "markers", "marker": marker, "line": {"color": colour, "width": 2}} | more


def series(rows: Sequence[Row], x: str, y: str, name: str = "", style: int = 0) -> Figure:
    """A line through points, each with its interval."""
    bars = {
        side: [None if row[y] is None else round(abs(row[f"{y}_{end}"] - row[y]), 4) for row in rows]
        for side, end in (("array", "high"), ("arrayminus", "low"))
    }
    look = {"thickness": 1, "width": 3, "color": COLOURS[style % len(COLOURS)] + "80"}
    return trace(rows, x, y, name, style, mode="lines+markers", error_y=bars | look)


def guide(x: Sequence[float], y: Sequence[float], name: str = "") -> Figure:
    """A dotted line to read the others against."""
    look = {"mode": "lines", "line": {"color": GREY, "width": 1, "dash": "dot"}, "hoverinfo": "skip"}
    return {"x": list(x), "y": list(y), "name": name, "showlegend": bool(name)} | look


def hover(texts: Sequence[str]) -> Figure:
    return {"hovertext": [label(text) for text in texts], "hoverinfo": "text"}


def figure(traces: Sequence[Figure], x: str, y: str, height: int = 340, **layout: Any) -> Figure:
    for axis, title in {"xaxis": x, "yaxis": y}.items():
        layout[axis] = {"title": {"text": label(title, 80)}} | layout.get(axis, {})
    return {"data": list(traces), "layout": layout | {"height": height}}


def by_year(traces: Sequence[Figure], y: str, percent: bool = True) -> Figure:
    years = [year for each in traces for year in each["x"]] or [0]
    shares = {"tickformat": ".0%", "hoverformat": ".1%", "rangemode": "tozero"} if percent else {"hoverformat": ".0f"}
    return figure(traces, "", y, xaxis={"tickformat": "d", "dtick": 1 + (max(years) - min(years)) // 8}, yaxis=shares)
