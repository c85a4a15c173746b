"""A user's own labelled and unlabelled sentences."""

import random
from collections.abc import Callable, Iterator, Sequence
from itertools import compress
from pathlib import Path

import polars as pl

from guestlens.errors import UserError
from guestlens.ingest.formats import read_grids
from guestlens.ingest.grid import ROW
from guestlens.ingest.sources import exports, naming
from guestlens.models.text.examples import OWN, Example, wording
from guestlens.models.text.label_files import LABELS, examples_in, shipped_examples
from guestlens.models.text.languages import MULTILINGUAL, split_sentences
from guestlens.models.text.layout import paragraphs
from guestlens.models.text.trees import TRAINED, load_tree
from guestlens.progress import progress_bar
from guestlens.report.privacy import masked
from guestlens.schemas.aspects import AspectTree
from guestlens.schemas.reviews import TEXT_FIELDS
from guestlens.schemas.versions import EncoderVersion
from guestlens.settings.ingest import ReadOptions
from guestlens.settings.text import Lessons
from guestlens.store.reviews import chain_domain, chains, find_chain, read_reviews

_DISTINCTIVE = 25  # letters: a shorter wording turns up inside other sentences by chance
_SENTENCE_LETTERS = range(6, 400)


def label_trees(lessons: Lessons) -> dict[str, AspectTree]:
    """Each tree by the name that examples give it."""
    return {domain: load_tree(domain) for domain in TRAINED} | {OWN: load_tree(lessons.domain)}


def read_examples(files: Sequence[str], domain: str = "hotel") -> list[Example]:
    tree, examples = load_tree(domain), []
    for name, cells in _label_tables(files):
        with naming(name):
            if not (found := examples_in(cells.drop(ROW), cells[ROW], tree)):
                raise UserError("No row has a label. Fill in some, and save it again.")
            examples += found
    return examples


def labelled_examples(lessons: Lessons) -> tuple[list[Example], list[Example]]:
    """The shipped examples and the user's own, less those that are excluded."""
    excluded = _excluded(lessons)
    return _kept(shipped_examples(), excluded), _kept(read_examples(lessons.labels, lessons.domain), excluded)


def sample(examples: Sequence[Example], most: int) -> list[Example]:
    return random.Random(0).sample(examples, min(most, len(examples)))


def unlabelled_sentences(lessons: Lessons, most: int) -> list[Example]:
    """A sample of sentences from the workspace's reviews. A review that holds an excluded one is left out.

    Contact details and card numbers are masked before the text is cut, as neither a sheet nor a model may carry them.
    """
    excluded, text = _excluded(lessons), pl.concat_str(TEXT_FIELDS, separator="\n", ignore_nulls=True)
    sentences: set[Example] = set()
    for chain in map(find_chain, lessons.chains or chains()):
        reviews = read_reviews(chain).filter(pl.col("language").is_in(MULTILINGUAL)).sort("review_id")
        reviews = reviews.sample(min(most, reviews.height), seed=0)
        sentences.update(
            Example(sentence, field=field, language=review["language"])
            for review in reviews.filter(_allowed(reviews.select(text).to_series(), excluded)).iter_rows(named=True)
            for column in TEXT_FIELDS
            for paragraph, field in paragraphs(masked(review[column] or ""), column)
            for sentence in split_sentences(paragraph, review["language"])
            if len(sentence) in _SENTENCE_LETTERS
        )
    if not sentences:
        raise UserError("The workspace has no reviews with text to draw on. Add some with `guestlens ingest`.")
    return sample(_kept(sorted(sentences, key=repr), excluded), most)


def write_doubts(sheet: str, chain: str, count: int, encoder: Callable[[], EncoderVersion]) -> int:
    """Write the least sure of twenty times as many sentences, and return how many were written."""
    from guestlens.models.text.doubts import label_sheet, least_sure
    from guestlens.models.text.readers import load_encoder

    path = Path(sheet)
    if path.suffix.lower() != ".xlsx" or not path.parent.is_dir() or count < 1:
        raise UserError("Give an .xlsx file in a folder that exists, and a --count of 1 or more.")
    if path.exists():
        raise UserError(f"{sheet} exists, and may hold your labels. Give another name.")
    sentences, folder = unlabelled_sentences(Lessons(chains=[chain]), 20 * count), encoder().folder
    tree = load_tree(chain_domain(find_chain(chain)))
    with progress_bar(f"Reading {len(sentences):,} sentences"):
        chosen = least_sure(sentences, load_encoder(folder), tree, count)
    path.write_bytes(label_sheet(chosen, tree))
    return len(chosen)


def _kept(examples: list[Example], excluded: list[str]) -> list[Example]:
    return list(compress(examples, _allowed(pl.Series([each.text for each in examples], dtype=pl.String), excluded)))


def _label_tables(files: Sequence[str]) -> Iterator[tuple[str, pl.DataFrame]]:
    """Label files are read as exports are, so any separator or encoding will do, and so will a workbook."""
    for export in exports(files):
        with naming(export.name):
            grid = read_grids(export.content, ReadOptions(), ("text", "marked_text", *LABELS))[0]
            if grid.broken:
                raise UserError("Row {}: {}.".format(*grid.broken[0]))
        yield export.name, grid.cells


def _excluded(lessons: Lessons) -> list[str]:
    wordings: set[str] = set()
    for name, cells in _label_tables(lessons.exclude):
        if not (columns := [column for column in cells.columns if column.strip().lower() == "text"]):
            raise UserError(f"{name} needs a column `text`, with the sentences to exclude.")
        wordings |= set(_wordings(cells[columns[0]].drop_nulls()))
    return sorted(wordings)


def _allowed(texts: pl.Series, excluded: list[str]) -> pl.Series:
    """Whether each text neither is nor holds an excluded sentence."""
    wordings, distinctive = _wordings(texts), [each for each in excluded if len(each) >= _DISTINCTIVE]
    found = wordings.is_in(excluded)
    return ~(found | wordings.str.contains_any(distinctive) if distinctive else found)


def _wordings(texts: pl.Series) -> pl.Series:
    return pl.Series(map(wording, texts), dtype=pl.String)
