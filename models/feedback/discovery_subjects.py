"""Finding the subjects of the complaints that no issue fits.

An anchor is a term that guests use for little else than such complaints, and in complaints that are alike. Most terms
fail this, which keeps out the misread remarks that make up much of what fits no issue. From an anchor's complaints a
subject grows to the nearby ones in other words and languages.
"""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
import polars as pl
import yaml

from guestlens.models.feedback.discovery_space import Embed, Space
from guestlens.models.feedback.discovery_words import Vocabulary

MIN_GUESTS, MIN_SEEDED_GUESTS, MIN_ANCHOR_GUESTS = 12, 8, 4
MIN_PURITY = 0.5  # of all the sentences that hold an anchor, those that are complaints with no issue
MAX_GROWTH = 4  # a subject this many times its anchor's size is a common one, which the anchor is a corner of
SEED_PRECISION = 0.5  # of those that hold a seed, the ones that are such complaints, and near
MAX_KNOWN = 0.4  # of a subject's complaints, those that the tree has a sure issue for, and those that are verdicts
MIN_WORDS = 3  # of a subject's typical complaint: "N/A", however often it is written, is no subject
MIN_WORDINGS = 4  # nor is one stock sentence
# Cosines.
MIN_COHESION = 0.24  # between two complaints of an anchor
VAGUE = 0.3  # between a subject and the nearest verdict
LOOSELY, NEAR, CLOSE = 0.15, 0.3, 0.56  # between a subject and a complaint: with a seed, typical of one, and with none
RELATED, SYNONYM = 0.5, 0.75  # between an anchor and a word: of a close complaint, and of a near one
MAX_NEIGHBOURS = 60
_VAGUE = Path(__file__).parent / "data" / "vague.yaml"

_term, _row = pl.col("term"), pl.col("row")


class Subject(NamedTuple):
    members: pl.DataFrame  # `row`, how `near` its centre, the `form` that stands for it, and whether that is a `seed`
    centre: np.ndarray


class Search:
    def __init__(self, sentences: pl.DataFrame, embed: Embed) -> None:
        """`sentences` are `list_sentences`'s."""
        self._sentences = sentences.drop("vector", "text").with_row_index("row")
        self._texts = sentences["text"]
        self._lengths = sentences["text"].str.count_matches(r"\p{Han}|\p{Hiragana}|\p{Katakana}|\S+").to_numpy()
        self._complaints = self._sentences.head(sentences["vector"].count())
        self._unfit = sentences["unfit"].arg_true().implode()
        self.space = Space(sentences["vector"].drop_nulls(), embed)
        self.words = Vocabulary(sentences, self._complaints.height)
        self._verdicts = self.space.place(yaml.safe_load(_VAGUE.read_bytes())["verdicts"])

    def subjects(self) -> Iterator[Subject]:
        claimed: list[int] = []
        for anchor, rows in self._anchors():
            if np.isin(rows, claimed).mean() < 0.5:
                subject = self._grown(anchor, rows)
                members = subject.members.filter(~_row.is_in(claimed))
                if (
                    subject.members.height < min(2 * members.height, MAX_GROWTH * len(rows))
                    and self._is_new(members["row"].to_numpy(), MIN_GUESTS)
                    and self._is_new(members.filter("seed")["row"].to_numpy(), MIN_SEEDED_GUESTS)
                ):
                    claimed += members["row"].to_list()
                    yield subject._replace(members=members)

    def _anchors(self) -> list[tuple[str, np.ndarray]]:
        """Each with its complaints, the strongest first."""
        recurring = self.words.uses.filter(_row.is_in(self._unfit)).group_by("term").agg(_row.unique().sort())
        recurring = recurring.filter(_row.list.len() >= MIN_ANCHOR_GUESTS).sort("term")
        uses = {term: rows.to_numpy() for term, rows in zip(*recurring, strict=True)}
        alike = [term for term, rows in uses.items() if self.space.cohesion(rows) >= MIN_COHESION]
        holders = self.words.holders(alike).group_by("term").agg(_row.unique().sort())
        anchors = [
            (term, uses[term])
            for term, rows in zip(*holders, strict=True)
            if len(uses[term]) >= MIN_PURITY * len(rows)
            and self._is_new(rows.filter(rows < self._complaints.height).to_numpy(), MIN_ANCHOR_GUESTS)
        ]
        return sorted(anchors, key=lambda each: (-len(each[1]) * self.space.cohesion(each[1]), each[0]))

    def _is_new(self, rows: np.ndarray, min_guests: int) -> bool:
        said = self._complaints[rows]
        return bool(
            said["review_id"].n_unique() >= min_guests
            and self._texts[rows].n_unique() >= MIN_WORDINGS
            and said.select(pl.max_horizontal(pl.mean("explained", "verdict"))).item() <= MAX_KNOWN
            and np.median(self._lengths[rows]) >= MIN_WORDS
            and (self._verdicts @ self.space.centre(rows)).max() < VAGUE
        )

    def _grown(self, anchor: str, rows: np.ndarray) -> Subject:
        [meaning] = self.space.place([self.words.uses.filter(term=anchor)["form"].mode().sort()[0]])
        for _ in range(2):
            centre = self.space.centre(rows)
            members = self._members(anchor, meaning, self.space.vectors @ centre)
            rows = np.union1d(rows, members.filter("seed")["row"])
        return Subject(members, centre)

    def _members(self, anchor: str, meaning: np.ndarray, near: np.ndarray) -> pl.DataFrame:
        """A seed's complaints needn't be near, as it is hardly used for anything else."""
        nearness, alike = pl.col("near"), pl.col("alike")
        placed = self._complaints.select("row", "explained", near=near)
        uses = self.words.uses.join(placed.filter(nearness > NEAR).top_k(MAX_NEIGHBOURS, by=["near", "row"]), on="row")
        holders = self.words.holders([anchor, *uses["term"]]).join(placed, on="row", how="left")
        precise = ((nearness > NEAR) & ~pl.col("explained")).fill_null(False).mean().over("term") >= SEED_PRECISION
        holders = holders.filter(precise | (_term == anchor), nearness > LOOSELY)
        is_close = (nearness > CLOSE) & ~pl.col("explained")
        uses = uses.filter(is_close | _term.is_in(holders["term"].implode()))
        uses = uses.with_columns(alike=self.space.place(uses["form"].to_list()) @ meaning)
        related = uses.filter(alike > pl.when(nearness > CLOSE).then(RELATED).otherwise(SYNONYM))
        seeded = holders.filter(_term.is_in([anchor, *related["term"]])).with_columns(seed=True, alike=_term == anchor)
        others = uses.filter(is_close)
        return (
            pl.concat([seeded, others.with_columns(seed=False)], how="diagonal_relaxed")
            .sort("row", ~pl.col("seed"), -alike, "form")
            .unique("row", keep="first", maintain_order=True)
            .select("row", "near", "form", "seed")
        )
