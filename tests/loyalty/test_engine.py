from collections import Counter, defaultdict
from itertools import combinations, product

import numpy as np
import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from guestlens.models.loyalty.coding import MISSING, encode, unique_rows
from guestlens.models.loyalty.engine import Search, mine
from guestlens.models.loyalty.selection import undominated

STABLE, FLEXIBLE = ["s", "t"], ["a", "b", "c"]
NAMES = [*STABLE, *FLEXIBLE]


def random_frame(seed, size):
    rng = np.random.default_rng(seed)
    columns = {name: rng.choice([1, 2, 3, None], size, p=[0.4, 0.35, 0.15, 0.1]).tolist() for name in NAMES}
    return pl.DataFrame(columns | {"class": rng.integers(-1, 2, size)}).cast(pl.Int64)


def listed(frame, search):
    """The engine's rules, and each as (before, after, source) with its measures."""
    table = encode(frame, NAMES, frame["class"])
    rules = mine(table, search)

    def side(codes):
        return tuple((NAMES[a], table.levels[a][code]) for a, code in enumerate(codes) if code != MISSING)

    keys = zip(map(side, rules.before.tolist()), map(side, rules.after.tolist()), rules.source - 1, strict=True)
    return rules, list(zip(keys, zip(rules.support, rules.confidence, rules.uplift, strict=True), strict=True))


def subsets(items, low, high):
    return [subset for size in range(low, high + 1) for subset in combinations(items, size)]


def brute_force(frame, search):
    found = {}
    for stable, flexible in product(
        subsets(STABLE, search.min_stable, search.max_stable), subsets(FLEXIBLE, 1, search.max_flexible)
    ):
        cells = defaultdict(Counter)
        for row in frame.drop_nulls([*stable, *flexible]).to_dicts():
            cells[tuple((name, row[name]) for name in (*stable, *flexible))][row["class"]] += 1
        for (before, start), (after, end), source in product(cells.items(), cells.items(), (-1, 0)):
            moves = [(old, new) for (name, old), (_, new) in zip(before, after, strict=True) if name in flexible]
            support, shares = min(start[source], end[1]), (start[source] / start.total(), end[1] / end.total())
            if (
                before != after
                and before[: len(stable)] == after[: len(stable)]
                and support >= search.min_support
                and min(shares) >= search.min_confidence
                and (not search.improve_only or all(old < new for old, new in moves))
                and (search.start_below is None or all(old < search.start_below for old, _ in moves))
            ):
                uplift = (shares[1] * start.total() - start[1]) / len(frame)
                found[before, after, source] = (support, shares[0] * shares[1], uplift)
    return found


searches = st.builds(
    Search,
    stable=st.just(STABLE),
    flexible=st.just(FLEXIBLE),
    min_support=st.integers(1, 3),
    min_confidence=st.sampled_from([0, 0.25, 0.5]),
    min_stable=st.integers(0, 1),
    max_stable=st.integers(0, 2),
    max_flexible=st.integers(1, 3),
    improve_only=st.booleans(),
    start_below=st.sampled_from([None, 2, 3]),
)


@settings(derandomize=True, deadline=None, max_examples=80)
@given(st.integers(0, 1000), st.sampled_from([0, 1, 30, 80, 150]), searches)
def test_the_engine_agrees_with_brute_force(seed, size, search):
    frame = random_frame(seed, size)
    expected, (_, found) = brute_force(frame, search), listed(frame, search)
    assert sorted(key for key, _ in found) == sorted(expected)
    np.testing.assert_allclose([measures for _, measures in found], [expected[key] for key, _ in found], atol=1e-12)


@pytest.mark.parametrize("seed", range(3))
def test_pruning_agrees_with_comparing_all_pairs(seed):
    rules, found = listed(random_frame(seed, 150), Search(STABLE, FLEXIBLE, 2, 0.3, improve_only=True))
    terms = [(set(zip(before, after, strict=True)), source, measures[1]) for (before, after, source), measures in found]
    expected = [not any(b[0] < a[0] and b[1] == a[1] and b[2] >= a[2] for b in terms) for a in terms]
    assert undominated(rules).tolist() == expected
    assert 0 < sum(expected) < len(expected)


def test_wide_rows_are_told_apart_beyond_64_bits():
    codes = np.zeros((3, 80), np.int32)
    codes[0] = 2
    codes[1, 0] = 1
    assert len(set(unique_rows(np.vstack([codes, codes])))) == 3


@pytest.mark.parametrize(("copies", "support", "expected"), [(1, 20, 1113), (10, 50, 4045)])
def test_telco_gives_the_reference_counts(shared_data, copies, support, expected):
    frame = pl.concat([pl.read_csv(shared_data / "reference" / "telco.csv", separator=";")] * copies)
    stable = ["gender", "SeniorCitizen", "Partner"]
    flexible = ["PhoneService", "InternetService", "OnlineSecurity", "DeviceProtection", "TechSupport", "StreamingTV"]
    table = encode(frame, stable + flexible, frame["Churn"].replace_strict({"Yes": -1, "No": 1}))
    assert len(mine(table, Search(stable, flexible, support, 0.6, min_stable=2))) == expected
