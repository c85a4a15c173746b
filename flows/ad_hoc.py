"""An analysis started from Prefect's UI."""

from datetime import UTC, datetime
from typing import Annotated

from prefect import flow, runtime
from pydantic import Field

from guestlens.flows.analyze import analyze
from guestlens.flows.forms import Chain, Methods, Out, Tuning, Year, year_range
from guestlens.flows.pools import chain_turn, show
from guestlens.schemas.analysis import Analysis
from guestlens.settings.analysis import METHODS, AnalysisSettings, parse_methods
from guestlens.settings.ingest import ReadOptions
from guestlens.store.publishing import output_folder
from guestlens.store.reviews import find_chain
from guestlens.tasks.intake import ingest_new
from guestlens.tasks.selection import find_hotel, period_reviews, whole_years


@flow(name="ad-hoc-analysis", flow_run_name="{chain}")
def ad_hoc_analysis(
    chain: Chain,
    first_year: Annotated[Year | None, Field(description="The first year of reviews. Empty: all years.")] = None,
    last_year: Annotated[Year | None, Field(description="The last year. Empty: only the first.")] = None,
    methods: Methods = list(METHODS),  # noqa: B006 - the form shows only plain defaults
    hotel: Annotated[str | None, Field(description="Write this hotel's own report, to pass on to it.")] = None,
    sources: Annotated[list[str], Field(description="Exports to ingest first: paths on the worker, or URLs.")] = [],  # noqa: B006
    out: Out = None,
    promote: Annotated[bool, Field(description="Make the models that this run fits the chain's defaults.")] = False,
    settings: Tuning = AnalysisSettings(),
) -> Analysis:
    """Analyse one chain. Each run's report gets a folder of its own."""
    years = year_range(first_year, last_year)
    with chain_turn(chain):
        if sources:
            ingest_new(sources, chain, ReadOptions())
        chain = find_chain(chain)
        reviews = period_reviews(chain, whole_years(years))
        hotel = find_hotel(reviews, hotel) if hotel else None
        folder = output_folder(chain, out) / f"run-{datetime.now(UTC):%Y-%m-%d}-{str(runtime.flow_run.id)[-8:]}"
        chosen = tuple(parse_methods(methods))
        analysis = analyze(chain, str(folder), years, chosen, hotel, settings, promote=promote).analysis
    show(analysis)
    return analysis
