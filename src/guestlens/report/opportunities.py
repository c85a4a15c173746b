"""The figure of the opportunities method."""

from guestlens.report.charts import Figure, column, figure, guide, hover, trace
from guestlens.report.evidence import Evidence
from guestlens.report.findings import Findings
from guestlens.schemas.opportunities import BANDS, OUTCOMES

MAX_POINTS, NUMBERED = 250, 10


def landscape(found: Findings, evidence: Evidence) -> Figure:
    """Ulwick's landscape. A score is importance plus the shortfall of satisfaction, so a band's edge is a line."""
    outcomes = found.rows(OUTCOMES, MAX_POINTS)
    kinds = {
        "Opportunity": (1, [row for row in outcomes if row["band"]]),
        "Other needs": (0, [row for row in outcomes if row["changeable"] and not row["band"]]),
        "Can't be changed": (7, [row for row in outcomes if not row["changeable"]]),
    }
    edges = [guide([score / 2, 10], [0, 20 - score]) for score in BANDS.values()]
    points = [
        trace(rows, "importance", "satisfaction", name, style, mode="markers+text", textposition="top center")
        | hover([f"{row['statement']}: {row['unhappy']:,} of {row['guests']:,} guests unhappy" for row in rows])
        | {
            "text": [str(rank) if rank <= NUMBERED else "" for rank in column(rows, "rank")],
            "customdata": [evidence.add(r["statement"], OUTCOMES, r["quotes"][:3], r["review_ids"]) for r in rows],
        }
        for name, (style, rows) in kinds.items()
        if rows
    ]
    notes = [
        {"x": score / 2, "y": 0, "text": str(score), "showarrow": False, "yanchor": "top", "font": {"size": 10}}
        for score in BANDS.values()
    ]
    axes = {"xaxis": {"range": [-0.4, 10.5]}, "yaxis": {"range": [-0.8, 10.8]}}
    return figure([*edges, *points], "Importance", "Satisfaction", 460, annotations=notes, **axes)
