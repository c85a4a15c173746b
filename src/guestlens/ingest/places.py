"""Finding the columns that tell hotels of one name apart. A guest's own town or address must never be taken for one."""

from collections.abc import Sequence

import polars as pl

from guestlens.ingest.names import mentions
from guestlens.ingest.profile import Profile


def is_hotels_detail(column: Profile, hotels: pl.Series, anchors: Sequence[Profile], is_beside: bool) -> bool:
    """`is_beside` says that the column stands next to the hotel's."""
    if mentions("{place}", column.words):
        return True
    is_fixed = column.is_fixed_by(hotels)
    if is_fixed is not False:
        return bool(is_fixed) or is_beside
    pairs = pl.DataFrame({"hotel": hotels, "cell": column.cells}).n_unique()
    is_few = pairs <= 2 * hotels.n_unique()  # guests come from more towns than that
    is_placed = (
        is_beside or is_few or any(column.is_fixed_by(anchor.cells) for anchor in anchors if anchor is not column)
    )
    return is_placed and column.filled >= 0.95 * len(hotels) and pairs <= column.filled / 4
