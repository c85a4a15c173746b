"""The reviews behind each count, gathered while the page is written and stored in it once."""

from collections.abc import Iterable
from typing import Any

import polars as pl

from guestlens.report.findings import SHOWN_IDS, Row
from guestlens.report.wording import day, in_language
from guestlens.schemas.table import Table

# A sentence with no full stop can be a whole review: this much is shown on each side of the highlight.
CONTEXT = 220


def split(quote: Row) -> tuple[str, str, str]:
    """The words before the highlight, in it, and after it."""
    text, start, end = quote["text"], quote["start"] or 0, quote["end"] or 0
    before, marked, after = text[:start], text[start:end], text[end:]
    if len(marked) > 2 * CONTEXT:
        marked, after = marked[: 2 * CONTEXT], "…"
    return (
        before if len(before) <= CONTEXT else "…" + before[-CONTEXT:],
        marked,
        after if len(after) <= CONTEXT else after[:CONTEXT] + "…",
    )


class Evidence:
    def __init__(self, reviews: pl.DataFrame) -> None:
        columns = "hotel", "date", "date_precision", "language"
        self._reviews = reviews.select("review_id", *columns).rows_by_key("review_id", unique=True)
        self._several_hotels = reviews["hotel"].n_unique() > 1
        self._quotes: dict[tuple[str, ...], int] = {}
        self._findings: list[tuple[Any, ...]] = []

    def source(self, quote: Row, with_hotel: bool = True) -> str:
        hotel, date, precision, language = self._reviews[quote["review_id"]]
        place = hotel if with_hotel and self._several_hotels else None
        return ", ".join(filter(None, (place, date and day(date, precision), in_language(language))))

    def language(self, quote: Row) -> str:
        return self._reviews[quote["review_id"]][-1] or ""

    def add(self, title: str, table: Table, quotes: Iterable[Row] | None, review_ids: list[str] | None = None) -> int:
        """Returns the number by which the page asks for it."""
        keys = [(*split(quote), self.source(quote), quote["review_id"]) for quote in quotes or []]
        numbers = [self._quotes.setdefault(key, len(self._quotes)) for key in keys]
        self._findings.append((title, table.name, numbers, (review_ids or [])[:SHOWN_IDS]))
        return len(self._findings) - 1

    def as_json(self) -> dict[str, Any]:
        return {"quotes": list(self._quotes), "findings": self._findings}
