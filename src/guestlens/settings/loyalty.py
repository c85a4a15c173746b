"""Settings of the loyalty method."""

from typing import Annotated

from pydantic import Field

from guestlens.settings.base import Settings

Feasibility = Annotated[float, Field(ge=0, le=1)]


class TableSettings(Settings):
    measuring_share: float = Field(
        default=0.6, ge=0.2, le=0.8, description="The latest share of reviews, kept for measuring."
    )
    reduct_loss: float = Field(
        default=0.002,
        ge=0,
        le=0.5,
        description="The share of discernible pairs of guests that the core questions may lose.",
    )


class PeerSettings(Settings):
    min_reviews: int = Field(default=10, ge=1, description="A hotel with fewer has no place in the dendrogram.")
    max_peers: int = Field(default=10, ge=0, le=100, description="The most hotels that HAMIS merges with one.")


class RuleSettings(Settings):
    min_support: int = Field(default=5, ge=1, description="Guests of the right class on each side of a rule.")
    min_support_share: float = Field(
        default=0.0005, ge=0, le=0.5, description="The same as a share; the larger applies."
    )
    min_confidence: float = Field(
        default=0.2, ge=0, le=1, description="On each side of a rule, among all three classes."
    )
    max_conditions: int = Field(default=1, ge=0, le=3, description="Stable attributes in a rule.")
    max_changes: int = Field(default=3, ge=1, le=4, description="Flexible attributes in a rule.")
    max_rules: int = Field(default=500, ge=1, description="Rules that each system measures for the chain.")
    max_hotel_rules: int = Field(default=10, ge=1, description="Rules that each system measures for a hotel.")
    min_pool: int = Field(
        default=150, ge=1, description="Reviews that a hotel and its peers need for rules of their own."
    )


class GainSettings(Settings):
    false_discovery_rate: float = Field(default=0.05, gt=0, le=0.5, description="Of the rules that are said to hold.")
    max_aspects: int = Field(default=4, ge=1, le=8, description="Changes in a meta-node.")
    nodes_per_size: int = Field(
        default=12, ge=1, le=100, description="Meta-nodes of each size above one, for the chain."
    )
    hotel_nodes_per_size: int = Field(default=3, ge=1, le=100, description="The same for a hotel.")


class FeasibilitySettings(Settings):
    default: Feasibility = Field(default=0.7, description="The chance that a change gets made.")
    aspects: dict[str, Feasibility] = Field(
        default={}, description="The same for an issue, an aspect (area.leaf) or a sub-rating."
    )


class LoyaltySettings(Settings):
    min_reviews: int = Field(default=30, ge=10, description="A hotel, or a measuring part, with fewer gets no rules.")
    tables: TableSettings = TableSettings()
    peers: PeerSettings = PeerSettings()
    rules: RuleSettings = RuleSettings()
    gains: GainSettings = GainSettings()
    feasibility: FeasibilitySettings = FeasibilitySettings()
