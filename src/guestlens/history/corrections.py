"""A file saved over its earlier self: is it a correction, or just the feed's latest month?"""

import polars as pl

from guestlens.history.matching import Matcher

_HALF, _FEW = 0.5, 0.05


def taken_back(earlier: pl.DataFrame, arriving: pl.DataFrame, matcher: Matcher) -> pl.Series | None:
    """The ids of the reviews that a correction no longer holds, or None where the file is no correction.

    Both sides are traits, one row for each review. Mended rows that `matcher` had missed are matched first.
    """
    matcher.redate(earlier["review_id"])
    if not _is_correction(*_compared(earlier, arriving, matcher.links)):
        return None
    matcher.correct(_withdrawn(*_compared(earlier, arriving, matcher.links)))
    return _withdrawn(*_compared(earlier, arriving, matcher.links))


def _compared(earlier: pl.DataFrame, arriving: pl.DataFrame, links: pl.DataFrame) -> tuple[pl.DataFrame, pl.DataFrame]:
    """Both, with whether each review is `matched` in the other, and the arriving with whether it has `changed`."""
    content = pl.struct("date", "score", "text").hash()
    was = links.join(earlier.select("review_id", was=content), on="review_id", how="left")
    arriving = arriving.join(was, on="group", how="left").with_columns(
        matched=pl.col("review_id").is_not_null(),
        changed=content != pl.col("was"),
        telling=pl.any_horizontal(pl.col("id", "guest", "moment").is_not_null(), "distinctive"),
    )
    return earlier.with_columns(matched=pl.col("review_id").is_in(links["review_id"].implode())), arriving


def _is_correction(earlier: pl.DataFrame, arriving: pl.DataFrame) -> bool:
    if earlier.is_empty():
        return False
    if not (arriving["date"].count() and earlier["date"].count()):
        # Nothing shows a window that has moved on, so only a few rows may be missing.
        lacking = int((~earlier["matched"]).sum())
        return bool(arriving["telling"].all()) and lacking <= min(earlier.height / 2, max(2, _FEW * earlier.height))
    if _is_mended_throughout(earlier, arriving):
        return True
    covered = earlier.filter(pl.col("date") >= arriving["date"].min())
    return covered["matched"].sum() >= max(_HALF * covered.height, min(2, earlier.height - 1), 1)


def _withdrawn(earlier: pl.DataFrame, arriving: pl.DataFrame) -> pl.Series:
    """The earlier reviews that the correction takes back. Those before its first date may just have left a window."""
    lacking = earlier.filter(~pl.col("matched"))
    if arriving["place"].is_in(earlier["place"].implode()).all():  # a hotel that is left out keeps its reviews
        lacking = lacking.filter(pl.col("place").is_in(arriving["place"].implode()))
    if not (arriving["date"].count() and earlier["date"].count()):
        return lacking["review_id"]
    if _is_mended_throughout(earlier, arriving):
        return lacking["review_id"]
    if (arriving["date"] > earlier["date"].max()).any():
        return _lost_from_window(earlier, lacking)
    first = arriving["date"].min()
    has_changed = (lacking["date"] > first).any() or not arriving["matched"].all() or arriving["changed"].any()
    starts_alike = not (earlier["date"] < first).any()
    return lacking["review_id"].head(lacking.height if starts_alike or has_changed else 0)


def _is_mended_throughout(earlier: pl.DataFrame, arriving: pl.DataFrame) -> bool:
    """Whether the rows are the same but for one column, such as all their ratings or the hotel's name."""
    columns = ["place", "date", "score", "text"]
    for mended in columns:
        rest = [name for name in columns if name != mended]
        is_telling = earlier.n_unique(rest) > 2 and (mended == "score" or earlier["score"].n_unique() > 1)
        if mended == "date":  # next month's ratings alone may be this month's by chance
            is_telling = is_telling and earlier["text"].n_unique() > earlier.height / 2
        if is_telling and earlier.select(rest).sort(rest).equals(arriving.select(rest).sort(rest)):
            return True
    return False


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
