"""One analysis for each year, and the trend."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Annotated, Any, NamedTuple

from prefect import flow, task
from prefect.artifacts import create_table_artifact
from prefect.cache_policies import NO_CACHE
from prefect.context import hydrated_context, serialize_context
from prefect.futures import as_completed
from prefect.task_runners import ThreadPoolTaskRunner
from pydantic import Field

from guestlens.flows.analyze import Finished, analyze
from guestlens.flows.annotate import annotated
from guestlens.flows.forms import Chain, Methods, Out, Tuning, Year, year_range
from guestlens.flows.pools import chain_turn, tell
from guestlens.flows.runtime import records_sent
from guestlens.flows.train import resolve_encoder
from guestlens.models.text.trees import load_tree
from guestlens.progress import progress_bar
from guestlens.report.wording import counted
from guestlens.schemas.analysis import Analysis
from guestlens.schemas.aspects import AspectTree
from guestlens.settings.analysis import METHODS, AnalysisSettings, parse_methods
from guestlens.store import bucket
from guestlens.store.access import analysing
from guestlens.store.layout import slug
from guestlens.store.publishing import output_folder, publish
from guestlens.store.reviews import chain_domain, find_chain
from guestlens.tasks.annotate import has_text, worker_count
from guestlens.tasks.processes import Processes
from guestlens.tasks.readers import make_reader
from guestlens.tasks.report import render_trend
from guestlens.tasks.retries import RETRIES
from guestlens.tasks.selection import period_reviews, select_reviews, whole_years

TREND = "trend.html"


class YearsFailedError(Exception):
    """Some years crashed. The others have their reports, and are on the trend page."""


class Backfilled(NamedTuple):
    years: dict[int, Analysis]
    trend: Path


@flow(flow_run_name="{chain} {first_year}-{last_year}")
def backfill(
    chain: Chain,
    first_year: Annotated[Year, Field(description="The first year to report on.")],
    last_year: Annotated[Year, Field(description="The last year to report on.")],
    methods: Methods = list(METHODS),  # noqa: B006 - the form shows only plain defaults
    out: Out = None,
    at_once: Annotated[int, Field(ge=1, le=32, description="How many years are analysed at the same time.")] = 2,
    settings: Tuning = AnalysisSettings(),
) -> Backfilled:
    """Report on each year from its own reviews and the year before's. The default models don't move."""
    chain = find_chain(chain)
    with chain_turn(chain), analysing(chain):
        reviews = period_reviews(chain, whole_years(year_range(first_year, last_year)))
        years = sorted(set(reviews["date"].dt.year()))
        if empty := [str(year) for year in range(first_year, last_year + 1) if year not in years]:
            tell(f"{chain} has no reviews in {', '.join(empty)}, so there is no report of that.")
        tree, folder = load_tree(chain_domain(chain)), output_folder(chain, out)
        settings = _annotate_first(chain, (years[0] - 1, years[-1]), tree, settings)

        shared = {"chain": chain, "methods": tuple(parse_methods(methods)), "settings": settings}
        runs = {year: shared | {"folder": str(folder / str(year))} for year in years}
        outcomes = _each_year(runs, min(at_once, len(years)))
        done = {year: each for year, each in outcomes.items() if isinstance(each, Finished)}
        if done:
            page = render_trend({year: each.tables for year, each in done.items()}, tree)
            publish(chain, folder, {TREND: page.files[TREND].path})
        _list_years(chain, outcomes, folder / TREND if done else None)

    if failed := [f"{year}: {each}" for year, each in outcomes.items() if year not in done]:
        rest = f"The other years are on {bucket.address(folder / TREND)}" if done else "No year finished."
        raise YearsFailedError("\n".join(["Some years failed. Running it again redoes only those.", *failed, rest]))
    return Backfilled({year: each.analysis for year, each in done.items()}, folder / TREND)


def _each_year(runs: dict[int, dict[str, Any]], at_once: int) -> dict[int, Finished | str]:
    """Each year's findings, or why it has none.

    The years run in processes, because the methods' libraries keep global state, such as pyswarms' random generator.
    """
    threads: Any = ThreadPoolTaskRunner(at_once)
    processes = Processes(at_once, threads=max(1, worker_count() // at_once))
    with threads, processes, progress_bar(f"Analysing {counted(len(runs), 'year')}", len(runs)) as advance:
        run = partial(processes.run, _as_child_run, serialize_context())
        futures = {
            year: threads.submit(analyze_year, {"year": year, "run": partial(run, year, arguments)})
            for year, arguments in runs.items()
        }
        for _ in as_completed(list(futures.values())):
            advance(1)
    return {year: _outcome(future) for year, future in futures.items()}


@task(cache_policy=NO_CACHE, persist_result=False, task_run_name="{year}", **RETRIES)
def analyze_year(year: int, run: Callable[[], Finished]) -> Finished:
    return run()


def _as_child_run(parent: dict[str, Any], year: int, arguments: dict[str, Any]) -> Finished:
    with hydrated_context(parent), records_sent():
        child = analyze.with_options(flow_run_name=f"{{chain}} {year}")
        return child(**arguments, years=(year, year), promote=False)


def _annotate_first(
    chain: str, years: tuple[int, int], tree: AspectTree, settings: AnalysisSettings
) -> AnalysisSettings:
    """Neighbouring years share reviews, and would each annotate them. Returns the settings with the model pinned."""
    reviews = select_reviews(chain, whole_years(years))
    if not has_text(reviews):
        return settings
    encoder = resolve_encoder(settings.text.model)
    annotated(reviews, make_reader(encoder, tree, settings.text.scorer))
    return settings.model_copy(update={"text": settings.text.model_copy(update={"model": encoder.version})})


def _outcome(future: Any) -> Finished | str:
    try:
        return future.result()
    except Exception as error:
        return f"{type(error).__name__}: {error}"


def _list_years(chain: str, outcomes: dict[int, Finished | str], trend: Path | None) -> None:
    rows = [
        {"Year": year, "Reviews": None, "NPS": None, "Report": each}
        if isinstance(each, str)
        else {
            "Year": year,
            "Reviews": each.analysis.summary["reviews"],
            "NPS": each.analysis.summary["nps"] if each.analysis.summary["enough_reviews"] else None,
            "Report": bucket.address(each.analysis.report),
        }
        for year, each in outcomes.items()
    ]
    note = f"The trend page is at `{bucket.address(trend)}`" if trend else None
    create_table_artifact(rows, f"{slug(chain)}-years", note)
