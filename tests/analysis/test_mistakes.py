"""A user's mistake exits with 2 and one message, before any server starts."""

import pytest

from guestlens.cli import main
from guestlens.demo.chain import invent_reviews


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["missing.csv"], "missing.csv"),
        (["empty.csv"], "empty"),
        ([], "no reviews yet"),
        (["--chain", "Nowhere"], "no chain 'Nowhere'"),
        (["inn.csv", "--years", "1999"], "no reviews in 1999. Its reviews run from 2022 to 2025"),
        (["inn.csv", "--hotel", "Larkspur Quay"], "nearest names: Larkspur Quayside"),
        (["inn.csv", "--methods", "topics"], "no method 'topics'"),
        (["inn.csv", "--set", "seed=x"], "seed"),
        (["inn.csv", "--out", "empty.csv"], "--out"),
    ],
)
def test_mistake(tmp_path, monkeypatch, capsys, home, arguments, message):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "empty.csv").touch()
    invent_reviews(40).write_csv(tmp_path / "inn.csv")
    with pytest.raises(SystemExit) as stop:
        main(["analyze", *arguments])
    [error] = [line for line in capsys.readouterr().err.splitlines() if line.startswith("Error: ")]
    assert stop.value.code == 2
    assert message in error
    assert not (home / "prefect").exists()


def test_a_bad_environment_variable_is_named(monkeypatch, capsys):
    monkeypatch.setenv("GUESTLENS_WORKERS", "0")
    with pytest.raises(SystemExit, match="2"):
        main(["analyze"])
    assert "GUESTLENS_* environment variables. workers" in capsys.readouterr().err
