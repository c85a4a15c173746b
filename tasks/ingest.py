"""Reading exports into the store. A plain function: its own record of imports does the caching."""

from collections.abc import Sequence
from pathlib import Path

import polars as pl

from guestlens.history.feeds import scale_doubts
from guestlens.ingest.batches import Intake
from guestlens.ingest.notes import counted, describe, passed_over
from guestlens.ingest.options import instructions
from guestlens.ingest.reading import Reading, require_reviews
from guestlens.ingest.sources import exports
from guestlens.progress import say
from guestlens.schemas.imports import Import
from guestlens.settings.ingest import ReadOptions
from guestlens.store.fingerprint import digest, modules_digest
from guestlens.store.hotels import list_hotels
from guestlens.store.imports import add_imports, awaited_repairs, list_imports, standing_imports


def ingest_sources(sources: Sequence[str | Path | pl.DataFrame], chain: str | None, options: ReadOptions) -> list[str]:
    """Store all the sources or none, and return the chains that they hold."""
    given = instructions(options)
    code = digest(modules_digest("guestlens.ingest.batches"))[:12]
    # With no options, a file keeps those that it was read with.
    way = digest(given.options, given.roles, (given.tree or b"").hex())[:12] if options != ReadOptions() else ""
    standing = {each.origin: each for each in standing_imports()}
    intake = Intake(chain, given, list_imports())
    unchanged: list[Import] = []
    for export in exports(sources):
        origin = digest(export.digest(), chain.casefold() if chain else export.stem)
        if (record := standing.get(origin)) and record.key.startswith(code + way):
            say(f"{export.name} is unchanged since import {record.number}: nothing to add.")
            unchanged.append(record)
            intake.passing(export)
        else:
            intake.add(export, origin)
    readings = intake.finish()
    for reading in readings:
        _say_choices(reading)
    for note in intake.notes:
        say(note)
    batches, fruitless = intake.batches(code + way), [each for each in readings if each.forms.is_empty()]
    if fruitless and not (batches or unchanged):
        require_reviews(fruitless, chain)
    for reading in fruitless:
        if not reading.left_out:
            require_reviews([reading], chain)
        say(f"{reading.name} holds no review of {chain}, and is left out.")
    added = add_imports(batches) if batches else []
    for record in added:
        _say_counts(record)
    chains = sorted({name for record in (*unchanged, *added) for name in record.chains})
    if repairs := awaited_repairs(chains):
        say("\n".join(repairs))
    elif any(record.hotel for record in added):
        _say_hotels(added)
    return chains


def _say_choices(reading: Reading) -> None:
    if reading.filed_under:
        say(f"Rows that name no chain are filed under {reading.filed_under!r}, after their file. --chain sets another.")
    for note in (*passed_over(reading), *reading.notes, *describe(reading.forms, reading.rejected)):
        say(f"{reading.name}: {note}")


def _say_hotels(records: list[Import]) -> None:
    shown = {
        each["hotel"] for chain in {chain for each in records for chain in each.chains} for each in list_hotels(chain)
    }
    if named := sorted(shown & {each.hotel for each in records}):
        more = f" and {len(named) - 5:,} more" if named[5:] else ""
        say(f"Hotels are named after their files or folders: {'; '.join(named[:5])}{more}. See `guestlens hotels`.")


def _say_counts(record: Import) -> None:
    updated = f" ({record.updated:,} of them replace an earlier form)" if record.updated else ""
    say(
        f"Import {record.number}, {record.source}: {counted(record.rows, 'row')} read, {record.kept:,} kept, "
        f"{counted(record.duplicates, 'duplicate')}{updated}, {record.rejected:,} rejected."
    )
    if record.replaces:
        say(f"It takes the place of import {record.replaces}, an earlier reading of the same file.")
    if record.corrects:
        gone = f", and takes back {counted(record.withdrawn, 'review')} that the file no longer holds"
        say(f"It corrects import {record.corrects}, which it was saved over{gone if record.withdrawn else ''}.")
    for doubt in scale_doubts(record):
        say(doubt)
    if record.left_out:
        say(f"Left out: {counted(sum(record.left_out.values()), 'row')} of other chains.")
    if record.rejected:
        say(f"The rejected rows and the reasons are in {record.rejected_file}")
