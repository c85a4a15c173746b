"""What each segment is like: its size, NPS, ratings and words."""

import polars as pl

from guestlens.models.intervals import Z, nps_with_interval, share_with_interval
from guestlens.models.segments.naming import CONTENT, STANDS_OUT
from guestlens.models.segments.ratings import POOR_RATING, used
from guestlens.models.segments.segmenter import Segment, Segmenter
from guestlens.schemas.aspects import AspectTree
from guestlens.schemas.segments import CENTROIDS, COUNTS, OVERALL, SEGMENTS
from guestlens.schemas.table import Table

QUOTES = 3
FEWEST_COMPLAINTS = 3


def profile_segments(
    guests: pl.DataFrame,
    criteria: pl.DataFrame,
    segmenter: Segmenter,
    reviews: pl.DataFrame,
    mentions: pl.DataFrame,
    tree: AspectTree,
) -> dict[Table, pl.DataFrame]:
    """SEGMENTS, CENTROIDS and COUNTS."""
    criteria = used(criteria)
    answers = _answers(guests, criteria)
    centroids = _centroids(answers.filter(pl.col("criterion") != OVERALL))
    figures = (
        guests.join(reviews.select("review_id", "nps_class"), on="review_id", maintain_order="left")
        .group_by("segment")
        .agg(*nps_with_interval(), pl.mean("satisfaction").round(6), guests=pl.len(), review_ids="review_id")
        .with_columns(share_with_interval(pl.col("guests"), pl.col("guests").sum()))
        .sort("guests", "segment", descending=[True, False])
    )
    areas = dict(criteria.select("criterion", "area").rows())
    opinions = mentions.unique(["review_id", "aspect"], keep="first", maintain_order=True).join(
        guests.select("review_id", "segment"), on="review_id", maintain_order="left"
    )
    segments = {segment.key: segment for segment in segmenter.segments}
    rows = []
    for row in figures.iter_rows(named=True):
        segment = segments[row["segment"]]
        own, area = centroids.filter(segment=segment.key), areas.get(segment.weakness)
        aspect, quotes = _evidence(opinions.filter(segment=segment.key), segment, own, area, tree)
        description = (_describe_complaints if segmenter.source == "text" else _describe_ratings)(segment, own)
        words = {"name": segment.name, "description": description, "area": area, "aspect": aspect, "quotes": quotes}
        rows.append(row | words)
    return {
        SEGMENTS: SEGMENTS.from_rows(rows),
        CENTROIDS: centroids.select(*CENTROIDS.columns),
        COUNTS: _counts(answers),
    }


def _answers(guests: pl.DataFrame, criteria: pl.DataFrame) -> pl.DataFrame:
    values = {(OVERALL, "Overall"): pl.col("satisfaction")} | {
        names: pl.col("given").list.get(column).fill_nan(None)
        for column, names in enumerate(criteria.select("criterion", "label").rows())
    }
    return pl.concat(
        guests.select("segment", criterion=pl.lit(name), label=pl.lit(label), value=value).drop_nulls()
        for (name, label), value in values.items()
    )


def _centroids(answers: pl.DataFrame) -> pl.DataFrame:
    """With the shares of poor ratings too."""
    value = pl.col("value")
    poor = (value <= POOR_RATING).mean()
    half = Z * value.std() / pl.len().sqrt()
    means = {"mean": value.mean(), "mean_low": value.mean() - half, "mean_high": value.mean() + half}
    return (
        answers.with_columns(chain_mean=value.mean().over("criterion"), chain_poor=poor.over("criterion"))
        .group_by("segment", "criterion", "label")
        .agg(pl.first("chain_mean", "chain_poor"), poor=poor, answers=pl.len(), **means)
        .with_columns(pl.col("chain_mean", *means).clip(1, 5).round(6))
        .sort("segment", "criterion")
    )


def _counts(answers: pl.DataFrame) -> pl.DataFrame:
    keys = "segment", "criterion", "label", "rating"
    counts = answers.with_columns(rating=(pl.col("value") + 0.5).floor().clip(1, 5).cast(pl.Int64)).group_by(keys).len()
    return (
        answers.select(pl.col("segment").unique())
        .join(answers.select("criterion", "label").unique(), how="cross")
        .join(pl.DataFrame({"rating": range(1, 6)}), how="cross")
        .join(counts, on=keys, how="left")
        .select(*keys, guests=pl.col("len").fill_null(0))
        .sort(keys)
    )


def _describe_complaints(segment: Segment, centroids: pl.DataFrame) -> str:
    ranked = centroids.sort("poor", "criterion", descending=[True, False]).rows(named=True)
    main = next((each for each in ranked if each["criterion"] == segment.weakness), ranked[0])
    if not main["poor"]:
        return "None of them complains of anything."
    shares = f"{main['poor']:.0%} of them, against {main['chain_poor']:.0%} of all guests"
    return f"Their {'main' if segment.weakness else 'commonest'} complaint is about {main['label'].lower()}: {shares}."


def _describe_ratings(segment: Segment, centroids: pl.DataFrame) -> str:
    ranked = centroids.sort("mean", "criterion").rows(named=True)
    weak = next((each for each in ranked if each["criterion"] == segment.weakness), None)
    lowest, highest = (f"{each['mean']:.1f} for {each['label'].lower()}" for each in (ranked[0], ranked[-1]))
    if weak is None and ranked[-1]["mean"] - ranked[0]["mean"] < STANDS_OUT:
        return f"They rate everything about {centroids.select(pl.mean('mean')).item():.1f} out of 5."
    if weak is None:
        return f"They rate everything between {lowest} and {highest}, out of 5."
    against = f"against {weak['chain_mean']:.1f} among all guests"
    return f"They rate {weak['label'].lower()} {weak['mean']:.1f} out of 5, {against}; their highest is {highest}."


def _evidence(
    opinions: pl.DataFrame, segment: Segment, centroids: pl.DataFrame, area: str | None, tree: AspectTree
) -> tuple[str | None, list[dict]]:
    """The segment's main complaint, and quotes that bear out its name, on different aspects where there are several."""
    pleased = segment.weakness is None and centroids.select(pl.mean("mean") >= CONTENT).item()
    fitting = opinions.filter(pl.col("score") > 0 if pleased else pl.col("score") < 0)
    if segment.weakness:
        fitting = fitting.filter(pl.col("aspect").str.starts_with(f"{area}.") if area else False)
    ranked = fitting.with_columns(mentions=pl.len().over("aspect"), turn=pl.int_range(pl.len()).over("aspect"))
    ranked = ranked.sort("mentions", "aspect", descending=[True, False], maintain_order=True)
    common = ranked.filter(pl.col("mentions") >= 0.4 * pl.max("mentions")).sort("turn", maintain_order=True)
    quotes = common.unique("review_id", keep="first", maintain_order=True)["quote"].head(QUOTES).to_list()
    changeable = [aspect for aspect, leaf in tree.leaves.items() if leaf.changeable]
    complaints = ranked.filter(pl.col("aspect").is_in(changeable), pl.col("mentions") >= FEWEST_COMPLAINTS)
    return (complaints["aspect"][0] if area and len(complaints) else None), quotes
