"""Whether a training job is small enough for a CPU."""

from guestlens.errors import UserError
from guestlens.settings.text import Lessons, TrainSettings
from guestlens.settings.workspace import Workspace
from guestlens.tasks.labels import labelled_examples

# MiniLM-L6, six layers of width 384, learns 70 sentences a second on two cores in float32.
# Time grows with layers x width^2.
_WORK_A_MINUTE = 60 * 70 * 6 * 384**2


def cpu_minutes(lessons: Lessons, settings: TrainSettings) -> float:
    """A rough estimate for two cores. It downloads no weights."""
    shipped, own = labelled_examples(lessons)
    labelled = len(shipped) + settings.label_repeats * len(own)
    student = _size(settings.base_model or Workspace().base_model, settings.layers) * settings.fitting.epochs
    if not settings.teacher:
        return labelled * student / _WORK_A_MINUTE
    teacher = _size(settings.teacher, None) * settings.teacher_fitting.epochs
    return (labelled * teacher + (labelled + settings.distil_sentences) * student) / _WORK_A_MINUTE


def has_gpu() -> bool:
    import torch

    return torch.cuda.is_available()


def _size(model: str, layers: int | None) -> int:
    from transformers import AutoConfig

    try:
        config = AutoConfig.from_pretrained(model)
    except (OSError, ValueError) as error:
        raise UserError(f"Couldn't get the model {model!r}. Check its name, or give its folder.") from error
    return min(layers or config.num_hidden_layers, config.num_hidden_layers) * config.hidden_size**2
