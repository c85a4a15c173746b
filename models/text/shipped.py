"""The text model that comes with Guestlens: its weights, its base model, and the recipe that makes it."""

import hashlib
from pathlib import Path

from pydantic import BaseModel

from guestlens.models.text.manifest import Manifest
from guestlens.settings.text import SHIPPED_MODEL, Fitting, TrainSettings

WEIGHTS = Path(__file__).parent / "data" / "weights"
WEIGHTS_FILE, CARD_FILE = WEIGHTS / f"{SHIPPED_MODEL}.npz", WEIGHTS / f"{SHIPPED_MODEL}.json"

BASE = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
BASE_REVISION = "e8f8c211226b894fcb81acc59f3b34ba3efd5f42"
BASE_SHA256 = "eaa086f0ffee582aeb45b36e34cdd1fe2d6de2bef61f8a559a1bbc9bd955917b"  # of its model.safetensors

RECIPE = TrainSettings(
    base_model=BASE,
    fitting=Fitting(
        epochs=4,
        patience=4,
        batch_size=32,
        learning_rate=3e-4,
        head_learning_rate=3e-3,
        layer_decay=0.92,
        dropout=0,
        frozen_layers=1,
    ),
)


class Card(BaseModel):
    """Stands beside the shipped model's weights."""

    manifest: Manifest
    metrics: dict[str, float]  # on held-out shipped sentences
    data: str  # a digest of the sentences that it learned from


def card() -> Card:
    return Card.model_validate_json(CARD_FILE.read_bytes())


def shipped_digest() -> str:
    return hashlib.sha256(WEIGHTS_FILE.read_bytes() + BASE_SHA256.encode()).hexdigest()[:24]
