"""A file saved over its earlier self: is it a correction, or just the feed's latest month?"""

import polars as pl

_HALF = 0.5


def is_correction(earlier: pl.DataFrame, arriving: pl.DataFrame) -> bool:
    """Both have one row for each review, with its `date` and whether it is `matched` in the other."""
    if earlier.is_empty():
        return False
    if not arriving["date"].count():  # nothing shows a window that has moved on, so only a few rows may be missing
        lacking = int((~earlier["matched"]).sum())
        return bool(arriving["telling"].all()) and lacking <= min(earlier.height / 2, max(2, 0.05 * earlier.height))
    if earlier["date"].sort().equals(arriving["date"].sort()) and earlier["date"].n_unique() > 2:
        return True
    covered = earlier.filter(pl.col("date") >= arriving["date"].min())
    return covered["matched"].sum() >= max(_HALF * covered.height, min(2, earlier.height - 1), 1)


def withdrawn(earlier: pl.DataFrame, arriving: pl.DataFrame) -> pl.Series:
    """The earlier reviews that the correction takes back. Those before its first date may just have left a window."""
    lacking = earlier.filter(~pl.col("matched"))
    if arriving["place"].is_in(earlier["place"].implode()).all():  # a hotel that is left out keeps its reviews
        lacking = lacking.filter(pl.col("place").is_in(arriving["place"].implode()))
    if not arriving["date"].count():
        return lacking["review_id"]
    first, last = arriving["date"].min(), earlier["date"].max()
    within = lacking.filter((pl.col("date") > first).fill_null(True))
    goes_further = last is not None and (arriving["date"] > last).any()
    has_changed = within.height or not arriving["matched"].all() or arriving["changed"].any()
    starts_alike = not (earlier["date"] < first).any()
    return (lacking if starts_alike or (has_changed and not goes_further) else within)["review_id"]
