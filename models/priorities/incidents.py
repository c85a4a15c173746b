"""Reports that someone must look into, even once."""

import polars as pl

from guestlens.models.feedback.catalogue import IS_ASPECT
from guestlens.models.feedback.counts import Feedback
from guestlens.models.text.incidents import credible
from guestlens.schemas.annotations import QUOTE
from guestlens.schemas.aspects import AspectTree
from guestlens.schemas.feedback import COMPLAINT
from guestlens.schemas.tags import INCIDENT_ASPECTS, INCIDENT_KINDS

SURE = 0.95
_NAMES = {
    "injury": "Injury or illness",
    "hazard": "Hazard",
    "theft": "Theft or intrusion",
    "pests": "Pests",
    "billing": "Billing error",
}


def reported(found: pl.DataFrame, opinions: pl.DataFrame, sentences: pl.DataFrame, tree: AspectTree) -> pl.DataFrame:
    """Each review's kinds of incident, with the surest sentence of each, and whose they are to look into."""
    aspects = {
        kind: next((each for each in INCIDENT_ASPECTS[kind] if each in tree.leaves), None) for kind in INCIDENT_KINDS
    }
    kinds = pl.DataFrame(
        [
            (
                kind,
                _NAMES[kind],
                aspect or f"incident.{kind}",
                tree.leaves[aspect].department if aspect else "Management",
            )
            for kind, aspect in aspects.items()
        ],
        schema=["kind", "name", "aspect", "department"],
        orient="row",
    )
    text = pl.col("text")
    return (
        credible(found, opinions)
        .with_columns(sure=pl.col("backed") & (pl.col("confidence") >= SURE))
        .sort(~pl.col("sure"), -pl.col("confidence"), "sentence")
        .unique(["review_id", "kind"], keep="first", maintain_order=True)
        .join(sentences.select("review_id", "sentence", "text"), on=["review_id", "sentence"])
        .join(kinds, on="kind")
        .with_columns(quote=pl.struct("review_id", text, start=0, end=text.str.len_chars()).cast(QUOTE))
        .drop("sentence", "text", "backed")
    )


def incidents(now: Feedback, reports: pl.DataFrame, min_confidence: float) -> pl.DataFrame:
    """The period's reports, and every complaint about a leaf that a user's tree marks as an `incident`."""
    likely = pl.col("confidence") >= min_confidence
    marked = (
        now.raised(COMPLAINT)
        .filter(likely)
        .join(now.catalogue.filter("incident", IS_ASPECT), on=["subject", "aspect"])
        .join(reports.filter(likely), on=["review_id", "aspect"], how="anti")
        .select(*reports.drop("kind").columns, kind="aspect")
    )
    gravity = pl.col("kind").replace_strict(INCIDENT_KINDS, range(len(INCIDENT_KINDS)), default=len(INCIDENT_KINDS))
    return (
        pl.concat([reports.filter(likely), marked], how="diagonal_relaxed")
        .join(now.guests.select("review_id", "hotel", "date"), on="review_id")
        .sort(gravity, ~pl.col("sure"), -pl.col("date").cast(pl.Int32), "review_id", "kind", nulls_last=True)
    )
