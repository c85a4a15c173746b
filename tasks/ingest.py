"""Reading exports into the store. A plain function: its own record of imports does the caching."""

from collections.abc import Sequence
from pathlib import Path

import polars as pl

from guestlens.ingest.notes import counted, describe, notes_by_chain, passed_over
from guestlens.ingest.options import Instructions, instructions
from guestlens.ingest.reading import Reading, read_export, require_reviews
from guestlens.ingest.sources import exports
from guestlens.progress import say
from guestlens.schemas.imports import FORMS, Batch
from guestlens.settings.ingest import ReadOptions
from guestlens.store.catalog import Import
from guestlens.store.fingerprint import digest, modules_digest
from guestlens.store.imports import add_imports, list_imports


def ingest_sources(sources: Sequence[str | Path | pl.DataFrame], chain: str | None, options: ReadOptions) -> list[str]:
    """Store all the sources or none, and return the chains that they hold."""
    given = instructions(options)
    way = digest(given.options, given.roles, (given.tree or b"").hex(), modules_digest("guestlens.ingest.notes"))
    earlier = {each.key: each for each in list_imports()}
    unchanged: list[Import] = []
    batches: dict[str, Batch] = {}
    fruitless: list[Reading] = []
    for export in exports(sources):
        origin = digest(export.digest(), chain.casefold() if chain else export.stem)
        if record := earlier.get(key := digest(origin, way)):
            say(f"{export.name} is unchanged since import {record.number}: nothing to add.")
            unchanged.append(record)
        elif origin not in batches:
            reading = read_export(export, chain, given)
            _say_choices(reading)
            if reading.forms.is_empty():
                fruitless.append(reading)
            else:
                batches[origin] = _batch(reading, origin, key, given)
    if fruitless and not (batches or unchanged):
        require_reviews(fruitless, chain)
    for reading in fruitless:
        if not reading.left_out:
            require_reviews([reading], chain)
        say(f"{reading.name} holds no review of {chain}, and is left out.")
    added = add_imports(list(batches.values())) if batches else []
    for record in added:
        _say_counts(record)
    return sorted({name for record in (*unchanged, *added) for name in record.chains})


def _batch(reading: Reading, origin: str, key: str, given: Instructions) -> Batch:
    return Batch(
        source=reading.name,
        origin=origin,
        key=key,
        forms=reading.forms.select(list(FORMS.columns)),
        rejected=reading.rejected,
        left_out=reading.left_out,
        notes=notes_by_chain(reading),
        domain=reading.domain,
        domain_given=given.options.domain is not None,
        tree=given.tree,
    )


def _say_choices(reading: Reading) -> None:
    if reading.filed_under:
        say(f"Rows that name no chain are filed under {reading.filed_under!r}, after their file. --chain sets another.")
    for note in (*passed_over(reading), *describe(reading.forms, reading.rejected)):
        say(f"{reading.name}: {note}")


def _say_counts(record: Import) -> None:
    updated = f" ({record.updated:,} of them replace an earlier form)" if record.updated else ""
    say(
        f"Import {record.number}, {record.source}: {counted(record.rows, 'row')} read, {record.kept:,} kept, "
        f"{counted(record.duplicates, 'duplicate')}{updated}, {record.rejected:,} rejected."
    )
    if record.replaces:
        say(f"It takes the place of import {record.replaces}, which read the same file in another way.")
    if record.left_out:
        say(f"Left out: {counted(sum(record.left_out.values()), 'row')} of other chains.")
    if record.rejected:
        say(f"The rejected rows and the reasons are in {record.rejected_file}")
