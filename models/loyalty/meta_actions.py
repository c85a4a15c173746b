"""What a hotel can do. In CLIRS2 that is to end one complaint; in CLIRS the complaint's end lifts a sub-rating."""

from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
import polars as pl
from scipy import sparse

from guestlens.models.intervals import Z, share_with_interval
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


class _Cause(NamedTuple):
    """An action's hold on one attribute."""

    key: str
    name: str
    attribute: int
    shares: sparse.coo_array  # one column: how much of each guest's low score it explains
    doubt: float = 0.0


def attribute_actions(system: System) -> Actions:
    """One action for each attribute, for everyone who complained of it."""
    causes = [
        _Cause(key, name, column, sparse.coo_array(system.complaints[:, [column]]))
        for column, (key, name) in enumerate(system.attributes["attribute", "name"].iter_rows())
    ]
    return _actions(system, causes)


def mine_triggers(ratings: System, text: System) -> pl.DataFrame:
    """The changeable aspects of a core sub-rating's area whose complaints clearly go with a low answer."""
    rows = []
    for column, (criterion, area, core) in enumerate(ratings.attributes["attribute", "area", "core"].iter_rows()):
        if not core or area is None:
            continue
        answered = text.usable & (ratings.levels[:, column] != MISSING) & ~ratings.imputed[:, column]
        low = ratings.complaints[answered, column]
        for aspect in text.attributes.filter("changeable", area=area)["attribute"]:
            made = text.complaints[answered, text.keys.index(aspect)]
            if low[made].sum() >= MIN_TRIGGERS and not made.all():
                rows.append((criterion, aspect, int(made.sum()), int(low[made].sum()), float(low[~made].mean())))
    schema = {"criterion": pl.String, "aspect": pl.String, "guests": int, "low": int, "others_low_share": float}
    return (
        pl.DataFrame(rows, schema=schema, orient="row")
        .with_columns(share_with_interval(pl.col("low"), pl.col("guests"), "low_share"))
        .filter(pl.col("low_share_low") > pl.col("others_low_share"))
        .select(*META_ACTIONS.columns)
    )


def triggered_actions(ratings: System, text: System | None, triggers: pl.DataFrame) -> Actions:
    """CLIRS's actions: its triggers, and any core sub-rating that has none."""
    causes = []
    for column, criterion in enumerate(ratings.attributes.iter_rows(named=True)):
        key, low = criterion["attribute"], ratings.complaints[:, [column]]
        if text and (found := triggers.filter(criterion=key).to_dicts()):
            # A guest's complaints in one area share the low answer equally.
            in_area = text.complaints[:, (text.attributes["area"] == criterion["area"]).to_numpy()]
            each = low / np.maximum(in_area.sum(1, keepdims=True), 1)
            causes += [_complaint_as_cause(text, row, column, each) for row in found if row["aspect"] in text.keys]
        elif criterion["core"]:
            causes.append(_Cause(key, criterion["name"], column, sparse.coo_array(low)))
    return _actions(ratings, causes)


def _complaint_as_cause(text: System, trigger: dict[str, Any], column: int, share: np.ndarray) -> _Cause:
    """Some complainers would have answered low anyway, as other guests do: only the excess is the complaint's."""
    leaf = text.keys.index(trigger["aspect"])
    anyway = trigger["others_low_share"] / trigger["low_share"]
    error = anyway * (trigger["low_share_high"] - trigger["low_share_low"]) / (2 * Z * trigger["low_share"])
    shares = sparse.coo_array((1 - anyway) * share * text.complaints[:, [leaf]])
    return _Cause(trigger["aspect"], text.attributes["name"][leaf], column, shares, error / (1 - anyway))


def _actions(system: System, causes: list[_Cause]) -> Actions:
    names = {cause.key: cause.name for cause in causes}
    keys = list(names)
    action = np.array([keys.index(cause.key) for cause in causes], int)
    attribute = np.array([cause.attribute for cause in causes], int)
    doubt = np.array([cause.doubt for cause in causes])
    shares = sparse.hstack([sparse.coo_array((len(system.guests), 0)), *(cause.shares for cause in causes)], "coo")
    triggers = np.zeros((len(keys), len(system.keys)), bool)
    triggers[action, attribute] = True
    remove, praise = (
        levers_of(Links(action, attribute, np.full(len(action), target), doubt), shares, system.levels, system.neutral)
        for target in (system.neutral, system.neutral + 1)
    )
    return Actions(keys, list(names.values()), triggers, remove, praise)
