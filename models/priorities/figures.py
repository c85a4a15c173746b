"""Each aspect's share, standing among peers and NPS gain, in every scope."""

import polars as pl

from guestlens.models.intervals import Z, share_with_interval
from guestlens.models.priorities.chance import discoveries, p_higher
from guestlens.models.priorities.feedback import COMPLAINT, Feedback
from guestlens.models.priorities.scopes import IS_CHAIN, attach, best_quarter, in_scopes, of_chain, peer_sum
from guestlens.settings.priorities import PrioritiesSettings

# The chain's share counts for at least, and at most, this many of a hotel's own reviews.
PRIOR_REVIEWS = 5, 300

_guests, _total, _share = pl.col("guests"), pl.col("total"), pl.col("share")


def aspect_figures(feedback: Feedback, sign: int, lifts: pl.DataFrame, settings: PrioritiesSettings) -> pl.DataFrame:
    """The counts of complaints or of praise, with the figures that each scope has enough reviews for."""
    figures = _shares(feedback.counts(sign), settings.min_reviews)
    figures = _against_peers(figures, sign, settings.false_alarms)
    figures = figures.join(lifts.filter(sign=sign).drop("sign"), on="aspect", how="left", maintain_order="left")
    return _gains(figures, feedback, sign, settings.min_reviews)


def _shares(counts: pl.DataFrame, min_reviews: int) -> pl.DataFrame:
    """Empirical Bayes: the less hotels truly differ on an aspect, the more each is drawn to the chain's share."""
    share = pl.col("chain_share")
    is_hotel = ~IS_CHAIN & (_total > 0)
    guests, total = _guests.filter(is_hotel), _total.filter(is_hotel)
    mean = guests.sum() / total.sum()
    chi_square = ((guests - total * mean) ** 2 / (total * mean * (1 - mean))).sum()
    # The correlation between two guests of one hotel, by the method of moments.
    freedom = total.len().cast(pl.Int64) - 1
    correlation = (chi_square - freedom) / (total.sum() - (total**2).sum() / total.sum() - freedom)
    strength = (1 / correlation.fill_nan(0).clip(1e-9) - 1).clip(*PRIOR_REVIEWS).over("aspect")
    prior = pl.when(IS_CHAIN | (_total == of_chain(_total, "aspect"))).then(0).otherwise(strength)
    shares = share_with_interval(_guests + pl.col("prior") * share, _total + pl.col("prior"))
    return (
        counts.with_columns(chain_share=of_chain(_guests / _total, "aspect"), prior=prior)
        .with_columns(shares)
        .with_columns(pl.when(_total >= min_reviews).then(pl.col("share", "share_low", "share_high")))
    )


def _against_peers(figures: pl.DataFrame, sign: int, false_alarms: float) -> pl.DataFrame:
    figures = figures.with_columns(peer_guests=peer_sum(_guests, "aspect"), peer_total=peer_sum(_total, "aspect"))
    best = best_quarter(_share, 0.25 if sign == COMPLAINT else 0.75).over("aspect")
    peers = pl.when(pl.col("peer_total") > 0).then(pl.col("peer_guests") / pl.col("peer_total"))
    return (
        figures.with_columns(p_higher(figures, "guests", "total", "peer_guests", "peer_total"))
        .with_columns(
            peer_share=pl.when(_share.is_not_null()).then(pl.when(IS_CHAIN).then(best).otherwise(peers)),
            stands_out=discoveries(pl.col("p"), false_alarms) & (_guests > 1),
        )
        .with_columns(excess=_guests - _total * pl.col("peer_share"))
    )


def _gains(figures: pl.DataFrame, feedback: Feedback, sign: int, min_reviews: int) -> pl.DataFrame:
    """The share of rated guests who raise it, times the lift; never more than those very guests could give."""
    rated = feedback.reviews.drop_nulls("nps_class").select("review_id", "hotel", "nps_class")
    room = (
        in_scopes(feedback.mentions.filter(sign=sign).select("review_id", "aspect").join(rated, on="review_id"))
        .group_by("hotel", "aspect")
        .agg(room=(1 + sign * pl.col("nps_class").cast(pl.Int64)).sum(), rated_guests=pl.len())
    )
    figures = attach(attach(figures, room, "aspect"), in_scopes(rated).group_by("hotel").agg(rated=pl.len()))
    ceiling = 100 * pl.col("room") / pl.col("rated")
    # Guests who gave no rating, or wrote nothing that was read, are left as they are.
    reach = 100 * _total * pl.col("rated_guests") / _guests / pl.col("rated")
    lift = pl.col("lift")
    gain = reach * _share * lift
    by_lift = (_share * Z * pl.col("lift_sd")) ** 2
    ends = {
        "nps_gain": gain,
        "nps_gain_low": gain - reach * (by_lift + (lift * (_share - pl.col("share_low"))) ** 2).sqrt(),
        "nps_gain_high": gain + reach * (by_lift + (lift * (pl.col("share_high") - _share)) ** 2).sqrt(),
    }
    known = (pl.col("rated") >= min_reviews) & pl.col("changeable")
    return figures.with_columns(pl.when(known).then(end.clip(0, ceiling)).alias(name) for name, end in ends.items())
