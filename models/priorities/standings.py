"""Each scope's NPS: by itself, against its peers, and against the period before."""

import polars as pl

from guestlens.models.feedback.chance import difference, like_for_like, verdict
from guestlens.models.feedback.counts import Feedback
from guestlens.models.feedback.scopes import IS_CHAIN, attach, best_quarter, in_scopes, of_chain, peer_sum, scopes_of
from guestlens.models.feedback.shrinkage import prior_guests, shrunk
from guestlens.models.intervals import Z, nps_with_interval
from guestlens.schemas.reviews import DETRACTOR, PROMOTER

_rated, _nps, _classes = pl.col("rated"), pl.col("nps"), pl.col("nps_class")


def standings(
    feedback: Feedback, now: Feedback, before: Feedback, periods: pl.DataFrame, min_reviews: int
) -> pl.DataFrame:
    reviews = feedback.guests
    totals = in_scopes(reviews).group_by("hotel")
    table = totals.agg(
        *nps_with_interval(),
        rated=_classes.count().cast(pl.Int64),
        first_date=pl.col("date").min(),
        last_date=pl.col("date").max(),
        promoters=(_classes == PROMOTER).sum().cast(pl.Int64),
        detractors=(_classes == DETRACTOR).sum().cast(pl.Int64),
    )
    described = pl.col("first_date", "last_date", "reviews", "read", "rated")
    recent = periods.select("hotel", described.name.prefix("recent_"))
    table = attach(attach(attach(table, feedback.coverage()), recent), _mean_ratings(reviews))
    table = _against_peers(_shrunk(attach(scopes_of(reviews), table), min_reviews), min_reviews)
    for name, period in {"now": now, "before": before}.items():
        figures = (
            in_scopes(period.guests).group_by("hotel").agg(*nps_with_interval(f"{name}_nps"), count=_classes.count())
        )
        table = attach(table, figures).with_columns(pl.col("count").fill_null(0)).rename({"count": f"{name}_rated"})
        table = attach(table, period.coverage().select("hotel", pl.col("partly_read").alias(f"{name}_partly_read")))
    comparable = pl.min_horizontal("now_rated", "before_rated") >= min_reviews
    return (
        table.with_columns(difference("change", "now_nps", "before_nps"))
        .with_columns(like_for_like("change", pl.col("change"), "now_rated", "before_rated", min_reviews))
        .with_columns(pl.when(comparable).then(pl.col("^(now_nps|before_nps|change).*$")))
        .with_columns(
            recent_partly_read=pl.any_horizontal("now_partly_read", "before_partly_read").fill_null(False),
            versus_before=verdict(pl.col("change_low"), pl.col("change_high")),
            enough=pl.col("reviews") >= min_reviews,
            mean_ratings=pl.col("mean_ratings").fill_null([]),
        )
        .sort(~IS_CHAIN, -pl.col("adjusted_nps").round(6), -pl.col("reviews").cast(int), "hotel", nulls_last=True)
    )


def _mean_ratings(reviews: pl.DataFrame) -> pl.DataFrame:
    """On each scale that the reviews came with, the commonest first."""
    return (
        in_scopes(reviews.drop_nulls(["rating", "scale_high"]))
        .group_by("hotel", scale="scale_high")
        .agg(mean=pl.col("rating").mean().round(2), ratings=pl.len().cast(pl.Int64))
        .sort(-pl.col("ratings"), "scale")
        .group_by("hotel")
        .agg(mean_ratings=pl.struct("mean", "scale", "ratings"))
    )


def _shrunk(table: pl.DataFrame, min_reviews: int) -> pl.DataFrame:
    variance = of_chain(1e4 * (pl.col("promoters") + pl.col("detractors")) / _rated - _nps**2).clip(1)
    prior = prior_guests(_nps, _rated, variance)
    centre, trust = shrunk(_rated * _nps, _rated, of_chain(_nps), prior), _rated / (_rated + prior)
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
