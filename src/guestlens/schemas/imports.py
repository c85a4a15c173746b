"""What reading hands to the store, and the one rule for which rows are the same review."""

from dataclasses import dataclass

import polars as pl

from guestlens.schemas.reviews import REVIEWS, TEXT_FIELDS
from guestlens.schemas.table import Table

LONG_TEXT = 60  # characters; two guests don't write this much alike

# One row of one export. A review that was edited, or exported twice, has several forms.
FORMS = Table(
    "forms",
    {
        **{name: dtype for name, dtype in REVIEWS.columns.items() if name != "review_id"},
        "source_id": pl.String,  # the export's own id
        "content_id": pl.String,  # a digest of a long text, or else of the whole row and its place among equal rows
        "edited": pl.Datetime("us"),  # when last edited, or else written
        "scraped": pl.Datetime("us"),
        "sheet": pl.String,
        "row": pl.Int64,
    },
    published=False,
)

# No cells: those of a broken row could hold anything, a reviewer's name too.
REJECTED = Table(
    "rejected", {"chain": pl.String, "sheet": pl.String, "row": pl.Int64, "reason": pl.String}, published=False
)

BODY = pl.concat_str("text", "liked", "disliked", separator="\n", ignore_nulls=True)


@dataclass(frozen=True)
class Batch:
    """One export, read. `guest_key` still holds the reviewer as the export gives them: the store salts it."""

    source: str
    origin: str  # a digest of the content and of where it is filed; a new reading of one origin replaces the old
    key: str  # also covers the options and the reading code
    forms: pl.DataFrame
    rejected: pl.DataFrame
    left_out: dict[str, int]  # rows of other chains than the one asked for
    notes: dict[str, list[str]]  # by chain
    domain: str
    domain_given: bool
    tree: bytes | None  # the user's own aspect tree


def identify(forms: pl.DataFrame) -> pl.DataFrame:
    """Add `review_id`, and `current`, which marks the one form of each review that counts.

    Neither depends on the order of the rows, except that the first of wholly equal forms is the current one.
    """
    named = forms.with_columns(review_id=_own_id(forms)).with_row_index("_place")
    # A review exported once with an id and once without keeps the id.
    adopted = pl.col("review_id").min().over("chain", "content_id")
    named = named.with_columns(pl.coalesce("review_id", adopted, "content_id"))
    rivals = named.filter(pl.len().over("chain", "review_id") > 1)
    beaten = _latest_first(rivals).filter(pl.int_range(pl.len()).over("chain", "review_id") > 0)["_place"]
    return named.with_columns(current=~pl.col("_place").is_in(beaten.implode())).drop("_place")


def _own_id(forms: pl.DataFrame) -> pl.Series:
    """The export's id, with the hotel added where two systems gave one id to plainly different reviews."""
    shared = forms.filter(pl.col("source_id").is_not_null() & (pl.len().over("chain", "source_id") > 1))
    clashes = (
        shared.group_by("chain", "source_id")
        .agg(
            clash=(pl.col("hotel").drop_nulls().n_unique() > 1)
            & (pl.struct("date", "rating").n_unique() > 1)
            & ((BODY.n_unique() > 1) | (BODY.first() == ""))
        )
        .filter("clash")
    )
    marked = forms.select("chain", "source_id", "hotel").join(
        clashes, on=["chain", "source_id"], how="left", maintain_order="left"
    )
    with_hotel = pl.concat_str("source_id", "hotel", separator="@", ignore_nulls=True)
    return marked.select(pl.when("clash").then(with_hotel).otherwise("source_id")).to_series()


def _latest_first(forms: pl.DataFrame) -> pl.DataFrame:
    """The later edit, then the later scrape, then the fuller form, then by the content itself."""
    content = [name for name in REVIEWS.columns if name not in ("guest_key", "criteria")]
    order = [
        pl.col("edited"),
        pl.col("scraped"),
        pl.sum_horizontal(pl.col(content).is_not_null()) + pl.col("criteria").list.len(),
        pl.sum_horizontal(pl.col(TEXT_FIELDS).str.len_chars()),
        *map(pl.col, content),
        pl.struct("criteria").struct.json_encode(),
        pl.col("guest_key"),
    ]
    return forms.sort(order, descending=True, nulls_last=True, maintain_order=True)
