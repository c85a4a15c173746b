"""Growing sets of actions, one action at a time."""

from collections import Counter
from collections.abc import Callable

import numpy as np


def grow(actions: np.ndarray, worth: Callable[[np.ndarray], np.ndarray], max_size: int, width: int) -> np.ndarray:
    """Sets by actions: each allowed action alone, then the `width` best sets of each larger size.

    No action joins more than half of a size's sets, so that good ones remain when a manager rules the strongest out.
    """
    allowed = np.flatnonzero(actions).tolist()
    level: list[tuple[int, ...]] = [(action,) for action in allowed]
    nodes = list(level)
    for _ in range(min(max_size, len(allowed)) - 1):
        larger = sorted({tuple(sorted((*node, action))) for node in level for action in allowed if action not in node})
        ranking = np.argsort(-worth(_as_sets(larger, len(actions))).round(9), kind="stable")
        level, uses = [], Counter[int]()
        for node in (larger[index] for index in ranking):
            if len(level) < width and all(uses[action] < width / 2 for action in node):
                level.append(node)
                uses.update(node)
        nodes += level
    return _as_sets(nodes, len(actions))


def _as_sets(nodes: list[tuple[int, ...]], size: int) -> np.ndarray:
    sets = np.zeros((len(nodes), size), bool)
    for row, node in enumerate(nodes):
        sets[row, node] = True
    return sets
