"""A chain's hotels as the store tells them apart, and what the user says otherwise."""

from collections.abc import Sequence
from typing import Any

import polars as pl

from guestlens.errors import UserError
from guestlens.history.ledger import Ledger
from guestlens.schemas.catalog import HotelChoices
from guestlens.schemas.spelling import nearest_names, spelled
from guestlens.store.annotations import forget
from guestlens.store.catalog import changing, retried, viewing
from guestlens.store.forms import load_history, lost_ids, save_ledger


def list_hotels(chain: str) -> list[dict[str, Any]]:
    """Each `hotel`, with its `reviews` and the other `names` that exports give it."""
    with viewing() as catalog:
        history = load_history(catalog, chain)
    names = pl.col("hotel").filter(pl.col("hotel") != pl.col("place")).unique().sort()
    hotels = history.group_by("place").agg(reviews=pl.sum("current"), names=names)
    return hotels.filter(pl.col("reviews") > 0).sort("place").rename({"place": "hotel"}).to_dicts()


@retried
def overrule_hotels(chain: str, join: Sequence[tuple[str, str]], split: Sequence[str], reset: bool) -> None:
    """Each pair to `join` is a hotel and the name to show it under. Each name to `split` becomes a hotel."""
    with changing() as catalog:
        before = load_history(catalog, chain)
        ledger = Ledger(catalog, chain, before)
        if reset:
            ledger.entry.hotels = HotelChoices()
        choices = ledger.entry.hotels
        for name in split:
            name = _known(name, set(before["hotel"].drop_nulls()) | set(choices.joined))
            if choices.joined.pop(name, None) is None and name not in choices.apart:
                choices.apart.append(name)
        ledger.find_places()
        for old, new in join:
            hotels = set(ledger.history["place"])
            old, new = _known(old, hotels), spelled(new, hotels) or " ".join(new.split())
            if not new:
                raise UserError("A hotel needs a name. Write --join OLD NEW.")
            choices.joined.pop(old, None)
            choices.joined[old] = new
            was = ledger.history["place"]
            ledger.find_places()
            ledger.rematch(was)
        save_ledger(catalog, ledger)
        if gone := lost_ids(before, ledger.history):
            forget(chain, gone)


def _known(name: str, names: set[str]) -> str:
    if found := spelled(name, names):
        return found
    nearest = nearest_names(name, names)
    raise UserError(f"No hotel is named {name!r}. The nearest names: {'; '.join(nearest)}.")
