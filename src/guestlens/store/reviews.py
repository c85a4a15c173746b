"""Reading the reviews that the workspace holds."""

from typing import Any

import polars as pl

from guestlens.errors import UserError
from guestlens.history.feeds import scale_doubts
from guestlens.schemas.catalog import Chain
from guestlens.schemas.imports import Import
from guestlens.schemas.reviews import REVIEWS
from guestlens.schemas.spelling import place_key
from guestlens.store.catalog import viewing
from guestlens.store.forms import DamagedError, load_history
from guestlens.store.layout import chain_folder
from guestlens.store.trees import is_tree_intact


def chains() -> list[str]:
    with viewing() as catalog:
        return sorted(name for name, chain in catalog.chains.items() if chain.generation or chain.awaited)


def find_chain(name: str) -> str:
    """The chain of this name, whatever its case."""
    known = chains()
    for chain in known:
        if chain.casefold() == " ".join(name.split()).casefold():
            return chain
    if not known:
        raise UserError(
            f"There is no chain {name!r}: the workspace is empty. Add reviews with `guestlens ingest FILE`."
        )
    raise UserError(f"There is no chain {name!r} in the workspace. Choose one of: {', '.join(known)}.")


def read_reviews(chain: str, years: tuple[int, int] | None = None) -> pl.DataFrame:
    """The chain's reviews in order of id. With `years` (both ends included), undated reviews are left out."""
    with viewing() as catalog:
        forms = load_history(catalog, chain, years, current=True)
    if stars := catalog.chains.get(chain, Chain()).stars:
        forms = forms.with_columns(hotel_stars=pl.coalesce(_given_stars(forms, stars), "hotel_stars"))
    return REVIEWS.check(forms.with_columns(hotel="place").select(list(REVIEWS.columns))).sort("review_id")


def chain_facts(chain: str) -> dict[str, Any]:
    """What the workspace holds of a chain, as JSON values."""
    reviews = read_reviews(chain)
    first, last, nps = reviews.select(first=pl.min("date"), last=pl.max("date"), nps=100 * pl.mean("nps_class")).row(0)

    def names(column: str) -> list[str]:
        return reviews[column].explode().struct.field("name").drop_nulls().unique().sort().to_list()

    return {
        "chain": chain,
        "reviews": reviews.height,
        "hotels": reviews["hotel"].n_unique(),
        "nps": None if nps is None else round(nps, 1) + 0.0,  # + 0.0 mends -0.0
        "first_date": first and first.isoformat(),
        "last_date": last and last.isoformat(),
        "criteria": names("criteria"),
        "sources": reviews["source"].drop_nulls().unique().sort().to_list(),
        "categories": names("categories"),
    }


def chain_domain(chain: str) -> str:
    """The domain last given for the chain, or else the one guessed from its largest import."""
    imports = _imports_of(chain)
    if not imports:
        return "hotel"
    given = [each for each in imports if each.domain_given]
    record = given[-1] if given else max(imports, key=lambda each: (each.chains[chain], each.domain))
    if not is_tree_intact(chain, record.domain):
        raise DamagedError(
            f"The aspect tree {chain_folder(chain) / record.domain} is missing or damaged. To repair it, run "
            f"`guestlens ingest` on {record.source} again, with the same --domain."
        )
    return str(chain_folder(chain) / record.domain) if record.domain.endswith(".yaml") else record.domain


def import_notes(chain: str) -> list[str]:
    """What a reader of the report should know about how the chain's files were read."""
    notes = []
    for record in _imports_of(chain):
        if len(scales := {(each.low, each.top) for each in record.scales.values()}) == 1:
            notes.append("Ratings are on a scale of {:g} to {:g}.".format(*scales.pop()))
        notes += [*(f"{record.file_name}: {doubt}" for doubt in scale_doubts(record)), *record.notes.get(chain, [])]
    return list(dict.fromkeys(notes))


def _imports_of(chain: str) -> list[Import]:
    with viewing() as catalog:
        return catalog.imports_of(chain)


def _given_stars(forms: pl.DataFrame, stars: dict[str, float]) -> pl.Series:
    """By the hotel's name in any spelling, or else by a name that it had in an export."""
    classes = {place_key(name): value for name, value in stars.items()}
    names = forms.select("place", "hotel").drop_nulls().unique().sort("hotel").rows()
    names += [(place, place) for place in forms["place"].unique()]
    given = {place: classes[place_key(name)] for place, name in names if place_key(name) in classes}
    return forms["place"].replace_strict(given, default=None, return_dtype=pl.Float64)
