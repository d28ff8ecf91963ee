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


@pytest.fixture
def page(browser):
    with visitor(browser) as page:
        yield page


@contextmanager
def visitor(browser, **options):
    """A new visitor. A script error or a request that is not to loopback fails the test."""
    context = browser.new_context(viewport={"width": 1366, "height": 768}, **options)
    faults = []

    def check(request):
        parts = urlsplit(request.url)
        if parts.hostname not in (None, "127.0.0.1", CLASSROOM):
            faults.append(request.url)

    page = context.new_page()
    page.on("request", check)
    page.on("websocket", check)
    page.on("pageerror", faults.append)
    yield page
    shown_errors = page.locator('[data-testid="stException"], merror').all_inner_texts()
    context.close()
    assert not faults
    assert not shown_errors
