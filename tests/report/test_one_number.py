"""An issue has one count and one gain, wherever it appears."""

import json
from pathlib import Path

import polars as pl
import pytest
from loyalty.invented import TREE, Chain, analyse
from playwright.sync_api import expect
from priorities.guests import find

from guestlens.report.wording import gain_range
from guestlens.schemas import loyalty, priorities
from guestlens.schemas.about import About, MethodStatus
from guestlens.schemas.reviews import REVIEWS
from guestlens.schemas.table import Result, Table
from guestlens.store.results import save
from guestlens.tasks.report import render_report

REVIEW_ROWS, OPINIONS, SENTENCES = Chain(2400, days=1000, hotels=3).frames()


def loyalty_result(**settings):
    found = analyse(REVIEW_ROWS, OPINIONS, SENTENCES, **settings)
    tables = {key: frame for key, frame in found.items() if isinstance(key, Table)}
    return Result(tables, {key: fact for key, fact in found.items() if isinstance(key, str)})


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    folder = tmp_path_factory.mktemp("run")
    results = {"corpus": Result({REVIEWS: REVIEW_ROWS}), "loyalty": loyalty_result()}
    results["priorities"] = find(REVIEW_ROWS, SENTENCES, OPINIONS)
    corpus, method, ranked = (save(folder / name, "Inns", result) for name, result in results.items())
    about = About(chain="Inns", methods={"loyalty": MethodStatus(status="done")})
    report = save(
        folder / "report", "Inns", render_report.__wrapped__(corpus, {"loyalty": method}, ranked, TREE, about)
    )
    return report | method | ranked


def figures(frame, name="name", gain="nps_gain"):
    return {
        (row["hotel"], row[name]): (row["guests"], round(row[gain], 1)) for row in frame.drop_nulls(gain).to_dicts()
    }


def test_the_summary_the_workbook_and_the_tables_agree(run):
    summary = json.loads(run.read_file("summary.json"))
    scopes = [summary, *summary["by_hotel"]]
    told = figures(pl.DataFrame([fix | {"hotel": scope["hotel"]} for scope in scopes for fix in scope["priorities"]]))
    assert len(told) == 4 * 5
    singles = run[loyalty.META_NODES].filter(pl.col("names").list.len() == 1).explode("names")
    issues = pl.DataFrame(summary["issues"]).with_columns(hotel=None, guests="recent_guests")
    elsewhere = [figures(run[priorities.RANKING]), figures(run[priorities.ISSUES]), figures(issues)]
    elsewhere += [figures(singles.filter(system=system), "names") for system in (loyalty.CLIRS, loyalty.CLIRS2)]
    for name in "Priorities", "Issues", "NPS levers":
        sheet = pl.read_excel(run.read_file("report.xlsx"), sheet_name=name).rename(str.lower)
        sheet = sheet.with_columns(pl.col("hotel").replace("Inns (all)", None))
        elsewhere.append(figures(sheet, "names" if "names" in sheet else "name", "nps gain"))
    for other in elsewhere:
        shared = told.keys() & other.keys()
        assert len(shared) >= 3 and all(told[key] == other[key] for key in shared)
    by_aspect = figures(run[loyalty.GAINS])
    assert by_aspect and by_aspect.items() <= figures(run[priorities.COMPLAINTS]).items()


@pytest.mark.slow
def test_the_page_shows_the_same_figures_and_finds_the_same_sets_for_any_feasibility(run, browser):
    page = browser.new_page(offline=True)
    page.goto(Path(run.files["report.html"].path).as_uri())
    page.get_by_label("Choose a hotel").select_option(label="Hotel 1")
    first = run[priorities.RANKING].filter(hotel="Hotel 1").row(0, named=True)
    gain = gain_range(first["nps_gain_low"], first["nps_gain_high"], first["total"])
    expect(page.locator(".fixes li").first).to_contain_text(f"{gain} NPS points Guests{first['guests']} of")
    expect(page.locator("#ranking tr").first).to_contain_text(f"{first['name']}, {first['guests']} guests")
    heat = page.get_by_role("region", name="Where each complaint").locator("tr", has_text="Hotel 1")
    assert f"{first['share']:.0%}" in heat.inner_text()

    for feasibility in {}, {first["issue"]: 0}:
        if feasibility:
            page.get_by_role("slider", name=first["name"]).press("Home")
        nodes = loyalty_result(feasibility={"aspects": feasibility})[loyalty.META_NODES]
        best = nodes.filter(hotel="Hotel 1", system=loyalty.CLIRS2).row(0, named=True)
        assert (first["name"] in best["names"]) == (not feasibility)
        row = page.locator("#ranking tr").first
        expect(row.locator(".spot")).to_contain_text(best["names"])
        expect(row).to_contain_text(gain_range(best["nps_gain_low"], best["nps_gain_high"], best["reviews"]))
        expect(row).to_contain_text(f"{best['attractiveness']:.2f}")

    for slider in page.get_by_role("slider").all():
        slider.press("Home")
    page.get_by_role("slider", name=first["name"]).press("End")
    expect(page.locator("#ranking tr")).to_have_text(
        [f"1{first['name']}, {first['guests']} guests{gain}100%{first['nps_gain']:.2f}"]
    )
