"""summary.json."""

from typing import Any

from guestlens.models.priorities.summary import SUMMARISED, summarise
from guestlens.report.findings import Findings


def summary(found: Findings) -> dict[str, Any]:
    """In one hotel's report the top level is that hotel's; the methods' facts are always the chain's."""
    about = found.about
    scope = summarise({table: found[table] for table in SUMMARISED}, about.hotel) if about.hotel else {}
    return {
        "chain": about.chain,
        **about.model_dump(mode="json", include={"hotel", "years", "invented", "rating_based", "seed"}),
        **found.priorities.facts,
        **scope,
        "methods": {
            name: status.model_dump(exclude_none=True) | (found.methods[name].facts if name in found.methods else {})
            for name, status in about.methods.items()
        },
        "notes": about.notes,
        "versions": about.versions,
    }
