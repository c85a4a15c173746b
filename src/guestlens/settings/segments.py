"""Settings of the segments method."""

from typing import Literal, Self

from pydantic import Field, model_validator

from guestlens.settings.base import Settings


class RatingsSettings(Settings):
    source: Literal["auto", "ratings", "text"] = Field(
        default="auto",
        description="What guests are grouped by. `auto` takes sub-ratings where enough guests gave them.",
    )
    missing: Literal["impute", "drop"] = Field(
        default="impute",
        description="Fill in a guest's missing sub-ratings, or leave the guest out, as the paper does.",
    )
    least_answered: float = Field(
        default=0.5,
        ge=0.05,
        le=1,
        description="A criterion with under this share of the commonest one's answers is dropped.",
    )
    test_share: float = Field(
        default=0.2, ge=0.05, le=0.5, description="The share of guests held out to score the models."
    )


class ClusterSettings(Settings):
    k: int | None = Field(default=None, ge=2, le=20, description="A fixed number of segments. The paper's is 6.")
    fewest: int = Field(default=3, ge=2, le=20, description="The fewest segments to try where `k` isn't fixed.")
    most: int = Field(default=6, ge=2, le=20, description="The most segments to try where `k` isn't fixed.")
    most_clear_cut: int = Field(
        default=9, ge=2, le=20, description="Clear-cut groups may outnumber `most`, up to this."
    )
    view: Literal["auto", "pattern", "raw"] = Field(
        default="auto",
        description="Cluster the pattern of ratings, or the raw ratings as the paper does. "
        "`auto` takes the pattern unless guests fall into clear-cut groups.",
    )

    @model_validator(mode="after")
    def _ordered(self) -> Self:
        if self.fewest > self.most:
            raise ValueError("`fewest` can't be above `most`")
        return self


class SwarmSettings(Settings):
    particles: int = Field(default=8, ge=2, le=200, description="Particles in each segment's swarm.")
    iterations: int = Field(default=10, ge=1, le=200, description="Moves of the swarm.")
    folds: int = Field(
        default=3, ge=2, le=20, description="Cross-validation folds for each architecture. The paper's are 10."
    )
    most_layers: int = Field(default=3, ge=1, le=6, description="The most hidden layers.")
    most_units: int = Field(default=12, ge=2, le=128, description="The most units in a hidden layer.")


class TrainingSettings(Settings):
    steps: int = Field(
        default=60, ge=10, le=10_000, description="Full-batch steps of backpropagation for each network."
    )
    learning_rate: float = Field(default=0.1, gt=0, le=1, description="Adam's rate at the start; it falls to zero.")
    weight_decay: float = Field(
        default=2, ge=0, description="The penalty on squared weights, beside the summed errors."
    )


class SegmentsSettings(Settings):
    ratings: RatingsSettings = RatingsSettings()
    clusters: ClusterSettings = ClusterSettings()
    swarm: SwarmSettings = SwarmSettings()
    training: TrainingSettings = TrainingSettings()
    compare: bool = Field(
        default=True, description="Fit all the paper's rival methods too, not just linear regression."
    )
