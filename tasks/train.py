"""Fine-tuning, scoring and registering the text model."""

import shutil
from collections.abc import Sequence
from pathlib import Path
from statistics import fmean
from tempfile import TemporaryDirectory

from prefect import task
from prefect.cache_policies import NO_CACHE
from prefect.states import State

from guestlens.models.text.examples import Example, Split, training_split
from guestlens.models.text.label_files import shipped_examples
from guestlens.models.text.trees import load_tree
from guestlens.progress import progress_bar, say
from guestlens.registry.fitted import ENCODER, registered_encoder
from guestlens.registry.versions import Registry
from guestlens.schemas.table import Result
from guestlens.schemas.versions import EncoderVersion
from guestlens.settings.text import Lessons, TrainSettings
from guestlens.settings.workspace import Workspace
from guestlens.store import downloads
from guestlens.store.fingerprint import digest, modules_digest
from guestlens.store.results import Stored
from guestlens.tasks.caching import compute_once
from guestlens.tasks.labels import own_examples, read_examples, unlabelled_sentences
from guestlens.tasks.readers import make_reader


@task(cache_policy=NO_CACHE, persist_result=False, tags=["gpu"])
def fit_encoder(lessons: Lessons, settings: TrainSettings) -> State:
    """A model of the shipped sentences alone is kept in the user's cache, for all their workspaces."""
    workspace, own = Workspace(), own_examples(lessons)
    unlabelled = unlabelled_sentences(lessons, settings.distil_sentences) if settings.teacher else []
    settings = settings.model_copy(update={"base_model": settings.base_model or workspace.base_model})
    data_digest = digest(own, unlabelled, modules_digest("guestlens.models.text.label_files"))
    key = digest(data_digest, settings, modules_digest("guestlens.models.text.training"))
    folder = (workspace.home if own or unlabelled else workspace.cache) / "encoders" / key
    checkpoints = folder.with_suffix(".checkpoints")

    def compute() -> Result:
        downloads.spacy_pipeline()  # scoring needs it: better to fail now than after the training
        folders = {
            name: downloads.base_model(model)
            for name in ("base_model", "teacher")
            if (model := getattr(settings, name))
        }
        from guestlens.models.text.training import save_encoder, train_encoder

        data = _data(own, settings)
        network = train_encoder(data, unlabelled, load_tree("hotel"), settings.model_copy(update=folders), checkpoints)
        with TemporaryDirectory() as scratch, progress_bar("Exporting and scoring the text model"):
            save_encoder(network, Path(scratch), settings.int8)
            metrics = score_encoder(EncoderVersion(version=0, digest=key, folder=scratch), data.test)
            files = {f"{ENCODER}/{file.name}": file.read_bytes() for file in Path(scratch).iterdir()}
        origin = {"data": data_digest, "own_labels": len(own), "unlabelled": len(unlabelled), "seed": settings.seed}
        return Result(
            facts={"metrics": metrics, "origin": origin | {"settings": settings.model_dump_json()}}, files=files
        )

    state = compute_once(folder, "", compute)
    shutil.rmtree(checkpoints, ignore_errors=True)
    return state


@task(cache_policy=NO_CACHE, persist_result=False)
def register_encoder(fitted: Stored, lessons: Lessons, settings: TrainSettings) -> int:
    """The new version becomes the default only if it is no worse on labels that neither has trained on."""
    registry, metrics = Registry(), fitted.facts["metrics"]
    version = registry.register(ENCODER, fitted.model_folder(ENCODER), metrics, fitted.facts["origin"])
    say(f"Version {version.number} on held-out labels: {_listed(metrics)}")
    current = registered_encoder()
    if current and current.version != version.number:
        standing = score_encoder(current, _data(own_examples(lessons), settings).test)
        say(f"The default, version {current.version}, on the same: {_listed(standing)}")
        if fmean(metrics.values()) < fmean(standing.values()):
            say(f"The default stays. `guestlens models promote {version.number}` would change it all the same.")
            return version.number
    registry.promote(version)
    say(f"Version {version.number} is the default text model.")
    return version.number


@task(cache_policy=NO_CACHE, persist_result=False, tags=["gpu"])
def compare_step_classifiers(lessons: Lessons, settings: TrainSettings, runs: int) -> dict[str, list[float]]:
    """The excluded files' steps are the test set, where there are any."""
    from guestlens.models.text.step_classifiers import compare

    data = _data(own_examples(lessons), settings)
    if test := [example for example in read_examples(lessons.exclude) if example.step is not None]:
        data = data._replace(test=test)
    base = downloads.base_model(settings.base_model or Workspace().base_model)
    with progress_bar("Comparing TDNN and SS-BR", 2 * runs) as advance:
        return compare(data, base, settings.layers, settings.fitting, runs, advance)


def score_encoder(encoder: EncoderVersion, examples: Sequence[Example]) -> dict[str, float]:
    from guestlens.models.text.readers import load_annotator
    from guestlens.models.text.scores import score_tags
    from guestlens.models.text.tagging import tag_lines

    annotator = load_annotator(make_reader(encoder, load_tree("hotel"), "encoder"))
    return score_tags(examples, tag_lines([example.text for example in examples], annotator))


def _data(own: Sequence[Example], settings: TrainSettings) -> Split:
    return training_split(shipped_examples(load_tree("hotel").leaves), own, settings.label_repeats)


def _listed(metrics: dict[str, float]) -> str:
    return ", ".join(f"{name} {value:.3f}" for name, value in sorted(metrics.items()))
