"""Sub-ratings as columns, and whether each question was being asked when a review was written."""

import polars as pl

from guestlens.schemas.aspects import AspectTree

# Below this share of a period's answers to its commonest question, a question counts as not asked.
ASKED_SHARE = 0.3


def answers(reviews: pl.DataFrame) -> pl.DataFrame:
    """One row for each answer: `review_id`, `year`, `name`, `value`."""
    return (
        reviews.select("review_id", pl.col("date").dt.year().alias("year"), "criteria")
        .explode("criteria")
        .unnest("criteria")
        .drop_nulls("value")
    )


def criteria_table(reviews: pl.DataFrame) -> pl.DataFrame:
    """One column for each criterion, in name order, with the rows of `reviews`; null where unanswered."""
    given = answers(reviews)
    ids = reviews["review_id"]
    return pl.DataFrame(
        [
            ids.replace_strict(rows["review_id"], rows["value"], default=None, return_dtype=pl.Float64).alias(name)
            for (name,), rows in sorted(given.partition_by("name", as_dict=True).items())
        ]
    )


def asked_by_year(reviews: pl.DataFrame) -> pl.DataFrame:
    """The pairs of `year` and `name` in which a question was really asked. Undated reviews are one period."""
    counts = answers(reviews).group_by("year", "name").len()
    asked = pl.col("len") >= ASKED_SHARE * pl.col("len").max().over("year")
    return counts.filter(asked).select("year", "name").sort("year", "name")


def area_of(criterion: str, tree: AspectTree) -> str | None:
    """The area of the tree that a sub-rating asks about."""
    asked = _words(criterion)
    matches = [(len(name), key) for key, area in tree.areas.items() for name in area.criteria if _words(name) in asked]
    return max(matches)[1] if matches else None


def _words(name: str) -> str:
    return f" {name.lower().replace('_', ' ').replace('-', ' ')} "
