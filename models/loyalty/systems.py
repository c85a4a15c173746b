"""CLIRS and CLIRS2 as two decision tables of one shape, with a row for every rated review."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import polars as pl

from guestlens.models.loyalty.coding import MISSING, CodedTable, encode
from guestlens.schemas.loyalty import CLIRS, CLIRS2

LEVELS = 5
TRAITS = ("trip_type", "hotel_stars")
_LOWEST = {CLIRS: 1, CLIRS2: -2}
_NEUTRAL = {CLIRS: 4, CLIRS2: 0}


@dataclass(frozen=True)
class System:
    """A level is a score counted from the scale's lowest. One under `neutral` is a complaint; one over it, praise."""

    name: str
    guests: pl.DataFrame
    attributes: pl.DataFrame
    levels: np.ndarray  # guests by attributes, MISSING where a question wasn't put or there is no text
    imputed: np.ndarray

    @property
    def lowest(self) -> int:
        return _LOWEST[self.name]

    @property
    def neutral(self) -> int:
        return _NEUTRAL[self.name] - self.lowest

    @cached_property
    def keys(self) -> list[str]:
        return self.attributes["attribute"].to_list()

    @cached_property
    def usable(self) -> np.ndarray:
        return (self.levels != MISSING).any(axis=1)

    @cached_property
    def later(self) -> np.ndarray:
        return self.guests["later"].to_numpy()

    @cached_property
    def table(self) -> CodedTable:
        """The attributes, whose codes are their levels, and then the guests' traits."""
        traits = encode(self.guests, TRAITS, self.guests["nps_class"])
        scale = pl.Series(np.arange(LEVELS) + self.lowest)
        return CodedTable(
            [*self.keys, *TRAITS],
            [scale] * len(self.keys) + traits.levels,
            np.asfortranarray(np.column_stack([self.levels, traits.codes])),
            traits.classes,
        )


def systems_of(guests: pl.DataFrame, scores: pl.DataFrame, attributes: pl.DataFrame) -> dict[str, System]:
    """The systems that the data allows."""
    systems = {}
    for name in sorted(attributes["system"].unique()):
        columns = attributes.filter(system=name)
        cells = (
            scores.filter(system=name)
            .join(guests.select("review_id").with_row_index("row"), on="review_id")
            .join(columns.select("attribute").with_row_index("column"), on="attribute")
        )
        where = cells["row"].to_numpy(), cells["column"].to_numpy()
        levels = np.full((len(guests), len(columns)), MISSING, np.int8)
        if name == CLIRS2:
            levels[guests["has_text"].to_numpy()] = levels[where[0]] = _NEUTRAL[name] - _LOWEST[name]
        levels[where] = cells["score"].to_numpy() - _LOWEST[name]
        imputed = np.zeros(levels.shape, bool)
        imputed[where] = cells["imputed"].to_numpy()
        systems[name] = System(name, guests, columns, levels, imputed)
    return systems


def rows_by_hotel(guests: pl.DataFrame) -> dict[str, np.ndarray]:
    groups = guests.with_row_index().group_by("hotel").agg("index").sort("hotel")
    return {hotel: np.array(rows) for hotel, rows in groups.iter_rows()}


def pooled_rows(rows: dict[str, np.ndarray], hotels: list[str]) -> np.ndarray:
    return np.concatenate([np.empty(0, np.int64), *(rows[hotel] for hotel in hotels)])
