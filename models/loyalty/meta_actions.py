"""What a hotel can do. In CLIRS2 that is to end one complaint; in CLIRS the complaint's end lifts a sub-rating."""

from dataclasses import dataclass

import numpy as np
import polars as pl
from scipy import sparse

from guestlens.models.intervals import share_with_interval
from guestlens.models.loyalty.coding import MISSING
from guestlens.models.loyalty.gains import Levers, Links, levers_of
from guestlens.models.loyalty.systems import System
from guestlens.schemas.loyalty import META_ACTIONS

# Guests who made a complaint and gave the sub-rating a low mark, for the one to count as a trigger of the other.
MIN_TRIGGERS = 3


@dataclass(frozen=True)
class Actions:
    keys: list[str]
    names: list[str]
    triggers: np.ndarray  # actions by the system's attributes
    remove: Levers
    praise: Levers


def attribute_actions(system: System) -> Actions:
    """One action for each attribute, for everyone who complained of it."""
    each = np.arange(len(system.keys))
    names = system.attributes["name"].to_list()
    return _actions(system, system.keys, names, each, each, sparse.coo_array(system.complaints))


def mine_triggers(ratings: System, text: System) -> pl.DataFrame:
    """The changeable aspects of a core sub-rating's area whose complaints go with a low answer."""
    rows = []
    for column, (criterion, area, core) in enumerate(ratings.attributes["attribute", "area", "core"].iter_rows()):
        if not core or area is None:
            continue
        answered = ~ratings.later & text.usable & (ratings.levels[:, column] != MISSING) & ~ratings.imputed[:, column]
        low = ratings.complaints[answered, column]
        for aspect in text.attributes.filter("changeable", area=area)["attribute"]:
            made = text.complaints[answered, text.keys.index(aspect)]
            others = low[~made].sum() / max((~made).sum(), 1)
            if low[made].sum() >= MIN_TRIGGERS and low[made].mean() > others:
                rows.append((criterion, aspect, int(made.sum()), int(low[made].sum()), float(others)))
    schema = {"criterion": pl.String, "aspect": pl.String, "guests": int, "low": int, "others_low_share": float}
    return (
        pl.DataFrame(rows, schema=schema, orient="row")
        .with_columns(share_with_interval(pl.col("low"), pl.col("guests"), "low_share"))
        .select(*META_ACTIONS.columns)
    )


def triggered_actions(ratings: System, text: System | None, triggers: pl.DataFrame) -> Actions:
    """CLIRS's actions: its triggers, and any core sub-rating that has none.

    A guest with several complaints in a sub-rating's area owes each an equal share of the low answer.
    """
    names: dict[str, str] = {}
    action, attribute, shares = [], [], [sparse.coo_array((len(ratings.guests), 0))]
    for column, criterion in enumerate(ratings.attributes.iter_rows(named=True)):
        low, aspects = ratings.complaints[:, column], triggers.filter(criterion=criterion["attribute"])["aspect"]
        causes = [(criterion["attribute"], criterion["name"], low * 1.0)] if criterion["core"] else []
        if text is not None and len(aspects):
            in_area = text.complaints[:, (text.attributes["area"] == criterion["area"]).to_numpy()]
            each = low / np.maximum(in_area.sum(1), 1)
            leaves = [text.keys.index(aspect) for aspect in aspects]
            causes = [(text.keys[a], text.attributes["name"][a], each * text.complaints[:, a]) for a in leaves]
        for key, name, share in causes:
            names[key] = name
            action.append(list(names).index(key))
            attribute.append(column)
            shares.append(sparse.coo_array(share[:, None]))
    links = np.array(action, int), np.array(attribute, int)
    return _actions(ratings, list(names), list(names.values()), *links, sparse.hstack(shares, format="coo"))


def _actions(
    system: System,
    keys: list[str],
    names: list[str],
    action: np.ndarray,
    attribute: np.ndarray,
    shares: sparse.coo_array,
) -> Actions:
    triggers = np.zeros((len(keys), len(system.keys)), bool)
    triggers[action, attribute] = True
    remove, praise = (
        levers_of(Links(action, attribute, np.full(len(action), to)), shares, system.levels, system.neutral, len(keys))
        for to in (system.neutral, system.neutral + 1)
    )
    return Actions(keys, names, triggers, remove, praise)
