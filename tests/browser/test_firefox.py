"""The main path of each lesson, and a slide, in Firefox."""

import pytest
from selenium.webdriver import Keys
from selenium.webdriver.support.select import Select

from pgm_lessons.chapters.catalogue import chapters_of
from pgm_lessons.routes import LESSONS
from tests.browser.firefox import firefox, firefox_window  # noqa: F401

SETTLED = ".pgm:not([data-busy]) .view"
SHOWN = """
return [...document.querySelectorAll(arguments[0])].map((view) => view.textContent);
"""
IS_DRAWN = """
const all = (selector) => [...document.querySelectorAll(`.view ${selector}`)];
return all(".graph").every((e) => e.querySelector("canvas")?.width > 50)
  && all(".formula math").every((e) => e.getBoundingClientRect().height > 8);
"""
PLACE_OF_MESSAGE = """
const drawing = document.querySelector("[data-key=tree] .drawing");
const { network, marks } = drawing.graph;
const [at, box] = [network.canvasToDOM(marks.button("4", "5")), drawing.getBoundingClientRect()];
return [box.x + at.x, box.y + at.y];
"""
NEXT = "[data-go=next]:not([aria-disabled])"


def changes(browser, act, view=".view"):
    before = browser.run(SHOWN, view)
    act()
    browser.until(lambda: browser.run(SHOWN, view) != before, "nothing has changed")
    browser.find(SETTLED)
    browser.until(lambda: browser.run(IS_DRAWN), "a graph or formula is not drawn")
    assert not browser.all(".callout.error, .refusal, merror, [data-testid=stException]")


def choose_another(browser):
    menu = Select(browser.find(".settings select"))
    menu.select_by_index(0 if menu.options[1].is_selected() else 1)


@pytest.mark.parametrize("route", LESSONS)
def test_a_lesson_is_stepped_changed_and_read(firefox, lab, route):  # noqa: F811
    firefox.open(f"{lab}/{route}")
    firefox.find(SETTLED)
    if firefox.all(NEXT):
        changes(firefox, lambda: firefox.click(NEXT))
        last = int(firefox.find(".stepper input").get_attribute("max"))
        firefox.press(*[Keys.PAGE_DOWN] * last)
        firefox.find("[data-go=next][aria-disabled]")
    changes(firefox, lambda: choose_another(firefox))

    assert chapters_of(route)
    firefox.click(".topbar a[href*='view=read']")
    firefox.find(".chapter")
    firefox.until(lambda: not firefox.all("[data-figure] .sheet:empty"), "a figure is missing")
    onward = f"[data-figure] :is({NEXT}, [data-pick])"
    changes(firefox, lambda: firefox.click(onward), "[data-figure] .view")


def test_a_slide_fits_takes_clicks_and_lasts(firefox, lab):  # noqa: F811
    fits = """
    const view = document.querySelector(".slide .view");
    const { bottom } = view.lastElementChild.getBoundingClientRect();
    const share = bottom / innerHeight;
    return view.scrollHeight <= view.clientHeight + 1 && share > 0.6 && share <= 1;
    """
    firefox.open(f"{lab}/clique-tree?present=1")
    firefox.find(".slide")
    firefox.open(f"{lab}/message-passing?model=student")
    firefox.find(".slide:not([data-loading]) canvas")
    for size in (1024, 768), (1920, 1080):
        firefox.resize(*size)
        firefox.until(lambda: firefox.run(fits), f"no fit at {size}")
    firefox.click_at(*firefox.run(PLACE_OF_MESSAGE))
    firefox.until(lambda: "4 → 5" in firefox.find(".sentence").text, "the click has missed")
    firefox.press(Keys.ESCAPE)
    assert not firefox.all(".slide")
