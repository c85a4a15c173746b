"""Random choices that depend on the seed and on a row's own id, not on the order of the rows."""

from hashlib import blake2b

import polars as pl


def _lottery(ids: pl.Series, seed: int) -> pl.Series:
    """A random number for each id. Polars' own hash may change from one release to the next."""
    distinct = ids.unique()
    tickets = [int.from_bytes(blake2b(f"{seed} {each}".encode(), digest_size=7).digest()) for each in distinct]
    return ids.replace_strict(distinct, tickets, return_dtype=pl.Int64)


def shuffled(frame: pl.DataFrame, seed: int) -> pl.DataFrame:
    return frame.sort(_lottery(frame["review_id"], seed), maintain_order=True)


def held_out(share: float, strata: list[str]) -> pl.Expr:
    """True for that share of each stratum of a shuffled frame."""
    return (pl.int_range(pl.len()) < (share * pl.len()).round()).over(strata)
