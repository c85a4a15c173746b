"""Reading ratings and survey answers as people and tools write them: in numbers, stars or words."""

import re
import unicodedata
from collections.abc import Collection, Mapping

import polars as pl

from guestlens.ingest.cells import VALUES, each_distinct, replaced, without

Answer = tuple[float | None, float | None]  # the value, and the top of its scale

_DIGITS = r"\d{1,9}(?:[.,]\d+)?(?:e[-+]0\d)?"
_NUMBER = re.compile(
    rf"(?:rated|scored|score|rating|note|bewertung)?[:\s'=\"]*(?P<value>[-+]?{_DIGITS})\s*(?:stars?\s*)?"
    rf"(?:(?:/|out of|of|von|sur|de|su)\s*(?P<top>{_DIGITS})|(?P<percent>%))?\s*"
    r"(?:-?stars?|bubbles?|points?|pts|sterne?n?|étoiles?|estrellas?|stelle|[*★⭐]+"
    r"|[-–=:(]\s*[^\W\d]\D*|(?(top)\D+|$))?(?: rating)?[.\"]?"
)
_LABELLED = re.compile(r"([^\W\d]\D*?)[\s\-–—=:(\[]*(\d\d?)[)\]]?|\(?(\d\d?)[\s\-–—=:.)]*([^\W\d]\D*)")
_LADDERS = [
    {answer: (float(value), float(len(ladder))) for value, rung in enumerate(ladder, 1) for answer in rung.split("|")}
    for ladder in VALUES["ladders"]
]
_LOW, _MIDDLE, _HIGH = (re.compile(VALUES["scale_ends"][end]) for end in ("low", "middle", "high"))
_MERIT = re.compile(rf"\b({VALUES['merits']})$")
_FEW = 30  # distinct answers


def numbers(column: pl.Series, scale: tuple[float, float] | None = None) -> pl.DataFrame:
    """`value`, the `top` of the scale where the cell gives it ("4/5"), and whether the cell was `unreadable`."""
    cells = replaced(without(column, VALUES["unrated"]).str.to_lowercase(), r"\s*<br\s*/?>\s*", " ")
    read = {cell: _number(cell) for cell in cells.drop_nulls().unique()}
    if len(read) <= _FEW:
        read = _best_last(read | _worded(read, scale), scale)
    value = each_distinct(cells, lambda cell: read[cell][0], pl.Float64)
    top = each_distinct(cells, lambda cell: read[cell][1], pl.Float64)
    return pl.DataFrame({"value": value, "top": top, "unreadable": cells.is_not_null() & value.is_null()})


def with_answers(cells: pl.DataFrame, answers: Mapping[str, str | None]) -> pl.DataFrame:
    """Put the user's numbers for these words, in the columns that then hold ratings."""
    for column in cells.select(pl.col(pl.String)) if answers else ():
        lowered = column.str.to_lowercase()
        if lowered.is_in(list(answers)).any():
            given = lowered.replace(dict(answers))
            if 2 * numbers(given)["unreadable"].sum() <= column.count() and column.n_unique() <= _FEW:
                cells = cells.with_columns(given)
    return cells


def is_high_end(label: str) -> bool:
    return bool(_HIGH.fullmatch(_plain(label)))


def is_scale_word(cell: str) -> bool:
    words = _plain(cell)
    return any(words in ladder for ladder in _LADDERS) or any(end.fullmatch(words) for end in (_LOW, _MIDDLE, _HIGH))


def _number(cell: str) -> Answer:
    cell = unicodedata.normalize("NFKC", re.sub(r" ?½", ".5", cell[:100])).replace("−", "-").replace("\ufe0f", "")
    if found := _NUMBER.fullmatch(cell):
        top = "100" if found["percent"] else found["top"]
        return float(found["value"].replace(",", ".")), float(top.replace(",", ".")) if top else None
    if found := re.fullmatch(r"([★⭐*]{1,5})☆*", cell.replace(" ", "")):
        return float(len(found[1])), 5.0
    if found := re.fullmatch(r"(?:ui_bubble_rating )?bubble_([1-5][05])", cell):
        return int(found[1]) / 10, 5.0
    return None, None


def _worded(read: dict[str, Answer], scale: tuple[float, float] | None) -> dict[str, Answer]:
    """The cells that are no plain numbers: a label with its number, a label at a scale's end, or a worded scale."""
    words = [cell for cell, (value, _) in read.items() if value is None and len(cell) < 100]
    among_numbers = len(read) - len(words) >= 2 and len(words) <= 3
    found: dict[str, Answer] = {}
    for cell in words:
        if (parts := _LABELLED.fullmatch(cell)) and (among_numbers or is_scale_word(parts[1] or parts[4])):
            found[cell] = float(parts[2] or parts[3]), None
    plain = {cell: _plain(cell) for cell in words if cell not in found}
    if len(plain) > 1 and len({word.rpartition(" ")[2] for word in plain.values()}) == 1:
        plain = {cell: _MERIT.sub("likely", word) for cell, word in plain.items()}
    ladder = _ladder_of(plain.values())
    rungs = {cell: ladder[word] for cell, word in plain.items() if word in ladder}
    values = [value for value, _ in (read | found).values() if value is not None and 0 <= value <= 10]
    if not values:
        return dict(rungs) if 2 * len(rungs) > len(plain) else {}
    low, top = scale or (0.0 if min(values) <= 1 or max(values) > 6 else 1.0, _top_above(max(values)))
    if not scale and top < 10:
        low = min(1.0, *values)
    found |= {cell: (value, None) for cell, (value, rung_count) in rungs.items() if rung_count == top}
    for end, value in (_LOW, low), (_MIDDLE, (low + top) / 2), (_HIGH, top):
        if len(labels := [cell for cell, word in plain.items() if end.fullmatch(word)]) == 1:
            found[labels[0]] = value, None
    return found


def _ladder_of(answers: Collection[str]) -> dict[str, tuple[float, float]]:
    """The one with most of the answers. A question never offers two answers for one rung."""

    def fit(ladder: dict[str, tuple[float, float]]) -> tuple[int, int]:
        known = ladder.keys() & set(answers)
        return len(known), len({ladder[each] for each in known})

    return max(_LADDERS, key=fit)


def _best_last(read: dict[str, Answer], scale: tuple[float, float] | None) -> dict[str, Answer]:
    """Turn round a scale whose labels show that it counts down, as in "1 - Excellent" and "5 - Poor"."""
    values = {cell: value for cell, (value, top) in read.items() if value is not None and top is None}
    labels = {value: _plain(cell) for cell, value in sorted(values.items()) if re.search(r"\d", cell)}
    ladder = _ladder_of(labels.values())
    rungs = [ladder[labels[value]][0] for value in sorted(labels) if labels[value] in ladder]
    counts_down = len(set(rungs)) > 1 and rungs == sorted(rungs, reverse=True)
    if not (counts_down or is_high_end(labels.get(1, ""))) or min(labels) < 1:
        return read
    top = scale[1] if scale else max(5.0, *labels)
    return read | {cell: (top + 1 - value, top) for cell, value in values.items() if value <= top}


def _top_above(highest: float) -> float:
    return 5.0 if highest <= 5 else 7.0 if highest == 6 else 10.0


def _plain(cell: str) -> str:
    """Without accents, faces and punctuation."""
    return " ".join(
        re.findall(r"[^\W\d_]+", re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", cell.lower())))
    )
