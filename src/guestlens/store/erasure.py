"""Erasing reviews for good."""

from collections.abc import Sequence

import polars as pl

from guestlens.errors import UserError
from guestlens.schemas.imports import identify
from guestlens.store import results
from guestlens.store.access import alone
from guestlens.store.annotations import forget
from guestlens.store.catalog import changing, retried, viewing
from guestlens.store.forms import is_erased, load_forms, lost_ids, marks, save_forms
from guestlens.store.layout import reports_folder, results_folder


def chains_holding(review_ids: Sequence[str]) -> list[str]:
    """The chains that hold, or have erased, any of these ids."""
    with viewing() as catalog:
        return [
            name
            for name, chain in sorted(catalog.chains.items())
            if set(review_ids) & {*chain.erased_ids, *load_forms(catalog, name, current=True)["review_id"]}
        ]


@retried
def erase_reviews(chain: str, review_ids: Sequence[str]) -> int:
    """Remove every form of these reviews and all derived from them, and keep later imports from bringing them back.

    Returns how many reviews went. A copy of a long text under another id goes too.
    """
    with alone(chain), changing() as catalog:
        entry = catalog.chains[chain]
        forms = load_forms(catalog, chain)
        asked = forms.filter(pl.col("review_id").is_in(list(review_ids)))
        if unknown := sorted(set(review_ids) - {*asked["review_id"], *entry.erased_ids}):
            raise UserError(
                f"{chain} has no review {', '.join(unknown)}, so nothing was erased. The ids are in a report's tables."
            )
        entry.erased_marks = sorted({*entry.erased_marks, *marks(asked)})
        ids = forms.filter(is_erased(entry) | pl.col("review_id").is_in(list(review_ids)))["review_id"].unique()
        entry.erased_ids = sorted({*entry.erased_ids, *ids})
        staying = forms.filter(~pl.col("review_id").is_in(ids.implode())).sort("import", "row")
        staying = identify(staying.drop("review_id", "current"))
        save_forms(catalog, chain, staying)
        forget(chain, {*review_ids, *ids, *lost_ids(forms, staying)})
        remove_findings(chain)
    return len(ids)


def remove_findings(chain: str) -> None:
    """Cached results and stored reports quote reviews, and can be made again."""
    for folder in (results_folder(chain), reports_folder(chain)):
        results.remove(folder)
