"""What reading hands to the store, and what the store keeps of each import."""

from dataclasses import dataclass
from datetime import date, datetime
from pathlib import Path, PurePosixPath
from typing import Any

import polars as pl
from pydantic import BaseModel

from guestlens.schemas.reviews import REVIEWS
from guestlens.schemas.table import Table
from guestlens.settings.workspace import Workspace

LONG_TEXT = 60  # characters; two guests don't write this much alike
BODY = pl.concat_str("text", "liked", "disliked", separator="\n", ignore_nulls=True)
# Case, spacing and punctuation don't count when texts are compared: exports differ in them.
NOT_WORDING = r"[\s\p{P}]+"
CUT_MARK = r"(?i)\s*((\.\.\.|…)\s*(\(?(read |show |see )?(more|mehr|plus|más|altro|meer|mais)\)?)?|\b(read|show) more)$"

_FORM = {
    **{name: dtype for name, dtype in REVIEWS.columns.items() if name != "review_id"},
    "source_id": pl.String,  # the export's id, unless it only counts the rows
    "content_id": pl.String,  # a digest of a long text, or else of the whole row and its place among equal rows
    "hotel_city": pl.String,
    "hotel_address": pl.String,
    "hotel_code": pl.String,  # the site's id of the place
    "hotel_from_file": pl.Boolean,  # no column names the hotel, but the file or its folder does
    "written": pl.Datetime("us"),  # where the date comes with a time
    "edited": pl.Datetime("us"),  # where the export has such a column: when last edited, or else written
}

# One row of one export. A review that was edited has several forms.
FORMS = Table(
    "forms",
    {
        **_FORM,
        "stock_content_id": pl.String,  # `content_id` with the site's stock title, which erasures in format 1 went by
        "scraped": pl.Datetime("us"),
        "sheet": pl.String,
        "row": pl.Int64,
    },
    published=False,
)

# A chain's forms, each kept once however many exports repeat it.
HISTORY = Table(
    "history",
    {
        **_FORM,
        "review_id": pl.String,
        "imports": pl.List(pl.Int32),  # those that hold this form
        "repeat": pl.Boolean,  # its own export had a better form of the review
        "withdrawn": pl.Int32,  # the import that corrected its file, and no longer held the review
        "current": pl.Boolean,  # the one form of the review that counts
        "place": pl.String,  # the hotel's name once spellings and renamings are joined
    },
    published=False,
)

# No cells: those of a broken row could hold anything, a reviewer's name too.
REJECTED = Table(
    "rejected", {"chain": pl.String, "sheet": pl.String, "row": pl.Int64, "reason": pl.String}, published=False
)


class Feed(BaseModel):
    """What an export has in common with next month's."""

    name: str = ""  # the file's, without dates and counters
    site: str | None = None
    layout: str = ""  # a digest of the header; empty where unknown
    columns: list[str] = []  # those that hold the ratings, text and date
    options: dict[str, Any] = {}  # those given or remembered, and what the cells showed
    tops: dict[str, float] = {}  # of the scales that its columns have shown


class Scale(BaseModel):
    """The scale of one source's ratings in one export, and the evidence for it."""

    low: float
    top: float
    stated: bool
    highest: float
    ratings: int
    kept: bool = False  # it is the feed's, which these ratings alone wouldn't show
    near_top: int  # ratings of the two highest points, where guests' ratings pile up


class Import(BaseModel):
    """`rows` is `kept` plus `duplicates` plus `rejected`; other chains' rows are only in `left_out`."""

    number: int = 0
    source: str
    origin: str  # a digest of the content and of where it is filed; a new reading of one origin replaces the old
    key: str  # also covers the options and the reading code
    time: datetime
    replaces: int | None = None  # the import that read the same file with other options
    corrects: int | None = None  # the import of the file that this one was saved over
    chains: dict[str, int]  # rows of each
    rows: int
    kept: int = 0
    duplicates: int = 0
    updated: int = 0  # duplicates that took the place of an earlier form
    withdrawn: int = 0  # reviews that the corrected file no longer holds
    rejected: int
    left_out: dict[str, int]
    notes: dict[str, list[str]]
    domain: str  # a shipped domain, or the file name of the user's tree
    domain_given: bool
    location: str | None = None  # the absolute path or URL
    hotel: str | None = None  # where the file's or its folder's name gave one
    order: int = 0  # `number`, or that of the import which first read this file
    span: tuple[date, date] | None = None  # of its reviews' dates
    as_of: datetime | None = None  # the latest moment that the export is known to reflect
    scraped: datetime | None = None
    with_text: bool = True  # an export of the ratings alone takes no review's text away
    feed: Feed = Feed()
    scales: dict[str, Scale] = {}  # by source

    @property
    def file_name(self) -> str:
        return PurePosixPath(self.source.replace("\\", "/")).name

    @property
    def rejected_file(self) -> Path:
        return Workspace().home / "rejected" / f"import-{self.number}.csv"


@dataclass(frozen=True)
class Batch:
    """One export, read. `guest_key` still holds the reviewer as the export gives them: the store salts it."""

    record: Import
    forms: pl.DataFrame
    rejected: pl.DataFrame
    tree: bytes | None  # the user's own aspect tree


def dated(forms: pl.DataFrame) -> tuple[tuple[date, date] | None, datetime | None, datetime | None]:
    """An import's `span`, `as_of` and `scraped`."""
    moments = pl.max_horizontal(pl.col("date").cast(pl.Datetime("us")), "written", "edited")
    first, last, as_of, scraped = forms.select(
        pl.min("date"), last=pl.max("date"), as_of=moments.max(), scraped=pl.max("scraped")
    ).row(0)
    return (first, last) if first else None, as_of, scraped
