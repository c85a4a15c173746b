"""Reading labelled sentences: the shipped ones, and a user's own files."""

from collections.abc import Collection, Iterable
from pathlib import Path
from typing import Any

import polars as pl

from guestlens.errors import UserError
from guestlens.models.text.examples import Example, parse_marks, parse_opinion
from guestlens.schemas.tags import INTENTS, STEPS

SHIPPED = Path(__file__).parent / "data" / "sentences"
LABELS = ("step", "negative", "revisit", "aspects")
NO_ASPECTS = "none"
_CHOICES: dict[str, dict[str, Any]] = {
    "step": {str(number): number for number in range(len(STEPS))},
    "negative": {"1": True, "true": True, "yes": True, "0": False, "false": False, "no": False},
    "revisit": {intent: intent for intent in INTENTS} | {"y": "yes", "n": "no", "m": "undecided", "o": "none"},
}


def shipped_examples(aspects: Collection[str]) -> list[Example]:
    """The model-written, model-labelled sentences."""
    files = sorted(SHIPPED.glob("*.tsv"))
    tables = (pl.read_csv(file, separator="\t", quote_char=None, infer_schema=False, glob=False) for file in files)
    return [each for table in tables for each in examples_in(table, range(2, table.height + 2), aspects)]


def examples_in(table: pl.DataFrame, row_numbers: Iterable[int], aspects: Collection[str]) -> list[Example]:
    """A blank cell is a missing label, but a blank `aspects` means no opinion. Rows with no label are left out."""
    names = [name.strip().lower() for name in table.columns]
    if twice := [name for name in ("text", *LABELS) if names.count(name) > 1]:
        raise UserError(f"It has two columns named {twice[0]}. Delete one.")
    wanted = "text", "marked_text", *LABELS
    table = pl.DataFrame({name: column for name, column in zip(names, table, strict=True) if name in wanted})
    table = table.cast(pl.String)
    if "aspects" in names and not (table["aspects"].str.strip_chars() != "").any():
        table = table.drop("aspects")  # nobody filled it in: that doesn't say that no sentence holds an opinion
    if "marked_text" not in table.columns and not ("text" in table.columns and set(LABELS) & set(table.columns)):
        raise UserError(f"It needs a column `text` and any of {', '.join(LABELS)}; it has {', '.join(names)}.")
    known = {*aspects, *(aspect.partition(".")[0] for aspect in aspects)}
    examples = []
    for number, row in zip(row_numbers, table.iter_rows(named=True), strict=True):
        try:
            example = _example({name: (cell or "").strip() for name, cell in row.items()}, known)
        except ValueError as error:
            raise UserError(f"Row {number}: {error}.") from error
        if example:
            examples.append(example)
    return examples


def _example(row: dict[str, str], known: set[str]) -> Example | None:
    labels = {name: _choice(name, row.get(name, "")) for name in _CHOICES}
    text, opinions = row.get("text", ""), None
    if marked := "marked_text" in row:
        text, opinions = parse_marks(row["marked_text"])
    elif "aspects" in row:
        # On a sheet with other label columns, a wholly blank row is one that nobody has filled in yet.
        filled = any(row.get(name) for name in LABELS) or not row.keys() & _CHOICES.keys()
        items = row["aspects"].lower().replace(",", " ").split()
        opinions = tuple(parse_opinion(item) for item in items if item != NO_ASPECTS) if filled else None
    if unknown := sorted({opinion.aspect for opinion in opinions or ()} - known):
        raise ValueError(f"{unknown[0]!r} is no area or leaf of the hotel tree")
    labelled = opinions is not None or any(label is not None for label in labels.values())
    return Example(text, **labels, opinions=opinions, marked=marked) if text and labelled else None


def _choice(name: str, cell: str) -> Any:
    choice = cell.lower().removesuffix(".0")  # pandas writes a column with a gap as floats
    if choice and choice not in _CHOICES[name]:
        raise ValueError(f"{name} is {cell!r}, and must be one of {', '.join(_CHOICES[name])}")
    return _CHOICES[name].get(choice)
