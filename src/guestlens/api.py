"""The main job, from Python. The command line calls this too."""

from collections.abc import Mapping, Sequence
from importlib import import_module
from pathlib import Path
from typing import Any

import polars as pl

from guestlens.caller import undisturbed
from guestlens.errors import MethodsFailedError, UserError
from guestlens.flows.runtime import prefect_session
from guestlens.progress import say
from guestlens.registry.versions import Registry
from guestlens.schemas.analysis import Analysis
from guestlens.settings.analysis import AnalysisSettings, parse_methods, parse_years
from guestlens.settings.files import load_settings
from guestlens.settings.ingest import ReadOptions
from guestlens.store.publishing import output_folder
from guestlens.store.reviews import chains, find_chain
from guestlens.tasks.ingest import ingest_sources
from guestlens.tasks.selection import find_hotel, period_reviews, whole_years

__all__ = ["Analysis", "UserError", "analyze"]

Source = str | Path | pl.DataFrame


@undisturbed()
def analyze(
    *sources: Source | Sequence[Source],
    chain: str | None = None,
    years: str | int | tuple[int, int] | None = None,
    methods: str | Sequence[str] | None = None,
    out: str | Path | None = None,
    hotel: str | None = None,
    settings: AnalysisSettings | Mapping[str, Any] | str | Path | None = None,
    reading: ReadOptions | Mapping[str, Any] | None = None,
    invented: bool = False,
) -> list[Analysis]:
    """Ingest any `sources`, analyse each chain, and return one `Analysis` for each. A mistake raises `UserError`.

    `sources` are paths, folders, globs, S3 URLs, or Polars or pandas dataframes. Without `chain`, every chain in
    them is analysed, or with no sources every chain in the workspace. `settings` is a mapping or a YAML file, and
    `reading` says how to read the sources. `invented` makes the report say that the data isn't real.
    """
    period, chosen = parse_years(years), tuple(parse_methods(methods))
    settings = settings if isinstance(settings, AnalysisSettings) else load_settings(AnalysisSettings, settings)
    reading = reading if isinstance(reading, ReadOptions) else load_settings(ReadOptions, reading)
    given = [
        _as_source(each) for source in sources for each in (source if isinstance(source, list | tuple) else [source])
    ]
    ingested = ingest_sources(given, chain, reading) if given else []
    targets = _targets([find_chain(chain)] if chain else ingested or chains(), period, hotel)
    folders = {name: str(output_folder(name, out, targets[name])) for name in targets}

    with prefect_session(load_analysis):
        from guestlens.flows.analyze import analyze as analyze_chain

        analyses, failures = [], []
        for name, folder in folders.items():
            try:
                finished = analyze_chain(
                    name, folder, period, chosen, targets[name], settings, promote=not period, invented=invented
                )
                analyses.append(finished.analysis)
            except MethodsFailedError as failure:  # the other chains still get their reports
                failures.append(failure)
                analyses += failure.analyses
    if failures:
        raise MethodsFailedError("\n".join(map(str, failures)), analyses) from failures[0].__cause__
    return analyses


def load_analysis() -> None:
    """The flows and MLflow take as long to load as a server takes to start."""
    import_module("guestlens.flows.analyze")
    Registry()


def _as_source(source: Any) -> Source:
    if not type(source).__module__.startswith("pandas"):
        return source
    frame = source.reset_index(drop=not any(source.index.names)).rename(columns=str)
    # A column of mixed types, as read_excel leaves them, has no Arrow type.
    return pl.from_pandas(frame.astype({name: "string" for name, kind in frame.dtypes.items() if kind == "object"}))


def _targets(names: list[str], years: tuple[int, int] | None, hotel: str | None) -> dict[str, str | None]:
    """The chains that have the reviews asked for, each with the hotel's own spelling."""
    if not names:
        raise UserError("The workspace has no reviews yet. Give an export, as in `guestlens analyze reviews.csv`.")
    targets, misses = {}, []
    for name in names:
        try:
            reviews = period_reviews(name, whole_years(years))
            targets[name] = find_hotel(reviews, hotel) if hotel else None
        except UserError as miss:
            misses.append(str(miss))
    if not targets:
        raise UserError(" ".join(misses))
    for message in [] if hotel else misses:
        say(f"Left out: {message}")
    return targets
