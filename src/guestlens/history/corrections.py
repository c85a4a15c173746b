"""A file saved over its earlier self: is it a correction, or just the feed's latest month?"""

import polars as pl

_HALF, _FEW = 0.5, 0.05


def is_correction(earlier: pl.DataFrame, arriving: pl.DataFrame) -> bool:
    """Both have one row for each review, with its `date` and whether it is `matched` in the other."""
    if earlier.is_empty():
        return False
    if not arriving["date"].count():  # nothing shows a window that has moved on, so only a few rows may be missing
        lacking = int((~earlier["matched"]).sum())
        return bool(arriving["telling"].all()) and lacking <= min(earlier.height / 2, max(2, _FEW * earlier.height))
    rows = ["place", "date", "text"]
    if earlier["date"].n_unique() > 2 and earlier.select(rows).sort(rows).equals(arriving.select(rows).sort(rows)):
        return True  # only the ratings were mended, perhaps all of them
    covered = earlier.filter(pl.col("date") >= arriving["date"].min())
    return covered["matched"].sum() >= max(_HALF * covered.height, min(2, earlier.height - 1), 1)


def withdrawn(earlier: pl.DataFrame, arriving: pl.DataFrame) -> pl.Series:
    """The earlier reviews that the correction takes back. Those before its first date may just have left a window."""
    lacking = earlier.filter(~pl.col("matched"))
    if arriving["place"].is_in(earlier["place"].implode()).all():  # a hotel that is left out keeps its reviews
        lacking = lacking.filter(pl.col("place").is_in(arriving["place"].implode()))
    if not arriving["date"].count():
        return lacking["review_id"]
    if (arriving["date"] > earlier["date"].max()).any():
        return _lost_from_window(earlier, lacking)
    first = arriving["date"].min()
    has_changed = (lacking["date"] > first).any() or not arriving["matched"].all() or arriving["changed"].any()
    starts_alike = not (earlier["date"] < first).any()
    return lacking["review_id"].head(lacking.height if starts_alike or has_changed else 0)


def _lost_from_window(earlier: pl.DataFrame, lacking: pl.DataFrame) -> pl.Series:
    """An export that reaches further may also start later. Only a few reviews from its midst can have been removed."""
    days = (
        earlier.drop_nulls("date")
        .group_by("date")
        .agg(lead=(~pl.col("matched")).sum().cast(pl.Int64) - pl.sum("matched"))
    )
    days = days.sort("date").with_columns(pl.col("lead").cum_sum())
    # The window's start is the last day up to which more is lacking than repeated.
    start = days.filter(pl.col("lead") >= 0)["date"].max()
    if lacking.height > max(2, _FEW * earlier.height):
        return lacking["review_id"].clear()
    return (lacking if start is None else lacking.filter(pl.col("date") > start))["review_id"]
