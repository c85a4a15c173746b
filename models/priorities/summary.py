"""The top level of summary.json, for the chain or for one hotel. It holds no guest's words."""

from collections.abc import Mapping
from typing import Any

import polars as pl

from guestlens.schemas.priorities import CHANGES, INCIDENTS, ISSUES, RANKING, STANDINGS, STRENGTHS, TRAVELLERS
from guestlens.schemas.table import Table

SUMMARISED = STANDINGS, RANKING, STRENGTHS, CHANGES, ISSUES, INCIDENTS, TRAVELLERS


def summarise(tables: Mapping[Table, pl.DataFrame], hotel: str | None = None) -> dict[str, Any]:
    in_scope = pl.col("hotel").eq_missing(hotel)
    within = in_scope if hotel else pl.lit(True)
    standing = tables[STANDINGS].filter(in_scope).row(0, named=True)
    hotels = tables[STANDINGS].filter(within)["hotel"].count()
    changes = tables[CHANGES].filter(within, "rising").select("hotel", "aspect", "name", "guests", "before_guests")
    return {
        "reviews": standing["reviews"],
        "with_text": standing["with_text"],
        "read": standing["with_text"] - standing["unread"],
        "partly_read": standing["partly_read"],
        "hotels": hotels,
        "first_date": standing["first_date"] and standing["first_date"].isoformat(),
        "last_date": standing["last_date"] and standing["last_date"].isoformat(),
        "enough_reviews": standing["enough"],
        "enough_ratings": standing["adjusted_nps"] is not None,
        **_points(standing, "nps"),
        **_points(standing, "change", "nps_change"),
        "nps_trend": standing["versus_before"],
        "priorities": [
            {key: fix[key] for key in ("aspect", "name", "department", "guests")}
            | _points(fix, "nps_gain")
            | {"methods": fix["agreeing"], "review_ids": fix["review_ids"]}
            for fix in tables[RANKING].filter(in_scope).iter_rows(named=True)
        ],
        "issues": tables[ISSUES].filter(in_scope).select("aspect", "issue", "name", "guests").to_dicts(),
        "strengths": tables[STRENGTHS].filter(in_scope).select("aspect", "name", "guests").to_dicts(),
        "incidents": tables[INCIDENTS].filter(within).height,
        "rising": changes.to_dicts(),
        "failed_travellers": tables[TRAVELLERS].filter(in_scope, "failed")["trip_type"].to_list(),
    }


def _points(row: Mapping[str, Any], column: str, key: str | None = None) -> dict[str, Any]:
    key = key or column
    if row[column] is None:
        return {key: None, f"{key}_interval": None}
    value, low, high = (round(row[column + end], 1) + 0.0 for end in ("", "_low", "_high"))  # + 0.0 mends -0.0
    return {key: value, f"{key}_interval": [low, high]}
