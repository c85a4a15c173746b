"""The command that puts reviews into a registered model's segments."""

from typing import TYPE_CHECKING

from guestlens.cli.analysis import Changes
from guestlens.cli.reviews import GUESSING, ReadFlags
from guestlens.progress import say

if TYPE_CHECKING:
    import polars as pl

    from guestlens.settings.text import TextSettings
    from guestlens.tasks.selection import Period


def assign(
    *files: str,
    chain: str,
    years: str | None = None,
    model: int | None = None,
    settings: str | None = None,
    changes: Changes = (),
    options: ReadFlags = GUESSING,
) -> None:
    """Put a chain's reviews into the segments that an analysis found, and print one JSON object for each.

    Parameters
    ----------
    files
        New review exports, to ingest first.
    chain
        The chain, which must have been analysed.
    years
        One year or a range, as in 2019-2023.
    model
        A version of the chain's segmenter, from `guestlens models`. Without it, the default one.
    settings
        The analysis's settings file. It only matters where the segments come from text.
    changes
        One setting, as in --set text.model=2. May be repeated.
    """
    from guestlens.models.segments.assignment import assign_reviews
    from guestlens.models.segments.network import load_networks
    from guestlens.models.segments.segmenter import Segmenter
    from guestlens.registry.fitted import fitted_folder
    from guestlens.schemas.annotations import OPINIONS
    from guestlens.schemas.segments import MODEL, NETWORKS_FILE, SEGMENTER_FILE
    from guestlens.settings.analysis import AnalysisSettings, parse_years
    from guestlens.settings.files import load_settings
    from guestlens.store.reviews import find_chain
    from guestlens.tasks.ingest import ingest_sources
    from guestlens.tasks.selection import period_reviews, whole_years

    chain, period = find_chain(chain), whole_years(parse_years(years))
    chosen = load_settings(AnalysisSettings, settings, changes)
    folder = fitted_folder(chain, "segments", MODEL, model)
    segmenter = Segmenter.model_validate_json((folder / SEGMENTER_FILE.removeprefix(f"{MODEL}/")).read_bytes())
    networks = load_networks((folder / NETWORKS_FILE.removeprefix(f"{MODEL}/")).read_bytes())
    if files:
        ingest_sources(files, chain, options)
    reviews = period_reviews(chain, period)
    opinions = _opinions(chain, period, chosen.text) if segmenter.source == "text" else OPINIONS.from_rows([])
    assigned = assign_reviews(segmenter, networks, reviews, opinions)
    print(assigned.write_ndjson(), end="")
    if unplaced := assigned["segment"].null_count():
        say(f"{unplaced:,} of {len(assigned):,} reviews say too little to be placed, and have no segment.")


def _opinions(chain: str, period: "Period", settings: "TextSettings") -> "pl.DataFrame":
    from guestlens.flows.runtime import prefect_session

    with prefect_session():
        from guestlens.flows.segments import read_text
        from guestlens.schemas.annotations import OPINIONS

        return read_text(chain, period, settings)[OPINIONS]
