"""Each client's classification rules, and the SemSim distance between clients."""

import numpy as np
from numba import njit
from scipy import sparse

from guestlens.models.loyalty.coding import MISSING
from guestlens.models.loyalty.systems import LEVELS, System
from guestlens.schemas.loyalty import CLIRS2

MIN_SUPPORT = 2
MIN_CONFIDENCE = 0.5
MAX_PREMISES = 1500
# A client's confidence starts from this many imagined guests of the chain, so it exists where nobody matches.
CHAIN_GUESTS = 2.0
GUESTS_AT_ONCE = 20_000
CLIENTS_AT_ONCE = 128  # so that their confidences stay in the processor's cache


def premises(system: System) -> sparse.csr_array:
    """Guests by the commonest premises of one or two conditions. In text, silence is no condition."""
    stated = system.levels != MISSING
    if system.name == CLIRS2:
        stated &= system.levels != system.neutral
    guest, attribute = np.array(np.nonzero(stated), np.int32)
    conditions = sparse.csr_array(
        (np.ones(len(guest), np.int32), (guest, attribute * LEVELS + system.levels[stated])),
        shape=(len(stated), len(system.keys) * LEVELS),
    )
    together = np.triu((conditions.T @ conditions).toarray())
    first, second = np.nonzero(together >= MIN_SUPPORT)
    commonest = np.argsort(-together[first, second], kind="stable")[:MAX_PREMISES]
    batches = (
        conditions[at : at + GUESTS_AT_ONCE].astype(bool).tocsc() for at in range(0, len(stated), GUESTS_AT_ONCE)
    )
    return sparse.vstack([(each[:, first[commonest]] * each[:, second[commonest]]).tocsr() for each in batches])


def premise_counts(matches: sparse.csr_array, classes: np.ndarray) -> np.ndarray:
    """Premises by classes."""
    return matches.T @ np.eye(3, dtype=np.int32)[classes]


def semsim(counts: np.ndarray, chain: np.ndarray) -> np.ndarray:
    """Distances from `counts`, which is clients by premises by classes; `chain` is premises by classes.

    For each class and each of two clients: the mean absolute difference between the confidences that the client's
    rules have at home and in the other client. The six means are summed.
    """
    matched = counts.sum(2, keepdims=True, dtype=np.int32)
    is_rule = (counts >= MIN_SUPPORT) & (counts >= MIN_CONFIDENCE * matched)
    client, premise, decision = np.nonzero(is_rule)
    imagined = CHAIN_GUESTS * chain / chain.sum(1, keepdims=True)
    at_home = (counts[is_rule] + imagined[premise, decision]) / (matched[client, premise, 0] + CHAIN_GUESTS)
    rule, weight = premise * 3 + decision, 1 / is_rule.sum(1)[client, decision]
    distances = np.zeros((len(counts), len(counts)))
    for first in range(0, len(counts), CLIENTS_AT_ONCE):
        others = slice(first, first + CLIENTS_AT_ONCE)
        confidence = (counts[others] + imagined) / (matched[others] + CHAIN_GUESTS)
        abroad = np.ascontiguousarray(confidence.reshape(len(confidence), -1).T)
        one_way = _differences(len(counts), client, rule, weight, at_home, abroad)
        distances[:, others] += one_way
        distances[others] += one_way.T
    return distances.round(9, out=distances)


@njit(cache=True, nogil=True)
def _differences(
    clients: int, client: np.ndarray, rule: np.ndarray, weight: np.ndarray, at_home: np.ndarray, abroad: np.ndarray
) -> np.ndarray:
    """Clients by the columns of `abroad`, which holds every rule's confidence in some of them."""
    sums = np.zeros((clients, abroad.shape[1]))
    for i in range(len(rule)):
        row, theirs, own, share = sums[client[i]], abroad[rule[i]], at_home[i], weight[i]
        for other in range(len(row)):
            row[other] += share * abs(theirs[other] - own)
    return sums
