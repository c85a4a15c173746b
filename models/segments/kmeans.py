"""k-means on distinct rows with weights, and the choice of the view and of k."""

from dataclasses import dataclass
from itertools import combinations

import numpy as np
from sklearn.cluster import KMeans
from sklearn.metrics import adjusted_rand_score, silhouette_score

from guestlens.errors import Skip
from guestlens.models.segments.segmenter import View, nearest
from guestlens.settings.segments import ClusterSettings

RESTARTS = 8
HALVINGS = 4
SILHOUETTE_GUESTS = 1500
STABLE = 0.7
MOST_LEVEL_SHARE = 0.48  # a little under half, so that it stays so with the held-out guests
NEARLY_AS_DISTINCT = 0.05  # the most silhouette to give up for a lower level share
SMALLEST_SLICE = 0.05  # the share of guests that a segment needs, unless it is clear-cut
FEWEST_GUESTS, SMALLEST_SHARE = 20, 0.02
# Slices of one cloud of real ratings lie 2 to 2.6 standard deviations apart; groups that are really there, over 3.
CLEAR_CUT = 3.0
CLEAR_CUT_LEVEL_WEIGHTS = 0.5, 0.15
ROUNDING_VARIANCE = 0.15  # so that "gave a 4" and "gave a 5" aren't perfectly separate


@dataclass(frozen=True)
class Clustering:
    centres: np.ndarray
    silhouette: float
    stability: float
    level_share: float
    smallest: int


class Cloud:
    """Guests' ratings in one view."""

    def __init__(self, ratings: np.ndarray, groups: np.ndarray, view: View, seed: int) -> None:
        self.ratings, self.groups, self.view, self.seed = ratings, groups, view, seed
        self.points, self.point_of = np.unique(view.transform(ratings).round(9), axis=0, return_inverse=True)

    def fit(self, k: int, guests: np.ndarray | slice = slice(None), restarts: int = RESTARTS) -> np.ndarray:
        """The centres; fewer than k where the guests have fewer distinct rows."""
        points, weights = np.unique(self.point_of[guests], return_counts=True)
        if len(points) <= k:
            return self.points[points]
        model = KMeans(k, n_init=restarts, random_state=self.seed % 2**32)
        return model.fit(self.points[points], sample_weight=weights).cluster_centers_

    def labels(self, centres: np.ndarray) -> np.ndarray:
        return nearest(self.points, centres)[self.point_of]

    def stability(self, k: int, judges: np.ndarray | None = None) -> float:
        """How well models from two random halves agree on other guests: `judges`, or else a fifth set aside."""
        random, scores = np.random.default_rng([self.seed, judges is None]), []
        groups, group_of = np.unique(self.groups, return_inverse=True)
        for _ in range(HALVINGS):
            order = random.permutation(len(groups))[group_of]
            aside = order >= 0.8 * len(groups) if judges is None else np.zeros(len(order), bool)
            points = self.points[self.point_of[aside]] if judges is None else self.view.transform(judges)
            halves = (self.fit(k, ~aside & (order % 2 == half)) for half in (0, 1))
            scores.append(adjusted_rand_score(*(nearest(points, centres) for centres in halves)))
        return float(np.mean(scores))

    def assess(self, k: int) -> Clustering:
        centres = self.fit(k, restarts=3 * RESTARTS)
        labels = self.labels(centres)
        sample = np.random.default_rng(self.seed).permutation(len(labels))[:SILHOUETTE_GUESTS]
        varied = 1 < len(set(labels[sample])) < len(sample)
        silhouette = silhouette_score(self.points[self.point_of[sample]], labels[sample]) if varied else 0
        smallest = int(np.bincount(labels, minlength=k).min())
        return Clustering(centres, float(silhouette), self.stability(k), level_share(self.ratings, labels), smallest)

    def separation(self, k: int) -> float:
        """How far apart the two closest clusters lie, in standard deviations along the line between them."""
        centres = self.fit(k)
        labels = self.labels(centres)
        if np.bincount(labels, minlength=k).min() < self.fewest_guests:
            return 0
        members = [self.points[self.point_of[labels == label]] for label in range(k)]
        gaps = []
        for one, other in combinations(range(k), 2):
            line = centres[one] - centres[other]
            length = np.linalg.norm(line)
            variance = np.mean([(members[each] @ line / length).var() for each in (one, other)])
            gaps.append(length / np.sqrt(variance + ROUNDING_VARIANCE))
        return float(min(gaps))

    @property
    def fewest_guests(self) -> float:
        return max(FEWEST_GUESTS, SMALLEST_SHARE * len(self.ratings))


def choose_clusters(
    ratings: np.ndarray, groups: np.ndarray, settings: ClusterSettings, seed: int
) -> tuple[Cloud, list[Clustering], Clustering]:
    """The guests in the chosen view, the clusterings tried, and the chosen one."""
    fewest, most = (settings.k, settings.k) if settings.k else (settings.fewest, settings.most)
    cloud = Cloud(ratings, groups, View(level_weight=1) if settings.view == "raw" else View.of_pattern(ratings), seed)
    if len(cloud.points) < 2:
        raise Skip("Nearly all guests gave the same ratings, so there are no segments to tell apart.")
    most = min(most, len(cloud.points))
    fewest = min(fewest, most)
    clear_ks = range(fewest, max(most, 0 if settings.k else settings.most_clear_cut) + 1)
    if settings.view == "auto" and (clear := _clear_cut(ratings, groups, clear_ks, seed)):
        cloud, fewest = clear
        most = max(most, fewest)
    tried = [cloud.assess(k) for k in range(fewest, most + 1)]
    # Where every k tried leaves a tiny segment, fewer segments serve better than a named handful of guests.
    while not settings.k and fewest > 2 and all(each.smallest < cloud.fewest_guests for each in tried):
        fewest -= 1
        tried.insert(0, cloud.assess(fewest))
    return cloud, tried, _best(tried, cloud)


def level_share(ratings: np.ndarray, labels: np.ndarray) -> float:
    """Of the variance in raw ratings between clusters, the share that is only higher or lower all round."""
    names, sizes = np.unique(labels, return_counts=True)
    offsets = np.array([ratings[labels == name].mean(axis=0) for name in names]) - ratings.mean(axis=0)
    between = sizes @ (offsets**2).mean(axis=1)
    return float(sizes @ offsets.mean(axis=1) ** 2 / between) if between else 0.0


def _clear_cut(ratings: np.ndarray, groups: np.ndarray, ks: range, seed: int) -> tuple[Cloud, int] | None:
    """The view with the most truly separate groups, and their number. The pattern view would blur such groups."""
    clouds = [Cloud(ratings, groups, View(level_weight=weight), seed) for weight in CLEAR_CUT_LEVEL_WEIGHTS]
    return next(((cloud, k) for k in reversed(ks) for cloud in clouds if cloud.separation(k) >= CLEAR_CUT), None)


def _best(tried: list[Clustering], cloud: Cloud) -> Clustering:
    """Each demand narrows the field, unless it would empty it. Then the best silhouette wins."""
    field = [each for each in tried if each.smallest >= cloud.fewest_guests] or tried[:1]
    if cloud.view.by_direction:
        field = [each for each in field if each.smallest >= SMALLEST_SLICE * len(cloud.ratings)] or field
    field = [each for each in field if each.stability >= STABLE] or [max(field, key=lambda each: each.stability)]
    if cloud.view.by_direction:
        top = max(each.silhouette for each in field)
        near_top = (each for each in field if each.silhouette >= top - NEARLY_AS_DISTINCT)
        field = [each for each in near_top if each.level_share < MOST_LEVEL_SHARE] or field
    return max(field, key=lambda each: each.silhouette)
