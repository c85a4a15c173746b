"""summary.json. It holds no quote."""

from collections.abc import Mapping
from typing import Any

import polars as pl

from guestlens.report.findings import Findings, Row
from guestlens.schemas.priorities import CHANGES, INCIDENTS, ISSUES, RANKING, STANDINGS, STRENGTHS, TRAVELLERS


def summary(found: Findings) -> dict[str, Any]:
    """In one hotel's report the top level is that hotel's; the methods' facts are always the chain's."""
    about = found.about
    return {
        "chain": about.chain,
        **about.model_dump(mode="json", include={"hotel", "years", "invented", "rating_based", "seed"}),
        **_findings(found),
        "basis": found.priorities.facts["basis"],
        "methods": {
            name: status.model_dump(exclude_none=True) | (found.methods[name].facts if name in found.methods else {})
            for name, status in about.methods.items()
        },
        "notes": about.notes,
        "versions": about.versions,
    }


def _findings(found: Findings) -> dict[str, Any]:
    in_scope = pl.col("hotel").eq_missing(found.about.hotel)
    standing = found[STANDINGS].filter(in_scope).row(0, named=True)
    fixes = found[RANKING].drop("quotes").rows_by_key("hotel", named=True)
    within = in_scope if found.about.hotel else pl.lit(True)
    hotels = found[STANDINGS].drop_nulls("hotel").sort("hotel")
    rising = (
        found[CHANGES].filter(within, "rising").select("hotel", "aspect", "issue", "name", "guests", "before_guests")
    )
    issues = found[ISSUES].filter(in_scope).drop("quotes", "review_ids")

    def advice(scope: Row) -> dict[str, Any]:
        return {
            "reviews": scope["reviews"],
            **_points(scope, "nps"),
            "mean_ratings": scope["mean_ratings"],
            "recent": {"reviews": scope["recent_reviews"], "rated": scope["recent_rated"], **_dates(scope, "recent_")},
            "priorities": [_priority(fix) for fix in fixes.get(scope["hotel"], [])],
        }

    return {
        **advice(standing),
        "with_text": standing["with_text"],
        "read": standing["with_text"] - standing["unread"],
        "partly_read": standing["partly_read"],
        "hotels": hotels.height,
        **_dates(standing),
        "enough_reviews": standing["enough"],
        "enough_ratings": standing["adjusted_nps"] is not None,
        **_points(standing, "change", "nps_change"),
        "nps_trend": standing["versus_before"],
        "issues": [_issue(row) for row in issues.iter_rows(named=True)],
        "strengths": found[STRENGTHS].filter(in_scope).select("aspect", "name", "guests").to_dicts(),
        "incidents": found[INCIDENTS].height,
        "rising": rising.to_dicts(),
        "failed_travellers": found[TRAVELLERS].filter(in_scope, "failed")["trip_type"].to_list(),
        "by_hotel": [{"hotel": row["hotel"], **advice(row)} for row in hotels.iter_rows(named=True)],
    }


def _priority(fix: Row) -> dict[str, Any]:
    return {
        **{key: fix[key] for key in ("aspect", "issue", "name", "department", "action", "guests", "total", "trend")},
        **_points(fix, "nps_gain"),
        "methods": [each["method"] for each in fix["insights"]],
        "review_ids": fix["review_ids"],
    }


def _issue(row: Row) -> dict[str, Any]:
    named = {key: row[key] for key in ("aspect", "issue", "name")}
    counts = {"guests": row["all_guests"], "recent_guests": row["guests"], "discovered": row["discovered"]}
    return named | counts | _points(row, "nps_gain") | ({"seeds": row["seeds"]} if row["discovered"] else {})


def _dates(row: Row, prefix: str = "") -> dict[str, str | None]:
    return {end: row[prefix + end] and row[prefix + end].isoformat() for end in ("first_date", "last_date")}


def _points(row: Mapping[str, Any], column: str, key: str | None = None) -> dict[str, Any]:
    key = key or column
    if row[column] is None:
        return {key: None, f"{key}_interval": None}
    value, low, high = (round(row[column + end], 1) + 0.0 for end in ("", "_low", "_high"))  # + 0.0 mends -0.0
    return {key: value, f"{key}_interval": [low, high]}
