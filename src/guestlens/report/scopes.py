"""The priorities' tables, sorted into one first page for each scope, the league table and the heat map."""

from collections import defaultdict
from dataclasses import dataclass

import polars as pl

from guestlens.models.priorities.ranking import TOP
from guestlens.report.findings import Findings, Row, as_rows
from guestlens.schemas.priorities import (
    CHANGES,
    COMPLAINTS,
    INCIDENTS,
    ISSUES,
    RANKING,
    STANDINGS,
    STRENGTHS,
    TRAVELLERS,
)
from guestlens.schemas.tags import GENERAL

# These bound the page's size. The largest hotels are kept; the workbook and the tables have them all.
MAX_PAGES, MAX_LEAGUE, MAX_HEAT_HOTELS = 450, 2000, 60
HEAT_ASPECTS, HOTSPOTS, MAX_INCIDENTS, MAX_RISING, HOTEL_QUOTES, MAX_ISSUES = 10, 3, 40, 8, 3, 4

_hotel = pl.col("hotel")


@dataclass
class FrontPage:
    standing: Row
    fixes: list[Row]  # each has its `issues` and, for the chain, its `hotspots`
    incidents: list[Row]
    incident_count: int
    rising: list[Row]
    travellers: list[Row]
    strengths: list[Row]
    follow_ups: list[Row]


def front_pages(found: Findings) -> list[FrontPage]:
    """The report's own scope first, then the hotels by name."""
    standings = found[STANDINGS]
    if found.about.hotel:
        standings = standings.filter(hotel=found.about.hotel)
    else:
        hotels = _largest(standings, MAX_PAGES if standings.height > 2 else 0)
        standings = pl.concat([standings.head(1), hotels.sort(_hotel.str.to_lowercase(), "hotel")])

    def by_scope(frame: pl.DataFrame) -> defaultdict[str | None, list[Row]]:
        shown = frame.join(standings, on="hotel", how="semi", nulls_equal=True, maintain_order="left")
        groups = defaultdict(list)
        for row in as_rows(shown):
            if "quotes" in row and row["hotel"] != found.about.hotel:
                row["quotes"] = row["quotes"][:HOTEL_QUOTES]
            groups[row["hotel"]].append(row)
        return groups

    own = _hotel.eq_missing(found.about.hotel)
    fixes = by_scope(found[RANKING].filter(own | (pl.col("rank") <= TOP)))
    strengths, travellers = by_scope(found[STRENGTHS]), by_scope(found[TRAVELLERS])
    follow_ups = by_scope(found[CHANGES].drop_nulls("before_rank"))
    rises = found[CHANGES].filter("rising").sort(_hotel.is_not_null(), -pl.col("guests"), "hotel", "aspect")
    rising = by_scope(rises) | {None: as_rows(rises.head(MAX_RISING))}
    newest = found[INCIDENTS].filter(pl.int_range(pl.len()).over("hotel") < MAX_RISING)
    incidents = by_scope(newest) | {found.about.hotel: found.rows(INCIDENTS, MAX_INCIDENTS)}
    counts = dict(found[INCIDENTS].group_by("hotel").len().rows()) | {None: found[INCIDENTS].height}
    named = (
        found[ISSUES]
        .filter(pl.col("issue") != GENERAL)
        .join(
            found[RANKING].filter(pl.col("rank") <= TOP),
            on=["hotel", "aspect"],
            how="semi",
            nulls_equal=True,
            maintain_order="left",
        )
    )
    issues = by_scope(named.filter(pl.int_range(pl.len()).over("hotel", "aspect") < MAX_ISSUES))
    for hotel, its_fixes in fixes.items():
        for fix in its_fixes:
            fix["issues"] = [issue for issue in issues[hotel] if issue["aspect"] == fix["aspect"]]
    for fix in fixes[None]:
        spots = found[COMPLAINTS].filter("stands_out", aspect=fix["aspect"])
        extra = pl.col("guests") - pl.col("total") * (fix["share"] or 0)
        fix["hotspots"] = as_rows(spots.sort(-extra, "hotel").head(HOTSPOTS))
        fix["hotspot_count"] = spots.height
    return [
        FrontPage(
            standing,
            fixes[hotel := standing["hotel"]],
            incidents[hotel],
            counts.get(hotel, 0),
            rising[hotel][:MAX_RISING],
            travellers[hotel],
            strengths[hotel],
            follow_ups[hotel],
        )
        for standing in standings.to_dicts()
    ]


def league(found: Findings) -> list[Row]:
    first = found[RANKING].filter(rank=1).select("hotel", first_fix="name")
    return _largest(found[STANDINGS], MAX_LEAGUE).join(first, on="hotel", how="left", maintain_order="left").to_dicts()


def heat_map(found: Findings) -> tuple[list[Row], list[list[Row]]]:
    """The chain's leading complaints, and each large hotel's figures for them, from the foot of the league up."""
    columns = found.rows(RANKING, HEAT_ASPECTS, hotel=None)
    figures = found[COMPLAINTS].filter(pl.col("aspect").is_in([column["aspect"] for column in columns]))
    measured = found[STANDINGS].join(figures.drop_nulls("share"), on="hotel", how="semi", maintain_order="left")
    hotels = _largest(measured, MAX_HEAT_HOTELS)["hotel"].reverse()
    cells = {(row["hotel"], row["aspect"]): row for row in as_rows(figures.filter(_hotel.is_in(hotels.implode())))}
    return columns, [[cells[hotel, column["aspect"]] for column in columns] for hotel in hotels]


def _largest(standings: pl.DataFrame, limit: int) -> pl.DataFrame:
    return standings.drop_nulls("hotel").filter(pl.col("reviews").rank("ordinal", descending=True) <= limit)
