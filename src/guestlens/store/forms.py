"""A chain's files: its current reviews by year, and the forms that they superseded, which an undo may bring back.

The catalog has each file's digest, and no file is read without checking it.
"""

import hashlib
import io
import secrets

import polars as pl

from guestlens.errors import UserError
from guestlens.history.feeds import is_one_feed
from guestlens.history.ledger import Ledger
from guestlens.schemas.catalog import Catalog, Chain, ReviewsFile
from guestlens.schemas.imports import HISTORY, Import
from guestlens.store import bucket
from guestlens.store.disk import write_private
from guestlens.store.layout import generations_folder

SUPERSEDED = "superseded.parquet"
_NAMED = 3  # imports in a message


class DamagedError(UserError):
    """One chain's reviews can't be trusted. The other chains' can."""


def load_history(
    catalog: Catalog, chain: str, years: tuple[int, int] | None = None, current: bool = False
) -> pl.DataFrame:
    """The chain's forms, or only the `current` ones. Damage to any of its files is an error."""
    contents, lost = _contents(catalog, chain)
    if lost or catalog.chains.get(chain, Chain()).awaited:
        raise DamagedError(_what_to_do(catalog, chain, lost))
    wanted = (name for name in contents if not (current and name == SUPERSEDED) and _within(name, years))
    return _table([contents[name] for name in wanted])


def open_ledger(catalog: Catalog, chain: str) -> Ledger:
    """The chain as far as its files are intact. What is lost is noted in the catalog, so that it stays known."""
    contents, lost = _contents(catalog, chain)
    ledger = Ledger(catalog, chain, _table(list(contents.values())))
    ledger.entry.incomplete, ledger.entry.awaited = _losses(ledger.entry, lost)
    return ledger


def save_ledger(catalog: Catalog, ledger: Ledger) -> None:
    """Write a new generation, which counts once the catalog is committed."""
    entry, history = ledger.entry, HISTORY.check(ledger.history)
    imports = catalog.imports_of(ledger.chain)
    whole = [each for each in imports if each.number not in entry.incomplete]
    entry.incomplete = [each.number for each in imports if each.number in entry.incomplete]
    lacking = {each.number for each in imports if not any(_covers(other, each) for other in whole)}
    entry.awaited = [number for number in entry.awaited if number in lacking]
    entry.generation, entry.files = secrets.token_hex(6) if history.height else None, {}
    if not entry.generation:
        return
    folder = generations_folder(ledger.chain) / entry.generation
    folder.mkdir(mode=0o700, parents=True)
    by_year = history.filter("current").group_by(pl.col("date").dt.year().alias("year"))
    files = {f"{year or 'undated'}.parquet": rows for (year,), rows in by_year}
    if not history["current"].all():
        files[SUPERSEDED] = history.filter(~pl.col("current"))
    for name, rows in sorted(files.items()):
        buffer = io.BytesIO()
        # Neighbours in time have the same imports, which then take next to no room.
        rows.sort(pl.col("imports").list.min(), "review_id").write_parquet(buffer, statistics=False)
        write_private(folder / name, content := buffer.getvalue())
        entry.files[name] = ReviewsFile(
            digest=_digest(content),
            imports=rows["imports"].explode().unique().sort().to_list(),
            needed=rows.filter("current")["imports"].list.max().unique().sort().to_list(),
        )


def incomplete_imports(catalog: Catalog, chain: str) -> list[int]:
    """Those that must be read again, even from a file that hasn't changed."""
    if _contents(catalog, chain)[1]:  # any import then writes the chain anew
        return [each.number for each in catalog.imports_of(chain)]
    return catalog.chains[chain].incomplete


def still_awaited(catalog: Catalog, chain: str) -> str | None:
    return _what_to_do(catalog, chain, []) if catalog.chains[chain].awaited else None


def lost_ids(before: pl.DataFrame, after: pl.DataFrame) -> set[str]:
    """Of reviews that went, or got another id. Once an id is unknown, nobody could erase what was derived under it."""
    return set(before.select("review_id").join(after.select("review_id"), on="review_id", how="anti")["review_id"])


def _contents(catalog: Catalog, chain: str) -> tuple[dict[str, bytes], list[str]]:
    """The intact files' bytes, and the others' names. A damaged mirror is first fetched again."""
    entry = catalog.chains.get(chain, Chain())
    folder = generations_folder(chain) / (entry.generation or "")

    def intact() -> dict[str, bytes]:
        found = {name: (folder / name).read_bytes() for name in entry.files if (folder / name).is_file()}
        return {name: content for name, content in found.items() if _digest(content) == entry.files[name].digest}

    contents = intact()
    if len(contents) < len(entry.files) and bucket.fetch_folder(folder):
        contents = intact()
    return contents, [name for name in entry.files if name not in contents]


def _losses(entry: Chain, lost: list[str]) -> tuple[list[int], list[int]]:
    incomplete = {*entry.incomplete, *(number for name in lost for number in entry.files[name].imports)}
    awaited = {*entry.awaited, *(number for name in lost for number in entry.files[name].needed)}
    return sorted(incomplete), sorted(awaited)


def _covers(later: Import, earlier: Import) -> bool:
    """Whether an export repeats all of an earlier one of its feed, which may no longer exist."""
    if later.number == earlier.number:
        return True
    if not (later.span and earlier.span and later.order > earlier.order and later.rows >= earlier.rows):
        return False
    reaches = later.span[0] <= earlier.span[0] and earlier.span[1] <= later.span[1]
    return reaches and later.feed.name == earlier.feed.name and is_one_feed(later.feed, earlier.feed)


def _what_to_do(catalog: Catalog, chain: str, lost: list[str]) -> str:
    entry = catalog.chains[chain]
    incomplete, awaited = _losses(entry, lost)
    records = [each for each in catalog.imports if each.number in (awaited or incomplete[-1:])]
    named = [f"{each.source} (import {each.number})" for each in records[:_NAMED]]
    named += [f"{len(records) - _NAMED} more"] if records[_NAMED:] else []
    problem = "some were lost with a damaged file"
    if lost:
        file = generations_folder(chain) / str(entry.generation) / lost[0]
        problem = f"{bucket.address(file)} is {'damaged' if file.exists() else 'missing'}"
    return (
        f"The stored reviews of {chain} are incomplete: {problem}. To repair them, run `guestlens ingest` again, as "
        f"before, on {', '.join(named)}. If you no longer have an export, `guestlens undo N` gives it up."
    )


def _table(contents: list[bytes]) -> pl.DataFrame:
    return pl.concat([HISTORY.from_rows([]), *map(pl.read_parquet, contents)])


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:32]


def _within(name: str, years: tuple[int, int] | None) -> bool:
    year = name.removesuffix(".parquet")
    return years is None or (year.isdigit() and years[0] <= int(year) <= years[1])
