"""What an analysis leaves behind: registered models, the output folder, and artifacts in Prefect's UI."""

import json
from pathlib import Path

from prefect import task
from prefect.artifacts import create_markdown_artifact, create_table_artifact
from prefect.cache_policies import NO_CACHE

from guestlens.registry.fitted import fitted_name
from guestlens.registry.versions import Registry
from guestlens.report import artifacts
from guestlens.report.privacy import mask_quotes
from guestlens.schemas.analysis import Analysis
from guestlens.schemas.table import Result, Table
from guestlens.store import bucket
from guestlens.store.fingerprint import digest
from guestlens.store.layout import slug
from guestlens.store.publishing import publish
from guestlens.store.results import Stored
from guestlens.tasks.caching import cached_task


@task(cache_policy=NO_CACHE, persist_result=False)
def register_models(
    methods: dict[str, Stored], corpus: Stored, period: str, seed: int, promote: bool
) -> dict[str, str]:
    """Register each method's fitted models, and return their versions. A model that is there already isn't added."""
    registry, versions = Registry(), {}
    origin = {"data": digest(corpus.content()), "chain": corpus.chain, "period": period, "seed": seed}
    for method, result in methods.items():
        for model in sorted({name.partition("/")[0] for name in result.files}):
            name, files = fitted_name(corpus.chain, method, model), result.model_folder(model)
            if not (version := registry.find(name, files)):
                metrics = json.loads(path.read_bytes()) if (path := files / "metrics.json").exists() else {}
                version = registry.register(name, files, metrics, origin)
                if promote:  # only a new version, so that a rerun doesn't undo a rollback
                    registry.promote(version)
            versions[f"{method}: {model.removeprefix(f'{method}-')}"] = str(version.number)
    return versions


@cached_task
def mask_tables(findings: Stored) -> Result:
    """The published tables, with no contact or card number in their quotes."""
    frames = {name: findings[Table(name, {})] for name in findings.published}
    return Result({Table(name, frame.schema): mask_quotes(frame) for name, frame in frames.items()})


@task(cache_policy=NO_CACHE, persist_result=False)
def publish_report(report: Stored, tables: Stored | None, folder: str) -> Analysis:
    files = {name: file.path for name, file in report.files.items()}
    if tables:
        files |= {f"tables/{name}.parquet": tables.tables[name].path for name in tables.published}
    publish(report.chain, Path(folder), files)
    analysis = Analysis(chain=report.chain, folder=Path(folder), summary=json.loads(report.read_file("summary.json")))
    create_markdown_artifact(
        artifacts.markdown(analysis.summary, bucket.address(analysis.report)), f"{slug(report.chain)}-report"
    )
    if rows := artifacts.priority_rows(analysis.summary):
        create_table_artifact(rows, f"{slug(report.chain)}-priorities")
    return analysis
