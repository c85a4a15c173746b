"""Fine-tuning, scoring and registering the text model."""

import shutil
from collections.abc import Sequence
from pathlib import Path
from statistics import fmean
from tempfile import TemporaryDirectory

from prefect import task
from prefect.cache_policies import NO_CACHE
from prefect.states import State

from guestlens.models.text.examples import Example, training_split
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
from guestlens.tasks.labels import labelled_examples, read_examples, unlabelled_sentences
from guestlens.tasks.readers import make_reader

ENOUGH_TO_JUDGE = 30  # of a user's own held-out sentences
ENOUGH_TO_COMPARE = 300  # step labels; SS-BR takes hours over the shipped ones on a CPU


@task(cache_policy=NO_CACHE, persist_result=False, tags=["gpu"])
def fit_encoder(lessons: Lessons, settings: TrainSettings) -> State:
    """A model of the shipped sentences alone is kept in the user's cache, for all their workspaces."""
    workspace, (shipped, own) = Workspace(), labelled_examples(lessons)
    unlabelled = unlabelled_sentences(lessons, settings.distil_sentences) if settings.teacher else []
    settings = settings.model_copy(update={"base_model": settings.base_model or workspace.base_model})
    models = {role: name for role in ("base_model", "teacher") if (name := getattr(settings, role))}
    data_digest = digest(shipped, own, unlabelled)
    recipe = settings.model_dump() | {role: downloads.model_identity(name) for role, name in models.items()}
    key = digest(data_digest, recipe, modules_digest("guestlens.models.text.training"))
    folder = (workspace.home if own or unlabelled else workspace.cache) / "encoders" / key
    checkpoints = folder.with_suffix(".checkpoints")

    def compute() -> Result:
        downloads.spacy_pipeline()  # scoring needs it: better to fail now than after the training
        local = settings.model_copy(update={role: downloads.base_model(name) for role, name in models.items()})
        from guestlens.models.text.training import save_encoder, train_encoder

        data = training_split(shipped, own, settings.label_repeats)
        network = train_encoder(data, unlabelled, load_tree("hotel"), local, checkpoints)
        with TemporaryDirectory() as scratch, progress_bar("Exporting and scoring the text model"):
            save_encoder(network, Path(scratch), settings.int8)
            metrics = _score(scratch, data.test)
            files = {f"{ENCODER}/{file.name}": file.read_bytes() for file in Path(scratch).iterdir()}
        origin = {"data": data_digest, "own_labels": len(own), "unlabelled": len(unlabelled), "seed": settings.seed}
        origin["settings"] = settings.model_dump_json()
        return Result(facts={"metrics": metrics, "origin": origin}, files=files)

    state = compute_once(folder, "", compute)
    shutil.rmtree(checkpoints, ignore_errors=True)
    return state


@task(cache_policy=NO_CACHE, persist_result=False)
def register_encoder(fitted: Stored, lessons: Lessons, settings: TrainSettings) -> int:
    """The new version becomes the default only if it is no worse on labels that neither has trained on."""
    registry, folder = Registry(), fitted.model_folder(ENCODER)
    version = registry.register(ENCODER, folder, fitted.facts["metrics"], fitted.facts["origin"])
    current = registered_encoder()
    if current and current.version != version.number:
        shipped, own = labelled_examples(lessons)
        test = training_split([], own, 1).test
        if len(test) < ENOUGH_TO_JUDGE:
            say(f"With {len(test)} of your labels held out, the shipped ones help to judge.")
            test = training_split(shipped, own, 1).test
        new, standing = _score(str(folder), test), _score(current.folder, test)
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
    if test := [example for example in read_examples(lessons.exclude) if example.step is not None]:
        data = data._replace(test=test)
    base = downloads.base_model(settings.base_model or Workspace().base_model)
    with progress_bar("Comparing TDNN and SS-BR", 2 * runs) as advance:
        return compare(data, base, settings.layers, settings.fitting, runs, advance)


def _score(folder: str, examples: Sequence[Example]) -> dict[str, float]:
    from guestlens.models.text.readers import load_annotator
    from guestlens.models.text.scores import score_tags
    from guestlens.models.text.tagging import tag_lines

    encoder = EncoderVersion(version=0, digest="", folder=folder)
    annotator = load_annotator(make_reader(encoder, load_tree("hotel"), "encoder"))
    return score_tags(examples, tag_lines([example.text for example in examples], annotator))


def _listed(metrics: dict[str, float]) -> str:
    return ", ".join(f"{name} {value:.3f}" for name, value in sorted(metrics.items()))
