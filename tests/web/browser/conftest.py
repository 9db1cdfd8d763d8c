import shutil

import pytest
from playwright.sync_api import sync_playwright

from tests.support.process import PATIENCE
from tests.support.programs import need
from tests.support.visitor import PHONE, Visitor

QUIET = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]


@pytest.fixture(scope="module")
def browser():
    """The headless shell is the same engine, and takes half the time."""
    chromium = shutil.which("chromium-headless-shell") or need("chromium", "chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=QUIET)


@pytest.fixture
def visit(browser, box):
    """Opens tabs of one browser, and sees that none has an error or asks for anything outside."""
    context = browser.new_context(reduced_motion="reduce")
    context.set_default_timeout(PATIENCE * 1000)
    context.clock.install()
    visitors = []

    def open_tab(size=PHONE):
        page = context.new_page()
        page.set_viewport_size(size)
        visitors.append(Visitor(page, box))
        return visitors[-1]

    yield open_tab
    context.close()
    assert [mishap for visitor in visitors for mishap in visitor.mishaps] == []
