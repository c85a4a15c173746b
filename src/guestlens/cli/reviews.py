"""Commands that read exports, and look after the reviews in the workspace."""

import json as json_text
from typing import Annotated, Any

from cyclopts import Parameter

from guestlens.cli.rows import print_rows
from guestlens.errors import UserError
from guestlens.progress import say
from guestlens.settings.ingest import ReadOptions

ReadFlags = Annotated[ReadOptions, Parameter(name="*", group="Reading", negative="", show_default=False)]
Json = Annotated[bool, Parameter(negative="")]
GUESSING = ReadOptions()
_INTERNAL = {"origin", "key", "order", "as_of", "scraped", "with_text", "feed", "scales"}


def check(*files: str, chain: str | None = None, json: Json = False, options: ReadFlags = GUESSING) -> None:
    """Say how an export would be read. Stores nothing and starts no server.

    Parameters
    ----------
    files
        Files, folders, globs or s3:// URLs.
    chain
        Take only this chain's rows, and those that name no chain, and read them like its earlier exports.
    json
        Print one JSON object.
    """
    from guestlens.ingest.preview import preview
    from guestlens.store.imports import list_imports

    earlier = [each for each in list_imports() if chain.casefold() in map(str.casefold, each.chains)] if chain else []
    facts = preview(_required(files, "check reviews.csv"), chain, options, earlier)
    if json:
        print(json_text.dumps(facts, indent=2))
    else:
        _show_preview(facts)


def ingest(*files: str, chain: str | None = None, options: ReadFlags = GUESSING) -> None:
    """Add reviews to the workspace. Those already there are not added again.

    Parameters
    ----------
    files
        Files, folders, globs or s3:// URLs.
    chain
        Take only this chain's rows, and file under it those that name no chain.
    """
    from guestlens.tasks.ingest import ingest_sources

    ingest_sources(_required(files, "ingest reviews.csv"), chain, options)


def imports(*, json: Json = False) -> None:
    """List the workspace's imports.

    Parameters
    ----------
    json
        Print a JSON list.
    """
    from guestlens.store.imports import list_imports

    records = list_imports()
    if json:
        print(json_text.dumps([each.model_dump(mode="json", exclude=_INTERNAL) for each in records], indent=2))
    elif not records:
        say("There are no imports yet. Add reviews with `guestlens ingest FILE`.")
    else:
        print_rows(
            [
                (
                    f"import {each.number}",
                    f"{each.source}, at {each.time:%Y-%m-%d %H:%M} UTC, for {', '.join(each.chains)}\n"
                    f"{each.rows:,} rows: {each.kept:,} kept, {each.duplicates:,} duplicates, "
                    f"{each.rejected:,} rejected",
                )
                for each in records
            ]
        )


def undo(number: int, /) -> None:
    """Take an import out of the workspace. Earlier forms of the reviews that it edited come back.

    Parameters
    ----------
    number
        The import's number, from `guestlens imports`.
    """
    from guestlens.store.imports import undo_import

    say(f"Import {number}, {undo_import(number).source}, is undone.")


def erase(*review_ids: str, chain: str | None = None) -> None:
    """Erase reviews for good, with their annotations, cached results and stored reports. Later imports skip them.

    Parameters
    ----------
    review_ids
        The reviews' ids, as in a report's tables.
    chain
        Their chain. Needed only where several chains have such an id.
    """
    from guestlens.store.erasure import chains_holding, erase_reviews
    from guestlens.store.reviews import find_chain

    ids = _required(review_ids, "erase 3335930")
    chains = [find_chain(chain)] if chain else chains_holding(ids)
    if not chains:
        raise UserError(f"The workspace has no review {', '.join(ids)}. The ids are in a report's tables.")
    if len(chains) > 1:
        raise UserError(f"These ids are in several chains: {', '.join(chains)}. Choose one with --chain.")
    say(f"Reviews erased from {chains[0]}: {erase_reviews(chains[0], ids):,}.")
    say("Reports written with --out lie outside the workspace: write them again.")


def _required(arguments: tuple[str, ...], example: str) -> tuple[str, ...]:
    if not arguments:
        raise UserError(f"Say what to work on, as in `guestlens {example}`.")
    return arguments


def _show_preview(facts: dict[str, Any]) -> None:
    def counts(named: dict[str, int]) -> str:
        shown = [f"{name} ({count:,})" for name, count in list(named.items())[:12]]
        return ", ".join(shown) + (f" and {len(named) - 12:,} more" if len(named) > 12 else "") if named else "none"

    scales = [
        f"{each['scale'][0]} to {each['scale'][1]}: {each['reviews']:,} reviews, mean {each['mean_rating']:.2f}"
        for each in facts["scales"]
    ]
    nps_name = "rating-based NPS" if facts["nps_basis"] == "rating" else "NPS"
    columns = [
        f"{role}: {names if isinstance(names, str) else ', '.join(names)}" for role, names in facts["columns"].items()
    ]
    rows = [
        ("rows", "{rows:,} = {reviews:,} reviews + {duplicates:,} duplicates + {rejected:,} rejected".format(**facts)),
        ("left out", f"{facts['left_out']:,} rows of other chains" if facts["left_out"] else ""),
        ("chains", counts(facts["chains"])),
        ("domain", facts["domain"]),
        ("hotels" if facts["domain"] == "hotel" else "places", f"{facts['hotels']:,}"),
        ("dates", f"{facts['first_date']} to {facts['last_date']}" if facts["first_date"] else "none"),
        ("scale", "\n".join(scales) or "no ratings"),
        (nps_name, "" if facts["nps"] is None else str(facts["nps"])),
        ("with text", f"{facts['with_text']:,}"),
        ("sources", counts(facts["sources"]) if facts["sources"] else ""),
        ("languages", counts(facts["languages"])),
        ("sub-ratings", counts(facts["criteria"])),
        ("columns", "\n".join(columns)),
        ("not read", ", ".join(facts["unused_columns"])),
        *facts["methods"].items(),
        ("notes", "\n".join(facts["warnings"])),
    ]
    print_rows([row for row in rows if row[1]])
