import os
import shutil
from contextlib import contextmanager
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.relay import Relay
from tests.server import serve

CLASSROOM = "lab.test"  # loopback by another name, which browsers treat as plain HTTP
FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    f"--host-resolver-rules=MAP {CLASSROOM} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]
SCREEN = {"width": 1366, "height": 768}
expect.set_options(timeout=30_000)


def chromium():
    names = [os.environ.get("PGM_LAB_CHROMIUM", "chromium"), "chromium-browser", "google-chrome"]
    path = next(filter(None, map(shutil.which, names)), None)
    if path is None:
        stop = pytest.fail if os.environ.get("CI") else pytest.skip
        stop("no Chromium on PATH; install it, or name it in PGM_LAB_CHROMIUM")
    return path


@pytest.fixture(scope="package")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium(), args=FLAGS)


@pytest.fixture(scope="package")
def lab(browser):
    with serve() as address:
        yield address


@pytest.fixture
def relay(lab):
    with Relay(lab) as relay:
        yield relay


@pytest.fixture
def far_lab(relay):
    """The same server, 100 ms away."""
    relay.delay = 0.05
    return relay.address


@pytest.fixture(scope="package")
def window(browser):
    """Tests share its cache, which halves the cost of a visit. Each tab is a visitor of its own."""
    with browser.new_context(viewport=SCREEN) as context:
        context.new_page()  # the cache goes with the last tab
        yield context


@pytest.fixture
def page(window):
    with tab(window) as page:
        yield page
    window.clear_permissions()
    window.clear_cookies()


@contextmanager
def visitor(browser, **options):
    """Somebody on another computer."""
    with browser.new_context(**{"viewport": SCREEN} | options) as context, tab(context) as page:
        yield page


@contextmanager
def tab(context):
    """A script error or a request that is not to loopback fails the test."""
    faults = []

    def check(request):
        parts = urlsplit(request.url)
        if parts.hostname not in (None, "127.0.0.1", CLASSROOM):
            faults.append(request.url)

    with context.new_page() as page:
        page.on("request", check)
        page.on("websocket", check)
        page.on("pageerror", faults.append)
        yield page
        shown_errors = page.locator('[data-testid="stException"], merror').all_inner_texts()
    assert not faults
    assert not shown_errors
