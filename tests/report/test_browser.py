from pathlib import Path

import pytest
from playwright.sync_api import expect
from report.samples import MARKUP, ODD_HOTEL

pytestmark = pytest.mark.slow


@pytest.fixture
def page(browser, report):
    """The report, which must log no error, ask for nothing, and run nothing that a guest wrote."""
    address = Path(report.files["report.html"].path).as_uri()
    page, problems = browser.new_page(offline=True), []
    page.on("console", lambda message: message.type in ("error", "warning") and problems.append(message.text))
    page.on("pageerror", lambda error: problems.append(str(error)))
    page.on("request", lambda request: request.url != address and problems.append(request.url))
    page.goto(address)
    yield page
    assert problems == []
    assert page.evaluate("[window.ran, document.querySelector('img, a[href=x], svg a')]") == [None, None]
    page.close()


def test_a_slider_reranks_and_a_bubble_opens_its_comments(page):
    ranking = page.locator("#ranking th")
    expect(ranking).to_have_text(["Noise, 1 guest", f"Noise, 1 guest{MARKUP}, 1 guest", f"{MARKUP}, 1 guest"])
    page.get_by_role("slider", name="Noise").press("Home")
    expect(ranking).to_have_text([f"{MARKUP}, 1 guest"])

    page.locator("#levers .chart").scroll_into_view_if_needed()
    page.locator("#levers .point").last.click(force=True)
    dialog = page.get_by_role("dialog")
    expect(dialog.get_by_role("heading")).to_have_text(MARKUP)
    expect(dialog.locator("blockquote").first).to_contain_text(f"=1+1 {MARKUP}")
    expect(dialog.locator("mark")).to_have_text(["=1+1", "Thin walls"])


def test_choosing_a_hotel_shows_its_own_page_by_keyboard_too(page):
    assert page.evaluate("window.Plotly") is None
    page.get_by_label("Choose a hotel").select_option(label=ODD_HOTEL)
    expect(page.locator("h1")).to_have_text(ODD_HOTEL)
    page.locator("#hotels").get_by_role("button", name="Birch").first.press("Enter")
    expect(page.locator(".fixes h3").first).to_have_text("Street noise")
    page.locator(".fixes .proof").first.press("Enter")
    expect(page.locator("dialog blockquote").first).to_contain_text(f"at Birch. {MARKUP}")
    page.keyboard.press("Escape")
    page.get_by_label("Choose a hotel").select_option(index=0)
    expect(page.locator("h1")).to_have_text("Woodland")


def test_the_league_table_sorts(page):
    league = page.get_by_role("region", name="League table")
    expect(league.locator("tbody th").last).to_have_text("Birch")
    for _ in range(2):
        league.get_by_role("button", name="Adjusted NPS").click()
    expect(league.locator("tbody th").first).to_have_text("Birch")


def test_printing_draws_every_chart_and_a_phone_needs_no_sideways_scrolling(page):
    assert page.pdf().startswith(b"%PDF")
    assert page.locator(".chart").count() == page.locator(".chart.js-plotly-plot").count() > 10
    assert MARKUP[:40] in " ".join(page.locator("#revisit .annotation-text").all_text_contents())
    page.set_viewport_size({"width": 360, "height": 740})
    assert page.evaluate("document.documentElement.scrollWidth") == 360
