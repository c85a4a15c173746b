"""Training the text model."""

from typing import Annotated, Any

from prefect import flow
from pydantic import Field

from guestlens.errors import UserError
from guestlens.flows.pools import tell, train_on_pool, training_deployment
from guestlens.registry.fitted import registered_encoder
from guestlens.schemas.versions import EncoderVersion
from guestlens.settings.chains import Training
from guestlens.settings.text import Lessons, TrainSettings
from guestlens.settings.workspace import Workspace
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
def compare_steps(
    lessons: Lessons = Lessons(), settings: TrainSettings = TrainSettings(), runs: int = 5
) -> dict[str, list[float]]:
    """The opportunities paper's comparison of its two job-step classifiers."""
    return compare_step_classifiers(lessons, settings, runs)


def resolve_encoder(version: int | None = None) -> EncoderVersion:
    """That version, or the default. A workspace with none gets the shipped one, which is trained once for each user."""
    if encoder := registered_encoder(version):
        return encoder
    tell("This workspace has no text model yet. The first time on a machine, training it takes a few minutes.")
    deployment = training_deployment()  # once deployed, the chains file says what is trained, and the GPU pool does it
    job = Training.model_validate(deployment.parameters if deployment else {})
    if not (deployment and train_on_pool(deployment)):
        if deployment:
            _require_small(job)
        train(job.lessons, job.settings)
    if not (encoder := registered_encoder()):
        raise UserError(
            "The GPU worker registered its model in another registry than this machine's. "
            "Give every worker the same GUESTLENS_REGISTRY_URI, or the same workspace folder."
        )
    return encoder


def _require_small(job: Training) -> None:
    minutes = cpu_minutes(job.lessons, job.settings)
    if minutes > Workspace().cpu_training_minutes and not has_gpu():
        raise UserError(
            f"No GPU worker is online, and this training would take about {minutes:,.0f} minutes on two CPU cores. "
            "Start one (`prefect worker start --pool gpu`), choose a smaller model under `training` in the chains "
            "file, or raise GUESTLENS_CPU_TRAINING_MINUTES."
        )
    tell("No GPU worker is online, so this small training runs here, on the CPU unless this machine has a GPU.")
