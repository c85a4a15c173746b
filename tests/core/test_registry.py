import pytest

from guestlens.errors import UserError
from guestlens.registry.versions import Registry

pytestmark = pytest.mark.slow


def test_versions_are_immutable_and_defaults_roll_back(tmp_path):
    registry, files = Registry(), tmp_path / "files"
    files.mkdir()

    def register(content):
        (files / "model.json").write_text(content)
        return registry.register("topics", files, {"auc": 0.8}, {"period": "2024", "seed": 3})

    first, second, third = register("1"), register("2"), register("3")
    assert register("1") == first
    assert registry.versions("topics") == [first, second, third]
    assert first.metrics == {"auc": 0.8}
    assert {"period": "2024", "seed": "3"}.items() <= first.origin.items()
    assert "numpy" in first.origin

    assert registry.default("topics") is None
    for version in first, third, third, second:
        registry.promote(version)
    assert [registry.roll_back("topics"), registry.roll_back("topics")] == [third, first]
    assert registry.default("topics") == first
    with pytest.raises(UserError, match="no earlier default"):
        registry.roll_back("topics")
    with pytest.raises(UserError, match="no version 9"):
        registry.get("topics", 9)

    (registry.fetch(first) / "model.json").write_text("damaged")
    assert (registry.fetch(first) / "model.json").read_text() == "1"
