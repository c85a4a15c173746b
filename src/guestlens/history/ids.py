"""Giving new reviews their ids, which they then keep."""

from collections.abc import Collection

import polars as pl


def new_ids(reviews: pl.DataFrame, taken: pl.Series, erased: Collection[str]) -> pl.Series:
    """The export's id, or else a digest of the content. Where that is in use, the hotel is added, and then a number."""
    used = pl.concat([taken, pl.Series(list(erased), dtype=pl.String)]).implode()
    name = pl.col("name")
    names = reviews.with_columns(name=pl.coalesce("source_id", "content_id"))
    clashes = pl.col("source_id").is_not_null() & (name.is_duplicated() | name.is_in(used))
    with_hotel = pl.concat_str(name, "hotel", separator="@", ignore_nulls=True)
    names = names.with_columns(name=pl.when(clashes).then(with_hotel).otherwise(name)).with_row_index("position")
    doubtful = names.filter(name.is_duplicated() | name.is_in(used))
    if doubtful.is_empty():
        return names["name"].alias("review_id")
    order = ["name", "date", "hotel", "rating", "recommend", "content_id", "guest_key", "source"]
    seen, others = set(used[0]), set(names["name"])
    last: dict[str, int] = {}
    positions, numbered = doubtful.sort(order)["position"], []
    for wanted in doubtful.sort(order)["name"]:
        chosen = wanted
        while chosen in seen or (chosen != wanted and chosen in others):
            last[wanted] = last.get(wanted, 1) + 1
            chosen = f"{wanted}~{last[wanted]}"
        seen.add(chosen)
        numbered.append(chosen)
    return names["name"].scatter(positions, numbered).alias("review_id")
