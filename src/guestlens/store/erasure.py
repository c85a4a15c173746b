"""Erasing reviews for good."""

from collections.abc import Sequence

import polars as pl

from guestlens.errors import UserError
from guestlens.history.ledger import Ledger
from guestlens.progress import say
from guestlens.store import results
from guestlens.store.access import alone
from guestlens.store.annotations import forget
from guestlens.store.catalog import changing, retried, viewing
from guestlens.store.forms import DamagedError, load_history, save_ledger
from guestlens.store.layout import reports_folder, results_folder


def chains_holding(review_ids: Sequence[str]) -> list[str]:
    """The chains that hold, or have erased, any of these ids. A damaged chain doesn't stand in the others' way."""
    holding, damaged = [], {}
    with viewing() as catalog:
        for name, chain in sorted(catalog.chains.items()):
            try:
                if _meant(load_history(catalog, name), review_ids) or set(review_ids) & set(chain.erased_ids):
                    holding.append(name)
            except DamagedError as error:
                damaged[name] = error
    for name, damage in damaged.items():
        if not holding:
            raise damage
        say(f"{name} was not searched, as its stored reviews need repair. `guestlens chains` says how.")
    return holding


@retried
def erase_reviews(chain: str, review_ids: Sequence[str]) -> int:
    """Remove every form of these reviews and all derived from them, and keep later imports from bringing them back.

    Returns how many reviews went. A copy of a guest's long text under another id goes too.
    """
    with alone(chain), changing() as catalog:
        ledger = Ledger(catalog, chain, load_history(catalog, chain))
        meant = _meant(ledger.history, [each for each in review_ids if each not in ledger.entry.erased_ids])
        if unknown := sorted(set(review_ids) - {*meant, *ledger.entry.erased_ids}):
            raise UserError(
                f"{chain} has no review {', '.join(unknown)}, so nothing was erased. The ids are in a report's tables."
            )
        for name, ids in meant.items():
            if len(ids) > 1:
                raise UserError(f"Several reviews of {chain} came with the id {name}. Choose from: {', '.join(ids)}.")
        erased = ledger.erase([ids[0] for ids in meant.values()])
        save_ledger(catalog, ledger)
        forget(chain, {*review_ids, *erased})
        remove_findings(chain)
    return len(erased)


def _meant(history: pl.DataFrame, names: Sequence[str]) -> dict[str, list[str]]:
    """The reviews that go by each of these ids: their own, or else one that an export gave them."""
    meant: dict[str, list[str]] = {}
    for column in "source_id", "review_id":
        found = history.filter(pl.col(column).is_in(list(names))).group_by(name=column)
        meant |= dict(found.agg(pl.col("review_id").unique().sort()).iter_rows())
    return meant


def remove_findings(chain: str) -> None:
    """Cached results and stored reports quote reviews, and can be made again."""
    for folder in (results_folder(chain), reports_folder(chain)):
        results.remove(folder)
