"""The figures of the revisit method."""

from textwrap import shorten

from guestlens.report.charts import BLUE, RED, Figure, by_year, column, figure, guide, hover, label, series, trace
from guestlens.report.findings import Findings, Row
from guestlens.report.wording import class_name
from guestlens.schemas.revisit import DRIVERS, RATES, SHAP_POINTS, TERMS, TOPIC_SEARCH, TOPICS

PLOTTED_DRIVERS = 10
SHAP_TITLE = "Push towards coming back (SHAP)"


def trends(found: Findings) -> dict[str, Figure]:
    """The share of guests who say no, and who say yes, in each class of hotel and year."""
    fewest = found.priorities.facts["basis"]["min_reviews"]
    rates = [row for row in found.rows(RATES, level="class_year") if row["year"] and row["reviews"] >= fewest]
    rates.sort(key=lambda row: (row["hotel_class"], row["year"]))
    if len(set(column(rates, "year"))) < 2:
        return {}
    classes = {
        row["hotel_class"]: [each for each in rates if each["hotel_class"] == row["hotel_class"]] for row in rates
    }
    return {
        title: by_year(
            [series(rows, "year", rate, class_name(name), style) for style, (name, rows) in enumerate(classes.items())],
            "Share of reviews",
        )
        for title, rate in {"Say they will return": "revisit_rate", "Say they won't": "non_revisit_rate"}.items()
    }


def _driver_points(found: Findings, hotel_class: str) -> list[tuple[Row, list[Row]]]:
    drivers = found.rows(DRIVERS, PLOTTED_DRIVERS, hotel_class=hotel_class)
    return [(row, found.rows(SHAP_POINTS, hotel_class=hotel_class, topic=row["topic"])) for row in drivers]


def shap_summary(found: Findings, hotel_class: str) -> Figure:
    drivers = _driver_points(found, hotel_class)
    # Steps of the golden ratio spread a row's points evenly, and the same way in every run.
    points = [
        point | {"y": -place + 0.36 * (number * 0.618 % 1 - 0.5)}
        for place, (_, rows) in enumerate(drivers)
        for number, point in enumerate(rows)
    ]
    scale = {"tickvals": [0.05, 0.95], "ticktext": ["little", "much"], "thickness": 8, "len": 0.5, "outlinewidth": 0}
    colours = {"color": column(points, "percentile"), "colorscale": [[0, BLUE], [0.6, "#c9ced4"], [1, RED]]}
    marker = colours | {"size": 5, "opacity": 0.8, "cmin": 0, "cmax": 1, "colorbar": scale}
    names = [
        {
            "xref": "paper",
            "x": 0,
            "y": 0.42 - place,
            "text": label(shorten(row["name"], 52, placeholder="…"), 52),
            "showarrow": False,
        }
        for place, (row, _) in enumerate(drivers)
    ]
    return figure(
        [trace(points, "shap", "y", marker=marker, hoverinfo="x")],
        SHAP_TITLE,
        "",
        max(400, 70 + 46 * len(drivers)),
        annotations=names,
        xaxis={"zeroline": True},
        yaxis={"visible": False, "range": [0.6 - len(drivers), 0.7]},
    )


def dependence(found: Findings, hotel_class: str) -> dict[str, Figure]:
    return {
        driver["name"]: figure(
            [
                trace(points, "share", "shap", marker={"size": 5, "opacity": 0.45}),
                trace(driver["trend"] or [], "share", "shap", style=1, mode="lines"),
            ],
            "The topic's share of a review",
            SHAP_TITLE,
            400,
            xaxis={"tickformat": ".0%"},
            yaxis={"zeroline": True},
        )
        for driver, points in _driver_points(found, hotel_class)
        if points
    }


def topic_search(found: Findings, hotel_class: str) -> Figure:
    tried = found.rows(TOPIC_SEARCH, hotel_class=hotel_class)
    kinds = {"Tried": [row for row in tried if not row["chosen"]], "Chosen": [row for row in tried if row["chosen"]]}
    traces = [
        trace(rows, "coherence", "exclusivity", name, style, mode="markers+text", textposition="top center")
        | {"text": column(rows, "topics"), "cliponaxis": False}
        for style, (name, rows) in enumerate(kinds.items())
    ]
    return figure(traces, "Semantic coherence", "Exclusivity")


def topic_quality(found: Findings, hotel_class: str) -> Figure:
    topics = found.rows(TOPICS, hotel_class=hotel_class)
    points = trace(topics, "coherence", "exclusivity") | hover(column(topics, "name"))
    return figure([points], "Semantic coherence", "Exclusivity")


def roc(models: list[Row]) -> Figure:
    curves = [
        trace(model["roc"], "false_positive", "true_positive", class_name(model["hotel_class"]), style, mode="lines")
        for style, model in enumerate(models)
    ]
    return figure([guide([0, 1], [0, 1], "Chance"), *curves], "False positive rate", "True positive rate")


def terms(found: Findings) -> Figure | None:
    placed = [row for row in found.rows(TERMS) if row["x"] is not None]
    traces = []
    for role, style in {"neighbour": 7, "grown": 0, "seed": 1}.items():
        rows = [row for row in placed if row["role"] == role]
        names = [label(term) if role != "neighbour" else "" for term in column(rows, "term")]
        words = {"text": names, "textposition": "top center", "cliponaxis": False} | hover(column(rows, "term"))
        traces.append(trace(rows, "x", "y", role.capitalize(), style, mode="markers+text") | words)
    return figure(traces, "", "", xaxis={"visible": False}, yaxis={"visible": False}) if placed else None
