"""Fine-tuning, scoring and registering the text model."""

import shutil
from collections.abc import Sequence
from pathlib import Path
from statistics import fmean
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

from prefect import task
from prefect.cache_policies import NO_CACHE
from prefect.states import State

from guestlens.models.text.examples import Example, training_split
from guestlens.models.text.shipped import BASE, BASE_REVISION, CARD_FILE, WEIGHTS, WEIGHTS_FILE, Card, shipped_digest
from guestlens.progress import progress_bar, say
from guestlens.registry.fitted import ENCODER
from guestlens.registry.versions import Registry
from guestlens.schemas.table import Result
from guestlens.settings.text import SHIPPED_MODEL, Lessons, TrainSettings
from guestlens.settings.workspace import Workspace
from guestlens.store import downloads
from guestlens.store.fingerprint import digest, modules_digest
from guestlens.store.results import Stored
from guestlens.tasks.caching import compute_once
from guestlens.tasks.labels import label_trees, labelled_examples, read_examples, sample, unlabelled_sentences
from guestlens.tasks.model_scores import score_model
from guestlens.tasks.text_models import has_default, model_files, shipped_base, shipped_network, text_model
from guestlens.tasks.training_size import starting_model

if TYPE_CHECKING:
    from guestlens.models.text.network import Network
    from guestlens.models.text.training import TrainingData

ENOUGH_TO_JUDGE = 30  # of a user's own held-out sentences
ENOUGH_TO_COMPARE = 300  # step labels; SS-BR takes hours over the shipped ones on a CPU
SCORED = 600  # held-out shipped sentences


@task(cache_policy=NO_CACHE, persist_result=False, tags=["gpu"])
def fit_encoder(lessons: Lessons, settings: TrainSettings, shipping: bool = False) -> State:
    """A model of the shipped sentences alone is kept in the user's cache, for all their workspaces.

    With `shipping`, the result also holds the weights, as Guestlens ships them.
    """
    workspace, (shipped, own), trees = Workspace(), labelled_examples(lessons), label_trees(lessons)
    start = starting_model(settings)
    if start == SHIPPED_MODEL:  # it has learned them all, and needs only reminding
        shipped = sample(shipped, settings.replayed_sentences)
    unlabelled = unlabelled_sentences(lessons, settings.distil_sentences) if settings.teacher else []
    data_digest = digest(shipped, own, unlabelled, trees)
    models = [_identity(name) for name in (start, settings.teacher) if name]
    code = modules_digest("guestlens.models.text.training", "guestlens.models.text.export")
    key = digest(data_digest, settings, models, shipping, code)
    folder = (workspace.home if own or unlabelled else workspace.cache) / "encoders" / key
    checkpoints = folder.with_suffix(".checkpoints")

    def compute() -> Result:
        say("Going on from the shipped model." if start == SHIPPED_MODEL else f"Starting from {start}, untrained.")
        downloads.spacy_pipeline()  # scoring needs it: better to fail now than after the training
        from guestlens.models.text.export import export
        from guestlens.models.text.training import TrainingData, fit, new_network

        data = TrainingData(training_split(shipped, own, settings.label_repeats), trees, unlabelled, settings.seed)
        network, teacher = new_network(_loaded(start), settings.layers, data), None
        if settings.teacher:
            teacher = new_network(_loaded(settings.teacher), None, data)
            fit(teacher, data, settings.teacher_fitting, checkpoints / "teacher.pt")
        fit(network, data, settings.fitting, checkpoints / "text model.pt", teacher)
        weights = _as_shipped(network, data, data_digest) if shipping else {}
        with TemporaryDirectory() as scratch, progress_bar("Exporting and scoring the text model"):
            export(network, Path(scratch), settings.int8)
            metrics, files = score_model(scratch, _scored(data.labelled.test), trees), model_files(Path(scratch))
        origin = {"data": data_digest, "own_labels": len(own), "unlabelled": len(unlabelled), "seed": settings.seed}
        origin |= {"started_from": start, "settings": settings.model_dump_json()}
        return Result(facts={"metrics": metrics, "origin": origin}, files=files | weights)

    state = compute_once(folder, "", compute)
    shutil.rmtree(checkpoints, ignore_errors=True)
    return state


@task(cache_policy=NO_CACHE, persist_result=False)
def register_encoder(fitted: Stored, lessons: Lessons, settings: TrainSettings) -> int:
    """The new version becomes the default only if it is no worse on labels that neither has trained on."""
    has_rival = has_default() or starting_model(settings) == SHIPPED_MODEL
    current = text_model(tell=lambda message: None) if has_rival else None
    registry, folder = Registry(), fitted.model_folder(ENCODER)
    version = registry.register(ENCODER, folder, fitted.facts["metrics"], fitted.facts["origin"])
    if current and current.version != version.number:
        shipped, own = labelled_examples(lessons)
        test = training_split([], own, 1).test
        if len(test) < ENOUGH_TO_JUDGE:
            say(f"With {len(test)} of your labels held out, the shipped ones help to judge.")
            test = _scored(training_split(shipped, own, 1).test)
        new, standing = (score_model(each, test, label_trees(lessons)) for each in (str(folder), current.folder))
        say(f"On {len(test)} held-out sentences, version {version.number}: {_listed(new)}")
        say(f"The default, version {current.version}: {_listed(standing)}")
        if fmean(new.values()) < fmean(standing.values()):
            say(f"The default stays. `guestlens models promote {version.number}` would change it all the same.")
            return version.number
    registry.promote(version)
    say(f"Version {version.number} is the default text model.")
    return version.number


@task(cache_policy=NO_CACHE, persist_result=False, tags=["gpu"])
def compare_step_classifiers(lessons: Lessons, settings: TrainSettings, runs: int) -> dict[str, list[float]]:
    """The excluded files' steps are the test set, where there are any."""
    from guestlens.models.text.step_classifiers import compare

    shipped, own = labelled_examples(lessons)
    if sum(example.step is not None for example in own) >= ENOUGH_TO_COMPARE:
        data = training_split([], own, 1)
    else:
        say(f"With fewer than {ENOUGH_TO_COMPARE} of your own step labels, both also learn from the shipped sentences.")
        data = training_split(shipped, own, settings.label_repeats)
    if test := [example for example in read_examples(lessons.exclude, lessons.domain) if example.step is not None]:
        data = data._replace(test=test)
    start = starting_model(settings)
    base = shipped_base() if start == SHIPPED_MODEL else _folder(start)
    with progress_bar("Comparing TDNN and SS-BR", 2 * runs) as advance:
        return compare(data, base, settings.layers, settings.fitting, runs, advance)


def _as_shipped(network: "Network", data: "TrainingData", data_digest: str) -> dict[str, bytes]:
    """It is scored as users get it: put together again from its rounded weights."""
    from guestlens.models.text.export import export
    from guestlens.models.text.weights import load_network, save_weights

    with TemporaryDirectory() as scratch:
        base, file = shipped_base(), Path(scratch) / WEIGHTS_FILE.name
        save_weights(network, base, file)
        export(load_network(base, None, network.manifest, file), Path(scratch))
        metrics = score_model(scratch, _scored(data.labelled.test), data.trees)
        card = Card(manifest=network.manifest, metrics=metrics, data=data_digest)
        return {
            f"{WEIGHTS.name}/{file.name}": file.read_bytes(),
            f"{WEIGHTS.name}/{CARD_FILE.name}": f"{card.model_dump_json()}\n".encode(),
        }


def _loaded(model: str) -> "Network | str":
    return shipped_network() if model == SHIPPED_MODEL else _folder(model)


def _folder(model: str) -> str:
    return downloads.base_model(model, BASE_REVISION if model == BASE else None)


def _identity(model: str) -> str:
    return shipped_digest() if model == SHIPPED_MODEL else downloads.model_identity(model)


def _scored(test: Sequence[Example]) -> list[Example]:
    own = [example for example in test if example.is_own]
    return own + sample([example for example in test if not example.is_own], SCORED)


def _listed(metrics: dict[str, float]) -> str:
    return ", ".join(f"{name} {value:.3f}" for name, value in sorted(metrics.items()))
