"""Empirical Bayes: the less hotels truly differ, the more each one's figure is drawn toward the chain's."""

import polars as pl

from guestlens.models.feedback.scopes import IS_CHAIN, of_chain

PRIOR_GUESTS = 5, 300  # the least and the most that the chain counts for


def prior_guests(mean: pl.Expr, guests: pl.Expr, variance: pl.Expr) -> pl.Expr:
    """How many of a hotel's own guests the chain's mean counts for, by the method of moments; 0 for the chain itself.

    The rows are the scopes of one figure, and `variance` is between single guests.
    """
    is_hotel = ~IS_CHAIN & (guests > 0)
    sizes = guests.cast(pl.Float64).filter(is_hotel)
    between = (guests * (mean - of_chain(mean)) ** 2).filter(is_hotel).sum() - variance * (sizes.len().cast(int) - 1)
    spread = between / (sizes.sum() - (sizes**2).sum() / sizes.sum())
    prior = (variance / spread.fill_nan(0).clip(1e-12)).clip(*PRIOR_GUESTS)
    return pl.when(guests == of_chain(guests)).then(0).otherwise(prior)


def shrunk(total: pl.Expr, guests: pl.Expr, prior_mean: pl.Expr, prior: pl.Expr) -> pl.Expr:
    """The mean of these guests' `total`, and of `prior` more guests at `prior_mean`."""
    return (total + prior * prior_mean) / (guests + prior)
