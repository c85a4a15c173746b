"""Adding exports to the store, and taking them out again."""

from collections.abc import Sequence
from contextlib import ExitStack

import polars as pl

from guestlens.errors import UserError
from guestlens.history.imports import enter, was_saved_over
from guestlens.history.ledger import Ledger
from guestlens.schemas.catalog import Catalog
from guestlens.schemas.imports import Batch, Import
from guestlens.store.access import alone
from guestlens.store.annotations import forget
from guestlens.store.catalog import changing, retried, viewing
from guestlens.store.disk import write_private
from guestlens.store.erasure import remove_findings
from guestlens.store.forms import incomplete_imports, lost_ids, open_ledger, save_ledger, still_awaited
from guestlens.store.trees import is_tree_intact, keep_tree, tree_name


def list_imports() -> list[Import]:
    with viewing() as catalog:
        return catalog.imports


def standing_imports() -> list[Import]:
    """Those whose file, if it hasn't changed, has nothing to add: none was corrected since, or lost to damage."""
    with viewing(repair=True) as catalog:
        lost = {number for chain in catalog.chains for number in incomplete_imports(catalog, chain)}
        return [
            each
            for each in catalog.imports
            if each.number not in lost
            and not was_saved_over(each, catalog.imports)
            and all(is_tree_intact(chain, each.domain) for chain in each.chains)
        ]


def awaited_repairs(chains: Sequence[str]) -> list[str]:
    """What these chains still lack, in sentences."""
    with viewing() as catalog:
        return [message for chain in chains if (message := still_awaited(catalog, chain))]


@retried
def add_imports(batches: Sequence[Batch]) -> list[Import]:
    """Store all the batches or none."""
    with changing() as catalog:
        ledgers = _Ledgers(catalog)
        entered = enter(catalog, batches, ledgers.of)
        for batch in entered:
            if batch.tree:
                batch.record.domain = tree_name(batch.tree)
                for chain in batch.record.chains:
                    keep_tree(chain, batch.tree)
            _write_rejected(batch)
        ledgers.save()
    return [batch.record for batch in entered]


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
        ledgers = _Ledgers(catalog)
        for chain in record.chains:
            ledger = ledgers.of(chain)
            ledger.remove([record])
            ledger.entry.awaited = ledger.entry.incomplete  # their lost forms may be the ones that now count
            remove_findings(chain)
        ledgers.save()
    return record


class _Ledgers:
    """The chains that one change touches."""

    def __init__(self, catalog: Catalog) -> None:
        self._catalog = catalog
        self._open: dict[str, tuple[Ledger, pl.DataFrame]] = {}

    def of(self, chain: str) -> Ledger:
        if chain not in self._open:
            ledger = open_ledger(self._catalog, chain)
            self._open[chain] = ledger, ledger.history.select("review_id")
        return self._open[chain][0]

    def save(self) -> None:
        for chain, (ledger, before) in self._open.items():
            save_ledger(self._catalog, ledger)
            if gone := lost_ids(before, ledger.history):
                forget(chain, gone)


def _write_rejected(batch: Batch) -> None:
    if batch.rejected.height:
        batch.record.rejected_file.parent.mkdir(exist_ok=True)
        columns = ["row", "reason"] + (["sheet"] if batch.rejected["sheet"].count() else [])
        # A spreadsheet would take a sheet named "=1+1" for a formula.
        rows = batch.rejected.sort("sheet", "row").with_columns(pl.col("sheet").str.replace(r"^(\s*[=+@-])", "'$1"))
        write_private(batch.record.rejected_file, rows.select(columns).write_csv().encode())
