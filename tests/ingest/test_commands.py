import json
import subprocess
import sys

import pytest

from guestlens.cli import main
from guestlens.store.reviews import chains, read_reviews


def test_check_stores_nothing_and_loads_nothing_heavy(save, stays, home):
    script = """
import sys
from guestlens.cli import main
main(["check", sys.argv[1], "--json"])
assert not {"prefect", "torch", "spacy", "mlflow"} & sys.modules.keys()
"""
    run = subprocess.run([sys.executable, "-c", script, save([*stays, stays[0]])], capture_output=True, check=True)
    facts = json.loads(run.stdout)
    counts = [facts[key] for key in ("rows", "reviews", "duplicates", "rejected", "with_text", "hotels")]
    assert counts == [25, 24, 1, 0, 24, 3]
    assert [facts["first_date"], facts["last_date"]] == [f(row["date"] for row in stays) for f in (min, max)]
    assert facts["scale"] == [1, 5]
    assert facts["mean_rating"] == pytest.approx(sum(row["rating"] for row in stays) / 24, abs=1e-4)
    assert (run.stderr, home.exists()) == (b"", False)


def test_check_shows_columns_methods_and_warnings(save, capsys):
    main(
        ["check", str(save([{"[bold]": n % 5 + 1, "food": 5 - n % 3} for n in range(20)])), "--column", "rating=[bold]"]
    )
    shown = " ".join(capsys.readouterr().out.split())
    for part in ("rating: [bold]", "rating-based NPS", "revisit skips: no review has English text", "under 30 reviews"):
        assert part in shown


def test_ingest_list_erase_and_undo(save, stays, capsys):
    main(["ingest", str(save(stays, "Old Mill.csv"))])
    said = capsys.readouterr().err
    assert "filed under 'Old Mill'" in said
    assert "24 rows read, 24 kept, 0 duplicates, 0 rejected" in said
    main(["imports"])
    assert "import 1" in capsys.readouterr().out
    main(["erase", "r01", "r02"])
    assert read_reviews("Old Mill").height == 22
    main(["undo", "1"])
    assert chains() == []


@pytest.mark.parametrize("arguments", [["check"], ["check", "absent.csv"], ["undo", "4"], ["erase", "r01"]])
def test_mistakes_exit_with_2(arguments, capsys):
    with pytest.raises(SystemExit) as raised:
        main(arguments)
    assert (raised.value.code, capsys.readouterr().err.count("Error:")) == (2, 1)
