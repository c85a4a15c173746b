"""HAMIS: extend each hotel with similar hotels of its chain that have a higher NPS."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
import polars as pl
from scipy import sparse
from scipy.cluster import hierarchy
from scipy.spatial.distance import squareform

from guestlens.models.intervals import nps_with_interval
from guestlens.models.loyalty.semsim import premise_counts, premises, semsim
from guestlens.models.loyalty.systems import System, rows_by_hotel
from guestlens.schemas.loyalty import CLIRS, DENDROGRAM, HOTELS
from guestlens.schemas.table import Result
from guestlens.settings.loyalty import PeerSettings

# The nearest candidates tried on one level: this keeps the time linear in the number of hotels.
MAX_TRIES = 25


def find_peers(systems: dict[str, System], settings: PeerSettings, min_reviews: int) -> Result:
    # Sub-ratings say more about a guest than text does, so they count double.
    system = max(systems.values(), key=lambda each: each.usable.sum() * (2 if each.name == CLIRS else 1))
    hotels = system.guests.group_by("hotel").agg(pl.len().alias("reviews"), *nps_with_interval()).sort("hotel")
    found: dict[str, dict[str, Any]] = {
        row["hotel"]: row | {"peers": [], "pooled_reviews": row["reviews"]} for row in hotels.to_dicts()
    }
    rows = {hotel: own[system.usable[own]] for hotel, own in rows_by_hotel(system.guests).items()}
    clients = [hotel for hotel, own in rows.items() if len(own) >= settings.min_reviews]
    brackets: list[tuple[float, ...]] = []
    if len(clients) > 1:
        matches, classes = premises(system), system.table.classes
        counts = np.stack([premise_counts(matches[rows[hotel]], classes[rows[hotel]]) for hotel in clients])
        # Only half of the square is held while the linkage makes its own copy.
        distances = squareform(semsim(counts, premise_counts(matches, classes)), checks=False)
        tree, distances = hierarchy.linkage(distances, "complete"), squareform(distances)
        positions, brackets = draw(tree)
        nps = np.array([found[hotel]["nps"] for hotel in clients])
        for client, hotel in enumerate(clients):
            f_score = f_scorer(matches[rows[hotel]], classes[rows[hotel]])
            peers = extend(
                client, levels_above(client, tree), distances[client], nps, counts, f_score, settings.max_peers
            )
            found[hotel] |= {
                "position": positions[client],
                "peers": [clients[peer] for peer in peers],
                "pooled_reviews": sum(found[clients[member]]["reviews"] for member in (client, *peers)),
                "f_score": f_score(counts[client]),
                "pooled_f_score": f_score(counts[[client, *peers]].sum(0)),
            }
    measurable = any((each.usable & each.later).sum() >= min_reviews for each in systems.values())
    for row in found.values():
        has_gains = measurable and row["reviews"] >= min_reviews
        row["basis"] = ("peers" if row["peers"] else "chain") if has_gains else "counts"
    return Result({HOTELS: HOTELS.from_rows(list(found.values())), DENDROGRAM: DENDROGRAM.from_rows(brackets)})


def extend(
    client: int,
    levels: Iterator[np.ndarray],
    distances: np.ndarray,
    nps: np.ndarray,
    counts: np.ndarray,
    f_score: Callable[[np.ndarray], float],
    max_peers: int,
) -> list[int]:
    """Keep each merge under which the F-score doesn't fall, and stop at the first level that adds nobody."""
    peers: list[int] = []
    pool, best = counts[client], f_score(counts[client])
    for neighbours in levels:
        better, before = neighbours[nps[neighbours] > nps[client]], len(peers)
        for candidate in better[np.lexsort((better, distances[better]))][:MAX_TRIES]:
            if len(peers) < max_peers and (score := f_score(pool + counts[candidate])) >= best:
                peers.append(int(candidate))
                pool, best = pool + counts[candidate], score
        if len(peers) == before:
            break
    return peers


def levels_above(client: int, tree: np.ndarray) -> Iterator[np.ndarray]:
    """The clients that join `client` at each merge on its way to the root."""
    size, children = len(tree) + 1, tree[:, :2].astype(int)
    node = client
    while node < 2 * size - 2:
        merge, side = np.argwhere(children == node)[0]
        waiting, leaves = [children[merge, 1 - side]], []
        while waiting:
            if (each := waiting.pop()) < size:
                leaves.append(each)
            else:
                waiting.extend(children[each - size])
        yield np.array(leaves)
        node = size + merge


def f_scorer(matches: sparse.csr_array, classes: np.ndarray) -> Callable[[np.ndarray], float]:
    """The leave-one-out macro F-score on a client's own guests, given the counts of a pool that holds them.

    Each premise that a guest matches votes with its confidences, counted without that guest.
    """
    matches, truth = matches.astype(float), np.eye(3)[classes]
    present = truth.any(0)

    def f_score(pool: np.ndarray) -> float:
        # One more than the others who match, so that a rare premise has a weak vote.
        weight = 1 / np.maximum(pool.sum(1), 1)
        votes = matches @ (pool * weight[:, None]) - truth * (matches @ weight)[:, None]
        guess = np.eye(3)[votes.round(9).argmax(1)]
        return float((2 * (truth * guess).sum(0)[present] / (truth + guess).sum(0)[present]).mean())

    return f_score


def draw(tree: np.ndarray) -> tuple[list[int], list[tuple[float, ...]]]:
    """Each leaf's position, and the rows of the dendrogram's table."""
    positions = np.argsort(hierarchy.leaves_list(tree)).tolist()
    places, heights = [float(position) for position in positions], [0.0] * len(positions)
    brackets: list[tuple[float, ...]] = []
    for first, second, height, size in tree.tolist():
        left, right = int(first), int(second)
        brackets.append((places[left], places[right], heights[left], heights[right], height, int(size)))
        places.append((places[left] + places[right]) / 2)
        heights.append(height)
    return positions, brackets
