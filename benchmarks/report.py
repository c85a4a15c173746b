"""The report on real chains: its size, the time until it can be used, and whether the seed moves its top three.

Give folders that `guestlens analyze` wrote, one for each chain and seed, or none to analyse Hilton and Hyatt twice.
A sample of the quotes on the summaries goes to stderr: whether each supports its label is for a reader to judge.
"""

import json
import random
import shutil
import statistics
import sys
import time
from collections import defaultdict
from pathlib import Path
from tempfile import TemporaryDirectory

from peers import ROOT
from playwright.sync_api import Browser, Page, sync_playwright

import guestlens

LOADS, HOTEL_QUOTES = 3, 50
# Each quote on the summary in view, with the label that it stands under.
QUOTES = """() => [...document.querySelectorAll("#front blockquote p")].map((words) => {
  const before = words.parentElement.previousElementSibling;
  const label = words.closest("li")?.querySelector("h3") ?? before.querySelector("b") ?? before;
  return `${label.tagName === "B" ? "praise" : "complaint"} | ${label.textContent} | ${words.textContent}`;
})"""


def analyse(out: Path) -> list[Path]:
    reviews = ROOT.parent / "shared" / "data" / "hotels" / "chains.csv.gz"
    return [
        guestlens.analyze(reviews, chain=chain, out=out / str(seed), settings={"seed": seed})[0].folder
        for chain in ("Hilton", "Hyatt")
        for seed in (0, 1)
    ]


def load(browser: Browser, report: Path) -> tuple[Page, float, float]:
    """The page, and the wall and main-thread seconds until a count on it has opened its reviews."""
    page = browser.new_page(offline=True)
    session = page.context.new_cdp_session(page)
    session.send("Performance.enable", {"timeDomain": "threadTicks"})
    start = time.perf_counter()
    page.goto(report.resolve().as_uri())
    page.locator("#front .proof").first.press("Enter")
    page.locator("dialog[open]").wait_for()
    wall = time.perf_counter() - start
    metrics = {each["name"]: each["value"] for each in session.send("Performance.getMetrics")["metrics"]}
    page.keyboard.press("Escape")
    return page, wall, metrics["TaskDuration"]


def quotes(page: Page) -> list[str]:
    """All of the chain's, then a sample of the hotels'."""
    chain, hotels, rng = page.evaluate(QUOTES), [], random.Random(0)
    numbers = range(1, page.locator("#hotel option").count())
    for number in rng.sample(numbers, min(len(numbers), HOTEL_QUOTES // 2)):
        page.select_option("#hotel", index=number)
        hotels += page.evaluate(QUOTES)
    return chain + rng.sample(hotels, min(len(hotels), HOTEL_QUOTES))


def measure(folders: list[Path]) -> dict[str, dict]:
    runs = defaultdict(list)
    for folder in folders:
        summary = json.loads((folder / "summary.json").read_bytes())
        runs[summary["chain"]].append((folder, summary["seed"], [fix["aspect"] for fix in summary["priorities"][:3]]))
    figures = {}
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        for chain, found in runs.items():
            report = found[0][0] / "report.html"
            pages, walls, busy = zip(*(load(browser, report) for _ in range(LOADS)), strict=True)
            print(chain, *quotes(pages[0]), sep="\n  ", file=sys.stderr)
            figures[chain] = {
                "megabytes": round(report.stat().st_size / 1e6, 1),
                "seconds_until_usable": round(statistics.median(walls), 2),
                "main_thread_seconds": round(statistics.median(busy), 2),
                "top_three_by_seed": {seed: top for _, seed, top in found},
            }
    return figures


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        print(json.dumps(measure([Path(folder) for folder in sys.argv[1:]] or analyse(Path(scratch)))))
