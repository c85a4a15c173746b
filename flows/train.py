"""Training the text model."""

from prefect import flow

from guestlens.progress import say
from guestlens.registry.fitted import registered_encoder
from guestlens.schemas.versions import EncoderVersion
from guestlens.settings.text import FIRST_RUN, Lessons, TrainSettings
from guestlens.tasks.train import compare_step_classifiers, fit_encoder, register_encoder


@flow
def train(lessons: Lessons = Lessons(), settings: TrainSettings = TrainSettings()) -> int:
    """Fine-tune a text model, score it and register it. Returns its version."""
    fitted = fit_encoder(lessons, settings, return_state=True).result()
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
    say("This workspace has no text model yet. The first time on a machine, training it takes a few minutes.")
    encoder = registered_encoder(train(Lessons(), FIRST_RUN))
    assert encoder
    return encoder
