"""Firefox, driven by Selenium, for any site on loopback. Playwright cannot drive Debian's build."""

import os
import shutil
import socket
from contextlib import contextmanager
from unittest.mock import patch
from urllib.parse import urlsplit

import pytest
from selenium import webdriver
from selenium.common.exceptions import StaleElementReferenceException
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from tests.models import ROOT

OFFLINE = {
    "network.dns.disabled": True,
    "network.trr.mode": 5,  # nor DNS over HTTPS
    "network.proxy.type": 1,  # for all but loopback
    "network.proxy.http": "127.0.0.1",
    "network.proxy.ssl": "127.0.0.1",
    "network.proxy.failover_direct": False,
    "network.proxy.allow_bypass": False,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "toolkit.telemetry.enabled": False,
}
NOTE_ERRORS = """
window.errors = [];
addEventListener("error", (event) => errors.push(event.message));
addEventListener("unhandledrejection", (event) => errors.push(String(event.reason)));
"""


class Firefox:
    """What a visitor does and sees, by CSS selectors. Each method waits for its element."""

    def __init__(self, driver):
        self.driver = driver

    def open(self, url):
        self.driver.get(url)
        self.run(NOTE_ERRORS)

    def run(self, script, *arguments):
        return self.driver.execute_script(script, *arguments)

    def until(self, condition, what=""):
        wait = WebDriverWait(self.driver, 60, 0.1, [StaleElementReferenceException])
        return wait.until(lambda _: condition(), what)

    def all(self, selector):
        return self.driver.find_elements(By.CSS_SELECTOR, selector)

    def find(self, selector):
        return self.until(lambda: self.all(selector), selector)[0]

    def click(self, selector):
        element = self.find(selector)
        self.run("arguments[0].scrollIntoView({ block: 'center' })", element)
        element.click()

    def click_at(self, x, y):
        actions = webdriver.ActionChains(self.driver)
        actions.w3c_actions.pointer_action.move_to_location(round(x), round(y)).click()
        actions.perform()

    def press(self, *keys):
        webdriver.ActionChains(self.driver).send_keys(*keys).perform()

    def resize(self, width, height):
        """Of the page, without the window's frame."""
        frame = self.run("return [outerWidth - innerWidth, outerHeight - innerHeight]")
        self.driver.set_window_size(width + frame[0], height + frame[1])

    def faults(self):
        """The page's script errors, and its requests that were not to loopback."""
        asked = self.run("return performance.getEntriesByType('resource').map((e) => e.name)")
        outside = [url for url in asked if urlsplit(url).hostname not in (None, "127.0.0.1")]
        return [*self.run("return window.errors ?? []"), *outside]


def program(variable, *names):
    path = next(filter(None, map(shutil.which, [os.environ.get(variable, ""), *names])), None)
    if path is None:
        stop = pytest.fail if os.environ.get("CI") else pytest.skip
        stop(f"no {names[0]} on PATH; install it, or name it in {variable}")
    return path


@contextmanager
def running_firefox():
    """Given both programs, Selenium Manager has nothing to download. It is kept offline too."""
    options = webdriver.FirefoxOptions()
    options.binary_location = program("PGM_LAB_FIREFOX", "firefox-esr", "firefox")
    of_ci = str(ROOT / ".venv-gecko/bin/geckodriver")
    service = webdriver.FirefoxService(program("PGM_LAB_GECKODRIVER", "geckodriver", of_ci))
    options.add_argument("--headless")
    quiet = {"SE_OFFLINE": "true", "SE_AVOID_STATS": "true", "no_proxy": "localhost,127.0.0.1"}
    with socket.socket() as proxy, patch.dict(os.environ, quiet):
        proxy.bind(("127.0.0.1", 0))  # it never listens, so it refuses everything
        ports = {f"network.proxy.{kind}_port": proxy.getsockname()[1] for kind in ("http", "ssl")}
        for name, value in (OFFLINE | ports).items():
            options.set_preference(name, value)
        with webdriver.Firefox(options, service) as driver:
            yield Firefox(driver)


@pytest.fixture(scope="module")
def firefox_window():
    with running_firefox() as window:
        yield window


@pytest.fixture
def firefox(firefox_window):
    """A new tab. A script error or a request that is not to loopback fails the test."""
    driver = firefox_window.driver
    first = driver.current_window_handle
    driver.switch_to.new_window("tab")
    firefox_window.resize(1366, 768)
    yield firefox_window
    faults = firefox_window.faults()
    driver.close()
    driver.switch_to.window(first)
    assert not faults
