"""What `guestlens tag` prints: a review's annotations, as the methods see them, in one object."""

from typing import TYPE_CHECKING, Any

import polars as pl

from guestlens.models.opinions import review_issues, review_scores
from guestlens.models.revisit.patterns import with_patterns
from guestlens.models.text.incidents import credible
from guestlens.schemas.annotations import INCIDENT_SENTENCES, OPINIONS, SENTENCES, TOKENS
from guestlens.schemas.tags import INCIDENT_KINDS, LIKELY_INCIDENT

if TYPE_CHECKING:
    from guestlens.models.text.annotation import Annotator


def tag_reviews(reviews: pl.DataFrame, annotator: "Annotator") -> list[dict[str, Any]]:
    """`reviews` has `language` and any of the text fields, and those in a language that the model lacks stay unread.

    Several sentences give their longest one's step, their last intention, and the opinions of them all.
    """
    numbered = reviews.with_columns(review_id=pl.row_index().cast(pl.String))
    tables = annotator.annotate(numbered.filter(pl.col("language").is_in(annotator.languages)))
    by_review = (
        with_patterns(tables[SENTENCES], tables[TOKENS])
        .sort("sentence")
        .group_by("review_id")
        .agg(
            pl.col("step").get(pl.col("text").str.len_chars().arg_max()),
            pl.col("negative").any(),
            pl.col("revisit").filter(pl.col("revisit") != "none").last().fill_null("none"),
        )
    )
    tags: list[dict[str, Any]] = [
        {"language": language, "read": False, "step": 0, "negative": False, "revisit": "none"}
        | {"aspects": {}, "issues": [], "incidents": []}
        for language in reviews["language"]
    ]
    for row in by_review.iter_rows(named=True):
        tags[int(row.pop("review_id"))].update(row, read=True)
    for number, aspect, score in review_scores(tables[OPINIONS]).iter_rows():
        tags[int(number)]["aspects"][aspect] = score
    for number, aspect, issue in review_issues(tables[OPINIONS]).iter_rows():
        tags[int(number)]["issues"].append({"aspect": aspect, "issue": issue})
    likely = credible(tables[INCIDENT_SENTENCES], tables[OPINIONS]).filter(pl.col("confidence") >= LIKELY_INCIDENT)
    for number, kinds in likely.group_by("review_id").agg("kind").iter_rows():
        tags[int(number)]["incidents"] = [kind for kind in INCIDENT_KINDS if kind in kinds]
    return tags
