"""Finding sub-ratings and survey questions, under whatever names."""

import ast
import json
import re
from typing import Any

import polars as pl

from guestlens.ingest.cells import clean
from guestlens.ingest.grid import ROW
from guestlens.ingest.names import NAMES, known_roles, matches, matrix_item, mentions, words
from guestlens.ingest.profile import Profile
from guestlens.ingest.records import flatten_records

_PAIR = re.compile(r"(.*)[/._](\d+)[/._](?:name|label|category|type|question)", re.IGNORECASE)
_ENOUGH = 30  # answers, to judge a column by them


def unfold(cells: pl.DataFrame) -> pl.DataFrame:
    """Give sub-ratings a column each, where a cell holds several or they come as pairs of a name and a value."""
    for column in cells.drop(ROW):
        if "rating" in known_roles(column.name) and column.str.contains(r"^\[?\{").mean() == 1:
            parsed = ((0, {column.name: _literal(cell)}) for cell in column)
            cells = cells.drop(column.name).with_columns(map(clean, flatten_records(parsed).drop(ROW)))
    answers: dict[str, list[pl.Series]] = {}
    for name in cells.columns:
        if pair := _PAIR.fullmatch(name):
            pattern = rf"{re.escape(pair[1])}.{pair[2]}.(value|score|rating|answer)"
            if value := next((each for each in cells.columns if re.fullmatch(pattern, each, re.IGNORECASE)), None):
                questions, values = cells[name], cells[value]
                for question in questions.drop_nulls().unique().sort().head(100):
                    asked = pl.select(pl.when(questions == question).then(values)).to_series()
                    answers.setdefault(f"{pair[1]}/{question}", []).append(asked)
                cells = cells.drop(name, value)
    return cells.with_columns(pl.coalesce(columns).alias(name) for name, columns in answers.items())


def is_criterion(column: Profile, rating: Profile | None, places: pl.Series) -> bool:
    rules = NAMES["criterion"]
    is_fact = mentions("many|long|often|old|how did you (hear|book|find out|travel|get)", column.words)
    is_question = mentions("how|satisfied|rate", column.words) and not is_fact
    if mentions(rules["never"], column.words) and not is_question:
        return False
    top = 100 if rating and rating.share_between(11, 100) > 0.5 else 10
    if column.share_between(-1, top) + column.share_between(-99, -99) < 0.9:
        return False
    is_worded = column.share_matching(r"^\D+$") > 0.5 and column.values.count() >= 0.9 * column.filled
    if (is_question and matrix_item(column.label)) or (is_worded and not mentions(rules["never"], column.words)):
        return True
    if not column.share_between(2, top):
        return False
    is_named = matches(rules["names"], column.words)
    if column.is_fixed_by(places) and (column.filled >= _ENOUGH or not is_named):  # the hotel's own score
        return False
    if rating and column.filled >= _ENOUGH and column.values.equals(rating.values):  # the rating once more
        return mentions("{topic}", column.words)
    if mentions(rules["unlikely"], column.words) and not (is_question or mentions("{score}|q", column.words)):
        return column.filled >= _ENOUGH and _correlation(column, rating) > 0.4
    if is_named:
        return True
    if (column.is_row_counter and column.filled > 5) or not column.share_between(4, top):
        return False
    # Counts crowd at the low end, and don't follow the overall rating.
    return column.share_between(3, top) > column.share_between(1, 2.9) or _correlation(column, rating) > 0.25


def is_overall(column: Profile) -> bool:
    """Whether a survey's question is about the whole stay."""
    item = matrix_item(column.label)
    return mentions(NAMES["whole_stay"], words(item) if item else column.words)


def is_derived(column: Profile, scores: list[Profile]) -> bool:
    """Whether the tool worked it out from an answer, as Qualtrics does the NPS group."""
    if mentions(NAMES["derived"], column.words):
        return True
    if not 2 <= column.distinct <= 3 or mentions("{topic}", column.words):
        return False
    for score in scores:
        pairs = pl.DataFrame({"score": score.values, "cell": column.cells}).drop_nulls()
        if pairs.height >= _ENOUGH and pairs.n_unique() == pairs["score"].n_unique() > column.distinct:
            return True
    return False


def _correlation(column: Profile, rating: Profile | None) -> float:
    if not rating:
        return 0.0
    pairs = pl.DataFrame({"answer": column.values, "rating": rating.values}).filter(pl.all_horizontal(pl.all() > 0))
    return pairs.select(pl.corr("answer", "rating").fill_nan(0)).item() or 0.0


def _literal(cell: str | None) -> Any:
    """JSON, or a dict as Python prints it."""
    for parse in (json.loads, ast.literal_eval):
        try:
            return parse(cell or "null")
        except (ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
            continue
    return None
