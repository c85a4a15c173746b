"""CLIRS and CLIRS2: which smallest set of changes lifts NPS most?"""

from prefect import flow

from guestlens.schemas.annotations import OPINIONS, SENTENCES
from guestlens.schemas.aspects import AspectTree
from guestlens.schemas.reviews import REVIEWS
from guestlens.settings.loyalty import LoyaltySettings
from guestlens.store.results import Stored
from guestlens.tasks.loyalty import (
    attach_comments,
    build_decision_tables,
    extend_with_peers,
    grow_meta_nodes,
    mine_action_rules,
)


@flow
def loyalty(corpus: Stored, tree: AspectTree, settings: LoyaltySettings, seed: int) -> Stored:
    tables = build_decision_tables(corpus.only(REVIEWS, SENTENCES, OPINIONS), tree, settings.tables, seed)
    peers = extend_with_peers(tables, settings.peers, settings.min_reviews)
    rules = mine_action_rules(tables, peers, settings.rules)
    gains = grow_meta_nodes(tables, peers, rules, settings.gains, settings.min_reviews)
    findings = attach_comments(corpus.only(REVIEWS, SENTENCES, OPINIONS), tables, gains, tree, settings.feasibility)
    return tables | peers | gains | findings
