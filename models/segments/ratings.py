"""What guests are grouped by, and which of them are held out."""

from typing import Literal

import numpy as np
import polars as pl

from guestlens.errors import Skip
from guestlens.models.criteria import area_of, criteria_table
from guestlens.models.opinions import review_scores
from guestlens.schemas.aspects import AspectTree
from guestlens.schemas.segments import CRITERIA, RATINGS
from guestlens.schemas.table import Result
from guestlens.settings.segments import RatingsSettings

Source = Literal["ratings", "text"]

FEWEST_GUESTS = 100
POOR_RATING = 2
# Sub-ratings are firmer evidence than text, so they win unless they cover under this share of the guests that it does.
RATINGS_PREFERRED_FROM = 0.3
# Guests mention what went wrong, so silence is nearer to praise than to a complaint.
NO_OPINION = 4.0
OPINION_AS_RATING = {-2: 1.0, -1: 2.0, 1: 4.5, 2: 5.0}
FEWEST_MENTIONS = 0.02  # as a share of the guests with any opinion


def collect_ratings(
    reviews: pl.DataFrame, opinions: pl.DataFrame, tree: AspectTree, settings: RatingsSettings, seed: int
) -> Result:
    """RATINGS for the guests who can be segmented, and CRITERIA."""
    reviews = reviews.sort("review_id")
    sources: list[Source] = ["ratings", "text"] if settings.source == "auto" else [settings.source]
    found = {source: _usable(source, reviews, opinions, tree, settings) for source in sources}
    needed = max(FEWEST_GUESTS, RATINGS_PREFERRED_FROM * max(len(ratings) for ratings, _ in found.values()))
    for source, (ratings, criteria) in found.items():
        if len(ratings) >= needed:
            tables = {RATINGS: _split(ratings, settings.test_share, seed), CRITERIA: criteria}
            return Result(tables, {"source": source, "guests": len(ratings)})
    raise Skip(_why_not(list(found.values()), sources))


def scores_of(source: Source, reviews: pl.DataFrame, opinions: pl.DataFrame) -> pl.DataFrame:
    """A column for each criterion, with the rows of `reviews`; null where the guest said nothing."""
    if source == "ratings":
        return criteria_table(reviews)
    by_area = review_scores(opinions.with_columns(pl.col("aspect").str.split(".").list.first()))
    rated = by_area.with_columns(pl.col("score").replace_strict(OPINION_AS_RATING, return_dtype=pl.Float64))
    return pl.DataFrame(
        [
            reviews["review_id"].replace_strict(rows["review_id"], rows["score"], default=None).alias(area)
            for (area,), rows in sorted(rated.partition_by("aspect", as_dict=True).items())
        ]
    )


def given_ratings(source: Source, scores: pl.DataFrame, criteria: list[str], guests: int) -> np.ndarray:
    """Guests by criteria, with NaN for no answer. A guest who says too little to be placed has only NaN."""
    given = np.column_stack(
        [scores[name].to_numpy() if name in scores else np.full(guests, np.nan) for name in criteria]
    )
    answered = np.isfinite(given).sum(axis=1, keepdims=True)
    if source == "text":
        return np.where(answered > 0, np.nan_to_num(given, nan=NO_OPINION), np.nan)
    return np.where(answered >= max(2, len(criteria) / 2), given, np.nan)


def used(criteria: pl.DataFrame) -> pl.DataFrame:
    """The rows of CRITERIA that stand behind the lists in RATINGS, in the same order."""
    return criteria.filter(pl.col("left_out").is_null())


def label_of(criterion: str) -> str:
    words = criterion.replace("_", " ")
    return words[:1].upper() + words[1:]


def matrix(lists: pl.Series) -> np.ndarray:
    return lists.explode().to_numpy().reshape(len(lists), -1)


def as_lists(values: np.ndarray) -> pl.Series:
    return pl.Series(values).arr.to_list()


def at_most(guests: pl.DataFrame, count: int, seed: int) -> pl.DataFrame:
    """A random sample where there are more than `count`, to bound the work."""
    if len(guests) <= count:
        return guests
    return guests[np.sort(np.random.default_rng(seed).choice(len(guests), count, replace=False))]


def _usable(
    source: Source, reviews: pl.DataFrame, opinions: pl.DataFrame, tree: AspectTree, settings: RatingsSettings
) -> tuple[pl.DataFrame, pl.DataFrame]:
    scores = scores_of(source, reviews, opinions)
    reasons = _reasons_to_leave_out(source, scores, settings)
    names = [name for name in scores.columns if name not in reasons]
    ratings, imputed = reviews.clear(), {}
    if len(names) >= 2:
        given = given_ratings(source, scores, names, len(reviews))
        kept = (np.all if settings.missing == "drop" else np.any)(np.isfinite(given), axis=1)
        ratings = reviews.with_columns(given=as_lists(given)).filter(kept)
        imputed = dict(zip(names, np.isnan(given[kept]).sum(axis=0).tolist(), strict=True))
    rows = [
        (name, *_label_and_area(source, name, tree), scores[name].count(), imputed.get(name, 0), reasons.get(name))
        for name in scores.columns
    ]
    return ratings, CRITERIA.from_rows(rows)


def _reasons_to_leave_out(source: Source, scores: pl.DataFrame, settings: RatingsSettings) -> dict[str, str]:
    commonest = max((column.count() for column in scores), default=0)
    share = settings.least_answered if source == "ratings" else FEWEST_MENTIONS
    reasons = {}
    for column in scores:
        if column.count() < share * commonest:
            reasons[column.name] = "Hardly asked in this period." if source == "ratings" else "Hardly mentioned."
        elif source == "ratings" and column.min() == column.max():
            reasons[column.name] = "Every guest gave the same answer."
    return reasons


def _label_and_area(source: Source, name: str, tree: AspectTree) -> tuple[str, str | None]:
    if source == "text" and name in tree.areas:
        return tree.areas[name].name, name
    return label_of(name), area_of(name, tree)


def _split(ratings: pl.DataFrame, test_share: float, seed: int) -> pl.DataFrame:
    """Number the groups at random. Every split is by group, so a guest's rows for one venue stay together."""
    known = pl.col("guest_key").is_not_null()
    key = pl.struct("hotel", "guest_key", alone=pl.when(~known).then("review_id"))
    first_row = ratings.with_row_index().select(pl.col("index").min().over(key)).to_series().to_numpy()
    groups, group_of = np.unique(first_row, return_inverse=True)
    group = np.random.default_rng(seed).permutation(len(groups))[group_of]
    held_out = group >= max(1, round((1 - test_share) * len(groups)))
    return ratings.select("review_id", "satisfaction", "given", group=pl.Series(group), held_out=pl.Series(held_out))


def _why_not(found: list[tuple[pl.DataFrame, pl.DataFrame]], sources: list[Source]) -> str:
    evidence = " or ".join(
        {"ratings": "sub-ratings", "text": "opinions in text that was read"}[each] for each in sources
    )
    if most := max(len(ratings) for ratings, _ in found):
        return f"Segments need at least {FEWEST_GUESTS} reviews with {evidence}, and there are only {most}."
    if any(len(criteria) for _, criteria in found):
        return "Segments need at least two things that guests rate differently from each other, and there are none."
    return f"Segments need {evidence}, and these reviews have none."
