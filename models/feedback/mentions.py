"""Who complained of what, and who praised what, in their text and in their sub-ratings."""

import polars as pl

from guestlens.models.coverage import too_little_read, was_read
from guestlens.models.criteria import answers
from guestlens.models.feedback.catalogue import SUBJECT, catalogue
from guestlens.models.feedback.quotes import ranked_quotes
from guestlens.models.opinions import review_issues
from guestlens.schemas.aspects import AspectTree
from guestlens.schemas.feedback import CATALOGUE, GUESTS, MENTIONS, NEUTRAL_MARK, RATING
from guestlens.schemas.table import Result
from guestlens.schemas.tags import GENERAL

# Text says what to fix and a sub-rating only where to look, so text wins unless it covers less than this.
MIN_TEXT_SHARE = 0.25
# So many complaints without one issue come from the dictionary, or from a model that was trained without issues.
MIN_UNNAMED = 20
CLEAR = 0.8  # the text model's confidence; below it, about every other complaint is a misreading

_score = pl.col("score")


def gather(
    reviews: pl.DataFrame, sentences: pl.DataFrame, opinions: pl.DataFrame, discovered: pl.DataFrame, tree: AspectTree
) -> Result:
    """The opinions are `with_discovered`'s, and `discovered` lists those issues."""
    given, opinions = answers(reviews), opinions.filter(pl.col("aspect").is_in(list(tree.leaves)))
    guests = reviews.with_columns(
        site="source",
        text_read=was_read(sentences),
        in_text=pl.col("review_id").is_in(sentences["review_id"].unique().implode()),
        in_ratings=pl.col("review_id").is_in(given["review_id"].unique().implode()),
    ).sort("review_id")
    issues = opinions["issue"].drop_nulls()
    names_issues = len(issues) < MIN_UNNAMED or bool((issues != GENERAL).any())
    subjects = catalogue(tree, discovered, given["name"].unique(), names_issues)
    specific = subjects.filter("specific")["subject"].implode()
    names_a_fix = pl.col("subject").is_in(specific) | pl.col("aspect").is_in(specific)
    mentions = (
        pl.concat([_from_text(opinions, sentences, reviews), _from_ratings(given)], how="diagonal_relaxed")
        .join(reviews.select("review_id", "hotel", "date"), on="review_id", maintain_order="left")
        .with_columns(subject=SUBJECT)
        .with_columns(clear=names_a_fix & (pl.col("confidence") >= CLEAR).fill_null(True))
    )
    partly_read = guests.select(too_little_read(pl.col("text_read"))).item()
    read, rated = guests.select("in_text", "in_ratings").sum().row(0)
    tables = {GUESTS: guests, MENTIONS: mentions, CATALOGUE: subjects}
    source = "ratings" if rated and (partly_read or read < MIN_TEXT_SHARE * rated) else "text"
    return Result(
        {table: table.trim(frame) for table, frame in tables.items()}, {"source": source, "partly_read": partly_read}
    )


def with_discovered(opinions: pl.DataFrame, issues: pl.DataFrame, complaints: pl.DataFrame) -> pl.DataFrame:
    """Put each complaint of a discovered issue in place of those that the text model found on the same words."""
    found = complaints.join(issues.select("aspect", "issue"), on="issue").with_row_index("found")
    replaced = (
        opinions.with_row_index()
        .join(found, on=["review_id", "sentence"])
        .filter(_score < 0, pl.col("start") < pl.col("end_right"), pl.col("start_right") < pl.col("end"))
    )
    worst = replaced.group_by("found").agg(_score.min())
    added = found.join(worst, on="found", how="left").with_columns(_score.fill_null(-1), confidence="issue_confidence")
    kept = opinions.filter(~pl.row_index().is_in(replaced["index"].implode()))
    return pl.concat([kept, added.drop("found")], how="diagonal_relaxed")


def _from_text(opinions: pl.DataFrame, sentences: pl.DataFrame, reviews: pl.DataFrame) -> pl.DataFrame:
    """Praise never hides a complaint about the same aspect."""
    key = "review_id", "aspect", "issue"
    complaints = opinions.join(review_issues(opinions), on=key, how="semi")
    praise = opinions.filter(_score.min().over("review_id", "aspect") > 0)
    strongest = pl.when(_score < 0).then(_score.min().over(key)).otherwise(_score.max().over(key))
    return (
        ranked_quotes(pl.concat([complaints, praise]), sentences, reviews)
        .with_columns(source=pl.lit("text"), score=strongest)
        .unique(key, keep="first", maintain_order=True)
    )


def _from_ratings(given: pl.DataFrame) -> pl.DataFrame:
    mark = (pl.col("value") + 0.5).floor().clip(1, 5).cast(pl.Int8)
    return (
        given.select("review_id", source=pl.lit("ratings"), aspect=RATING + pl.col("name"), score=mark - NEUTRAL_MARK)
        .sort("review_id", "aspect", "score")
        .unique(["review_id", "aspect"], keep="first", maintain_order=True)
        .with_columns(sure=False)
    )
