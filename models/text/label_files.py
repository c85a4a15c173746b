"""Reading labelled sentences: the shipped ones, and a user's own files."""

from collections.abc import Iterable
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any

import polars as pl

from guestlens.errors import UserError
from guestlens.models.text.examples import Example, Opinion, parse_marks, parse_opinion
from guestlens.models.text.trees import TRAINED, load_tree
from guestlens.schemas.aspects import AspectTree
from guestlens.schemas.reviews import TEXT_FIELDS
from guestlens.schemas.tags import GENERAL, INCIDENT_KINDS, INTENTS, STEPS

SHIPPED = Path(__file__).parent / "data" / "sentences"
LABELS = ("step", "negative", "revisit", "aspects", "incidents")
NONE = "none"
_CHOICES: dict[str, dict[str, Any]] = {
    "step": {str(number): number for number in range(len(STEPS))},
    "negative": {"1": True, "true": True, "yes": True, "0": False, "false": False, "no": False},
    "revisit": {intent: intent for intent in INTENTS} | {"y": "yes", "n": "no", "m": "undecided", "o": "none"},
    "field": {field: field for field in TEXT_FIELDS},
    "incidents": {kind: kind for kind in (*INCIDENT_KINDS, NONE)},
}


@cache
def shipped_examples() -> list[Example]:
    """The model-written, model-labelled sentences, from a folder for each domain."""
    examples = []
    for domain in TRAINED:
        for file in sorted((SHIPPED / domain).glob("*.tsv")):
            table = pl.read_csv(file, separator="\t", quote_char=None, infer_schema=False, glob=False)
            found = examples_in(table, range(2, table.height + 2), load_tree(domain))
            examples += [replace(example, tree=domain) for example in found]
    return examples


def examples_in(table: pl.DataFrame, row_numbers: Iterable[int], tree: AspectTree) -> list[Example]:
    """A blank cell is a missing label, but a blank `aspects` means no opinion. Rows with no label are left out."""
    names = [name.strip().lower() for name in table.columns]
    wanted = "text", "marked_text", "field", "language", *LABELS
    if twice := [name for name in wanted if names.count(name) > 1]:
        raise UserError(f"It has two columns named {twice[0]}. Delete one.")
    table = pl.DataFrame({name: column for name, column in zip(names, table, strict=True) if name in wanted})
    table = table.cast(pl.String)
    if "aspects" in names and not (table["aspects"].str.strip_chars() != "").any():
        table = table.drop("aspects")  # nobody filled it in: that doesn't say that no sentence holds an opinion
    if "marked_text" not in table.columns and not ("text" in table.columns and set(LABELS) & set(table.columns)):
        raise UserError(f"It needs a column `text` and any of {', '.join(LABELS)}; it has {', '.join(names)}.")
    issues = {area: set[str]() for area in tree.areas} | {key: {GENERAL, *x.issues} for key, x in tree.leaves.items()}
    examples = []
    for number, row in zip(row_numbers, table.iter_rows(named=True), strict=True):
        try:
            if example := _example({name: (cell or "").strip() for name, cell in row.items()}):
                _check(example.opinions or (), issues, tree.domain)
                examples.append(example)
        except ValueError as error:
            raise UserError(f"Row {number}: {error}.") from error
    return examples


def _example(row: dict[str, str]) -> Example | None:
    labels = {name: _choice(name, row.get(name, "")) for name in ("step", "negative", "revisit")}
    if kinds := [_choice("incidents", kind) for kind in _items(row.get("incidents", ""))]:
        labels["incidents"] = tuple(kind for kind in kinds if kind != NONE)
    text, opinions = row.get("text", ""), None
    if marked := "marked_text" in row:
        text, opinions = parse_marks(row["marked_text"])
    elif "aspects" in row:
        # On a sheet with other label columns, a wholly blank row is one that nobody has filled in yet.
        filled = any(row.get(name) for name in LABELS) or row.keys() & LABELS == {"aspects"}
        opinions = tuple(parse_opinion(item) for item in _items(row["aspects"]) if item != NONE) if filled else None
    if not text or (opinions is None and all(label is None for label in labels.values())):
        return None
    field = _choice("field", row.get("field", "")) or "text"
    return Example(text, **labels, opinions=opinions, marked=marked, field=field, language=row.get("language") or None)


def _check(opinions: Iterable[Opinion], issues: dict[str, set[str]], domain: str) -> None:
    for opinion in opinions:
        if opinion.aspect not in issues:
            raise ValueError(f"{opinion.aspect!r} is no area or leaf of the {domain} tree")
        if opinion.issue and opinion.issue not in issues[opinion.aspect]:
            raise ValueError(f"{opinion.issue!r} is no issue of {opinion.aspect} in the {domain} tree")


def _items(cell: str) -> list[str]:
    return cell.lower().replace(",", " ").split()


def _choice(name: str, cell: str) -> Any:
    choice = cell.lower().removesuffix(".0")  # pandas writes a column with a gap as floats
    if choice and choice not in _CHOICES[name]:
        raise ValueError(f"{name} is {cell!r}, and must be one of {', '.join(_CHOICES[name])}")
    return _CHOICES[name].get(choice)
