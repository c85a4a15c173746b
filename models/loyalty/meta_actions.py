"""What a hotel can do: end one complaint. In CLIRS that counts where it goes with a low sub-rating."""

import polars as pl

from guestlens.models.feedback.catalogue import IS_GENERAL
from guestlens.models.feedback.counts import Feedback
from guestlens.models.intervals import share_with_interval
from guestlens.schemas.feedback import COMPLAINT, RATING
from guestlens.schemas.loyalty import CLIRS, META_ACTIONS
from guestlens.schemas.table import Tables

# Guests who made a complaint and gave the sub-rating a low mark, for the one to count as a trigger of the other.
MIN_TRIGGERS = 3


def mine_triggers(stage: Tables, attributes: pl.DataFrame) -> pl.DataFrame:
    """The changeable complaints of a core sub-rating's area that clearly go with a low answer."""
    text, ratings = Feedback.of(stage, "text"), Feedback.of(stage, "ratings")
    core = attributes.filter("core", system=CLIRS).select("area", criterion="attribute")
    answers = (
        ratings.mentions.select(
            "review_id", criterion=pl.col("aspect").str.strip_prefix(RATING), low=pl.col("score") < 0
        )
        .join(text.guests.filter("read", not stage.facts["partly_read"]), on="review_id", how="semi")
        .join(core, on="criterion")
        .with_columns(answered=pl.len().over("criterion"), all_low=pl.col("low").sum().over("criterion"))
    )
    guests, low = pl.col("guests"), pl.col("low")
    return (
        text.raised(COMPLAINT)
        .join(text.catalogue.filter("changeable", ~IS_GENERAL), on="subject", how="semi")
        .select("review_id", "aspect", "issue", area=pl.col("aspect").str.extract(r"^(\w+)"))
        .join(answers, on=["review_id", "area"])
        .group_by("criterion", "aspect", "issue")
        .agg(low.sum(), pl.first("answered", "all_low"), guests=pl.len())
        .filter(low >= MIN_TRIGGERS, guests < pl.col("answered"))
        .with_columns(
            *share_with_interval(low, guests, "low_share"),
            others_low_share=(pl.col("all_low") - low) / (pl.col("answered") - guests),
        )
        .filter(pl.col("low_share_low") > pl.col("others_low_share"))
        .sort("criterion", "aspect", "issue")
        .pipe(META_ACTIONS.trim)
    )
