"""How common each subject is in a scope, how common it should be next, and where it sets a hotel apart."""

import polars as pl

from guestlens.models.feedback.catalogue import IS_GENERAL
from guestlens.models.feedback.chance import discoveries, p_higher
from guestlens.models.feedback.scopes import IS_CHAIN, best_quarter, of_chain, peer_sum
from guestlens.models.feedback.shrinkage import prior_guests, shrunk
from guestlens.models.intervals import share_with_interval
from guestlens.schemas.feedback import COMPLAINT
from guestlens.settings.priorities import PrioritiesSettings

# How far a true share moves from one period to the next, relative to itself: at the least, with no earlier
# period to tell, and at the most.
MIN_DRIFT, USUAL_DRIFT, MAX_DRIFT = 0.2, 0.3, 0.6
MIN_EARLIER = 50  # reviews, to tell the drift

_guests, _total, _share = pl.col("guests"), pl.col("total"), pl.col("share")
_earlier_guests, _earlier_total = pl.col("all_guests") - _guests, pl.col("all_total") - _total
_overall = pl.col("all_guests") / pl.col("all_total")


def with_shares(counts: pl.DataFrame, sign: int, settings: PrioritiesSettings) -> pl.DataFrame:
    figures = _expected(counts.with_columns(share_with_interval(_guests, _total)))
    shares = pl.col("share", "share_low", "share_high", "expected_share")
    return _against_peers(figures, sign, settings).with_columns(
        pl.when(_total >= settings.min_reviews).then(each) for each in (shares, pl.col("peer_share", "excess"))
    )


def _expected(figures: pl.DataFrame) -> pl.DataFrame:
    """Add the `expected_share`, and its `relative_error` as a forecast.

    The scope's earlier reviews are shrunk toward the chain's, and count for less the more that shares drift. However
    much they count, the result stays inside the interval of the recent reviews, so a real change is never outvoted.
    """
    chain, prior, usual, weight = map(pl.col, ("chain_share", "prior", "usual", "weight"))
    expected, drift = pl.col("expected_share"), pl.col("drift")
    unbounded = shrunk(_guests, _total, usual, weight)
    evidence = _total + (expected == unbounded) * weight
    return (
        figures.with_columns(chain_share=of_chain(_overall, "subject"), drift=_drift().over(IS_CHAIN))
        .with_columns(prior=prior_guests(_overall, pl.col("all_total"), chain * (1 - chain)).over("subject"))
        .with_columns(usual=shrunk(_earlier_guests, _earlier_total, chain, prior).fill_nan(0))
        .with_columns(weight=(1 / (1 / (_earlier_total + prior) + drift**2 * usual / (1 - usual))).fill_nan(0))
        .with_columns(expected_share=unbounded.clip(pl.col("share_low"), pl.col("share_high")))
        .with_columns(relative_error=((1 - expected) / (expected * evidence) + drift**2).sqrt())
    )


def _drift() -> pl.Expr:
    """By the method of moments, from how much more than chance the recent shares differ from the earlier ones."""
    told = (pl.min_horizontal(_total, _earlier_total) >= MIN_EARLIER) & (_overall > 0)
    by_chance = _overall * (1 - _overall) * (1 / _total + 1 / _earlier_total)
    beyond = (_share - _earlier_guests / _earlier_total) ** 2 - by_chance
    variance = (beyond / _overall).filter(told).sum() / _overall.filter(told).sum()
    return variance.clip(MIN_DRIFT**2, MAX_DRIFT**2).sqrt().fill_nan(USUAL_DRIFT)


def _against_peers(figures: pl.DataFrame, sign: int, settings: PrioritiesSettings) -> pl.DataFrame:
    """A difference that only the whole period can prove counts too, while the recent reviews still show it."""
    counts = "guests", "total", "all_guests", "all_total"
    figures = figures.with_columns(peer_sum(pl.col(name), "subject").alias(f"peer_{name}") for name in counts)
    best = best_quarter(
        pl.when(_total >= settings.min_reviews).then("expected_share"), 0.25 if sign == COMPLAINT else 0.75
    )
    peers = pl.when(pl.col("peer_total") > 0).then(pl.col("peer_guests") / pl.col("peer_total"))
    p = pl.when(~IS_GENERAL & pl.col("all_p").is_not_null()).then(2 * pl.min_horizontal("p", "all_p"))
    still = (pl.col("share_low") > pl.col("peer_share")).fill_null(False) & (_guests >= settings.min_guests)
    return figures.with_columns(
        p_higher(figures, "guests", "total", "peer_guests", "peer_total"),
        all_p=p_higher(figures, "all_guests", "all_total", "peer_all_guests", "peer_all_total"),
        peer_share=pl.when(IS_CHAIN).then(best.over("subject")).otherwise(peers),
    ).with_columns(
        stands_out=discoveries(p, settings.false_alarms) & still, excess=_guests - _total * pl.col("peer_share")
    )
