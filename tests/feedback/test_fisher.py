import numpy as np
import pytest
from scipy.stats import hypergeom

from guestlens.models.feedback.fisher import p_above


@pytest.mark.parametrize("all_size", [3, 60, 500_000])
def test_the_tail_is_scipys_where_a_share_is_above(all_size):
    random = np.random.default_rng(0)
    size, all_hits = random.integers(0, all_size + 1, (2, 200))
    hits = random.hypergeometric(all_hits, all_size - all_hits, size)
    above = hits * all_size > all_hits * size
    expected = np.where(above, hypergeom.sf(hits - 1, all_size, all_hits, size), 1)
    assert above.any()
    assert p_above(hits, size, all_hits, np.full(200, all_size)) == pytest.approx(expected, rel=1e-6)
