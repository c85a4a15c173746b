"""Immutable model versions in MLflow's registry: SQLite in the workspace, or a server."""

import hashlib
import logging
import os
import shutil
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from datetime import UTC, datetime
from functools import cache
from importlib import metadata
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from filelock import FileLock
from pydantic import BaseModel

from guestlens.errors import UserError
from guestlens.settings.workspace import Workspace

DEFAULT = "default"
EXPERIMENT = "guestlens"
LIBRARIES = (
    "guestlens",
    "gensim",
    "numba",
    "numpy",
    "onnxruntime",
    "scikit-learn",
    "spacy",
    "torch",
    "transformers",
    "xgboost",
    "xgboost-cpu",
)


class Version(BaseModel):
    name: str
    number: int
    digest: str  # of its files
    created: datetime
    metrics: dict[str, float]
    origin: dict[str, str]  # data digest, period, seed, settings and library versions
    run_id: str


def folder_digest(folder: Path) -> str:
    files = sorted(file for file in folder.rglob("*") if file.is_file())
    lines = (f"{file.relative_to(folder).as_posix()} {hashlib.sha256(file.read_bytes()).hexdigest()}" for file in files)
    return hashlib.sha256("\n".join(lines).encode()).hexdigest()[:24]


class Registry:
    def __init__(self) -> None:
        workspace = Workspace()
        self._folder = workspace.home / "registry"
        self._local = workspace.registry_uri is None
        self._lock = FileLock(self._folder / "registry.lock", is_singleton=True)
        with self._lock:  # two first opens at once would break the database's migration
            self._client = _client(workspace.registry_uri or f"sqlite:///{self._folder / 'mlflow.db'}")

    def register(self, name: str, files: Path, metrics: Mapping[str, float], origin: Mapping[str, Any]) -> Version:
        """Add the files in a folder as a new version, unless a version already has exactly these."""
        from mlflow.entities import Metric, Param

        digest = folder_digest(files)
        with self._lock:
            if known := self.find(name, files):
                return known
            run = self._client.create_run(self._experiment(), run_name=name).info
            installed = {each: found.version for each in LIBRARIES for found in metadata.distributions(name=each)}
            self._client.log_batch(
                run.run_id,
                metrics=[Metric(key, value, run.start_time, 0) for key, value in metrics.items() if value is not None],
                params=[Param(key, str(value)) for key, value in {**origin, **installed}.items()],
            )
            if self._local:
                shutil.copytree(files, self._own_files(run.run_id))
            else:
                self._client.log_artifacts(run.run_id, str(files), "model")
            self._client.set_terminated(run.run_id)
            if not self._model(name):
                with _unless_made_meanwhile():
                    self._client.create_registered_model(name)
            source = f"{run.artifact_uri}/model"
            return self._version(self._client.create_model_version(name, source, run.run_id, tags={"digest": digest}))

    def find(self, name: str, files: Path) -> Version | None:
        """The version that has exactly these files."""
        known = self._client.search_model_versions(f"name = '{name}' AND tags.digest = '{folder_digest(files)}'")
        return self._version(known[0]) if known else None

    def names(self) -> list[str]:
        return sorted(model.name for model in _all_pages(self._client.search_registered_models))

    def versions(self, name: str) -> list[Version]:
        found = _all_pages(self._client.search_model_versions, f"name = '{name}'") if self._model(name) else []
        return sorted(map(self._version, found), key=lambda version: version.number)

    def get(self, name: str, number: int) -> Version:
        versions = {version.number: version for version in self.versions(name)}
        if number not in versions:
            raise UserError(f"{name} has no version {number}. `guestlens models` lists those that there are.")
        return versions[number]

    def default(self, name: str) -> Version | None:
        number = (model := self._model(name)) and model.aliases.get(DEFAULT)
        return self._version(self._client.get_model_version(name, number)) if number else None

    def promote(self, version: Version) -> None:
        with self._lock:
            current = self.default(version.name)
            if current != version:
                self._set_default(
                    version, [*self._former_defaults(version.name), *([current.number] if current else [])]
                )

    def roll_back(self, name: str) -> Version:
        """Make the default before this one the default again."""
        with self._lock:
            if not (former := self._former_defaults(name)):
                raise UserError(
                    f"{name} has had no earlier default to go back to. `guestlens models` lists the models."
                )
            self._set_default(version := self.get(name, former[-1]), former[:-1])
            return version

    def note(self, name: str, key: str) -> str:
        """A remark that is kept with a model, and not with one of its versions."""
        model = self._model(name)
        return model.tags.get(key, "") if model else ""

    def set_note(self, name: str, key: str, text: str) -> None:
        self._client.set_registered_model_tag(name, key, text)

    def fetch(self, version: Version) -> Path:
        """A checked copy of the version's files on this machine."""
        copy = self._folder / "copies" / version.digest
        with self._lock:
            if folder_digest(copy) != version.digest:
                copy.parent.mkdir(parents=True, exist_ok=True)
                with TemporaryDirectory(dir=copy.parent) as scratch:
                    draft = Path(scratch) / "model"
                    if not self._local:
                        self._client.download_artifacts(version.run_id, "model", scratch)
                    elif (own := self._own_files(version.run_id)).is_dir():
                        shutil.copytree(own, draft)
                    if folder_digest(draft) != version.digest:
                        raise UserError(
                            f"The registry's files of {version.name} version {version.number} are damaged. "
                            "Restore them from a backup, or choose another with `guestlens models promote`."
                        )
                    shutil.rmtree(copy, ignore_errors=True)
                    draft.rename(copy)
        return copy

    def _own_files(self, run_id: str) -> Path:
        """Where MLflow would keep them. Its own record is an absolute path, and a workspace may have been moved."""
        return self._folder / "files" / run_id / "artifacts" / "model"

    def _model(self, name: str) -> Any:
        from mlflow.exceptions import MlflowException

        try:
            return self._client.get_registered_model(name)
        except MlflowException as error:
            if error.error_code in ("RESOURCE_DOES_NOT_EXIST", "INVALID_PARAMETER_VALUE"):
                return None
            raise

    def _former_defaults(self, name: str) -> list[int]:
        return [int(number) for number in self.note(name, "former_defaults").split()]

    def _set_default(self, version: Version, former: list[int]) -> None:
        self._client.set_registered_model_alias(version.name, DEFAULT, str(version.number))
        self.set_note(version.name, "former_defaults", " ".join(map(str, former[-100:])))

    def _experiment(self) -> str:
        if not self._client.get_experiment_by_name(EXPERIMENT):
            with _unless_made_meanwhile():
                self._client.create_experiment(EXPERIMENT, (self._folder / "files").as_uri() if self._local else None)
        return self._client.get_experiment_by_name(EXPERIMENT).experiment_id

    def _version(self, found: Any) -> Version:
        run = self._client.get_run(found.run_id).data
        return Version(
            name=found.name,
            number=int(found.version),
            digest=found.tags["digest"],
            created=datetime.fromtimestamp(found.creation_timestamp / 1000, UTC),
            metrics=run.metrics,
            origin=run.params,
            run_id=found.run_id,
        )


@contextmanager
def _unless_made_meanwhile() -> Iterator[None]:
    """The registry's lock doesn't reach other machines."""
    from mlflow.exceptions import MlflowException

    try:
        yield
    except MlflowException as error:
        if error.error_code != "RESOURCE_ALREADY_EXISTS":
            raise


@cache
def _client(uri: str) -> Any:
    os.environ.setdefault("MLFLOW_ENABLE_ARTIFACTS_PROGRESS_BAR", "false")
    os.environ.setdefault("MLFLOW_SUPPRESS_PRINTING_URL_TO_STDOUT", "true")
    os.environ.setdefault("MLFLOW_HTTP_REQUEST_MAX_RETRIES", "4")  # half a minute; the default waits for four
    from mlflow import MlflowClient
    from mlflow.exceptions import MlflowException

    for library in "mlflow", "alembic":
        logging.getLogger(library).setLevel(logging.ERROR)
    try:
        client = MlflowClient(uri, uri)
        client.search_registered_models(max_results=1)  # the registry's tables open lazily
    except MlflowException as error:
        if not Workspace().registry_uri:
            raise
        # Neither the address nor MLflow's message is shown: they may hold a password.
        raise UserError(
            f"The registry at GUESTLENS_REGISTRY_URI can't be used ({error.error_code}). "
            "Check the address and the login, and that the MLflow server is up."
        ) from error
    return client


def _all_pages(search: Any, *arguments: str) -> list[Any]:
    found = list(page := search(*arguments))
    while page.token:
        found += (page := search(*arguments, page_token=page.token))
    return found
