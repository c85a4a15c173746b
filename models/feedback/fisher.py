"""Fisher's exact test, for many comparisons at once."""

import numpy as np
from scipy.stats import hypergeom


def p_above(hits: np.ndarray, size: np.ndarray, all_hits: np.ndarray, all_size: np.ndarray) -> np.ndarray:
    """The one-sided p-value for a group's share being above that of all, itself included; 1 where it isn't above.

    The tail is summed here because `hypergeom.sf` factorises into primes, which takes half a minute for 5,000 hotels.
    """
    above = hits * all_size > all_hits * size
    hits, size, all_hits, all_size = (each[above].astype(float) for each in (hits, size, all_hits, all_size))
    term = np.exp(hypergeom.logpmf(hits, all_size, all_hits, size))
    tail = term.copy()
    while (term > 1e-12 * tail).any():
        term *= (all_hits - hits) * (size - hits) / ((hits + 1) * (all_size - all_hits - size + hits + 1))
        tail += term
        hits += 1
    p = np.ones(len(above))
    p[above] = tail.clip(max=1)
    return p
