"""Which kind of traveller is being failed, and by what."""

import polars as pl
from scipy.special import ndtr

from guestlens.models.feedback.catalogue import IS_GENERAL
from guestlens.models.feedback.chance import discoveries
from guestlens.models.feedback.quotes import NO_PROOF
from guestlens.models.feedback.scopes import attach, in_scopes
from guestlens.models.feedback.trips import travelling
from guestlens.models.intervals import nps_with_interval
from guestlens.schemas.feedback import PROOF
from guestlens.schemas.reviews import DETRACTOR
from guestlens.settings.priorities import PrioritiesSettings


def travellers(guests: pl.DataFrame, trips: pl.DataFrame, settings: PrioritiesSettings) -> pl.DataFrame:
    classes, size = pl.col("nps_class").cast(pl.Int64), pl.col("guests")
    table = (
        in_scopes(travelling(guests).drop_nulls("nps_class"))
        .group_by("hotel", "trip_type")
        .agg(
            *nps_with_interval(),
            guests=pl.len().cast(pl.Int64),
            detractors=(classes == DETRACTOR).sum(),
            net=classes.sum(),
            decided=classes.abs().sum(),
            guest_ids=pl.col("review_id").sort(),
        )
    )
    everyone, net, decided = (pl.col(name).sum().over("hotel") for name in ("guests", "net", "decided"))
    others = everyone - size
    error = 100 * ((decided / everyone - (net / everyone) ** 2) * (1 / size + 1 / others)).sqrt()
    table = (
        table.with_columns(
            pl.when(size >= settings.min_reviews).then(pl.col("nps", "nps_low", "nps_high")),
            others_nps=pl.when(others >= settings.min_reviews).then(100 * (net - pl.col("net")) / others),
        )
        .with_columns(z=(pl.col("nps") - pl.col("others_nps")) / error)
        .sort("hotel", "trip_type")
    )
    table = table.with_columns(p=pl.Series(ndtr(table["z"].to_numpy()), nan_to_null=True)).with_columns(
        failed=discoveries(pl.col("p"), settings.false_alarms).over("hotel")
    )
    return (
        attach(table, _own_complaint(trips), "trip_type")
        .with_columns(NO_PROOF)
        .sort(pl.col("hotel").fill_null(""), "nps", -size, "trip_type", nulls_last=True)
    )


def _own_complaint(trips: pl.DataFrame) -> pl.DataFrame:
    """Of the complaints that a kind of traveller makes more than the others do, the one with the most extra guests."""
    extra = pl.col("guests") - pl.col("total") * pl.col("others_share")
    return (
        trips.filter("stands_out", "changeable", ~IS_GENERAL)
        .sort(~pl.col("specific"), -extra, "subject")
        .unique(["hotel", "trip_type"], keep="first")
        .select("hotel", "trip_type", "name", *PROOF, complaints="guests")
    )
