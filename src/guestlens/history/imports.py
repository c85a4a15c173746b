"""Entering read exports into a catalog and its chains' ledgers. `check` does the same with an empty catalog."""

import hashlib
from collections.abc import Callable, Sequence

import polars as pl

from guestlens.history.ledger import Ledger
from guestlens.schemas.catalog import Catalog
from guestlens.schemas.imports import REJECTED, Batch, Import

ERASED = "the review was erased"


def enter(catalog: Catalog, batches: Sequence[Batch], ledger_of: Callable[[str], Ledger]) -> list[Batch]:
    """Returns the batches as entered. One that reads an earlier import's file in another way takes its place."""
    origins = {batch.record.origin for batch in batches}
    replaced = {each.origin: each for each in catalog.imports if each.origin in origins}
    restored = {each.origin for each in replaced.values() if was_saved_over(each, catalog.imports)}
    catalog.imports = [each for each in catalog.imports if each.origin not in origins]
    for chain in sorted({chain for each in replaced.values() for chain in each.chains}):
        ledger_of(chain).remove(replaced.values())
    entered = []
    for batch in batches:
        record = _numbered(catalog, batch.record)
        if old := replaced.get(record.origin):
            _succeed(record, old, keeps_order=record.origin not in restored or record.location != old.location)
        catalog.imports.append(record)
        forms = batch.forms.with_columns(
            pl.col("chain").replace({name: catalog.spelling(name) for name in batch.record.chains}),
            _salted(batch.forms["guest_key"], catalog.salt),
        )
        rejected = [batch.rejected]
        for chain in record.chains:
            turned_away = ledger_of(chain).add(record, forms.filter(pl.col("chain") == chain))
            rejected.append(REJECTED.check(turned_away.select("chain", "sheet", "row", reason=pl.lit(ERASED))))
            record.rejected += turned_away.height
        entered.append(Batch(record, forms.clear(), pl.concat(rejected), batch.tree))
    return entered


def was_saved_over(record: Import, imports: Sequence[Import]) -> bool:
    """If so, the same content at that place again is the user going back, and no longer the old import."""
    return any(each.corrects == record.number for each in imports)


def _numbered(catalog: Catalog, read: Import) -> Import:
    catalog.last_import += 1
    record = read.model_copy(deep=True, update={"number": catalog.last_import, "order": catalog.last_import})
    record.chains = {catalog.spelling(name): rows for name, rows in read.chains.items()}
    record.notes = {catalog.spelling(name): notes for name, notes in read.notes.items()}
    return record


def _succeed(record: Import, old: Import, keeps_order: bool) -> None:
    """Reading January's file again must not undo February's edits."""
    record.replaces = old.number
    if keeps_order:
        record.order = old.order
    if old.domain_given and not record.domain_given and record.chains.keys() <= old.chains.keys():
        record.domain, record.domain_given = old.domain, True


def _salted(guests: pl.Series, salt: str) -> pl.Series:
    keys = {
        guest: hashlib.blake2b(guest.encode(), key=salt.encode(), digest_size=10).hexdigest()
        for guest in guests.drop_nulls().unique()
    }
    return guests.replace_strict(keys, default=None, return_dtype=pl.String)
