"""Counting guests, so that one who says a thing five times counts once."""

import polars as pl


def guest_verdicts(mentions: pl.DataFrame, by: str) -> pl.DataFrame:
    """One mention for each review and `by`: its best complaint, or else its best praise, or else a neutral one."""
    verdict = pl.col("verdict")
    return mentions.sort(verdict >= 0, verdict == 0, -pl.col("merit"), "review_id", "sentence", "job").unique(
        [by, "review_id"], keep="first", maintain_order=True
    )


def guest_counts() -> list[pl.Expr]:
    """Aggregate guests' verdicts to `guests`, `happy` and `unhappy`."""
    verdict = pl.col("verdict")
    return [pl.len().alias("guests"), (verdict > 0).sum().alias("happy"), (verdict < 0).sum().alias("unhappy")]


def commonest(frame: pl.DataFrame, by: str, column: str, share: float = 0) -> pl.DataFrame:
    """The commonest value of `column` for each `by`, other than null, where it has at least this share of the rows."""
    return (
        frame.group_by(by, column)
        .len()
        .filter(pl.col(column).is_not_null(), pl.col("len") >= share * pl.col("len").sum().over(by))
        .sort("len", column, descending=[True, False])
        .unique(by, keep="first", maintain_order=True)
        .drop("len")
    )
