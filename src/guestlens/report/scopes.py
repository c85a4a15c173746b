"""The priorities' tables, sorted into one first page for each scope."""

from collections import defaultdict
from dataclasses import dataclass

import polars as pl

from guestlens.models.feedback.catalogue import IS_ASPECT, IS_GENERAL
from guestlens.report.findings import Findings, Row, as_rows
from guestlens.schemas.priorities import (
    CHANGES,
    COMPLAINTS,
    DIFFERENCES,
    INCIDENTS,
    ISSUES,
    RANKING,
    STANDINGS,
    STRENGTHS,
    TOP,
    TRAVELLERS,
)

# These bound the page's size. The largest hotels are kept; the workbook and the tables have them all.
MAX_PAGES, MAX_INCIDENTS, MAX_FULL_PAGES = 450, 3000, 60
HOTSPOTS, MAX_RISING, HOTEL_QUOTES, MAX_LISTED, MAX_COMMONEST, CARD_QUOTES = 3, 8, 3, 4, 10, 2

_hotel = pl.col("hotel")
ByScope = defaultdict[str | None, list[Row]]


@dataclass
class FrontPage:
    standing: Row
    fixes: list[Row]  # each has the `issues` beside it, its `card_quotes` and, for the chain, its `hotspots`
    raised: list[Row]  # the commonest issues, whatever they are worth
    symptoms: list[Row]
    discovered: list[Row]
    differences: list[Row]
    incidents: list[Row]
    incident_count: int
    rising: list[Row]  # each has the `issues` behind it
    travellers: list[Row]
    strengths: list[Row]
    follow_ups: list[Row]


def front_pages(found: Findings) -> list[FrontPage]:
    """The report's own scope first, then the hotels by name."""
    standings, own = found[STANDINGS], found.about.hotel
    if own:
        standings = standings.filter(hotel=own)
    else:
        hotels = largest(standings, MAX_PAGES if standings.height > 2 else 0)
        standings = pl.concat([standings.head(1), hotels.sort(_hotel.str.to_lowercase(), "hotel")])

    def by_scope(frame: pl.DataFrame, limit: int | None = None, *keys: str) -> ByScope:
        shown = frame.join(standings, on="hotel", how="semi", nulls_equal=True, maintain_order="left")
        groups: ByScope = defaultdict(list)
        for row in as_rows(shown.filter(pl.int_range(pl.len()).over("hotel", *keys) < limit) if limit else shown):
            if "quotes" in row and row["hotel"] != own:
                row["quotes"] = row["quotes"][:HOTEL_QUOTES]
            groups[row["hotel"]].append(row)
        return groups

    in_full = _hotel.eq_missing(own) | _hotel.is_in(largest(standings, MAX_FULL_PAGES)["hotel"].implode())
    fixes = by_scope(found[RANKING].filter(in_full | (pl.col("rank") <= TOP)))
    rises = found[CHANGES].filter("rising").sort(_hotel.is_not_null(), -pl.col("guests"), "hotel", "subject")
    rising = by_scope(rises, MAX_RISING) | {None: as_rows(rises.head(MAX_RISING))}
    issues = found[ISSUES].filter(pl.col("guests") > 0)
    told = pl.concat([found[RANKING].filter(pl.col("rank") <= TOP)["hotel", "aspect"], rises["hotel", "aspect"]])
    beside = issues.join(told, on=["hotel", "aspect"], how="semi", nulls_equal=True, maintain_order="left")
    siblings = by_scope(beside, MAX_LISTED + 1, "aspect")
    for row in (row for rows in (*fixes.values(), *rising.values()) for row in rows):
        others = (each for each in siblings[row["hotel"]] if each["aspect"] == row["aspect"])
        row["issues"] = [each for each in others if each["subject"] != row["subject"] and each["name"] != row["name"]]
        row["card_quotes"] = _sure(row)[:CARD_QUOTES]
    for fix in fixes[None][:TOP]:
        _add_hotspots(fix, found)

    fixable = found[COMPLAINTS].filter("specific", source="text")["aspect"].unique().implode()
    enough = pl.col("guests") >= found.priorities.facts["basis"]["min_guests"]
    advised = _hotel.fill_null("").is_in(found[RANKING]["hotel"].fill_null("").unique().implode())
    commonest = by_scope(issues.filter(~IS_GENERAL, advised, enough, in_full), MAX_COMMONEST)
    raised = by_scope(issues.filter(~IS_GENERAL, ~advised), MAX_LISTED) | commonest
    symptoms = by_scope(issues.filter(IS_GENERAL, enough, ~pl.col("aspect").is_in(fixable)), MAX_LISTED)
    discovered = by_scope(found[ISSUES].filter("discovered", _hotel.eq_missing(own)))
    differences, strengths, travellers = (by_scope(found[table]) for table in (DIFFERENCES, STRENGTHS, TRAVELLERS))
    follow_ups = by_scope(found[CHANGES].drop_nulls("before_rank"))
    incidents = by_scope(found[INCIDENTS].head(MAX_INCIDENTS)) | {own: found.rows(INCIDENTS, MAX_INCIDENTS)}
    counts = dict(found[INCIDENTS].group_by("hotel").len().rows()) | {None: found[INCIDENTS].height}
    return [
        FrontPage(
            standing=standing,
            fixes=fixes[hotel := standing["hotel"]],
            raised=raised[hotel],
            symptoms=symptoms[hotel],
            discovered=discovered[hotel],
            differences=differences[hotel],
            incidents=incidents[hotel],
            incident_count=counts.get(hotel, 0),
            rising=rising[hotel],
            travellers=travellers[hotel],
            strengths=strengths[hotel],
            follow_ups=follow_ups[hotel],
        )
        for standing in standings.to_dicts()
    ]


def figures_of(found: Findings, subjects: list[str]) -> pl.DataFrame:
    """These issues and aspects, in every scope that has them."""
    both = found[ISSUES].drop("seeds"), found[COMPLAINTS].filter(IS_ASPECT)
    return pl.concat(frame.filter(pl.col("subject").is_in(subjects)) for frame in both)


def largest(standings: pl.DataFrame, limit: int) -> pl.DataFrame:
    return standings.drop_nulls("hotel").filter(pl.col("reviews").rank("ordinal", descending=True) <= limit)


def _add_hotspots(fix: Row, found: Findings) -> None:
    """Only hotels whose guests raised it lately. A card that names hotels quotes their guests."""
    figures = figures_of(found, [fix["subject"]])
    lately = figures.filter(_hotel.is_null())["review_ids"].explode().implode()
    spots = figures.filter("stands_out", pl.col("review_ids").list.eval(pl.element().is_in(lately)).list.any())
    fix["hotspots"] = as_rows(spots.sort(-pl.col("excess"), "hotel", nulls_last=True).head(HOTSPOTS))
    fix["hotspot_count"] = spots.height
    in_turn = sorted(
        ((turn, quote) for spot in fix["hotspots"] for turn, quote in enumerate(_sure(spot))), key=lambda x: x[0]
    )
    fix["card_quotes"] = [quote for _, quote in in_turn[:CARD_QUOTES]] or fix["card_quotes"]


def _sure(row: Row) -> list[Row]:
    return row["quotes"][: row["sure_quotes"]]
