"""Commands that make reports."""

import os
from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated, Any

from cyclopts import Parameter

from guestlens.cli.reviews import GUESSING, ReadFlags
from guestlens.errors import MethodsFailedError

if TYPE_CHECKING:
    from guestlens.schemas.analysis import Analysis

Changes = Annotated[tuple[str, ...], Parameter(name="--set", negative="", show_default=False, n_tokens=1)]


def analyze(
    *files: str,
    chain: str | None = None,
    years: str | None = None,
    methods: str | None = None,
    out: str | None = None,
    hotel: str | None = None,
    settings: str | None = None,
    changes: Changes = (),
    options: ReadFlags = GUESSING,
) -> None:
    """Find what to fix first, and write the report. Ingests any files first.

    Parameters
    ----------
    files
        Review exports: files, folders, globs or S3 URLs.
    chain
        The chain to analyse. Rows that name no chain are filed under it. Without it, each chain gets a report.
    years
        One year or a range, as in 2019-2023.
    methods
        Any of opportunities,revisit,loyalty,segments.
    out
        The folder to write CHAIN/report.html into. Without it, the report stays in the workspace.
    hotel
        Write this hotel's own report, with no other hotel's quotes.
    settings
        A YAML file like the one that `guestlens settings` prints.
    changes
        One setting, as in --set seed=1. May be repeated.
    """
    from guestlens import api
    from guestlens.settings.analysis import AnalysisSettings
    from guestlens.settings.files import load_settings

    chosen = load_settings(AnalysisSettings, settings, changes)
    selection: dict[str, Any] = {"chain": chain, "years": years, "methods": methods, "hotel": hotel}
    try:
        show(api.analyze(*files, **selection, out=out, settings=chosen, reading=options))
    except MethodsFailedError as failure:
        show(failure.analyses)
        raise


def demo(*, out: str = "guestlens-demo") -> None:
    """Analyse a built-in, invented chain.

    Parameters
    ----------
    out
        The folder to write the report into.
    """
    from guestlens import api
    from guestlens.demo.chain import CHAIN, invent_reviews
    from guestlens.settings.workspace import Workspace

    # A workspace of its own, so that invented reviews never mix with real ones.
    os.environ["GUESTLENS_HOME"] = str(Workspace().home / "demo")
    show(api.analyze(invent_reviews(), chain=CHAIN, out=out, invented=True))


def settings(*, training: Annotated[bool, Parameter(negative="")] = False) -> None:
    """Print every setting with its default, as a YAML file for --settings.

    Parameters
    ----------
    training
        The settings of `guestlens train`, not those of an analysis.
    """
    import yaml

    from guestlens.settings.analysis import AnalysisSettings
    from guestlens.settings.text import TrainSettings

    print(
        yaml.safe_dump((TrainSettings() if training else AnalysisSettings()).model_dump(mode="json"), sort_keys=False)
    )


def show(analyses: Sequence["Analysis"]) -> None:
    from guestlens.report.terminal import summary_lines

    for analysis in analyses:
        print("", *summary_lines(analysis.summary), f"Report: {analysis.report}", sep="\n")
