"""report.xlsx: the page's findings, with every hotel and no chart."""

import io
from datetime import date, datetime
from typing import Any

import polars as pl
import xlsxwriter
from xlsxwriter.worksheet import Worksheet

from guestlens.report.findings import Findings
from guestlens.report.terminal import summary_lines
from guestlens.schemas import loyalty, opportunities, priorities, revisit, segments
from guestlens.schemas.annotations import QUOTE

MAX_ROWS, MAX_IDS, QUOTES = 20_000, 20, 2
_GAIN = "nps_gain nps_gain_low nps_gain_high"
# Each sheet's table and columns. A column's heading is its name in the published table.
SHEETS = {
    "Priorities": (
        priorities.RANKING,
        f"hotel rank name aspect_name department action guests total share peer_share trend {_GAIN} quotes review_ids",
    ),
    "Standings": (
        priorities.STANDINGS,
        "hotel stars reviews promoters detractors adjusted_nps adjusted_nps_low adjusted_nps_high peer_nps "
        "versus_peers recent_reviews recent_first_date before_nps now_nps change_low change_high versus_before",
    ),
    "Complaints": (priorities.COMPLAINTS, "hotel name guests total share share_low share_high peer_share stands_out"),
    "Issues": (
        priorities.ISSUES,
        f"hotel name aspect issue guests total all_guests {_GAIN} department action quotes review_ids",
    ),
    "Differences": (priorities.DIFFERENCES, "hotel name praised changeable guests total share peer_share quotes"),
    "Incidents": (priorities.INCIDENTS, "date hotel name department sure quote review_id"),
    "Changes": (priorities.CHANGES, "hotel name rising before_rank before_guests before_total guests total verdict"),
    "Travellers": (priorities.TRAVELLERS, "hotel trip_type guests nps nps_low nps_high others_nps failed name"),
    "Strengths": (priorities.STRENGTHS, "hotel rank name department guests complaints total quotes review_ids"),
    "Unmet needs": (
        opportunities.OUTCOMES,
        "rank statement guests unhappy importance satisfaction score score_low score_high band quotes review_ids",
    ),
    "Coming back": (
        revisit.DRIVERS,
        "hotel_class rank name direction reviews would_return would_return_low would_return_high "
        "would_return_otherwise factor quotes review_ids",
    ),
    "NPS levers": (loyalty.META_NODES, f"hotel system names guests {_GAIN} feasibility attractiveness review_ids"),
    "Kinds of guest": (segments.SEGMENTS, "name description guests share nps nps_low nps_high quotes review_ids"),
}
_HEADINGS = {"nps": "NPS", "review_ids": f"Review ids (first {MAX_IDS})", "all_guests": "Guests in the whole period"}
_NUMBER_FORMATS = {"share": "0.0%", "decimal": "0.0", "date": "yyyy-mm-dd"}
_WIDTHS = {
    "hotel": 38,
    "name": 34,
    "action": 44,
    "names": 50,
    "statement": 56,
    "description": 70,
    "quote": 90,
    "quotes": 90,
}


def workbook(found: Findings, summary: dict[str, Any]) -> bytes:
    buffer = io.BytesIO()
    with xlsxwriter.Workbook(buffer, {"in_memory": True}) as book:
        book.set_properties({"created": datetime(2000, 1, 1)})  # so that equal findings give equal bytes
        heading = book.add_format({"bold": True, "bg_color": "#e8edf1", "text_wrap": True, "valign": "top"})
        formats = {kind: book.add_format({"num_format": code}) for kind, code in _NUMBER_FORMATS.items()}
        notes = "Gains are associations, not promises. Low and high are the ends of a 90% interval.", *found.about.notes
        first = book.add_worksheet("Summary")
        first.set_column(0, 0, 130)
        for row, line in enumerate([*summary_lines(summary), "", *notes]):
            first.write_string(row, 0, line, None if row else heading)
        for name, (table, columns) in SHEETS.items():
            frame = found[table].select(columns.split())
            if table is priorities.COMPLAINTS:
                frame = frame.filter(pl.col("guests") > 0).sort("hotel", -pl.col("guests"), maintain_order=True)
            if frame.height:
                sheet = book.add_worksheet(name)
                _write(sheet, _flat(first_rows(frame, MAX_ROWS), found.about.chain), heading, formats)
                if frame.height > MAX_ROWS:
                    note = f"Each hotel's first rows: {MAX_ROWS:,} of {frame.height:,}. All are in tables/."
                    sheet.write_string(MAX_ROWS + 2, 0, note)
    return buffer.getvalue()


def first_rows(frame: pl.DataFrame, limit: int) -> pl.DataFrame:
    """The chain's rows, and as many of each hotel's as fit, so that no hotel is lost for its name coming late."""
    if "hotel" not in frame.columns:
        return frame.head(limit)
    turn = pl.int_range(pl.len()).over(name for name in ("hotel", "system") if name in frame.columns)
    return frame.filter(pl.when(pl.col("hotel").is_null()).then(-1).otherwise(turn).rank("ordinal") <= limit)


def _flat(frame: pl.DataFrame, chain: str) -> pl.DataFrame:
    """One plain value in each cell."""
    columns = []
    for name, dtype in frame.schema.items():
        column = pl.col(name)
        if dtype == QUOTE:
            column = column.struct.field("text")
        elif dtype == pl.List(QUOTE):
            column = column.list.head(QUOTES).list.eval(pl.element().struct.field("text")).list.join(" | ")
        elif dtype == pl.List(pl.String):
            column = column.list.head(MAX_IDS).list.join(", ")
        elif dtype == pl.Boolean:
            column = pl.when(column).then(pl.lit("yes"))
        elif name == "hotel":
            column = column.fill_null(f"{chain} (all)")
        columns.append(column.alias(name))
    return frame.select(columns)


def _write(sheet: Worksheet, frame: pl.DataFrame, heading: Any, formats: dict[str, Any]) -> None:
    """Text goes in through `write_string`, so that nothing a guest wrote becomes a formula or a link."""
    for place, column in enumerate(frame):
        name = column.name
        words = _HEADINGS.get(name) or " ".join(_HEADINGS.get(word, word) for word in name.split("_"))
        sheet.write_string(0, place, words[0].upper() + words[1:], heading)
        sheet.set_column(place, place, _WIDTHS.get(name, 20 if column.dtype == pl.String else 12))
        is_share = "share" in name or name.startswith(("would_return", "feasibility"))
        look = formats["share" if is_share else "decimal"] if column.dtype.is_float() else None
        for row, value in enumerate(column, 1):
            if isinstance(value, str):
                sheet.write_string(row, place, value)
            elif isinstance(value, date):
                sheet.write_datetime(row, place, value, formats["date"])
            elif value is not None:
                sheet.write_number(row, place, value, look)
    sheet.freeze_panes(1, 1)
    sheet.autofilter(0, 0, frame.height, frame.width - 1)
