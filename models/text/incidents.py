"""Which of the encoder's incidents to believe. Most sentences report none, so most of its faint ones are wrong."""

import polars as pl

from guestlens.schemas.tags import INCIDENT_ASPECTS

UNBACKED_INCIDENT = 0.5  # how sure the encoder must be, where no complaint in the sentence goes with it
_ILLNESS = "food.restaurant", "cleanliness.room", "cleanliness.bathroom", "cleanliness.pests"
_BACKING = pl.DataFrame(
    [(kind, aspect) for kind, aspects in INCIDENT_ASPECTS.items() for aspect in aspects]
    + [("injury", aspect) for aspect in _ILLNESS],
    schema=["kind", "aspect"],
    orient="row",
)


def credible(incidents: pl.DataFrame, opinions: pl.DataFrame) -> pl.DataFrame:
    """An incident is `backed` where its sentence also makes a complaint of its kind, as pests are of cleanliness."""
    key = "review_id", "sentence", "kind"
    backed = opinions.filter(pl.col("score") < 0).join(_BACKING, on="aspect").select(*key, backed=True).unique()
    return (
        incidents.join(backed, on=key, how="left", maintain_order="left")
        .with_columns(pl.col("backed").fill_null(False))
        .filter(pl.col("backed") | (pl.col("confidence") >= UNBACKED_INCIDENT))
    )
