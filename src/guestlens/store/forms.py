"""A chain's files: its current reviews by year, and the forms that they superseded, which an undo may bring back."""

import secrets
from pathlib import Path

import polars as pl

from guestlens.errors import UserError
from guestlens.schemas.imports import BODY, FORMS, LONG_TEXT
from guestlens.schemas.spelling import commonest_spellings
from guestlens.store.catalog import Catalog, Chain, flush, generations_folder

SUPERSEDED = "superseded.parquet"
_COLUMNS = {**FORMS.columns, "import": pl.Int64, "review_id": pl.String, "current": pl.Boolean}


def load_forms(
    catalog: Catalog, chain: str, years: tuple[int, int] | None = None, current: bool = False
) -> pl.DataFrame:
    """The chain's forms, each with its `import`, `review_id` and whether it is `current`."""
    files = [file for file in _files(catalog, chain, current) if _within(file, years)]
    return pl.concat([pl.DataFrame(schema=_COLUMNS), *map(_read, files)], how="diagonal")


def hotel_spellings(catalog: Catalog, chain: str) -> dict[str, str]:
    hotels = [_read(file, columns=["hotel"])["hotel"] for file in _files(catalog, chain, current=True)]
    return commonest_spellings(pl.concat(hotels)) if hotels else {}


def save_forms(catalog: Catalog, chain: str, forms: pl.DataFrame) -> None:
    """Write identified forms as a new generation, which counts once the catalog is committed."""
    entry = catalog.chains.setdefault(chain, Chain())
    entry.generation = secrets.token_hex(6) if forms.height else None
    if not entry.generation:
        return
    folder = generations_folder(chain) / entry.generation
    folder.mkdir(parents=True)
    forms = forms.select(list(_COLUMNS))
    by_year = forms.filter("current").group_by(pl.col("date").dt.year().alias("year"))
    files = {f"{year or 'undated'}.parquet": rows for (year,), rows in by_year}
    for name, rows in (files | {SUPERSEDED: forms.filter(~pl.col("current"))}).items():
        rows.sort("review_id", "import", "row").write_parquet(folder / name)
        flush(folder / name)


def lost_ids(before: pl.DataFrame, after: pl.DataFrame) -> set[str]:
    """Of reviews that went, or got another id. Once an id is unknown, nobody could erase what was derived under it."""
    return set(before.select("review_id").join(after.select("review_id"), on="review_id", how="anti")["review_id"])


def marks(forms: pl.DataFrame) -> set[str]:
    """What later imports would know these reviews by."""
    return {mark for column in forms.select(*_id_marks(), "content_id") for mark in column.drop_nulls()}


def is_erased(chain: Chain) -> pl.Expr:
    erased = pl.Series(chain.erased_marks, dtype=pl.String).implode()
    # Equal short rows with ids of their own are other guests'.
    by_content = pl.when(pl.col("source_id").is_null() | (BODY.str.len_chars() >= LONG_TEXT)).then("content_id")
    return pl.any_horizontal(mark.is_in(erased).fill_null(False) for mark in (*_id_marks(), by_content))


def _id_marks() -> list[pl.Expr]:
    """An id with its hotel, or with its date and rating: alone, it could be another system's id for another review."""
    return [
        pl.concat_str("source_id", pl.col(names).cast(pl.String).fill_null(""), separator="|").alias(names[0])
        for names in (["hotel"], ["date", "rating"])
    ]


def _files(catalog: Catalog, chain: str, current: bool) -> list[Path]:
    if not (generation := catalog.chains.get(chain, Chain()).generation):
        return []
    folder = generations_folder(chain) / generation
    if not (folder / SUPERSEDED).is_file():
        raise UserError(f"The reviews of {chain} are gone from {folder}. Restore that folder from a backup.")
    return [file for file in sorted(folder.glob("*.parquet")) if not (current and file.name == SUPERSEDED)]


def _read(file: Path, columns: list[str] | None = None) -> pl.DataFrame:
    return pl.read_parquet(file, columns=columns, glob=False, hive_partitioning=False)


def _within(file: Path, years: tuple[int, int] | None) -> bool:
    return years is None or (file.stem.isdigit() and years[0] <= int(file.stem) <= years[1])
