"""Reading the reviews that the workspace holds."""

import polars as pl

from guestlens.errors import UserError
from guestlens.schemas.reviews import REVIEWS
from guestlens.store.catalog import Chain, Import, viewing
from guestlens.store.forms import hotel_spellings, load_forms
from guestlens.store.layout import chain_folder


def chains() -> list[str]:
    with viewing() as catalog:
        return sorted(name for name, chain in catalog.chains.items() if chain.generation)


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
        forms, spellings = load_forms(catalog, chain, years, current=True), hotel_spellings(catalog, chain)
    reviews = forms.select(list(REVIEWS.columns)).with_columns(pl.col("hotel").replace(spellings).fill_null(chain))
    if stars := catalog.chains.get(chain, Chain()).stars:
        given = pl.col("hotel").str.to_lowercase().replace_strict(stars, default=None, return_dtype=pl.Float64)
        reviews = reviews.with_columns(hotel_stars=pl.coalesce(given, "hotel_stars"))
    return REVIEWS.check(reviews).sort("review_id")


def chain_domain(chain: str) -> str:
    """The domain last given for the chain, or else the one guessed from its largest import."""
    imports = _imports_of(chain)
    if not imports:
        return "hotel"
    given = [each for each in imports if each.domain_given]
    domain = (given[-1] if given else max(imports, key=lambda each: (each.chains[chain], each.domain))).domain
    return str(chain_folder(chain) / domain) if domain.endswith(".yaml") else domain


def import_notes(chain: str) -> list[str]:
    """What a reader of the report should know about how the chain's files were read."""
    return list(dict.fromkeys(note for each in _imports_of(chain) for note in each.notes.get(chain, [])))


def _imports_of(chain: str) -> list[Import]:
    with viewing() as catalog:
        return [each for each in catalog.imports if chain in each.chains]
