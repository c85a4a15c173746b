"""A user's own labelled and unlabelled sentences."""

import random
from collections.abc import Callable, Sequence
from pathlib import Path

import polars as pl

from guestlens.errors import UserError
from guestlens.ingest.formats import read_grids
from guestlens.ingest.grid import ROW
from guestlens.ingest.sources import exports, naming
from guestlens.models.text.examples import Example, wording
from guestlens.models.text.label_files import LABELS, examples_in
from guestlens.models.text.trees import load_tree
from guestlens.progress import progress_bar
from guestlens.schemas.reviews import TEXT_FIELDS
from guestlens.schemas.versions import EncoderVersion
from guestlens.settings.ingest import ReadOptions
from guestlens.settings.text import Lessons
from guestlens.store.reviews import chains, find_chain, read_reviews

# Sentences for a teacher to label needn't be cut as well as spaCy would cut them.
_SENTENCE = r"[^.!?\n]{12,400}[.!?]*"
_DISTINCTIVE = 25  # letters: a shorter wording turns up inside other sentences by chance


def own_examples(lessons: Lessons) -> list[Example]:
    excluded = {wording(example.text) for example in read_examples(lessons.exclude)}
    return [example for example in read_examples(lessons.labels) if wording(example.text) not in excluded]


def read_examples(files: Sequence[str]) -> list[Example]:
    """Label files are read as exports are, so any separator or encoding will do, and so will a workbook."""
    aspects, examples = load_tree("hotel").leaves, []
    for export in exports(files):
        with naming(export.name):
            cells = read_grids(export.content, ReadOptions(), ("text", "marked_text", *LABELS))[0]
            if cells.broken:
                raise UserError("Row {}: {}.".format(*cells.broken[0]))
            if not (found := examples_in(cells.cells.drop(ROW), cells.cells[ROW], aspects)):
                raise UserError("No row has a label. Fill in some, and save it again.")
            examples += found
    return examples


def unlabelled_sentences(lessons: Lessons, most: int) -> list[str]:
    """A sample of sentences from the workspace's English reviews. A review that holds an excluded one is left out."""
    excluded = {wording(example.text) for example in read_examples(lessons.exclude)}
    distinctive = [each for each in excluded if len(each) >= _DISTINCTIVE]
    text = pl.concat_str(TEXT_FIELDS, separator="\n", ignore_nulls=True)
    sentences: set[str] = set()
    for chain in map(find_chain, lessons.chains or chains()):
        texts = read_reviews(chain).filter(pl.col("language") == "en").select(text).to_series()
        kept = texts.filter(~texts.str.to_lowercase().str.replace_all(r"\W+", "").str.contains_any(distinctive))
        sentences |= set(kept.str.extract_all(_SENTENCE).explode().drop_nulls().str.strip_chars())
    usable = sorted(sentence for sentence in sentences if wording(sentence) not in excluded)
    if not usable:
        raise UserError(
            "The workspace has no English reviews to take sentences from. Add some with `guestlens ingest`."
        )
    return random.Random(0).sample(usable, min(most, len(usable)))


def write_doubts(sheet: str, chain: str, count: int, encoder: Callable[[], EncoderVersion]) -> int:
    """Write the least sure of twenty times as many sentences, and return how many were written."""
    from guestlens.models.text.doubts import label_sheet, least_sure
    from guestlens.models.text.encoder import load_encoder

    path = Path(sheet)
    if path.suffix.lower() != ".xlsx" or not path.parent.is_dir() or count < 1:
        raise UserError("Give an .xlsx file in a folder that exists, and a --count of 1 or more.")
    if path.exists():
        raise UserError(f"{sheet} exists, and may hold your labels. Give another name.")
    sentences, folder = unlabelled_sentences(Lessons(chains=[chain]), 20 * count), encoder().folder
    with progress_bar(f"Reading {len(sentences):,} sentences"):
        chosen = least_sure(sentences, load_encoder(folder), count)
    path.write_bytes(label_sheet(chosen, load_tree("hotel")))
    return len(chosen)
