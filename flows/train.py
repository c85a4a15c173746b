"""Training the text model."""

import shutil
from typing import Annotated, Any

from prefect import flow
from pydantic import Field

from guestlens.errors import UserError
from guestlens.flows.pools import tell, train_on_pool, training_deployment
from guestlens.models.text.shipped import RECIPE, WEIGHTS
from guestlens.schemas.versions import EncoderVersion
from guestlens.settings.chains import Training
from guestlens.settings.text import Lessons, ModelChoice, TrainSettings
from guestlens.settings.workspace import Workspace
from guestlens.tasks.text_models import has_default, text_model
from guestlens.tasks.train import compare_step_classifiers, fit_encoder, register_encoder
from guestlens.tasks.training_size import cpu_minutes, has_gpu


@flow
def train(
    lessons: Annotated[Lessons, Field(description="What to learn from, besides the shipped sentences.")] = Lessons(),
    settings: Annotated[TrainSettings, Field(description="The model, and how it is trained.")] = TrainSettings(),
) -> int:
    """Fine-tune a text model, score it and register it. Returns its version."""
    fitted: Any = fit_encoder(lessons, settings, return_state=True).result()
    return register_encoder(fitted, lessons, settings)


@flow
def ship(folder: str) -> None:
    """Train the shipped text model from its base model, and write its weights to `folder`."""
    fitted: Any = fit_encoder(Lessons(), RECIPE, shipping=True, return_state=True).result()
    shutil.copytree(fitted.model_folder(WEIGHTS.name), folder, dirs_exist_ok=True)


@flow
def compare_steps(
    lessons: Lessons = Lessons(), settings: TrainSettings = TrainSettings(), runs: int = 5
) -> dict[str, list[float]]:
    """The opportunities paper's comparison of its two job-step classifiers."""
    return compare_step_classifiers(lessons, settings, runs)


def resolve_encoder(choice: ModelChoice = None) -> EncoderVersion:
    """A workspace with no text model gets the shipped one, unless its chains file says what to train."""
    deployment = None if choice or has_default() else training_deployment()
    if deployment and (job := Training.model_validate(deployment.parameters)) != Training():
        tell("This workspace has no text model yet, so the one in the chains file is trained first.")
        if not train_on_pool(deployment):
            _require_small(job)
            train(job.lessons, job.settings)
        if not has_default():
            raise UserError(
                "The GPU worker registered its model in another registry than this machine's. "
                "Give every worker the same GUESTLENS_REGISTRY_URI, or the same workspace folder."
            )
    return text_model(choice, tell)


def _require_small(job: Training) -> None:
    minutes = cpu_minutes(job.lessons, job.settings)
    if minutes > Workspace().cpu_training_minutes and not has_gpu():
        raise UserError(
            f"No GPU worker is online, and this training would take about {minutes:,.0f} minutes on two CPU cores. "
            "Start one (`prefect worker start --pool gpu`), choose a smaller model under `training` in the chains "
            "file, or raise GUESTLENS_CPU_TRAINING_MINUTES."
        )
    tell("No GPU worker is online, so this small training runs here, on the CPU unless this machine has a GPU.")
