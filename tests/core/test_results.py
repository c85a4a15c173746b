from pathlib import Path

import polars as pl
import pytest

from guestlens.schemas.table import Result, Table
from guestlens.store import results

NUMBERS = Table("numbers", {"name": pl.String, "value": pl.Int64})
RESULT = Result({NUMBERS: NUMBERS.from_rows([("a", 1)])}, {"count": 1}, {"tree/model.json": b"{}"})


def test_a_result_comes_back_whole_after_its_folder_is_moved(tmp_path):
    results.save(tmp_path / "old [1]", "Chain", RESULT)
    stored = results.load((tmp_path / "old [1]").rename(tmp_path / "new [2]"))
    assert stored[NUMBERS].rows() == [("a", 1)]
    assert stored.facts == {"count": 1}
    assert (stored.model_folder("tree") / "model.json").read_bytes() == b"{}"


@pytest.mark.parametrize("name", ["numbers.parquet", "files/tree/model.json", "manifest.json"])
@pytest.mark.parametrize("harm", [Path.unlink, lambda file: file.write_bytes(file.read_bytes()[:1])])
def test_a_missing_or_truncated_file_is_a_miss(tmp_path, name, harm):
    results.save(tmp_path / "result", "Chain", RESULT)
    harm(tmp_path / "result" / name)
    assert results.load(tmp_path / "result") is None


def test_a_table_that_breaks_its_schema_is_not_written(tmp_path):
    with pytest.raises(TypeError, match="extra"):
        results.save(tmp_path / "a" / "b", "Chain", Result({NUMBERS: pl.DataFrame({"name": ["a"], "extra": [1]})}))
    assert list((tmp_path / "a").iterdir()) == []
