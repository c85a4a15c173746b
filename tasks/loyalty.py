"""The loyalty method's cached steps."""

from typing import TYPE_CHECKING

from guestlens.schemas.aspects import AspectTree
from guestlens.schemas.loyalty import ATTRIBUTES, GUESTS, HOTELS, META_ACTIONS, RULES, SCORES, SELECTED_RULES
from guestlens.schemas.reviews import REVIEWS
from guestlens.schemas.table import Result
from guestlens.settings.loyalty import FeasibilitySettings, GainSettings, PeerSettings, RuleSettings, TableSettings
from guestlens.store.results import Stored
from guestlens.tasks.caching import cached_task
from guestlens.tasks.tables import without_text

if TYPE_CHECKING:
    from guestlens.models.loyalty.systems import System


@cached_task
def build_decision_tables(
    corpus: Stored, stage: Stored, tree: AspectTree, settings: TableSettings, seed: int
) -> Result:
    from guestlens.models.loyalty.preprocessing import decision_tables

    return decision_tables(without_text(corpus, REVIEWS), stage, tree, settings, seed)


@cached_task
def extend_with_peers(tables: Stored, settings: PeerSettings, min_reviews: int) -> Result:
    from guestlens.models.loyalty.hamis import find_peers

    return find_peers(_systems(tables), settings, min_reviews)


@cached_task
def mine_action_rules(tables: Stored, peers: Stored, settings: RuleSettings) -> Result:
    from guestlens.models.loyalty.selection import select_rules

    return select_rules(_systems(tables), peers[HOTELS], settings)


@cached_task
def measure_rules(stage: Stored, mined: Stored, false_discovery_rate: float) -> Result:
    import polars as pl

    from guestlens.models.loyalty import validation

    given = mined[HOTELS], mined[SELECTED_RULES], stage, false_discovery_rate
    return Result({RULES: pl.concat(validation.measure_rules(system, *given) for system in _systems(mined).values())})


@cached_task
def mine_meta_actions(stage: Stored, tables: Stored) -> Result:
    from guestlens.models.loyalty.meta_actions import mine_triggers

    return Result({META_ACTIONS: mine_triggers(stage, tables[ATTRIBUTES])})


@cached_task
def grow_meta_nodes(stage: Stored, mined: Stored, settings: GainSettings, feasibility: FeasibilitySettings) -> Result:
    from guestlens.models.loyalty.findings import recommend

    return recommend(stage, mined, settings, feasibility)


def _systems(tables: Stored) -> "dict[str, System]":
    from guestlens.models.loyalty.systems import systems_of

    return systems_of(tables[GUESTS], tables[SCORES], tables[ATTRIBUTES])
