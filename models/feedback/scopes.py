"""Working on the chain and on each hotel at once. The chain is the scope whose `hotel` is null."""

import polars as pl

IS_CHAIN = pl.col("hotel").is_null()
# A star class is a peer group only where the other hotels in it are this many, with this many reviews.
MIN_PEER_HOTELS, MIN_PEER_REVIEWS = 3, 100


def in_scopes(frame: pl.DataFrame) -> pl.DataFrame:
    """Each row twice: for the chain, and for its hotel."""
    return pl.concat([frame.with_columns(hotel=pl.lit(None, pl.String)), frame])


def attach(left: pl.DataFrame, right: pl.DataFrame, *keys: str) -> pl.DataFrame:
    """A left join on the scope and `keys` that keeps the order of the rows."""
    return left.join(right, on=["hotel", *keys], how="left", nulls_equal=True, maintain_order="left")


def scopes_of(reviews: pl.DataFrame) -> pl.DataFrame:
    """Each scope's `reviews`, `stars`, and whether its peers are its star class (`own_class`) or all other hotels."""
    stars = pl.when(~IS_CHAIN).then(pl.col("stars").floor())
    others = pl.col("reviews").sum().over("stars") - pl.col("reviews")
    large = (pl.len().over("stars") > MIN_PEER_HOTELS) & (others >= MIN_PEER_REVIEWS)
    return (
        in_scopes(reviews.select("hotel", "hotel_stars"))
        .group_by("hotel")
        .agg(reviews=pl.len(), stars=pl.col("hotel_stars").median())
        .with_columns(stars=stars)
        .with_columns(own_class=pl.col("stars").is_not_null() & large)
        .sort("hotel")
    )


def peer_sum(count: pl.Expr, *keys: str) -> pl.Expr:
    """A count summed over a hotel's peers; 0 for the chain. The frame has the columns of `scopes_of`."""
    count = count.cast(pl.Int64)
    group = pl.when("own_class").then(count.sum().over("stars", *keys)).otherwise(count.sum().over(IS_CHAIN, *keys))
    return group - count


def of_chain(value: pl.Expr, *keys: str) -> pl.Expr:
    """The chain's value, on every row."""
    first = value.filter(IS_CHAIN).first()
    return first.over(keys) if keys else first


def best_quarter(value: pl.Expr, quantile: float) -> pl.Expr:
    """What the chain's best quarter of hotels reach; null with too few hotels that have a value."""
    values = value.filter(~IS_CHAIN)
    return pl.when(values.count() > MIN_PEER_HOTELS).then(values.quantile(quantile, "linear"))
