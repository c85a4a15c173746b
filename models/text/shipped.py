"""The text models that come with Guestlens: their weights, their base models, and the recipe that makes them."""

import hashlib
from pathlib import Path

from pydantic import BaseModel

from guestlens.models.text.manifest import Manifest
from guestlens.settings.text import Fitting, TrainSettings

WEIGHTS = Path(__file__).parent / "data" / "weights"


class Base(BaseModel):
    name: str
    revision: str
    width: int
    sha256: str  # of its model.safetensors


BASES: dict[str, Base] = {
    "standard": Base(
        name="sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
        revision="e8f8c211226b894fcb81acc59f3b34ba3efd5f42",
        width=384,
        sha256="eaa086f0ffee582aeb45b36e34cdd1fe2d6de2bef61f8a559a1bbc9bd955917b",
    ),
    "large": Base(
        name="sentence-transformers/paraphrase-multilingual-mpnet-base-v2",
        revision="4328cf26390c98c5e3c738b4460a05b95f4911f5",
        width=768,
        sha256="b5722100700c48b74c9c199c5f39ff9493c94d1497f719e791d4bc3861d7714a",
    ),
}
# The large model is the standard one's teacher. Neither sees anything but the shipped sentences.
_FITTING = Fitting(batch_size=32, layer_decay=0.92, dropout=0, patience=4)
RECIPE = TrainSettings(
    base_model=BASES["standard"].name,
    fitting=_FITTING.model_copy(
        update={"epochs": 4, "learning_rate": 3e-4, "head_learning_rate": 3e-3, "frozen_layers": 1}
    ),
    teacher=BASES["large"].name,
    teacher_fitting=_FITTING.model_copy(
        update={"epochs": 2, "learning_rate": 6e-4, "head_learning_rate": 2e-3, "frozen_layers": 2, "rank": 32}
    ),
    taught_epochs=1,
)


class Card(BaseModel):
    """Stands beside a shipped model's weights."""

    manifest: Manifest
    metrics: dict[str, float]  # on held-out shipped sentences
    data: str  # a digest of the sentences that it learned from


def weights_file(size: str) -> Path:
    return WEIGHTS / f"{size}.npz"


def card_file(size: str) -> Path:
    return WEIGHTS / f"{size}.json"


def card(size: str) -> Card:
    return Card.model_validate_json(card_file(size).read_bytes())


def shipped_digest(size: str) -> str:
    return hashlib.sha256(weights_file(size).read_bytes() + BASES[size].sha256.encode()).hexdigest()[:24]
