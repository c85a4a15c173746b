"""Importing, undoing and erasing."""

import json
import subprocess
import sys

import polars as pl
import pytest
from ingest.workspace import everything_in, ingest

from guestlens.errors import UserError
from guestlens.models.text.trees import SHIPPED, load_tree
from guestlens.schemas.annotations import COVERED
from guestlens.schemas.table import Result
from guestlens.store import layout, results
from guestlens.store.annotations import text_digests
from guestlens.store.erasure import erase_reviews
from guestlens.store.imports import list_imports, undo_import
from guestlens.store.pruning import prune
from guestlens.store.reviews import chain_domain, chains, find_chain, import_notes, read_reviews


def test_chains_are_kept_apart_and_found_whatever_their_case(save, stays):
    rows = [row | {"chain": ["Mill", "Mill", "MILL.", "Quay", ""][n % 5]} for n, row in enumerate(stays)]
    assert ingest(save(rows, "spring.csv"), chain=None) == ["Mill", "Quay", "spring"]
    assert [read_reviews(chain).height for chain in chains()] == [15, 5, 4]
    assert ingest(save(rows), chain="quay") == ["Quay"]
    assert (read_reviews("Quay").height, list_imports()[-1].left_out) == (9, {"Mill": 15})
    assert find_chain("mILL") == "Mill"
    with pytest.raises(UserError, match="Mill, Quay, spring"):
        find_chain("Ritz")
    with pytest.raises(UserError, match=r"'Ritz'.*Mill, Quay"):
        ingest(save([row for row in rows if row["chain"]]), chain="Ritz")


def test_years_and_a_missing_hotel(stays):
    ingest(pl.DataFrame(stays), pl.DataFrame({"rating": [3]}))
    assert set(read_reviews("Mill", (2022, 2030))["date"].dt.year()) == {2022}
    assert read_reviews("Mill", (1999, 2000)).is_empty()
    assert read_reviews("Mill").filter(pl.col("date").is_null())["hotel"].to_list() == ["Mill"]


@pytest.mark.parametrize("order", [1, -1])
def test_the_later_edit_wins_and_an_undo_brings_back_the_earlier(order, save, stays):
    first = save([stays[0] | {"updated_at": "2023-01-01"}], "first.csv")
    edit = save([stays[0] | {"updated_at": "2023-06-01", "text": "Mended", "rating": 4}], "edit.csv")
    for file in [first, edit][::order]:
        ingest(file)
    assert read_reviews("Mill").select("text", "rating").rows() == [("Mended", 4)]
    assert [(each.kept, each.updated) for each in list_imports()] == [(1, 0), (0, order == 1)]
    undo_import(next(each.number for each in list_imports() if each.source == str(edit)))
    assert read_reviews("Mill")["text"].to_list() == [stays[0]["text"]]
    undo_import(list_imports()[0].number)
    assert chains() == []


def test_without_ids_a_long_text_is_one_review_and_short_ones_all_stay(save, stays):
    rows = [{"rating": 5, "text": "Great"}] * 2 + [{"rating": 5, "text": ""}] * 2
    rows += [{"rating": 2, "text": stays[0]["text"]}, {"rating": 2, "text": stays[0]["text"].upper()}]
    ingest(save(rows))
    ingest(save(rows[1:], "again.csv"))
    assert [(each.rows, each.kept, each.duplicates) for each in list_imports()] == [(6, 5, 1), (5, 0, 5)]


def test_equal_ratings_by_other_guests_stay(save):
    ingest(save([{"user_id": "u1", "rating": 5}], "a.csv"), save([{"user_id": "u2", "rating": 5}], "b.csv"))
    assert read_reviews("Mill").height == 2


def test_a_review_exported_with_and_without_its_id_is_one(save, stays):
    ingest(save([{key: value for key, value in row.items() if key != "review_id"} for row in stays], "bare.csv"))
    ingest(save(stays))
    assert sorted(read_reviews("Mill")["export_id"]) == [row["review_id"] for row in stays]
    assert erase_reviews("Mill", ["r03"]) == 1


def test_one_id_from_two_systems_is_two_reviews(save, stays):
    ingest(save(stays[:1], "a.csv"), save([stays[1] | {"review_id": "r00"}], "b.csv"))
    assert read_reviews("Mill")["review_id"].to_list() == ["r00", "r00@Quay House"]


def test_reading_a_file_again_with_other_options_replaces_its_import(save, stays):
    ingest(save(stays), domain="restaurant")
    ingest(save(stays), scale="1-10")
    ingest(save(stays), scale="1-10")
    assert [(each.number, each.replaces) for each in list_imports()] == [(2, 1)]
    assert set(read_reviews("Mill")["scale_high"]) == {10}
    assert (chain_domain("Mill"), import_notes("Mill")) == ("restaurant", ["Ratings are on a scale of 1 to 10."])


def test_a_users_tree_is_kept_with_the_chain(save, stays):
    tree = save(SHIPPED["hotel"].read_text("utf-8").replace("domain: hotel", "domain: hostel"), "tree.yaml")
    ingest(save(stays), domain=str(tree))
    tree.unlink()
    assert load_tree(chain_domain("Mill")).domain == "hostel"


def test_names_are_never_stored_not_even_of_rejected_rows(save, stays, home):
    rows = [row | {"author": "Zelda Quorn", "author_url": "https://example.org/u/zquorn"} for row in stays]
    rows[3]["rating"] = "Zelda Quorn"
    ingest(save(rows))
    assert "quorn" not in everything_in(home).lower()
    assert read_reviews("Mill")["guest_key"].drop_nulls().unique_counts().to_list() == [23]
    assert list_imports()[0].rejected_file.read_text() == "row,reason\n5,its rating is no number\n"
    assert "reviews.csv: Row 5 was set aside because its rating is no number." in import_notes("Mill")


def test_an_erased_review_is_gone_for_good(save, stays, home):
    ingest(save(stays), save([stays[7] | {"text": "Room 107, in short"}], "earlier.csv"))
    for folder in (layout.results_folder("Mill"), layout.reports_folder("Mill")):
        folder.mkdir()
        (folder / "quotes.txt").write_text(stays[7]["text"], "utf-8")
    assert "room 107" in everything_in(home).lower()
    with pytest.raises(UserError, match="no review r99"):
        erase_reviews("Mill", ["r07", "r99"])
    assert erase_reviews("Mill", ["r07"]) == 1
    undo_import(1)
    ingest(save(stays), save([{"text": stays[7]["text"]}, {"text": "Fine"}], "bare.csv"))
    assert "room 107" not in everything_in(home).lower()
    assert read_reviews("Mill").height == 24
    assert [each.rejected for each in list_imports()[1:]] == [1, 1]


def test_a_failed_import_stores_none_of_its_files(save, stays, home, tmp_path):
    ingest(save(stays[:5]))
    before = everything_in(home)
    for bad in (tmp_path / "absent.csv", save("", "empty.csv"), save("rating,text\n77/5,Odd\n", "odd.csv")):
        with pytest.raises(UserError, match=bad.name):
            ingest(save(stays, "good.csv"), bad)
    assert everything_in(home) == before


def test_an_import_killed_just_before_its_commit_leaves_the_store_as_it_was(save, stays):
    ingest(save(stays[:5]))
    before = read_reviews("Mill")
    script = """
import os, sys
from guestlens.cli.reviews import ingest
sys.addaudithook(lambda event, paths: event == "os.rename" and str(paths[1]).endswith("catalog.json") and os._exit(9))
ingest(sys.argv[1], chain="Mill")
"""
    assert subprocess.run([sys.executable, "-c", script, save(stays, "all.csv")], check=False).returncode == 9
    assert read_reviews("Mill").equals(before)
    ingest(save(stays, "all.csv"))
    assert read_reviews("Mill").height == 24
    assert len(list(layout.chain_folder("Mill").glob("reviews/*"))) == 1


def test_reviews_whose_catalog_is_gone_are_left_in_place(save, stays, home):
    ingest(save(stays[:5]))
    for file in home.glob("catalog.*"):
        file.unlink()
    before = everything_in(home)
    with pytest.raises(UserError, match=r"catalog\.json is gone"):
        ingest(save(stays, "all.csv"))
    assert everything_in(home) == before


def test_a_newer_store_is_refused(save, stays, home):
    home.mkdir()
    (home / "catalog.json").write_text(json.dumps({"format": 99}))
    for action in (chains, lambda: ingest(save(stays))):
        with pytest.raises(UserError, match=r"format 99.*Upgrade"):
            action()


def test_an_erasure_leaves_no_annotations(save, stays):
    ingest(save(stays[:1], "a.csv"), save([stays[1] | {"review_id": "r00"}], "b.csv"))
    shard = layout.annotations_folder("Mill") / "model" / "shard-1"
    results.save(shard, "Mill", Result({COVERED: text_digests(read_reviews("Mill").filter(hotel="Quay House"))}))
    erase_reviews("Mill", ["r00"])
    assert shard.exists()
    erase_reviews("Mill", ["r00@Quay House"])
    assert not shard.exists()


def test_a_hotel_is_one_however_each_export_spells_it(save):
    ingest(save("hotel,date,rating\nQUAY HOUSE.,2022-01-01,4\n", "a.csv"))
    ingest(save("hotel,date,rating\nQuay House,2023-01-01,5\nQuay House,2023-01-02,2\n", "b.csv"))
    assert {hotel for years in (None, (2022, 2022)) for hotel in read_reviews("Mill", years)["hotel"]} == {"Quay House"}


def test_a_users_own_files_in_the_workspace_stay(save, stays, home):
    own = [save(stays, home / "chains" / "mill" / name / "2023" / "all.csv") for name in ("reviews", "results")]
    ingest(own[0])
    prune(0)
    assert all(file.exists() for file in own)
