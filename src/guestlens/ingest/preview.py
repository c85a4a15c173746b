"""How exports would be read, and what could be learnt from them. Nothing is stored."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import polars as pl

from guestlens.history.feeds import scale_doubts
from guestlens.history.imports import enter
from guestlens.history.ledger import Ledger
from guestlens.ingest.batches import Intake
from guestlens.ingest.notes import counted, describe, passed_over, scales_of
from guestlens.ingest.options import instructions
from guestlens.ingest.outlook import outlook
from guestlens.ingest.reading import require_reviews
from guestlens.ingest.sources import exports
from guestlens.schemas.catalog import Catalog
from guestlens.schemas.imports import Import
from guestlens.schemas.reviews import TEXT_FIELDS
from guestlens.settings.ingest import ReadOptions

THIN = 30  # reviews of one hotel in one year
_LISTED = 20  # rejected rows


def preview(
    sources: Sequence[str | Path | pl.DataFrame],
    chain: str | None,
    options: ReadOptions,
    earlier: Sequence[Import] = (),
) -> dict[str, Any]:
    """JSON values. The columns and the domain are those of the largest export. `earlier` imports lend their feeds."""
    intake = Intake(chain, instructions(options), earlier)
    for number, export in enumerate(exports(sources)):
        intake.add(export, origin=str(number))
    readings = intake.finish()
    if not (batches := intake.batches()):
        require_reviews(readings, chain)
    catalog = Catalog(imports=[each.model_copy(deep=True) for each in earlier], salt="")
    catalog.last_import = max((each.number for each in earlier), default=0)
    ledgers: dict[str, Ledger] = {}
    entered = enter(catalog, batches, lambda name: ledgers.setdefault(name, Ledger(catalog, name)))
    reviews = pl.concat(ledger.reviews() for ledger in ledgers.values())
    forms = pl.concat(reading.forms for reading in readings)
    rejected = pl.concat(reading.rejected.with_columns(file=pl.lit(reading.name)) for reading in readings)
    largest = max(readings, key=lambda reading: reading.forms.height)
    first, last, nps = reviews.select(first=pl.min("date"), last=pl.max("date"), nps=100 * pl.mean("nps_class")).row(0)
    return {
        "rows": forms.height + rejected.height,
        "reviews": reviews.height,
        "duplicates": forms.height - reviews.height,
        "rejected": rejected.height,
        "left_out": sum(count for reading in readings for count in reading.left_out.values()),
        "with_text": reviews.filter(pl.any_horizontal(pl.col(TEXT_FIELDS).is_not_null())).height,
        "with_rating": reviews["rating"].count(),
        "with_date": reviews["date"].count(),
        "hotels": reviews.n_unique(["chain", "hotel"]),
        "chains": _counts(reviews["chain"]),
        "domain": largest.domain,
        "first_date": first and first.isoformat(),
        "last_date": last and last.isoformat(),
        **_scale_facts(reviews),
        "nps": None if nps is None else round(nps, 1),
        "nps_basis": "recommend question" if reviews["recommend"].count() else None if nps is None else "rating",
        "languages": _counts(reviews["language"]),
        "sources": _counts(reviews["source"]),
        "criteria": _counts(reviews["criteria"].explode().struct.field("name")),
        "columns": {
            role: names if role in ("criteria", "categories") or len(names) > 1 else names[0]
            for role, names in largest.roles.items()
        },
        "unused_columns": largest.unused,
        "rejected_rows": [
            {key: value for key, value in row.items() if value is not None and (key != "file" or len(readings) > 1)}
            for row in rejected.sort("file", "sheet", "row").drop("chain").head(_LISTED).iter_rows(named=True)
        ],
        "methods": outlook(reviews, largest.domain),
        "warnings": [
            *intake.notes,
            *dict.fromkeys(note for reading in readings for note in reading.notes),
            *dict.fromkeys(note for batch in entered for note in scale_doubts(batch.record)),
            *describe(forms, rejected),
            *passed_over(largest),
            *_thin(reviews),
        ],
    }


def _counts(names: pl.Series) -> dict[str, int]:
    counts = names.drop_nulls().alias("name").value_counts()
    return dict(counts.sort("count", "name", descending=[True, False]).iter_rows())


def _scale_facts(reviews: pl.DataFrame) -> dict[str, Any]:
    """The commonest scale, with the mean of its own ratings alone. With no rating, the recommend question's."""
    if not reviews["rating"].count():
        reviews = reviews.with_columns(rating="recommend", scale_low=0, scale_high=10)
    scales = [
        {"scale": [int(low), int(high)], "reviews": count, "mean_rating": round(mean, 4)}
        for low, high, count, mean in scales_of(reviews).iter_rows()
    ]
    commonest = scales[0] if scales else {}
    return {"scale": commonest.get("scale"), "mean_rating": commonest.get("mean_rating"), "scales": scales}


def _thin(reviews: pl.DataFrame) -> list[str]:
    sizes = reviews.group_by("chain", "hotel", pl.col("date").dt.year()).len()["len"]
    if not (thin := int((sizes < THIN).sum())):
        return []
    unit = "hotel-year" if reviews["date"].count() else "hotel"
    return [f"Thin data: {thin:,} of {counted(len(sizes), unit)} with under {THIN} reviews, too few for figures."]
