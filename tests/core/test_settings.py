import pytest

from guestlens.errors import UserError
from guestlens.settings.analysis import AnalysisSettings, parse_methods, parse_years
from guestlens.settings.files import load_settings
from guestlens.settings.text import TrainSettings


def test_a_change_goes_over_the_file_and_keeps_nested_defaults(tmp_path):
    (tmp_path / "settings.yaml").write_text("seed: 4\nteacher_fitting: {epochs: 9, patience: 1}")
    settings = load_settings(TrainSettings, tmp_path / "settings.yaml", ["teacher_fitting.epochs=2"])
    assert (settings.seed, settings.teacher_fitting.epochs, settings.teacher_fitting.patience) == (4, 2, 1)
    assert settings.teacher_fitting.learning_rate == TrainSettings().teacher_fitting.learning_rate


@pytest.mark.parametrize(
    ("change", "named"), [("text.scorrer=x", "text.scorrer"), ("seed=-1", "seed"), ("seed", "NAME=")]
)
def test_a_mistake_is_named(change, named):
    with pytest.raises(UserError, match=named):
        load_settings(AnalysisSettings, None, [change])


@pytest.mark.parametrize(
    ("given", "years"), [("2020", (2020, 2020)), (2020, (2020, 2020)), ("2019 – 2021", (2019, 2021))]
)
def test_years(given, years):
    assert parse_years(given) == years


@pytest.mark.parametrize("given", ["20", "2021-2019", "last year", "2019-2020-2021", "0000"])
def test_unreadable_years(given):
    with pytest.raises(UserError, match="2019-2023"):
        parse_years(given)


def test_methods():
    assert parse_methods("Segments, loyalty") == ["loyalty", "segments"]
    with pytest.raises(UserError, match="'topics'"):
        parse_methods("topics")
