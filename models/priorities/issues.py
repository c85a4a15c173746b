"""What exactly is wrong under each aspect, for the chain and for each hotel."""

import polars as pl

from guestlens.models.opinions import review_issues
from guestlens.models.priorities.feedback import proof
from guestlens.models.priorities.quotes import front_page_quotes
from guestlens.models.priorities.scopes import in_scopes
from guestlens.schemas.aspects import AspectTree
from guestlens.schemas.tags import GENERAL

_KEY = ["review_id", "aspect", "issue"]


def issue_counts(
    reviews: pl.DataFrame, sentences: pl.DataFrame, opinions: pl.DataFrame, tree: AspectTree
) -> pl.DataFrame:
    """The `guests` who raise each issue, with the proof. The commonest come first, and `general` last."""
    raised = review_issues(opinions)
    quotes = front_page_quotes(opinions.join(raised, on=_KEY, how="semi"), sentences, reviews, tree, by="issue")
    return (
        in_scopes(quotes.join(reviews.select("review_id", "hotel"), on="review_id", maintain_order="left"))
        .group_by("hotel", "aspect", "issue")
        .agg(*proof(pl.col("issue").is_not_null()), guests=pl.len())
        .join(_catalogue(tree), on=["aspect", "issue"])
        .sort("hotel", pl.col("issue") == GENERAL, -pl.col("guests").cast(pl.Int64), "aspect", "issue")
    )


def _catalogue(tree: AspectTree) -> pl.DataFrame:
    rows = []
    for aspect, leaf in tree.leaves.items():
        rows.append((aspect, GENERAL, f"{leaf.name}, in general", leaf.department, ""))
        rows += [
            (aspect, key, each.name, each.owner or leaf.department, each.action) for key, each in leaf.issues.items()
        ]
    return pl.DataFrame(rows, schema=["aspect", "issue", "name", "department", "action"], orient="row")
