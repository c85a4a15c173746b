"""Who complained of what, and who praised what: from the text, or from sub-ratings where there is too little text."""

from collections import Counter
from dataclasses import dataclass, replace
from typing import Literal, Self

import polars as pl

from guestlens.models.coverage import HAS_TEXT, too_little_read, was_read
from guestlens.models.criteria import answers, area_of
from guestlens.models.opinions import review_scores
from guestlens.models.priorities.quotes import front_page_quotes
from guestlens.models.priorities.scopes import attach, in_scopes, scopes_of
from guestlens.schemas.annotations import QUOTE
from guestlens.schemas.aspects import AspectTree

Source = Literal["text", "ratings"]
COMPLAINT, PRAISE = -1, 1
LOW_RATING, TOP_RATING = 3.5, 4.5  # on five points; as in the loyalty method, an answer under 4 is a complaint
MAX_QUOTES = 5
# Text says what to fix and a sub-rating only where to look, so text wins unless it covers less than this.
MIN_TEXT_SHARE = 0.25

_ASPECTS = {
    **dict.fromkeys(("aspect", "name", "department", "area"), pl.String),
    **dict.fromkeys(("changeable", "incident"), pl.Boolean),
}


@dataclass(frozen=True)
class Feedback:
    source: Source
    aspects: pl.DataFrame
    reviews: pl.DataFrame  # with `has_text`, `text_read`, and `read`: the source has something of it
    # `review_id`, `hotel`, `aspect`, `sign` (0 for a middling sub-rating), and the columns of its quote; best first
    mentions: pl.DataFrame

    def where(self, condition: pl.Expr) -> Self:
        reviews = self.reviews.filter(condition)
        kept = pl.col("review_id").is_in(reviews["review_id"].implode())
        return replace(self, reviews=reviews, mentions=self.mentions.filter(kept))

    def counts(self, sign: int) -> pl.DataFrame:
        """For each scope and aspect, the `guests` with this sign, of a `total` who could have, and the proof."""
        has_sign = pl.col("sign") == sign
        raised = (
            in_scopes(self.mentions)
            .group_by("hotel", "aspect")
            .agg(*proof(has_sign), guests=has_sign.sum(), mentions=pl.len())
        )
        grid = attach(scopes_of(self.reviews), coverage(self.reviews)).join(
            self.aspects, how="cross", maintain_order="left_right"
        )
        return (
            attach(grid, raised, "aspect")
            .with_columns(
                pl.col("guests", "mentions", "sure_quotes").fill_null(0).cast(pl.Int64),
                pl.col("quotes", "review_ids").fill_null([]),
            )
            .with_columns(total=pl.col("read" if self.source == "text" else "mentions").cast(pl.Int64))
        )


def coverage(reviews: pl.DataFrame) -> pl.DataFrame:
    """How many of each scope's reviews were `read`, how many texts went `unread`, and whether that leaves it only
    `partly_read`: too little, or too skewed a part, to rank anything on."""
    read, text_read, has_text = pl.col("read"), pl.col("text_read"), pl.col("has_text")
    return (
        in_scopes(reviews.select("hotel", "read", "text_read", "has_text", "nps_class", "by_text"))
        .group_by("hotel")
        .agg(
            read.sum(),
            with_text=has_text.sum(),
            unread=(has_text & ~text_read).sum(),
            partly_read=pl.col("by_text").all() & too_little_read(text_read, has_text),
        )
    )


def proof(chosen: pl.Expr) -> list[pl.Expr]:
    """Aggregate the chosen mentions to `quotes`, each worded differently, and `review_ids`."""
    quoted = chosen & pl.when(chosen).then("opening").is_first_distinct()
    return [
        pl.col("quote").filter(quoted).drop_nulls().head(MAX_QUOTES).alias("quotes"),
        pl.col("sure").filter(quoted).sum().clip(0, MAX_QUOTES).alias("sure_quotes"),
        pl.col("review_id").filter(chosen).sort().alias("review_ids"),
    ]


def choose_source(reviews: pl.DataFrame, sentences: pl.DataFrame) -> Source:
    rated, read = answers(reviews)["review_id"].n_unique(), sentences["review_id"].n_unique()
    partly_read = reviews.select(too_little_read(was_read(sentences))).item()
    return "ratings" if rated and (partly_read or read < MIN_TEXT_SHARE * rated) else "text"


def read_feedback(
    reviews: pl.DataFrame, sentences: pl.DataFrame, opinions: pl.DataFrame, tree: AspectTree, source: Source
) -> Feedback:
    if source == "text":
        aspects, read = _leaves(tree), sentences["review_id"]
        mentions = _from_text(opinions.filter(pl.col("aspect").is_in(list(tree.leaves))), sentences, reviews, tree)
    else:
        given = answers(reviews)
        aspects, mentions, read = _questions(given, tree), _from_ratings(given), given["review_id"]
    kept = reviews.select(
        "review_id",
        "hotel",
        "hotel_stars",
        "trip_type",
        "date",
        "nps_class",
        has_text=HAS_TEXT,
        text_read=was_read(sentences),
        by_text=source == "text",
    )
    return Feedback(
        source,
        aspects,
        kept.with_columns(read=pl.col("review_id").is_in(read.unique().implode())).sort("review_id"),
        mentions.join(reviews.select("review_id", "hotel"), on="review_id", maintain_order="left"),
    )


def _from_text(
    opinions: pl.DataFrame, sentences: pl.DataFrame, reviews: pl.DataFrame, tree: AspectTree
) -> pl.DataFrame:
    quotes = front_page_quotes(opinions, sentences, reviews, tree).drop("issue").with_row_index("order")
    return (
        review_scores(opinions)
        .select("review_id", "aspect", sign=pl.col("score").sign().cast(pl.Int8))
        .join(quotes, on=["review_id", "aspect", "sign"], how="left")
        .sort("order", "review_id", "aspect", nulls_last=True)
        .drop("order")
    )


def _from_ratings(given: pl.DataFrame) -> pl.DataFrame:
    value = pl.col("value")
    return given.select(
        "review_id",
        aspect="rating." + pl.col("name"),
        sign=pl.when(value < LOW_RATING).then(COMPLAINT).when(value >= TOP_RATING).then(PRAISE).otherwise(0),
        confidence=pl.lit(None, pl.Float32),
        quote=pl.lit(None, QUOTE),
        sure=False,
        opening=pl.lit(None, pl.String),
    ).sort("review_id", "aspect")


def _leaves(tree: AspectTree) -> pl.DataFrame:
    rows = [
        (aspect, leaf.name, leaf.department, tree.areas[aspect.partition(".")[0]].name, leaf.changeable, leaf.incident)
        for aspect, leaf in tree.leaves.items()
    ]
    return pl.DataFrame(rows, schema=_ASPECTS, orient="row")


def _questions(given: pl.DataFrame, tree: AspectTree) -> pl.DataFrame:
    """A sub-rating belongs to the department that owns most of its area, and can be changed if any of that can."""
    rows = []
    for question in given["name"].unique().sort():
        area = tree.areas.get(area_of(question, tree) or "")
        owners = [leaf.department for leaf in area.leaves.values() if leaf.changeable] if area else ["Management"]
        name = question.replace("_", " ").capitalize()
        department = Counter(owners or ["Ownership"]).most_common(1)[0][0]
        rows.append((f"rating.{question}", name, department, area.name if area else name, bool(owners), False))
    return pl.DataFrame(rows, schema=_ASPECTS, orient="row")
