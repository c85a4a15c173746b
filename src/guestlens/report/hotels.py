"""The league table and the heat map."""

import polars as pl

from guestlens.report.findings import Findings, Row, as_rows
from guestlens.report.scopes import figures_of, largest
from guestlens.schemas.priorities import COMPLAINTS, DIFFERENCES, RANKING, STANDINGS

MAX_LEAGUE, MAX_HEAT_HOTELS = 2000, 60
HEAT_FIXES, HEAT_COLUMNS = 7, 12


def league(found: Findings) -> list[Row]:
    first = found[RANKING].filter(rank=1).select("hotel", first_fix="name")
    return largest(found[STANDINGS], MAX_LEAGUE).join(first, on="hotel", how="left", maintain_order="left").to_dicts()


def heat_map(found: Findings) -> tuple[list[Row], list[list[Row]]]:
    """The chain's leading fixes and what most sets single hotels apart, and each large hotel's figures for them, from
    the foot of the league up."""
    measured = found[STANDINGS].join(
        found[COMPLAINTS].drop_nulls("share"), on="hotel", how="semi", maintain_order="left"
    )
    hotels = largest(measured, MAX_HEAT_HOTELS)["hotel"].reverse()
    shown = pl.col("hotel").is_in(hotels.implode())
    apart = found[DIFFERENCES].filter(shown, ~pl.col("praised"), "changeable").sort(-pl.col("excess"), "subject")
    fixes = found[RANKING].filter(pl.col("hotel").is_null()).head(HEAT_FIXES)
    subjects = list(dict.fromkeys([*fixes["subject"], *apart["subject"]]))[:HEAT_COLUMNS]
    aspects = [subject.partition("/")[0] for subject in subjects]
    figures = figures_of(found, [*subjects, *aspects]).filter(shown | pl.col("hotel").is_null())
    cells = {(row["hotel"], row["subject"]): row for row in as_rows(figures)}

    def cell(hotel: str, column: Row) -> Row:
        """An issue that none of a hotel's guests raise has no row, but its aspect has the total."""
        aspect = cells[hotel, column["aspect"]]
        nothing = {"guests": 0, "share": aspect["share"] and 0.0, "expected_share": 0.0, "stands_out": False}
        return cells.get((hotel, column["subject"])) or aspect | nothing | {"quotes": [], "review_ids": []}

    columns = [cells[None, subject] for subject in subjects]
    return columns, [[cell(hotel, column) for column in columns] for hotel in hotels if columns]
