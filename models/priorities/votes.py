"""Which problems each method finds. A method that finds none at all has no vote."""

from collections.abc import Mapping

import polars as pl

from guestlens.models.priorities.feedback import Source
from guestlens.models.priorities.scopes import IS_CHAIN
from guestlens.schemas import loyalty, opportunities, revisit, segments
from guestlens.schemas.table import Table

WITNESSES = (
    opportunities.OUTCOMES,
    revisit.DRIVERS,
    loyalty.GAINS,
    loyalty.CRITERIA_GAINS,
    segments.SEGMENTS,
    segments.DRIVERS,
)
# With enough reviews every aspect is a problem by some measure, so only a method's first few count.
LEADING_ASPECTS, LEADING_QUESTIONS = 10, 3


def votes(tables: Mapping[Table, pl.DataFrame], source: Source) -> dict[str, set[str]]:
    """`tables` holds those of WITNESSES whose methods finished."""

    def table(declared: Table) -> pl.DataFrame:
        return tables.get(declared, declared.from_rows([]))

    if source == "text":
        limit = LEADING_ASPECTS
        found = {
            "opportunities": table(opportunities.OUTCOMES).filter("changeable", pl.col("unhappy") > 0)["aspect"],
            "revisit": table(revisit.DRIVERS).filter(direction="away").sort("rank", "hotel_class")["aspect"],
            "loyalty": table(loyalty.GAINS).filter(IS_CHAIN, "reliable")["aspect"],
            "segments": table(segments.SEGMENTS)["aspect"],
        }
    else:
        limit = LEADING_QUESTIONS
        weights = table(segments.DRIVERS).group_by("criterion").agg((pl.col("importance") * pl.col("guests")).sum())
        found = {
            "loyalty": "rating." + table(loyalty.CRITERIA_GAINS).filter(IS_CHAIN, "reliable")["criterion"],
            "segments": "rating." + weights.sort(-pl.col("importance").round(6), "criterion")["criterion"],
        }
    leading = {method: set(each.drop_nulls().unique(maintain_order=True).head(limit)) for method, each in found.items()}
    return {method: aspects for method, aspects in leading.items() if aspects}
