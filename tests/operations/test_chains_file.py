from datetime import UTC, date, datetime

import pytest

from guestlens.deployments.chains_file import EXAMPLE, read_chains_file
from guestlens.errors import UserError
from guestlens.ingest.options import instructions
from guestlens.settings.chains import ChainPlan
from guestlens.settings.text import Fitting
from guestlens.tasks.periods import report_days, window_dates


@pytest.fixture
def read(tmp_path):
    def read_text(text):
        (tmp_path / "chains.yaml").write_text(text)
        return read_chains_file(tmp_path / "chains.yaml")

    return read_text


def test_the_example_is_read_with_its_defaults_and_paths():
    harbour, prairie = read_chains_file(EXAMPLE).chains.values()
    assert (harbour.cron, harbour.timezone, prairie.timezone) == ("0 6 1 * *", "Europe/London", "America/Chicago")
    assert harbour.sources == [str(EXAMPLE.resolve().parent / "exports" / "harbour")]
    assert prairie.sources[0].startswith("s3://")
    assert instructions(harbour.read_options()).roles == {"rating": ["score"], "text": ["comment", "suggestion"]}


def test_defaults_are_merged_at_any_depth(read):
    group = read(
        "defaults: {settings: {seed: 5, text: {scorer: dictionary}}}\n"
        "chains: {A: {settings: {text: {model: 2}}}, B: }\n"
        "training: {settings: {fitting: {batch_size: 8}}}"
    )
    first, second = (plan.settings for plan in group.chains.values())
    assert (first.seed, first.text.scorer, first.text.model, second.text.model) == (5, "dictionary", 2, None)
    assert group.training.settings.fitting == Fitting(batch_size=8)


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("cron: every day", "cron: "),
        ("cron: '0 0 6 1 * *'", "cron: "),
        ("timezone: London", "timezone: There is no time zone 'London'"),
        ("window: a year", "window: Write it as in 12 months"),
        ("methods: [loyalty, magic]", "methods > 1: "),
        ("source: [a.csv]", "source: There is no such setting here. Did you mean `sources`?"),
        ("stars: {Grand: 11}", "stars > Grand: "),
        ("settings: {seed: -1}", "settings > seed: "),
        ("columns: {score: rating}", "columns: 'score' is no role"),
        ("reading: {scale: lots}", "reading: "),
        ("out: s3://bucket/reports", "out: Give a folder"),
        ("catch_up: 2", "catch_up: It is given twice"),
    ],
)
def test_a_mistake_is_reported_with_its_place(read, line, expected):
    with pytest.raises(UserError) as mistake:
        read(f"chains:\n  Good:\n  Bad:\n    catch_up: 1\n    {line}\n")
    assert f"line 5, chains > Bad > {expected}" in str(mistake.value)
    assert "Good" not in str(mistake.value)


def test_an_inherited_mistake_is_reported_once_beside_the_others(read):
    with pytest.raises(UserError) as mistake:
        read("defaults:\n  timezone: Mars\nchains:\n  A:\n  B:\n    window: soon\n")
    places = [line.partition(":")[0].strip() for line in str(mistake.value).splitlines()[1:]]
    assert places == ["line 2, defaults > timezone", "line 6, chains > B > window"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("", "lists no `chains:`"),
        ("chains: [A, B]", "line 1, chains: "),
        ("chains:\n  A: 3", "line 2, chains > A: "),
        ("chains:\n  A: [", "line 2"),
        ("chains:\n  Park Inn:\n  park-inn:", "line 3, chains > park-inn: Its name is too like 'Park Inn'"),
    ],
)
def test_a_file_of_the_wrong_shape_is_refused(read, text, expected):
    with pytest.raises(UserError) as mistake:
        read(text)
    assert expected in str(mistake.value)


def test_a_run_s_day_is_its_scheduled_time_in_the_chain_s_zone():
    plan = ChainPlan(cron="0 6 1 * *", timezone="Pacific/Auckland")
    due = datetime(2025, 2, 28, 17, tzinfo=UTC)
    assert report_days(plan, due, now=datetime(2025, 3, 9, tzinfo=UTC)) == [date(2025, 3, 1)]
    assert window_dates("12 months", date(2025, 3, 1)) == (date(2024, 3, 1), date(2025, 2, 28))
    assert window_dates("1 week", date(2025, 3, 1)) == (date(2025, 2, 22), date(2025, 2, 28))
    assert window_dates("all", date(2025, 3, 1)) is None


def test_a_late_run_also_covers_the_latest_runs_that_were_missed():
    plan = ChainPlan(cron="0 6 1 * *", catch_up=2)
    days = report_days(plan, datetime(2025, 1, 1, 6, tzinfo=UTC), now=datetime(2025, 6, 1, 5, tzinfo=UTC))
    assert days == [date(2025, 1, 1), date(2025, 4, 1), date(2025, 5, 1)]
