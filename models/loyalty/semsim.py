"""Each client's classification rules, and the SemSim distance between clients."""

import numpy as np
from scipy import sparse

from guestlens.models.loyalty.coding import MISSING
from guestlens.models.loyalty.systems import LEVELS, System
from guestlens.schemas.loyalty import CLIRS2

MIN_SUPPORT = 2
MIN_CONFIDENCE = 0.5
MAX_PREMISES = 1500
# A client's confidence starts from this many imagined guests of the chain, so it exists where nobody matches.
CHAIN_GUESTS = 2.0


def premises(system: System) -> sparse.csr_array:
    """Guests by the commonest premises of one or two conditions. In text, silence is no condition."""
    stated = system.levels != MISSING
    if system.name == CLIRS2:
        stated &= system.levels != system.neutral
    guest, attribute = np.nonzero(stated)
    conditions = sparse.csc_array(
        (np.ones(len(guest), np.int32), (guest, attribute * LEVELS + system.levels[stated])),
        shape=(len(stated), len(system.keys) * LEVELS),
    )
    together = np.triu((conditions.T @ conditions).toarray())
    first, second = np.nonzero(together >= MIN_SUPPORT)
    commonest = np.argsort(-together[first, second], kind="stable")[:MAX_PREMISES]
    return sparse.csr_array(conditions[:, first[commonest]] * conditions[:, second[commonest]])


def premise_counts(matches: sparse.csr_array, classes: np.ndarray) -> np.ndarray:
    """Premises by classes."""
    return matches.T @ np.eye(3, dtype=np.int32)[classes]


def semsim(counts: np.ndarray, chain: np.ndarray) -> np.ndarray:
    """Distances from `counts`, which is clients by premises by classes; `chain` is premises by classes.

    For each class and each of two clients: the mean absolute difference between the confidences that the client's
    rules have at home and in the other client. The six means are summed.
    """
    matched = counts.sum(2, keepdims=True)
    is_rule = (counts >= MIN_SUPPORT) & (counts >= MIN_CONFIDENCE * matched)
    confidence = (counts + CHAIN_GUESTS * chain / chain.sum(1, keepdims=True)) / (matched + CHAIN_GUESTS)
    by_rule = np.ascontiguousarray(confidence.transpose(1, 2, 0))
    one_way = np.zeros((len(counts), len(counts)))
    for client, rules in enumerate(is_rule):
        premise, decision = np.nonzero(rules)
        everywhere = by_rule[premise, decision]
        one_way[client] = (1 / rules.sum(0)[decision]) @ np.abs(everywhere - everywhere[:, [client]])
    return one_way + one_way.T
