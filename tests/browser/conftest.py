import os
import shutil
from contextlib import contextmanager
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.server import serve

FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
expect.set_options(timeout=30_000)


@pytest.fixture(scope="package")
def browser():
    names = [os.environ.get("PGM_LAB_CHROMIUM", "chromium"), "chromium-browser", "google-chrome"]
    path = next(filter(None, map(shutil.which, names)), None)
    if path is None:
        stop = pytest.fail if os.environ.get("CI") else pytest.skip
        stop("no Chromium on PATH; install it, or name it in PGM_LAB_CHROMIUM")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=FLAGS)


@pytest.fixture(scope="package")
def lab(browser):
    with serve() as address:
        yield address


@pytest.fixture
def page(browser):
    with visitor(browser) as page:
        yield page


@contextmanager
def visitor(browser):
    """A new visitor. A script error or a request that is not to loopback fails the test."""
    context = browser.new_context(viewport={"width": 1366, "height": 768})
    faults = []

    def is_outside(url):
        return urlsplit(url).hostname != "127.0.0.1"

    def block(route):
        faults.append(route.request.url)
        route.abort()

    context.route(is_outside, block)
    page = context.new_page()
    page.on("websocket", lambda socket: is_outside(socket.url) and faults.append(socket.url))
    page.on("pageerror", faults.append)
    yield page
    shown_errors = page.locator('[data-testid="stException"], merror').all_inner_texts()
    context.close()
    assert not faults
    assert not shown_errors
