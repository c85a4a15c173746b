"""Commands that run Guestlens for a group of chains."""

from typing import TYPE_CHECKING, Annotated

from cyclopts import Parameter, validators

from guestlens.cli.analysis import Changes
from guestlens.progress import say

if TYPE_CHECKING:
    from guestlens.settings.chains import Group

Count = Annotated[int, Parameter(validator=validators.Number(gte=1, lte=32))]


def backfill(
    *,
    chain: str,
    years: str,
    methods: str | None = None,
    out: str | None = None,
    at_once: Count = 2,
    settings: str | None = None,
    changes: Changes = (),
) -> None:
    """Write one report for each year, and the trend page.

    Parameters
    ----------
    chain
        A chain in the workspace.
    years
        A range, as in 2019-2023.
    methods
        Any of opportunities,revisit,loyalty,segments.
    out
        The folder to write CHAIN/YEAR/report.html and CHAIN/trend.html into. Without it, they stay in the workspace.
    at_once
        How many years are analysed at the same time.
    settings
        A YAML file like the one that `guestlens settings` prints.
    changes
        One setting, as in --set seed=1. May be repeated.
    """
    from guestlens.flows.runtime import prefect_session
    from guestlens.report.terminal import headline, unfinished
    from guestlens.settings.analysis import AnalysisSettings, parse_methods, parse_years
    from guestlens.settings.files import load_settings
    from guestlens.store import bucket
    from guestlens.store.publishing import output_folder
    from guestlens.store.reviews import find_chain
    from guestlens.tasks.selection import period_reviews, whole_years

    # A mistake is reported before the server starts.
    period, chosen = parse_years(years), parse_methods(methods)
    values, chain = load_settings(AnalysisSettings, settings, changes), find_chain(chain)
    assert period
    period_reviews(chain, whole_years(period))
    output_folder(chain, out)
    with prefect_session():
        from guestlens.flows import backfill as flows

        try:
            done = flows.backfill(chain, *period, chosen, out, at_once, values)
        except flows.YearsFailedError as failure:
            raise SystemExit(f"Error: {failure}") from failure
    for year, analysis in done.years.items():
        print(f"{year}: {headline(analysis.summary)}", *unfinished(analysis.summary), sep="\n      ")
    print(f"Trend: {bucket.address(done.trend)}")


def deploy(chains: str, /) -> None:
    """Create the work pools, deployments and schedules that a chains file describes.

    Parameters
    ----------
    chains
        The chains file, in YAML.
    """
    from guestlens.deployments.deploy import deploy as apply
    from guestlens.flows.runtime import prefect_session

    group = _group(chains)
    with prefect_session() as embedded:
        print(*(apply(group) or ["Nothing to change."]), sep="\n")
    if embedded:
        say("No server is running, so nothing will start yet. `guestlens up` starts one, with workers.")


def up(
    chains: str | None = None,
    /,
    *,
    port: int = 4200,
    runs: Count = 2,
    gpu_worker: bool = True,
) -> None:
    """Start a Prefect server with its UI, the workers and the deployments on this machine.

    Parameters
    ----------
    chains
        The chains file. Without it, the deployments that the workspace already has stay as they are.
    port
        The UI's port on 127.0.0.1. With 0, any free one.
    runs
        How many runs the CPU worker takes at the same time.
    gpu_worker
        Also start the GPU pool's worker. It trains on the CPU where there is no GPU.
    """
    from guestlens.deployments.up import up as serve

    serve(_group(chains) if chains else None, port, runs, gpu_worker)


def prune(
    *,
    days: Annotated[float, Parameter(validator=validators.Number(gte=0))] = 30,
    dry_run: Annotated[bool, Parameter(negative="")] = False,
) -> None:
    """Remove old cache entries. Reviews, reports, registered models and current annotations stay.

    Parameters
    ----------
    days
        Remove what hasn't been used for this many days.
    dry_run
        Only say what would go.
    """
    from rich.filesize import decimal

    from guestlens.report.wording import counted
    from guestlens.store import pruning

    pruned = pruning.prune(days, dry_run)
    verb = "Would remove" if dry_run else "Removed"
    print(f"{verb} {counted(pruned.entries, 'cached result')}, {decimal(pruned.size)}.")


def _group(file: str) -> "Group":
    from guestlens.deployments.chains_file import read_chains_file

    return read_chains_file(file)
