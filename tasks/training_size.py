"""What a training job starts from, and whether it is small enough for a CPU."""

from guestlens.errors import UserError
from guestlens.models.text.shipped import BASE
from guestlens.settings.text import SHIPPED_MODEL, Lessons, TrainSettings
from guestlens.settings.workspace import Workspace
from guestlens.tasks.labels import labelled_examples
from guestlens.tasks.text_models import is_shipped_base

# Twelve layers of width 384 learn 35 sentences a second on two cores in float32. Time grows with layers x width^2.
_SHIPPED_SIZE = 12 * 384**2
_WORK_A_MINUTE = 60 * 35 * _SHIPPED_SIZE


def starting_model(settings: TrainSettings) -> str:
    """The shipped model's name, to go on from its weights, or else a base model's name or folder."""
    own = Workspace().base_model
    start = settings.base_model or (own if own and not is_shipped_base(own) else SHIPPED_MODEL)
    if settings.layers and start == SHIPPED_MODEL:  # its outputs were trained on the top layer
        return own if own and is_shipped_base(own) else BASE
    return start


def cpu_minutes(lessons: Lessons, settings: TrainSettings) -> float:
    """A rough estimate for two cores. It downloads no weights."""
    (shipped, own), start = labelled_examples(lessons), starting_model(settings)
    replayed = settings.replayed_sentences if start == SHIPPED_MODEL else len(shipped)
    labelled = replayed + settings.label_repeats * len(own)
    student = _size(start, settings.layers) * settings.fitting.epochs
    if not settings.teacher:
        return labelled * student / _WORK_A_MINUTE
    size, taught = _size(settings.teacher, None), labelled + settings.distil_sentences
    # A pass with no learning takes a third of the time.
    answering = size / 3 * settings.fitting.epochs
    return (labelled * size * settings.teacher_fitting.epochs + taught * (student + answering)) / _WORK_A_MINUTE


def has_gpu() -> bool:
    import torch

    return torch.cuda.is_available()


def _size(model: str, layers: int | None) -> int:
    if model == SHIPPED_MODEL:
        return _SHIPPED_SIZE
    from transformers import AutoConfig

    try:
        config = AutoConfig.from_pretrained(model)
    except (OSError, ValueError) as error:
        raise UserError(f"Couldn't get the model {model!r}. Check its name, or give its folder.") from error
    return min(layers or config.num_hidden_layers, config.num_hidden_layers) * config.hidden_size**2
