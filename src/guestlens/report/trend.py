"""The backfill's page: how the chain's findings moved from year to year."""

from collections.abc import Mapping

import polars as pl

from guestlens.models.intervals import share_with_interval
from guestlens.report.charts import Figure, by_year, series
from guestlens.report.findings import Row
from guestlens.report.page import render
from guestlens.report.wording import place_word
from guestlens.schemas import opportunities, priorities, revisit, segments
from guestlens.schemas.aspects import AspectTree
from guestlens.schemas.table import Table, Tables

MAX_LINES, MAX_ROWS = 5, 12


def trend_page(chain: str, years: Mapping[int, Tables], tree: AspectTree) -> str:
    standings = _stacked(years, priorities.STANDINGS)
    enough = standings.filter("enough").select("year", "read")

    def measured(table: Table) -> pl.DataFrame:
        return _stacked(years, table).join(enough, on="year", maintain_order="left")

    rates = measured(revisit.RATES).filter(level="chain").to_dicts()
    says = {"revisit_rate": "Will return", "non_revisit_rate": "Won't return"}
    unhappy = share_with_interval(pl.col("unhappy"), pl.col("read"))
    groups = {
        "aspects": _leading(measured(priorities.COMPLAINTS).filter("changeable"), "aspect", "name", "guests"),
        "outcomes": _leading(
            measured(opportunities.OUTCOMES).filter("changeable").with_columns(unhappy),
            "outcome",
            "statement",
            "unhappy",
        ),
        "segments": _leading(measured(segments.SEGMENTS), "segment", "name", "guests"),
    }
    nps = standings.drop_nulls("adjusted_nps").to_dicts()
    return render(
        "trend.html",
        chain=chain,
        place=place_word(tree),
        standings=standings.to_dicts(),
        fixes=_stacked(years, priorities.RANKING).filter(pl.col("rank") <= 3).select("year", "name").to_dicts(),
        nps=nps and by_year([series(nps, "year", "nps")], "NPS", percent=False),
        returning=rates
        and by_year(
            [series(rates, "year", rate, says[rate], style) for style, rate in enumerate(says)], "Share of reviews"
        ),
        groups=groups,
        lines={name: _lines(group) for name, group in groups.items()},
    )


def _stacked(years: Mapping[int, Tables], table: Table) -> pl.DataFrame:
    """The chain's rows of every year."""
    frames = [
        (stored[table] if table in stored else table.from_rows([])).with_columns(year=year)
        for year, stored in sorted(years.items())
    ]
    stacked = pl.concat(frames)
    return stacked.filter(pl.col("hotel").is_null()) if "hotel" in table.columns else stacked


def _leading(frame: pl.DataFrame, key: str, name: str, count: str) -> dict[str, dict[int, Row]]:
    """The rows of the commonest things, by their latest name and year."""
    frame = frame.drop_nulls("share").select("year", "^share.*$", key=key, name=name, count=count)
    totals = frame.group_by("key").agg(pl.col("count").sum(), pl.col("name").last()).filter(pl.col("count") > 0)
    # Two keys can end with one name, as when a year has two delighted segments.
    turn = pl.int_range(1, pl.len() + 1).over("name")
    leading = totals.sort(-pl.col("count"), "key").head(MAX_ROWS)
    names = leading.select("key", name=pl.when(turn > 1).then(pl.format("{} ({})", "name", turn)).otherwise("name"))
    return {shown: {row["year"]: row for row in frame.filter(key=each).to_dicts()} for each, shown in names.iter_rows()}


def _lines(group: dict[str, dict[int, Row]]) -> Figure:
    first = list(group.items())[:MAX_LINES]
    lines = [series(list(rows.values()), "year", "share", name, style) for style, (name, rows) in enumerate(first)]
    return by_year(lines, "Share of guests")
