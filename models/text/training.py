"""Training the encoder, alone or as the student of a larger teacher."""

import random
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import torch

from guestlens.models.text.augmentation import variants
from guestlens.models.text.examples import Example, Split
from guestlens.models.text.fine_tuning import Objective, device, fine_tune, load_base
from guestlens.models.text.languages import ENGLISH, MULTILINGUAL
from guestlens.models.text.losses import loss, mean_loss, teach
from guestlens.models.text.network import Network
from guestlens.models.text.targets import Row, Targets, plan_outputs
from guestlens.progress import progress_bar
from guestlens.schemas.aspects import AspectTree
from guestlens.settings.text import Fitting

_SAMPLES = "The room was clean and the staff were very friendly.", "Номер был чистый, а персонал очень приветливый."


@dataclass(frozen=True)
class TrainingData:
    labelled: Split
    trees: Mapping[str, AspectTree]  # by the names that the examples give them
    unlabelled: Sequence[Example] = ()  # for a teacher to label
    seed: int = 0

    def variants(self, epoch: int) -> list[Example]:
        return variants(self.labelled.train, random.Random(f"{self.seed} {epoch}"))


def new_network(start: Network | str, layers: int | None, data: TrainingData) -> Network:
    """A network with an output for all that `data` can teach, from a trained one or from a base model's folder."""
    torch.manual_seed(data.seed)
    body, tokenizer = (start.body, start.tokenizer) if isinstance(start, Network) else load_base(start, layers)
    network = Network(body, tokenizer, plan_outputs(data.trees, data.labelled.train, _languages(tokenizer)))
    network.start_from_names(data.trees)
    if isinstance(start, Network):
        network.copy_outputs(start)
    return network


def fit(
    network: Network, data: TrainingData, fitting: Fitting, checkpoint: Path, teacher: Network | None = None
) -> None:
    """The checkpoint's name says what is being trained."""
    targets = _targets(network, data)
    validation = targets(data.labelled.validation)

    def rows(epoch: int) -> list[Row]:
        if not teacher:
            return targets(data.variants(epoch))
        # The teacher has learned its own epochs' variants by heart, so the student gets others.
        examples = [*data.variants(-1 - epoch), *data.unlabelled]
        return teach(teacher.to(device()), _targets(teacher, data)(examples), targets(examples))

    objective = Objective(rows, partial(loss, network), lambda: -mean_loss(network, validation))
    checkpoint.parent.mkdir(parents=True, exist_ok=True)
    with progress_bar(
        f"Training the {checkpoint.stem} on the {'GPU' if device().type == 'cuda' else 'CPU'}", 1
    ) as advance:
        fine_tune(network, objective, fitting, data.seed, checkpoint, advance)


def _targets(network: Network, data: TrainingData) -> Callable[[Sequence[Example]], list[Row]]:
    return Targets(network.tokenizer, network.manifest, data.trees).rows


def _languages(tokenizer: Any) -> list[str]:
    """A model of English alone has no Russian words, and spells them out letter by letter."""
    english, russian = tokenizer.encode_batch(_SAMPLES)
    return MULTILINGUAL if len(russian) < 2 * len(english) and "[UNK]" not in russian.tokens else [ENGLISH]
