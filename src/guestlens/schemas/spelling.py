"""When two names of hotels or chains are the same name."""

import unicodedata

import polars as pl


def commonest_spellings(names: pl.Series) -> dict[str, str]:
    """From each name to its commonest spelling. Exports differ in case, in width and by a last full stop."""
    counts = names.drop_nulls().alias("name").value_counts().sort("count", "name", descending=[True, False])
    commonest: dict[str, str] = {}
    return {
        name: commonest.setdefault(unicodedata.normalize("NFKC", name).casefold().rstrip("."), name)
        for name in counts["name"]
    }
