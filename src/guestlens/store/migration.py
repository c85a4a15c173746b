"""Bringing a workspace of format 1, which release 0.1.0 wrote, up to today's.

The old files are only read. The new ones count once the catalog is replaced, so a killed migration starts afresh.
"""

from pathlib import Path

import polars as pl

from guestlens.history.feeds import describe_scales
from guestlens.history.ledger import Ledger
from guestlens.history.names import feed_name
from guestlens.schemas.catalog import FORMAT, Catalog, Chain
from guestlens.schemas.imports import HISTORY, Import, dated
from guestlens.store.forms import save_ledger
from guestlens.store.layout import generations_folder


def migrate(catalog: Catalog) -> None:
    """Every review keeps its id, and the form that counted."""
    for record in catalog.imports:
        record.order = record.number
        record.feed.name = feed_name(record.source)
    for chain, entry in catalog.chains.items():
        if entry.generation:
            forms = _read(generations_folder(chain) / entry.generation)
            imports = catalog.imports_of(chain)
            entry.incomplete = entry.awaited = [each.number for each in imports if _has_lost(each, chain, entry, forms)]
            for (number,), rows in forms.partition_by("import", as_dict=True).items():
                _describe(next(each for each in imports if each.number == number), rows)
            ledger = Ledger(catalog, chain, _history(forms) if forms.height else None)
            ledger.find_places()
            save_ledger(catalog, ledger)
    catalog.format = FORMAT


def _read(folder: Path) -> pl.DataFrame:
    """Format 1 kept no digests. A file that can't be read shows as rows that its imports lack."""
    parts = []
    for file in sorted(folder.glob("*.parquet")):
        try:
            parts.append(pl.read_parquet(file.read_bytes()))
        except (pl.exceptions.PolarsError, pl.exceptions.PanicException):
            continue
    if not parts:
        return pl.DataFrame(schema={"import": pl.Int64})
    # `edited` held the time of writing where the export gave no other.
    is_writing = pl.col("edited").dt.date() == pl.col("date")
    return pl.concat(parts).with_columns(
        written=pl.when(is_writing & (pl.col("edited") != pl.col("edited").dt.truncate("1d"))).then("edited"),
        edited=pl.when((~is_writing).any().over("import")).then("edited"),
        source=pl.lit(None, pl.String),
    )


def _has_lost(record: Import, chain: str, entry: Chain, forms: pl.DataFrame) -> bool:
    """An erased review may have been twice in an export."""
    return record.chains[chain] - (forms["import"] == record.number).sum() > 2 * len(entry.erased_ids)


def _describe(record: Import, rows: pl.DataFrame) -> None:
    """An import of several chains is described by the one that reaches furthest."""
    span, as_of, scraped = dated(rows.filter((pl.col("date") <= record.time.date()).fill_null(True)))
    if not record.as_of or (as_of and as_of > record.as_of):
        record.span, record.as_of, record.scraped = span, as_of, scraped
    # Format 1 didn't note whether a scale was given, so none is overruled, and only a wider one is passed on.
    scales = describe_scales(rows.with_columns(scale_guessed=False))
    record.scales |= {source: scale for source, scale in scales.items() if scale.top > 5}


def _history(forms: pl.DataFrame) -> pl.DataFrame:
    forms = forms.sort(~pl.col("current"), "import", "row").with_columns(
        repeat=~pl.struct("review_id", "import").is_first_distinct(),
        export_id="source_id",
        date_precision=pl.when(pl.col("date").is_not_null()).then(pl.lit("day")),
        hotel_from_file=False,
        categories=pl.lit([], HISTORY.columns["categories"]),
    )
    content = [name for name in HISTORY.columns if name in forms.columns and name != "current"]
    once = forms.group_by(content, maintain_order=True).agg(
        pl.col("current").any(), imports=pl.col("import").unique().sort()
    )
    missing = (pl.lit(None).alias(name) for name in HISTORY.columns if name not in once.columns)
    return HISTORY.check(once.with_columns(missing))
