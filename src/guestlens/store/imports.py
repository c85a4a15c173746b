"""Adding exports to the store, and taking them out again."""

import hashlib
from collections.abc import Sequence
from contextlib import ExitStack
from datetime import UTC, datetime

import polars as pl

from guestlens.errors import UserError
from guestlens.schemas.imports import REJECTED, Batch, identify
from guestlens.store.access import alone
from guestlens.store.annotations import forget
from guestlens.store.catalog import Catalog, Chain, Import, changing, retried, viewing
from guestlens.store.erasure import remove_findings
from guestlens.store.forms import is_erased, load_forms, lost_ids, save_forms
from guestlens.store.layout import chain_folder


def list_imports() -> list[Import]:
    with viewing() as catalog:
        return catalog.imports


@retried
def add_imports(batches: Sequence[Batch]) -> list[Import]:
    """Store all the batches or none. One that reads an earlier import's file in another way takes its place."""
    with changing() as catalog:
        origins = {batch.origin for batch in batches}
        replaced = {each.origin: each for each in catalog.imports if each.origin in origins}
        catalog.imports = [each for each in catalog.imports if each.origin not in origins]
        admitted = [_admit(catalog, batch) for batch in batches]
        records = [record for record, _ in admitted]
        catalog.imports += records
        for new in records:
            if old := replaced.get(new.origin):
                new.replaces = old.number
                if old.domain_given and not new.domain_given and new.chains.keys() <= old.chains.keys():
                    new.domain, new.domain_given = old.domain, True
        arriving = pl.concat(forms for _, forms in admitted)
        by_number = {record.number: record for record in records}
        for chain in sorted({chain for each in (*records, *replaced.values()) for chain in each.chains}):
            _count(by_number, _rebuild(catalog, chain, arriving.filter(pl.col("chain") == chain)))
    return records


@retried
def undo_import(number: int) -> Import:
    """Leave the store as if this import had never been made."""
    with ExitStack() as held:
        for chain in sorted(chain for each in list_imports() if each.number == number for chain in each.chains):
            held.enter_context(alone(chain))
        catalog = held.enter_context(changing())
        record = next((each for each in catalog.imports if each.number == number), None)
        if record is None:
            raise UserError(f"There is no import {number}. `guestlens imports` lists them.")
        catalog.imports.remove(record)
        for chain in record.chains:
            _rebuild(catalog, chain)
            remove_findings(chain)
    return record


def _admit(catalog: Catalog, batch: Batch) -> tuple[Import, pl.DataFrame]:
    """Number the import, salt its guests, turn erased reviews away, and write its rejected rows and its tree."""
    catalog.last_import += 1
    spelling = {name: catalog.spelling(name) for name in batch.notes}
    forms = batch.forms.with_columns(
        pl.col("chain").replace(spelling),
        _salted(batch.forms["guest_key"], catalog.salt),
        pl.lit(catalog.last_import, pl.Int64).alias("import"),
    )
    chains = dict(forms["chain"].value_counts().sort("chain").iter_rows())
    erased = pl.lit(False)
    for chain in chains:
        if (entry := catalog.chains.setdefault(chain, Chain())).erased_marks:
            erased |= (pl.col("chain") == chain) & is_erased(entry)
    turned_away = forms.filter(erased).select("chain", "sheet", "row", reason=pl.lit("the review was erased"))
    rejected = pl.concat([batch.rejected, REJECTED.check(turned_away)])
    record = Import(
        number=catalog.last_import,
        source=batch.source,
        origin=batch.origin,
        key=batch.key,
        time=datetime.now(UTC),
        chains=chains,
        rows=batch.forms.height + batch.rejected.height,
        kept=0,
        duplicates=forms.height - turned_away.height,
        updated=0,
        rejected=rejected.height,
        left_out=batch.left_out,
        notes={spelling[name]: notes for name, notes in batch.notes.items()},
        domain=_keep_tree(batch.tree, list(chains)) if batch.tree else batch.domain,
        domain_given=batch.domain_given,
    )
    if rejected.height:
        record.rejected_file.parent.mkdir(exist_ok=True)
        columns = ["row", "reason"] + (["sheet"] if rejected["sheet"].count() else [])
        rejected.sort("sheet", "row").select(columns).write_csv(record.rejected_file)
    return record, forms.filter(~erased)


def _salted(guests: pl.Series, salt: str) -> pl.Series:
    keys = {
        guest: hashlib.blake2b(guest.encode(), key=salt.encode(), digest_size=10).hexdigest()
        for guest in guests.drop_nulls().unique()
    }
    return guests.replace_strict(keys, default=None, return_dtype=pl.String)


def _keep_tree(tree: bytes, chains: list[str]) -> str:
    name = f"tree-{hashlib.sha256(tree).hexdigest()[:12]}.yaml"
    for chain in chains:
        chain_folder(chain).mkdir(parents=True, exist_ok=True)
        draft = chain_folder(chain) / "tree.draft"
        draft.write_bytes(tree)
        draft.replace(chain_folder(chain) / name)
    return name


def _rebuild(catalog: Catalog, chain: str, *arriving: pl.DataFrame) -> pl.DataFrame:
    """Write the chain anew from the forms of the imports that the catalog lists."""
    before = load_forms(catalog, chain)
    staying = before.filter(pl.col("import").is_in([each.number for each in catalog.imports])).sort("import", "row")
    forms = identify(pl.concat([staying.drop("review_id", "current"), *arriving]))
    save_forms(catalog, chain, forms)
    if gone := lost_ids(before, forms):
        forget(chain, gone)
    return forms


def _count(records: dict[int, Import], forms: pl.DataFrame) -> None:
    """A review counts as kept by the first import that brought it."""
    current = forms.select("import", "current", first=pl.col("import").min().over("review_id")).filter("current")
    for latest, first, count in current.group_by("import", "first").len().iter_rows():
        if first in records:
            records[first].kept += count
            records[first].duplicates -= count
        if latest in records and first < latest:
            records[latest].updated += count
