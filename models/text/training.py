"""Training the production encoder, alone or as the student of a larger teacher."""

import json
from collections.abc import Sequence
from pathlib import Path

import torch

from guestlens.models.text.encoder import GRAPH, MANIFEST, TOKENIZER
from guestlens.models.text.examples import Example, Split, wording
from guestlens.models.text.export import export
from guestlens.models.text.fine_tuning import device, fine_tune, load_base
from guestlens.models.text.network import Network, Row
from guestlens.progress import progress_bar
from guestlens.schemas.aspects import AspectTree
from guestlens.settings.text import Fitting, TrainSettings


def train_encoder(
    data: Split, unlabelled: Sequence[str], tree: AspectTree, settings: TrainSettings, checkpoints: Path
) -> Network:
    """`settings` names the base model and the teacher by folder."""
    assert settings.base_model
    student = _new_network(settings.base_model, settings.layers, tree, settings.seed)
    rows = student.rows(data.train)
    if settings.teacher:
        teacher = _new_network(settings.teacher, None, tree, settings.seed)
        _fit("teacher", teacher, teacher.rows(data.train), data, settings.teacher_fitting, settings.seed, checkpoints)
        labelled = {wording(example.text) for part in data for example in part}
        lessons = [*data.train, *(Example(text) for text in unlabelled if wording(text) not in labelled)]
        with progress_bar("The teacher labels sentences"):
            rows = teacher.teach(teacher.rows(lessons), student.rows(lessons))
    _fit("text model", student, rows, data, settings.fitting, settings.seed, checkpoints)
    return student


def save_encoder(network: Network, folder: Path, int8: bool = True) -> None:
    """Write what `Encoder` loads."""
    folder.mkdir(parents=True, exist_ok=True)
    export(network, folder / GRAPH, int8)
    network.tokenizer.save(str(folder / TOKENIZER))
    (folder / MANIFEST).write_text(json.dumps({"aspects": network.aspects, "int8": int8}), encoding="utf-8")


def _new_network(base: str, layers: int | None, tree: AspectTree, seed: int) -> Network:
    torch.manual_seed(seed)
    return Network(*load_base(base, layers), {aspect: leaf.description for aspect, leaf in tree.leaves.items()})


def _fit(name: str, network: Network, rows: list[Row], data: Split, fitting: Fitting, seed: int, folder: Path) -> None:
    validation = network.rows(data.validation)
    folder.mkdir(parents=True, exist_ok=True)
    with progress_bar(f"Training the {name} on the {'GPU' if device().type == 'cuda' else 'CPU'}", 1) as advance:
        fine_tune(network, rows, lambda: -network.mean_loss(validation), fitting, seed, folder / f"{name}.pt", advance)
        network.add_phrases(rows)
