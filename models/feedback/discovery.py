"""Discovering the issues that the tree lacks, and naming them in their guests' words."""

from itertools import count

import numpy as np
import polars as pl
from slugify import slugify
from threadpoolctl import threadpool_limits

from guestlens.models.feedback.discovery_space import Embed
from guestlens.models.feedback.discovery_subjects import CLOSE, MIN_ANCHOR_GUESTS, MIN_GUESTS, Search, Subject
from guestlens.models.feedback.discovery_words import span
from guestlens.models.feedback.quotes import SURE_QUOTE
from guestlens.models.text.languages import ENGLISH
from guestlens.schemas.aspects import AspectTree
from guestlens.schemas.discovery import DISCOVERED_COMPLAINTS, DISCOVERED_ISSUES
from guestlens.schemas.table import Result, Table
from guestlens.schemas.tags import GENERAL, SURE_COMPLAINT

MIN_ASPECT_SHARE = 0.2  # of an issue's complaints, for the text model's aspect to be taken
AGREED_ASPECT = 0.7  # and for it to be part of the name
PHRASE_WEIGHT = 2.5  # "towel cards" is a better name than "towels", though fewer guests write it
_KEY = "review_id", "sentence"


def list_sentences(
    reviews: pl.LazyFrame, sentences: pl.LazyFrame, opinions: pl.LazyFrame, vectors: pl.LazyFrame, tree: AspectTree
) -> pl.DataFrame:
    """Each sentence with what the tree makes of it. One that may be a complaint has a `vector`."""
    seeded = [name for leaf in tree.leaves.values() for name, issue in leaf.issues.items() if issue.seeds]
    specific = pl.col("issue") != GENERAL
    sure = specific & (pl.col("confidence") * pl.col("issue_confidence") > SURE_COMPLAINT)
    readings = (
        opinions.filter(pl.col("score") < 0)
        .group_by(_KEY)
        .agg(
            aspects=pl.col("aspect").unique(),
            explained=(sure | pl.col("issue").is_in(seeded)).any(),
            general=(~specific).any(),
        )
    )
    return (
        sentences.select(*_KEY, "text", "negative", "revisit")
        .join(vectors, on=_KEY, how="left")
        .join(reviews.select("review_id", "language"), on="review_id")
        .unique(_KEY)
        .join(readings, on=_KEY, how="left")
        .with_columns(pl.col("explained", "general").fill_null(False))
        .with_columns(
            verdict=pl.col("general") | (pl.col("revisit") != "none"),
            unfit=pl.col("vector").is_not_null() & pl.col("negative") & ~pl.col("explained"),
        )
        .collect()
    )


@threadpool_limits.wrap(1)
def discover(sentences: pl.DataFrame, embed: Embed, tree: AspectTree) -> Result:
    issues, complaints = [], []
    if sentences["unfit"].sum() >= MIN_GUESTS:
        sentences = sentences.sort(pl.col("vector").is_null(), *_KEY)
        search = Search(sentences, embed)
        taken = {GENERAL, *(issue for leaf in tree.leaves.values() for issue in leaf.issues)}
        for subject in search.subjects():
            said = subject.members.hstack(sentences[subject.members["row"]])
            term, name = _key_term(said, search)
            taken.add(issue := _free_id(term, taken))
            seeds = said.filter("seed")["form"].unique().sort().to_list()
            aspect = _aspect(said, subject, search, tree)
            issues.append((aspect, issue, _named(name, said, aspect, tree), seeds))
            for each in said.iter_rows(named=True):
                sure = np.interp(each["near"], [0, CLOSE, 1], [0.5, SURE_QUOTE**0.5, 1]) if each["seed"] else 0.5
                complaints.append((*(each[key] for key in _KEY), issue, sure, *span(each["text"], each["form"])))
    found: dict[Table, list] = {DISCOVERED_ISSUES: issues, DISCOVERED_COMPLAINTS: complaints}
    return Result({table: table.from_rows(rows) for table, rows in found.items()})


def _key_term(said: pl.DataFrame, search: Search) -> tuple[str, str]:
    """The term that most of these guests use and few others do, in English if it can be; and its commonest form."""
    english = said.filter(language=ENGLISH)
    rows = (english if english.height >= MIN_ANCHOR_GUESTS else said)["row"].implode()
    term, row = pl.col("term"), pl.col("row")
    holders = search.words.holders(search.words.uses.filter(row.is_in(rows))["term"])
    weight = pl.when(term.str.contains(" ")).then(PHRASE_WEIGHT).otherwise(1)
    return (
        holders.with_columns(own=row.is_in(rows))
        .group_by("term")
        .agg(pl.col("form").filter("own").mode().min(), guests=pl.sum("own"), share=pl.mean("own"))
        .sort(-pl.col("guests").cast(int) * weight * pl.col("share").sqrt(), "term")
        .row(0)[:2]
    )


def _named(form: str, said: pl.DataFrame, aspect: str, tree: AspectTree) -> str:
    """A lone word, such as "buttons", needs its aspect, if the text model agrees on that."""
    agreed = said.select(pl.col("aspects").list.contains(aspect).fill_null(False).mean()).item() >= AGREED_ASPECT
    return f"{tree.leaves[aspect].name}: “{form}”" if agreed and " " not in form else form.capitalize()


def _free_id(term: str, taken: set[str]) -> str:
    stem = slugify(term) or "issue"
    return next(each for each in (stem if n == 1 else f"{stem}-{n}" for n in count(1)) if each not in taken)


def _aspect(said: pl.DataFrame, subject: Subject, search: Search, tree: AspectTree) -> str:
    """The text model's commonest for these complaints, or else the one whose description is nearest."""
    leaves = {key: leaf for key, leaf in tree.leaves.items() if leaf.changeable and not leaf.incident} or tree.leaves
    votes = said["aspects"].explode().value_counts().filter(pl.col("aspects").is_in(list(leaves)))
    votes = votes.filter(pl.col("count") >= MIN_ASPECT_SHARE * said.height)
    if votes.height:
        return votes.sort("count", "aspects", descending=[True, False])["aspects"][0]
    near = search.space.place([leaf.description or leaf.name for leaf in leaves.values()]) @ subject.centre
    return list(leaves)[int(near.argmax())]
