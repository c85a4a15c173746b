"""The store notices damage, is repaired by importing again, and keeps what it holds to its user."""

import json
import os
import subprocess
import sys
import zipfile

import pytest
import xlsxwriter
from ingest.workspace import figures, ingest, remark

from guestlens.cli import main
from guestlens.errors import UserError
from guestlens.models.text.trees import SHIPPED
from guestlens.settings.text import Lessons
from guestlens.store.imports import list_imports, undo_import
from guestlens.store.layout import chain_folder
from guestlens.store.reviews import chain_domain, read_reviews


def year(number, rating):
    return [{"review_id": f"{number}-{n}", "date": f"{number}-01-{n + 1:02}", "rating": rating} for n in range(10)]


def flip(file):
    content = bytearray(file.read_bytes())
    content[len(content) // 2] ^= 1
    file.write_bytes(content)


HARMS = {"deleted": lambda file: file.unlink(), "truncated": lambda file: os.truncate(file, 40), "flipped": flip}


def stored(name):
    return next(chain_folder("Mill").glob(f"reviews/*/{name}.parquet"))


@pytest.mark.parametrize("harm", HARMS)
def test_damage_is_noticed_spares_other_chains_and_is_repaired_by_the_export(harm, save, capsys):
    ingest(export := save(year(2022, 1) + year(2023, 5), "mill.csv"))
    ingest(save(year(2021, 5)), chain="Quay")
    HARMS[harm](stored(2022))
    for years in None, (2023, 2023):
        with pytest.raises(UserError, match=r"2022\.parquet is (missing|damaged).*guestlens ingest.*mill\.csv"):
            read_reviews("Mill", years)
    main(["erase", "2021-3"])
    capsys.readouterr()
    with pytest.raises(SystemExit, match="2"):
        main(["chains", "--json"])
    shown = capsys.readouterr()
    assert ([each["reviews"] for each in json.loads(shown.out)], shown.err.count("Error:")) == ([9], 1)

    ingest(save(year(2024, 5), "next.csv"))  # must not commit the loss
    with pytest.raises(UserError, match=r"incomplete.*mill\.csv"):
        figures()
    ingest(export)
    assert figures() == (30, 33.3)


def test_a_later_cumulative_export_repairs_and_an_undo_then_asks_for_the_earlier(save):
    ingest(first := save(year(2022, 1), "all 2022.csv"), save(year(2022, 1) + year(2023, 5), "all 2023.csv"))
    stored(2022).unlink()
    ingest(save(year(2022, 1) + year(2023, 5) + year(2024, 5), "all 2024.csv"))
    assert figures() == (30, 33.3)
    undo_import(3)
    undo_import(2)
    with pytest.raises(UserError, match=r"all 2022\.csv"):
        figures()
    ingest(first)
    assert figures() == (10, -100)


def test_lost_earlier_forms_are_repaired_by_any_of_the_chains_exports(save):
    ingest(save(year(2022, 1), "a.csv"), later := save(year(2022, 5), "b.csv"))
    stored("superseded").unlink()
    with pytest.raises(UserError, match=r"superseded\.parquet is missing"):
        figures()
    ingest(later)
    assert figures() == (10, 100)


def test_an_export_that_is_gone_can_be_given_up(save):
    ingest(save(year(2022, 1), "a.csv"), save(year(2023, 5), "b.csv"))
    stored(2022).unlink()
    undo_import(1)
    assert figures() == (10, 100)


@pytest.mark.parametrize("harm", [*HARMS, "edited"])
def test_a_damaged_catalog_is_noticed_and_repaired(harm, save, home):
    ingest(export := save(year(2022, 1)))
    catalog = home / "catalog.json"
    HARMS.get(harm, lambda file: file.write_text(file.read_text().replace('"kept":10', '"kept":11')))(catalog)
    with pytest.raises(UserError, match=r"catalog\.json is (gone|damaged).*guestlens ingest"):
        figures()
    ingest(export)
    assert (figures(), list_imports()[0].kept) == ((10, -100), 10)


def test_a_damaged_tree_is_noticed_and_repaired(save):
    ingest(export := save(year(2022, 1)), domain=str(SHIPPED["hotel"]))
    flip(tree := next(chain_folder("Mill").glob("tree-*")))
    with pytest.raises(UserError, match="--domain"):
        chain_domain("Mill")
    ingest(export, domain=str(SHIPPED["hotel"]))
    assert chain_domain("Mill") == str(tree)


def test_chains_says_what_the_workspace_holds(save, stays, capsys):
    main(["chains", "--json"])
    assert json.loads(capsys.readouterr().out) == []
    ingest(save(stays))
    main(["chains", "--json"])
    [facts] = json.loads(capsys.readouterr().out)
    expected = {"chain": "Mill", "reviews": 24, "hotels": 3, "nps": 4.2, "criteria": ["service"]}
    assert facts.items() >= (expected | {"first_date": "2021-01-01", "last_date": "2022-12-28"}).items()
    main(["chains"])
    assert "24 reviews of 3 hotels, 2021-01-01 to 2022-12-28, NPS 4.2" in capsys.readouterr().out


@pytest.mark.skipif(os.name != "posix", reason="permission bits")
def test_the_workspace_is_private(save, stays, home):
    home.mkdir(mode=0o755)
    ingest(save(stays))
    assert [path.stat().st_mode & 0o077 for path in (home, home / "catalog.json", stored(2022))] == [0, 0, 0]


def test_names_reach_neither_the_terminal_as_codes_nor_a_spreadsheet_as_formulas(tmp_path, capsys):
    with xlsxwriter.Workbook(tmp_path / "book.xlsx") as book:
        for name in "=1+1", "Plain":
            sheet = book.add_worksheet(name)
            for number, row in enumerate([["rating", "text"], [5, "Good"], [4, "Fine"], ["oops", "Hm"]]):
                sheet.write_row(number, 0, row)
    with zipfile.ZipFile(packed := tmp_path / "packed.zip", "w") as archive:
        archive.write(tmp_path / "book.xlsx", "a\x1b[2J\x9bb.xlsx")
    for command in ["check", packed], ["ingest", packed], ["imports"], ["hotels", "--chain", "packed"]:
        main(list(map(str, command)))
    shown = "".join(capsys.readouterr())
    assert "a[2Jb.xlsx" in shown
    assert not {"\x1b", "\x9b"} & set(shown)
    assert list_imports()[0].rejected_file.read_text().splitlines()[1] == "4,its rating is no number,'=1+1"


def test_sentences_for_the_doubts_sheet_have_no_contact_or_card_numbers(save):
    from guestlens.tasks.labels import unlabelled_sentences

    text = f"{remark(1)} Call 020.7946.0958 or write to jo.quorn@example.org about card 4111 1111 1111 1111."
    ingest(save([{"rating": 1, "text": text}]))
    said = " ".join(each.text for each in unlabelled_sentences(Lessons(chains=["Mill"]), 10))
    assert "about card" in said
    assert not any(part in said for part in ("7946", "quorn", "example", "4111"))


@pytest.mark.slow
def test_the_python_call_leaves_the_callers_logs_and_random_state_alone(tmp_path):
    script = """
import logging, random, numpy, guestlens
from guestlens.demo.chain import invent_reviews
logging.basicConfig(filename="own.log", filemode="w", level=logging.INFO)
logging.getLogger("own").addHandler(logging.FileHandler("other.log", "w"))
ratings = invent_reviews(60).drop("title", "text")
random.seed(1), numpy.random.seed(1)
guestlens.analyze(ratings, chain="Lark", methods="loyalty")
assert (random.random(), numpy.random.rand()) == (random.Random(1).random(), numpy.random.RandomState(1).rand())
logging.getLogger("own").info("still open")
"""
    subprocess.run([sys.executable, "-c", script], cwd=tmp_path, check=True)
    assert all("still open" in (tmp_path / name).read_text() for name in ("own.log", "other.log"))
