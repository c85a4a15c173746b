"""Which of a review's forms counts: that of the later export."""

from collections.abc import Sequence
from datetime import datetime

import polars as pl

from guestlens.history.traits import is_cut_from
from guestlens.schemas.imports import BODY, Import
from guestlens.schemas.reviews import REVIEWS, TEXT_FIELDS


def repeats(rows: pl.DataFrame) -> pl.Series:
    """Within one export, all but one row of each `group`. Their order plays no part, unless they are equal."""
    rivals = rows.with_row_index("position").filter(pl.col("group").is_duplicated())
    content = [name for name in REVIEWS.columns if name not in ("review_id", "criteria", "categories")]
    order = [
        pl.coalesce("edited", "written", pl.col("date").cast(pl.Datetime("us"))),
        pl.col("scraped"),
        pl.sum_horizontal(pl.col(content).is_not_null()) + pl.col("criteria").list.len(),
        pl.sum_horizontal(pl.col(TEXT_FIELDS).str.len_chars()),
        *map(pl.col, content),
        pl.struct("criteria").struct.json_encode(),
    ]
    rivals = rivals.sort(order, descending=True, nulls_last=True, maintain_order=True)
    beaten = rivals.filter(~pl.col("group").is_first_distinct())["position"]
    return rows.with_row_index("position")["position"].is_in(beaten.implode()).alias("repeat")


def current(history: pl.DataFrame, imports: Sequence[Import]) -> pl.Series:
    """By the forms' edit times or scrape dates where all have them, and else by how far each export reaches."""
    forms = history.with_row_index("position")
    is_live = pl.col("withdrawn").is_null() | (pl.col("imports").list.max() > pl.col("withdrawn"))
    forms = forms.filter(is_live)
    rivals = forms.filter(pl.col("review_id").is_duplicated())
    ranked = sorted(imports, key=lambda each: (each.as_of or datetime.min, each.order))
    exports = pl.DataFrame(
        [(each.number, rank, each.scraped, each.with_text) for rank, each in enumerate(ranked)],
        schema={"imports": pl.Int32, "rank": pl.Int64, "scraped": pl.Datetime("us"), "with_text": pl.Boolean},
        orient="row",
    )
    seen = rivals.select("position", "imports").explode("imports").join(exports, on="imports")
    rivals = rivals.join(seen.group_by("position").agg(pl.max("rank", "scraped", "with_text")), on="position")

    def if_all_have(name: str) -> pl.Expr:
        return pl.when(pl.col(name).null_count().over("review_id") == 0).then(name)

    is_whole = ~pl.col("position").is_in(_poorer_copies(rivals).implode())
    order = [is_whole, if_all_have("edited"), if_all_have("scraped"), pl.col("rank"), ~pl.col("repeat"), "content_id"]
    rivals = rivals.sort(order, descending=True, nulls_last=True)
    beaten = rivals.filter(~pl.col("review_id").is_first_distinct())["position"]
    counting = forms["position"].filter(~forms["position"].is_in(beaten.implode()))
    return history.with_row_index("position")["position"].is_in(counting.implode()).alias("current")


def _poorer_copies(rivals: pl.DataFrame) -> pl.Series:
    """Forms that only lack part of another: a cut-off text, or an export without the texts or the ratings."""
    forms = rivals.select(
        "position",
        "review_id",
        "with_text",
        body=BODY,
        score=pl.struct("rating", "recommend").hash(),
        rated=pl.any_horizontal(pl.col("rating", "recommend").is_not_null()),
    )
    pairs = forms.join(forms, on="review_id")
    body, other = pl.col("body"), pl.col("body_right")
    unrated = pairs.filter(~pl.col("rated"), pl.col("rated_right"), body == other)
    shorter = pairs.filter(pl.col("score") == pl.col("score_right"), body.str.len_bytes() < other.str.len_bytes() + 12)
    shorter = shorter.filter(body != other, (body != "") | ~pl.col("with_text")).filter(is_cut_from(body, other))
    return pl.concat([unrated["position"], shorter["position"]])
