import numpy as np
import polars as pl
import pytest
from scipy.stats import binomtest

from guestlens.models.intervals import LEVEL, nps_with_interval, share_with_interval


@pytest.mark.parametrize(("count", "total"), [(0, 7), (3, 10), (410, 12_000)])
def test_share_agrees_with_scipy(count, total):
    _, *interval = pl.select(share_with_interval(pl.lit(count), pl.lit(total))).row(0)
    assert interval == pytest.approx(binomtest(count, total).proportion_ci(LEVEL, "wilson"))


@pytest.mark.parametrize("size", [13, 300])
def test_nps_interval_covers_the_truth(size):
    classes = np.random.default_rng(0).choice([-1, 0, 1], 2000 * size, p=[0.2, 0.3, 0.5])
    samples = pl.DataFrame({"nps_class": classes}).group_by(pl.row_index() // size).agg(nps_with_interval())
    assert ((samples["nps_low"] <= 30) & (samples["nps_high"] >= 30)).mean() == pytest.approx(LEVEL, abs=0.03)
