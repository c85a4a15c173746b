"""What `guestlens tag` prints: a line's annotations, as the methods see them, in one object."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import polars as pl

from guestlens.models.opinions import review_scores
from guestlens.models.revisit.patterns import with_patterns
from guestlens.schemas.annotations import OPINIONS, SENTENCES, TOKENS

if TYPE_CHECKING:
    from guestlens.models.text.annotation import Annotator


def tag_lines(lines: Sequence[str], annotator: "Annotator") -> list[dict[str, Any]]:
    """A line of several sentences gets its longest one's step, its last intention, and the opinions of them all."""
    texts = pl.DataFrame({"text": lines}, schema={"text": pl.String})
    tables = annotator.annotate(texts.with_columns(review_id=pl.row_index().cast(pl.String)))
    by_line = (
        with_patterns(tables[SENTENCES], tables[TOKENS])
        .sort("sentence")
        .group_by("review_id")
        .agg(
            pl.col("step").get(pl.col("text").str.len_chars().arg_max()),
            pl.col("negative").any(),
            pl.col("revisit").filter(pl.col("revisit") != "none").last().fill_null("none"),
        )
    )
    tags: list[dict[str, Any]] = [{"step": 0, "negative": False, "revisit": "none", "aspects": {}} for _ in lines]
    for row in by_line.iter_rows(named=True):
        tags[int(row.pop("review_id"))].update(row)
    for line, aspect, score in review_scores(tables[OPINIONS]).iter_rows():
        tags[int(line)]["aspects"][aspect] = score
    return tags
