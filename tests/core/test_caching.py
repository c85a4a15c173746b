"""Each part of a task's cache key but the code, which test_fingerprint covers."""

from pathlib import Path

import polars as pl
import pytest

from guestlens.errors import Skip
from guestlens.schemas.table import Result, Table
from guestlens.schemas.versions import EncoderVersion
from guestlens.store import results
from guestlens.tasks.caching import cached_task

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("prefect_server")]
pytestmark.append(pytest.mark.filterwarnings("ignore:.*without a flow run id"))  # these tasks run in no flow

NUMBERS, OTHER = Table("numbers", {"value": pl.Int64}), Table("other", {"value": pl.Int64})
computed = []


@cached_task
def scale(numbers, factor=2, model=None):
    computed.append("scale")
    if factor == 0:
        raise Skip("There is nothing to scale by.")
    return Result({NUMBERS: numbers[NUMBERS] * factor})


@cached_task
def shift(numbers, factor=2, model=None):
    computed.append("shift")
    return Result({NUMBERS: numbers[NUMBERS] + factor})


@pytest.fixture
def stored(tmp_path):
    computed.clear()

    def store(folder, value=1, other=1, chain="Chain"):
        tables = {NUMBERS: NUMBERS.from_rows([(value,)]), OTHER: OTHER.from_rows([(other,)])}
        return results.save(tmp_path / folder, chain, Result(tables)).only(NUMBERS)

    return store


def test_equal_content_hits_wherever_it_lies_and_other_content_misses(stored):
    assert scale(stored("a"))[NUMBERS].item() == scale(stored("b", other=9))[NUMBERS].item() == 2
    assert computed == ["scale"]
    assert scale(stored("a", value=5))[NUMBERS].item() == 10


def test_two_tasks_never_share_a_result(stored):
    assert (scale(stored("a"))[NUMBERS].item(), shift(stored("a"))[NUMBERS].item()) == (2, 3)


def test_parameters_count_however_they_are_passed(stored):
    scale(stored("a")), scale(stored("a"), 2), scale(stored("a"), factor=2)
    assert computed == ["scale"]
    assert scale(stored("a"), 3)[NUMBERS].item() == 3


def test_a_model_counts_by_its_content(stored):
    for version, digest in (1, "same"), (2, "same"):
        scale(stored("a"), model=EncoderVersion(version=version, digest=digest, folder=f"/{version}", languages=["en"]))
    assert computed == ["scale"]
    scale(stored("a"), model=EncoderVersion(version=1, digest="retrained", folder="/1", languages=["en"]))
    assert computed == ["scale", "scale"]


def test_chains_never_share_a_result(stored):
    assert [scale(stored("a", chain=chain)).chain for chain in ("Inn", "INN!")] == ["Inn", "INN!"]


def test_a_hit_whose_file_is_gone_is_computed_again(stored):
    Path(scale(stored("a")).tables["numbers"].path).unlink()
    assert scale(stored("a"))[NUMBERS].item() == 2
    assert computed == ["scale", "scale"]


def test_a_skip_is_cached_and_passes_down(stored):
    for _ in range(2):
        assert shift(scale(stored("a"), 0)).skipped == "There is nothing to scale by."
    assert computed == ["scale"]
