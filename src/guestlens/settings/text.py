"""Settings for reading text, and for training the model that reads it."""

from typing import Annotated, Literal

from pydantic import Field

from guestlens.settings.base import Settings

Shipped = Literal["standard"]
SHIPPED_MODEL: Shipped = "standard"  # the name of the text model that comes with Guestlens
ModelChoice = Annotated[int, Field(ge=1)] | Shipped | None


class TextSettings(Settings):
    model: ModelChoice = Field(
        None, description="The text model: a version, or standard for the shipped one. Empty: the default."
    )
    scorer: Literal["encoder", "dictionary"] = Field(
        "encoder", description="What scores aspects: the encoder, or the loyalty paper's dictionary method."
    )


class Fitting(Settings):
    """How one network is fine-tuned."""

    epochs: int = Field(2, ge=1, le=100, description="Most passes over the training sentences.")
    patience: int = Field(2, ge=1, description="Stop after this many passes with no gain on the validation split.")
    batch_size: int = Field(24, ge=1, le=1024, description="Sentences in each step.")
    learning_rate: float = Field(1e-4, gt=0, le=0.01, description="Peak learning rate of the top layer.")
    layer_decay: float = Field(0.9, gt=0, le=1, description="Each layer learns at this share of the rate above it.")
    dropout: float = Field(0.1, ge=0, lt=1, description="Guards against overfitting, which takes several passes.")
    frozen_layers: int = Field(0, ge=0, description="Bottom layers that don't learn, which saves time.")
    head_learning_rate: float = Field(1e-3, gt=0, le=0.1, description="Peak learning rate of the outputs.")


class Lessons(Settings):
    """What a text model learns from, besides the shipped sentences."""

    labels: list[str] = Field([], description="Files with `text` and its labels, such as `aspects` and `step`.")
    domain: str = Field("hotel", description="The labels' aspect tree: hotel, restaurant, general or your own file.")
    chains: list[str] = Field([], description="Chains whose reviews the teacher labels. Empty: all in the workspace.")
    exclude: list[str] = Field([], description="Files whose `text` is kept out of all training, such as test sets.")


class TrainSettings(Settings):
    base_model: str | None = Field(
        None,
        description="A BERT-family model, by name or folder. Empty: go on from the shipped model.",
    )
    layers: int | None = Field(None, ge=1, description="Keep only this many bottom layers, for speed. Empty: all.")
    fitting: Fitting = Fitting()
    replayed_sentences: int = Field(
        4000, ge=100, description="Shipped sentences that the shipped model reads again, so as not to forget them."
    )
    label_repeats: int = Field(2, ge=1, le=20, description="How often a pass reads your labels, against shipped ones.")
    teacher: str | None = Field(None, description="A larger model to fine-tune first and distil.")
    teacher_fitting: Fitting = Fitting(learning_rate=5e-5)
    distil_sentences: int = Field(20_000, ge=1, description="Most unlabelled sentences for the teacher to label.")
    int8: bool = Field(True, description="Quantize the model. Without, it runs at about half the speed.")
    seed: int = Field(0, ge=0, description="Seed of the shuffling and of the new weights.")
