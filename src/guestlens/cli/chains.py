"""Commands that say what the workspace holds, and which of its hotels are one."""

import json as json_text
from typing import Annotated, Any

from cyclopts import Parameter

from guestlens.cli.reviews import Json
from guestlens.cli.rows import print_rows
from guestlens.errors import UserError
from guestlens.progress import say


def chains(*, chain: str | None = None, json: Json = False) -> None:
    """List the workspace's chains, with their reviews, hotels, dates and NPS. Starts no server.

    Parameters
    ----------
    chain
        Only this chain.
    json
        Print a JSON list.
    """
    from guestlens.store import reviews
    from guestlens.store.forms import DamagedError

    found, damage = [], []
    for name in [reviews.find_chain(chain)] if chain else reviews.chains():
        try:
            found.append(reviews.chain_facts(name))
        except DamagedError as error:  # the other chains are still listed
            damage.append(str(error))
    if json and (found or not damage):
        print(json_text.dumps(found, indent=2))
    elif found:
        print_rows([(facts["chain"], _described(facts)) for facts in found])
    elif not damage:
        say("The workspace has no reviews yet. Add some with `guestlens ingest FILE`.")
    if damage:
        raise UserError("\n".join(damage))


def hotels(
    *,
    chain: str,
    join: Annotated[list[tuple[str, str]] | None, Parameter(negative="")] = None,
    split: Annotated[list[str] | None, Parameter(negative="")] = None,
    reset: Annotated[bool, Parameter(negative="")] = False,
    json: Json = False,
) -> None:
    """List a chain's hotels with the names that exports give them, or overrule which are one.

    Parameters
    ----------
    chain
        The chain.
    join
        Two names, OLD NEW: count the first hotel as the second, or rename it. May be repeated.
    split
        A name that is listed under another hotel: make it a hotel of its own. May be repeated.
    reset
        Forget all earlier joins and splits.
    json
        Print a JSON list.
    """
    from guestlens.store.hotels import list_hotels, overrule_hotels
    from guestlens.store.reviews import find_chain

    chain = find_chain(chain)
    if join or split or reset:
        overrule_hotels(chain, join or [], split or [], reset)
    found = list_hotels(chain)
    if json:
        print(json_text.dumps(found, indent=2))
    else:
        also = [f"\nalso as {'; '.join(each['names'])}" if each["names"] else "" for each in found]
        print_rows([(f"{each['reviews']:,}", each["hotel"] + names) for each, names in zip(found, also, strict=True)])


def _described(facts: dict[str, Any]) -> str:
    dates = f", {facts['first_date']} to {facts['last_date']}" if facts["first_date"] else ""
    nps = "" if facts["nps"] is None else f", NPS {facts['nps']}"
    lists = {"sources": "sources", "criteria": "sub-ratings", "categories": "categories"}
    lines = [f"{name}: {', '.join(facts[key])}" for key, name in lists.items() if facts[key]]
    hotels = f"{facts['hotels']:,} hotel{'' if facts['hotels'] == 1 else 's'}"
    return "\n".join([f"{facts['reviews']:,} reviews of {hotels}{dates}{nps}", *lines])
