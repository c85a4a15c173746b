import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright
from report.samples import corpus_of, write_report


@pytest.fixture(scope="session")
def corpus():
    return corpus_of(1500)


@pytest.fixture(scope="session")
def report(corpus, tmp_path_factory):
    return write_report(tmp_path_factory.mktemp("report"), corpus)


@pytest.fixture(scope="module")
def browser():
    expect.set_options(timeout=30_000)
    with sync_playwright() as playwright:
        chromium = shutil.which("chromium") or playwright.chromium.executable_path
        if not Path(chromium).exists():
            pytest.skip("Chromium isn't installed")
        yield playwright.chromium.launch(executable_path=chromium)
