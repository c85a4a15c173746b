"""The loyalty method's cached steps."""

from typing import TYPE_CHECKING

import polars as pl

from guestlens.models.coverage import was_read
from guestlens.schemas.annotations import OPINIONS, SENTENCES
from guestlens.schemas.aspects import AspectTree
from guestlens.schemas.loyalty import (
    ATTRIBUTES,
    GUESTS,
    HOTELS,
    MEASURED_GAINS,
    MEASURED_NODES,
    RULE_TOTALS,
    SCORES,
    SELECTED_RULES,
)
from guestlens.schemas.reviews import REVIEWS
from guestlens.schemas.table import Result
from guestlens.settings.loyalty import FeasibilitySettings, GainSettings, PeerSettings, RuleSettings, TableSettings
from guestlens.store.results import Stored
from guestlens.tasks.caching import cached_task
from guestlens.tasks.tables import without_text

if TYPE_CHECKING:
    from guestlens.models.loyalty.systems import System


@cached_task
def build_decision_tables(corpus: Stored, tree: AspectTree, settings: TableSettings, seed: int) -> Result:
    from guestlens.models.loyalty.preprocessing import decision_tables

    # An unread text must not pass for one that complains of nothing.
    reviews = corpus[REVIEWS].with_columns(pl.when(was_read(without_text(corpus, SENTENCES))).then("language"))
    return decision_tables(reviews, corpus[OPINIONS], tree, settings, seed)


@cached_task
def extend_with_peers(tables: Stored, settings: PeerSettings, min_reviews: int) -> Result:
    from guestlens.models.loyalty.hamis import find_peers

    return find_peers(_systems(tables), settings, min_reviews)


@cached_task
def mine_action_rules(tables: Stored, peers: Stored, settings: RuleSettings) -> Result:
    from guestlens.models.loyalty.selection import select_rules

    return select_rules(_systems(tables), peers[HOTELS], settings)


@cached_task
def grow_meta_nodes(tables: Stored, peers: Stored, rules: Stored, settings: GainSettings, min_reviews: int) -> Result:
    from guestlens.models.loyalty.recommendations import recommend

    return recommend(_systems(tables), peers[HOTELS], rules[SELECTED_RULES], rules[RULE_TOTALS], settings, min_reviews)


@cached_task
def attach_comments(
    corpus: Stored, tables: Stored, gains: Stored, tree: AspectTree, feasibility: FeasibilitySettings
) -> Result:
    from guestlens.models.loyalty.findings import publish
    from guestlens.models.opinions import quotable

    quotes = quotable(corpus[OPINIONS], corpus[SENTENCES], corpus[REVIEWS])
    measured = gains[MEASURED_GAINS], gains[MEASURED_NODES]
    return publish(*measured, tables[ATTRIBUTES], tables[GUESTS], quotes, tree, feasibility)


def _systems(tables: Stored) -> "dict[str, System]":
    from guestlens.models.loyalty.systems import systems_of

    return systems_of(tables[GUESTS], tables[SCORES], tables[ATTRIBUTES])
