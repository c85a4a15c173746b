"""Which kind of traveller is being failed, and by what."""

import polars as pl
from scipy.special import ndtr

from guestlens.models.intervals import nps_with_interval
from guestlens.models.priorities.chance import discoveries, p_higher
from guestlens.models.priorities.feedback import COMPLAINT, Feedback, proof
from guestlens.models.priorities.scopes import attach, in_scopes
from guestlens.schemas.reviews import DETRACTOR
from guestlens.settings.priorities import PrioritiesSettings

MAX_KINDS = 8  # an export's own words for trip types can be countless


def travellers(feedback: Feedback, settings: PrioritiesSettings) -> pl.DataFrame:
    guests = feedback.reviews.drop_nulls(["trip_type", "nps_class"])
    kinds = guests.group_by("trip_type").len().sort(-pl.col("len").cast(int), "trip_type").head(MAX_KINDS)
    guests = guests.join(kinds, on="trip_type", how="semi")
    classes, size = pl.col("nps_class").cast(pl.Int64), pl.col("guests")
    table = (
        in_scopes(guests)
        .group_by("hotel", "trip_type")
        .agg(
            *nps_with_interval(),
            guests=pl.len().cast(pl.Int64),
            detractors=(classes == DETRACTOR).sum(),
            net=classes.sum(),
            decided=classes.abs().sum(),
            read=pl.col("read").sum().cast(pl.Int64),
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
            others_read=pl.col("read").sum().over("hotel") - pl.col("read"),
        )
        .with_columns(z=(pl.col("nps") - pl.col("others_nps")) / error)
        .sort("hotel", "trip_type")
    )
    table = table.with_columns(p=pl.Series(ndtr(table["z"].to_numpy()), nan_to_null=True)).with_columns(
        failed=discoveries(pl.col("p"), settings.false_alarms).over("hotel")
    )
    return (
        attach(table, _own_complaint(feedback, guests, table, settings), "trip_type")
        .with_columns(pl.col("quotes", "review_ids").fill_null([]))
        .sort(pl.col("hotel").fill_null(""), "nps", -size, "trip_type", nulls_last=True)
    )


def _own_complaint(
    feedback: Feedback, guests: pl.DataFrame, kinds: pl.DataFrame, settings: PrioritiesSettings
) -> pl.DataFrame:
    """Of the complaints that a kind of traveller makes more than the others do, the one with the most extra guests."""
    complaints = feedback.mentions.filter(sign=COMPLAINT).join(
        guests.select("review_id", "trip_type"), on="review_id", maintain_order="left"
    )
    count = pl.col("complaints")
    table = (
        in_scopes(complaints)
        .group_by("hotel", "trip_type", "aspect")
        .agg(*proof(pl.col("sign") == COMPLAINT), complaints=pl.len().cast(pl.Int64))
        .with_columns(others=count.sum().over("hotel", "aspect") - count)
        .join(feedback.aspects.filter("changeable"), on="aspect")
    )
    table = attach(table, kinds.select("hotel", "trip_type", "read", "others_read"), "trip_type")
    extra = count - pl.col("read") * pl.col("others") / pl.col("others_read")
    return (
        table.with_columns(p_higher(table, "complaints", "read", "others", "others_read"))
        .filter(discoveries(pl.col("p"), settings.false_alarms).over("hotel", "trip_type"))
        .sort(-extra, "aspect")
        .unique(["hotel", "trip_type"], keep="first")
        .select("hotel", "trip_type", "name", "complaints", "quotes", "sure_quotes", "review_ids")
    )
