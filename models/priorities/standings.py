"""Each scope's NPS: by itself, against its peers, and against the period before."""

import polars as pl

from guestlens.models.intervals import Z, nps_with_interval
from guestlens.models.priorities.chance import difference, like_for_like, verdict
from guestlens.models.priorities.feedback import coverage
from guestlens.models.priorities.scopes import IS_CHAIN, attach, best_quarter, in_scopes, of_chain, peer_sum, scopes_of
from guestlens.schemas.reviews import DETRACTOR, PROMOTER

# Hotels are taken to differ by at least this many points, even where so few of them can't show it.
MIN_SPREAD = 5.0

_rated, _nps, _classes = pl.col("rated"), pl.col("nps"), pl.col("nps_class")


def standings(reviews: pl.DataFrame, now: pl.DataFrame, before: pl.DataFrame, min_reviews: int) -> pl.DataFrame:
    totals = in_scopes(reviews).group_by("hotel")
    table = totals.agg(
        *nps_with_interval(),
        rated=_classes.count().cast(pl.Int64),
        first_date=pl.col("date").min(),
        last_date=pl.col("date").max(),
        promoters=(_classes == PROMOTER).sum().cast(pl.Int64),
        detractors=(_classes == DETRACTOR).sum().cast(pl.Int64),
    )
    table = attach(table, coverage(reviews))
    table = _against_peers(_shrunk(attach(scopes_of(reviews), table), min_reviews), min_reviews)
    for name, period in {"now": now, "before": before}.items():
        figures = in_scopes(period).group_by("hotel").agg(*nps_with_interval(f"{name}_nps"), count=_classes.count())
        table = attach(table, figures).with_columns(pl.col("count").fill_null(0)).rename({"count": f"{name}_rated"})
        table = attach(table, coverage(period).select("hotel", pl.col("partly_read").alias(f"{name}_partly_read")))
    comparable = pl.min_horizontal("now_rated", "before_rated") >= min_reviews
    return (
        table.with_columns(difference("change", "now_nps", "before_nps"))
        .with_columns(like_for_like("change", pl.col("change"), "now_rated", "before_rated", min_reviews))
        .with_columns(pl.when(comparable).then(pl.col("^(now_nps|before_nps|change).*$")))
        .with_columns(
            recent_partly_read=pl.any_horizontal("now_partly_read", "before_partly_read").fill_null(False),
            versus_before=verdict(pl.col("change_low"), pl.col("change_high")),
            enough=pl.col("reviews") >= min_reviews,
        )
        .sort(~IS_CHAIN, -pl.col("adjusted_nps").round(6), -pl.col("reviews").cast(int), "hotel", nulls_last=True)
    )


def _shrunk(table: pl.DataFrame, min_reviews: int) -> pl.DataFrame:
    """Draw each hotel toward the chain, by as much as its own figure is noisier than hotels truly differ."""
    chain = of_chain(_nps)
    guest_variance = of_chain(1e4 * (pl.col("promoters") + pl.col("detractors")) / _rated - _nps**2).clip(1)
    is_hotel = ~IS_CHAIN & (_rated > 0)
    sizes = _rated.filter(is_hotel)
    between = (_rated * (_nps - chain) ** 2).filter(is_hotel).sum() - guest_variance * (sizes.len().cast(int) - 1)
    spread = (between / (sizes.sum() - (sizes**2).sum() / sizes.sum())).fill_nan(0).clip(MIN_SPREAD**2)
    trust = pl.when(_rated == of_chain(_rated)).then(1).otherwise(spread / (spread + guest_variance / _rated))
    centre = chain + trust * (_nps - chain)
    return table.with_columns(
        pl.when(_rated >= min_reviews)
        .then((centre + trust.sqrt() * (pl.col(f"nps{end}") - _nps)).clip(-100, 100))
        .alias(f"adjusted_nps{end}")
        for end in ("", "_low", "_high")
    )


def _against_peers(table: pl.DataFrame, min_reviews: int) -> pl.DataFrame:
    rated, promoters, detractors = (peer_sum(pl.col(name)) for name in ("rated", "promoters", "detractors"))
    mean = (promoters - detractors) / rated
    half = 100 * Z * (((promoters + detractors) / rated - mean**2) / rated).sqrt()
    peer_nps = (
        pl.when(IS_CHAIN)
        .then(best_quarter(pl.col("adjusted_nps"), 0.75))
        .when(pl.min_horizontal(rated, _rated) >= min_reviews)
        .then(100 * mean)
    )
    peers = pl.when(IS_CHAIN).then(pl.lit("best")).when("own_class").then(pl.lit("class")).otherwise(pl.lit("all"))
    return (
        table.with_columns(peers=peers, peer_nps=peer_nps, peer_nps_low=peer_nps - half, peer_nps_high=peer_nps + half)
        .with_columns(difference("lead", "adjusted_nps", "peer_nps"))
        .with_columns(versus_peers=pl.when(~IS_CHAIN).then(verdict(pl.col("lead_low"), pl.col("lead_high"))))
    )
