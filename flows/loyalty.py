"""CLIRS and CLIRS2: which smallest set of changes lifts NPS most?"""

from prefect import flow

from guestlens.schemas.aspects import AspectTree
from guestlens.schemas.reviews import REVIEWS
from guestlens.settings.loyalty import LoyaltySettings
from guestlens.store.results import Stored
from guestlens.tasks.loyalty import (
    build_decision_tables,
    extend_with_peers,
    grow_meta_nodes,
    measure_rules,
    mine_action_rules,
    mine_meta_actions,
)


@flow
def loyalty(corpus: Stored, feedback: Stored, tree: AspectTree, settings: LoyaltySettings, seed: int) -> Stored:
    tables = build_decision_tables(corpus.only(REVIEWS), feedback, tree, settings.tables, seed)
    peers = extend_with_peers(tables, settings.peers, settings.min_reviews)
    mined = tables | peers | mine_action_rules(tables, peers, settings.rules)
    mined |= measure_rules(feedback, mined, settings.gains.false_discovery_rate) | mine_meta_actions(feedback, tables)
    return mined | grow_meta_nodes(feedback, mined, settings.gains, settings.feasibility)
