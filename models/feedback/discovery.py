"""Discovering issues that the tree lacks.

A word or phrase whose complaints are alike, and fit no issue, is an anchor. Anchors that mean the same are merged, and
each group gathers the other wordings of its subject as seeds. An issue's complaints are those that hold one of its
seeds, so a tree that adopts the seeds finds them again.
"""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
import polars as pl
import yaml
from sklearn.cluster import AgglomerativeClustering
from threadpoolctl import threadpool_limits

from guestlens.models.feedback.discovery_names import issue_id, key_term, title
from guestlens.models.feedback.discovery_space import Embed, Space
from guestlens.models.feedback.discovery_words import Term, Vocabulary
from guestlens.schemas.aspects import AspectTree
from guestlens.schemas.discovery import DISCOVERED_COMPLAINTS, DISCOVERED_ISSUES
from guestlens.schemas.table import Result
from guestlens.schemas.tags import GENERAL, SURE_COMPLAINT

MIN_GUESTS, MIN_ANCHOR_GUESTS = 10, 4
MAX_ANCHORS = 300
# Cosines.
MIN_COHESION = 0.14  # between two complaints of an anchor
SAME_SUBJECT = 0.55  # between two anchors
VAGUE, CATALOGUED = 0.3, 0.58  # between a subject and the nearest verdict, or issue
NEAR, TYPICAL = 0.4, 0.5  # between a subject and a complaint
RELATED, SYNONYM = 0.35, 0.8  # between a subject and a seed
MAX_NEIGHBOURS = 100
SEED_PRECISION = 0.65
_KEY = "review_id", "sentence"
_VAGUE = Path(__file__).parent / "data" / "vague.yaml"
DEBUG = False


def list_complaints(
    reviews: pl.LazyFrame, sentences: pl.LazyFrame, opinions: pl.LazyFrame, vectors: pl.LazyFrame, tree: AspectTree
) -> pl.DataFrame:
    """Each sentence that may be a complaint, with what the tree makes of it."""
    seeded = [name for leaf in tree.leaves.values() for name, issue in leaf.issues.items() if issue.seeds]
    specific = pl.col("issue") != GENERAL
    sure = specific & (pl.col("confidence") * pl.col("issue_confidence") > SURE_COMPLAINT)
    readings = (
        opinions.filter(pl.col("score") < 0)
        .group_by(_KEY)
        .agg(
            aspects=pl.col("aspect").unique().sort(),
            explained=(sure | pl.col("issue").is_in(seeded)).any(),
            general=(~specific).any(),
        )
    )
    return (
        vectors.join(sentences.select(*_KEY, "text", "negative", leaving=pl.col("revisit") != "none"), on=_KEY)
        .join(reviews.select("review_id", "language"), on="review_id")
        .unique(_KEY)
        .join(readings, on=_KEY, how="left")
        .with_columns(pl.col("explained", "general").fill_null(False), pl.col("aspects").fill_null([]))
        .sort(_KEY)
        .collect()
    )


@dataclass
class Subject:
    centre: np.ndarray
    seeds: dict[int, Term]  # by row, the words that make a complaint one of its own

    @property
    def rows(self) -> np.ndarray:
        return np.array(sorted(self.seeds), dtype=int)


def discover(complaints: pl.DataFrame, embed: Embed, tree: AspectTree) -> Result:
    issues, members = [], []
    if complaints.height >= MIN_GUESTS:
        with threadpool_limits(1):
            search = _Search(complaints, embed, tree)
            taken = {GENERAL, *(issue for leaf in tree.leaves.values() for issue in leaf.issues)}
            for subject in search.subjects():
                key = key_term(subject.rows, search.words, complaints)
                taken.add(issue := issue_id(key, taken))
                seeds = sorted({search.words.written(*each) for each in subject.seeds.items()})
                issues.append((search.aspect(subject), issue, title(key, subject.rows, search.words, complaints), seeds))
                for row, term in sorted(subject.seeds.items()):
                    near = float(search.space.vectors[row] @ subject.centre)
                    sure = np.interp(near, [0, TYPICAL, 1], [0.5, 0.9, 1]) - 0.2 * (not complaints["negative"][row])
                    members.append((*complaints.select(_KEY).row(row), issue, sure, term.start, term.end))
    return Result(
        {
            DISCOVERED_ISSUES: DISCOVERED_ISSUES.from_rows(issues),
            DISCOVERED_COMPLAINTS: DISCOVERED_COMPLAINTS.from_rows(members),
        }
    )


class _Search:
    def __init__(self, complaints: pl.DataFrame, embed: Embed, tree: AspectTree) -> None:
        self.complaints, self.tree = complaints, tree
        self.space = Space(complaints["vector"], embed)
        self.words = Vocabulary(complaints["text"].to_list(), complaints["language"].to_list())
        self.guest = complaints["review_id"].rle_id().to_numpy()
        self.explained, self.general, self.negative, self.leaving = (
            complaints[name].to_numpy() for name in ("explained", "general", "negative", "leaving")
        )
        self.verdicts = self.space.place(yaml.safe_load(_VAGUE.read_bytes())["verdicts"])
        leaves = tree.leaves.values()
        self.catalogue = self.space.place([each.name for leaf in leaves for each in (leaf, *leaf.issues.values())])

    def guests(self, rows: np.ndarray) -> int:
        return len(np.unique(self.guest[rows]))

    def groups(self) -> list[list[str]]:
        anchors = [term for term in self.words.recurring(MIN_ANCHOR_GUESTS) if self.is_anchor(term)]
        uses = {term: int((~self.explained[self.words.rows(term)]).sum()) for term in anchors}
        # "Towel" is no anchor where half of its complaints say "towel card".
        parts = {word for term in anchors if " " in term for word in term.split() if uses.get(word, 0) <= 2 * uses[term]}
        anchors = [term for term in anchors if term not in parts]
        anchors.sort(key=lambda t: -self.space.cohesion(self.words.rows(t)) * uses[t])
        anchors = anchors[:MAX_ANCHORS]
        if len(anchors) < 2:
            return [[each] for each in anchors]
        centres = np.array([self.space.centre(self.words.rows(term)) for term in anchors])
        merging = AgglomerativeClustering(None, metric="cosine", linkage="average", distance_threshold=1 - SAME_SUBJECT)
        groups: dict[int, list[str]] = {}
        for term, label in zip(anchors, merging.fit_predict(centres), strict=True):
            groups.setdefault(label, []).append(term)
        return list(groups.values())

    def subjects(self) -> list[Subject]:
        found: list[Subject] = []
        claimed: set[int] = set()
        for group in self.groups():
            anchor = group[0]
            rows = np.unique(np.concatenate([self.words.rows(term) for term in group]))
            if np.isin(rows, list(claimed)).mean() > 0.5:
                continue
            subject = self.grow(anchor, rows)
            if np.isin(subject.rows, list(claimed)).mean() > 0.5:
                continue
            subject.seeds = {row: term for row, term in subject.seeds.items() if row not in claimed}
            rows = subject.rows
            if self.guests(rows) < MIN_GUESTS:
                continue
            ok = self.is_new(rows)
            if DEBUG and (ok or self.complaints['review_id'][rows].str.contains('|', literal=True).mean() > .4):
                c = subject.centre
                nn = np.argsort(-(self.space.vectors @ c))[:30]
                print(f"  {'+' if ok else '-'} {anchor:20} n{len(self.words.rows(anchor))}>{len(rows)} pl{self.complaints['review_id'][rows].str.contains('|', literal=True).sum()} coh{self.space.cohesion(rows):.2f} ex{self.explained[rows].mean():.2f} nnex{self.explained[nn].mean():.2f} gen{self.general[rows].mean():.2f} neg{self.negative[rows].mean():.2f} asp{self.complaints['aspects'][rows].explode().drop_nulls().unique_counts().max() or 0} vg{(self.verdicts @ c).max():.2f} ct{(self.catalogue @ c).max():.2f}", sorted({t.lemmas for t in subject.seeds.values()})[:8])
            if ok:
                found.append(subject)
                claimed |= subject.seeds.keys()
        return found

    def is_anchor(self, term: str) -> bool:
        rows = self.words.rows(term)
        return self.guests(rows) >= MIN_ANCHOR_GUESTS and self.is_new(rows) and self.words.is_common_noun(term)

    def is_new(self, rows: np.ndarray) -> bool:
        if max(self.explained[rows].mean(), self.general[rows].mean(), self.leaving[rows].mean()) >= 0.5:
            return False
        if self.negative[rows].mean() < 0.5 or self.space.cohesion(rows) < MIN_COHESION:
            return False
        centre = self.space.centre(rows)
        return bool((self.verdicts @ centre).max() < VAGUE and (self.catalogue @ centre).max() < CATALOGUED)

    def grow(self, anchor: str, rows: np.ndarray) -> Subject:
        seeds: dict[int, Term] = {}
        for _ in range(2):
            centre = self.space.centre(rows)
            near = self.space.vectors @ centre
            neighbours = np.flatnonzero(near > NEAR)
            neighbours = neighbours[np.argsort(-near[neighbours], kind="stable")]
            seeds = {}
            self.add(anchor, seeds, near)
            [meaning] = self.space.place([anchor])
            for row in [row for row in neighbours.tolist() if row not in seeds][:MAX_NEIGHBOURS]:
                if row in seeds:
                    continue
                precise = [t for t in self.words.terms(row) if (near[self.words.rows(t.lemmas)] > NEAR * .7).mean() >= SEED_PRECISION]
                if precise:
                    placed = self.space.place([self.words.written(row, t) for t in precise])
                    alike = placed @ meaning
                    known = np.array([self.explained[self.words.rows(t.lemmas)].mean() >= .5 for t in precise])
                    fit = (alike + placed @ centre) * (alike > np.where(known, SYNONYM, RELATED))
                    if fit.max() > 0.5:
                        self.add(precise[int(fit.argmax())].lemmas, seeds, near)
            rows = np.array(sorted(seeds), dtype=int)
        return Subject(self.space.centre(rows), seeds)

    def add(self, seed: str, seeds: dict[int, Term], near: np.ndarray) -> None:
        for row in self.words.rows(seed).tolist():
            if row not in seeds and (near[row] > NEAR / 2 or not self.explained[row]):
                seeds[row] = next(term for term in self.words.terms(row) if term.lemmas == seed)

    def aspect(self, subject: Subject) -> str:
        votes = self.complaints["aspects"][subject.rows].explode().drop_nulls().value_counts()
        votes = votes.filter(pl.col("count") >= len(subject.seeds) / 5).sort("count", "aspects", descending=[True, False])
        if votes.height:
            return votes["aspects"][0]
        leaves = {key: leaf for key, leaf in self.tree.leaves.items() if leaf.changeable and not leaf.incident}
        leaves = leaves or self.tree.leaves
        near = self.space.place([leaf.description or leaf.name for leaf in leaves.values()]) @ subject.centre
        return list(leaves)[int(near.argmax())]
