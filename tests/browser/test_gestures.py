"""Seeded sequences of real gestures, 100 ms from the server. PGM_LAB_SEEDS asks for more."""

import os
import random

import pytest
from playwright.sync_api import expect

from tests.browser import gestures
from tests.browser.actions import params, press, settled, visit
from tests.browser.conftest import tab

SEEDS = range(int(os.environ.get("PGM_LAB_SEEDS", 1)))
PAGES = [
    "clique-tree",
    "clique-tree?view=join",
    "message-passing",
    "calibrated-tree",
    "factor-division",
    "hacp?model=four_factors",
    "practice",
    "your-model",
]
# A page with Undo, and the parameters that hold the work there.
UNDOABLE = {
    "clique-tree?view=eliminate": ["order"],
    "clique-tree?view=join&clique=1": ["edge", "assign", "order"],
    "message-passing?schedule=own": ["send"],
    "your-model?model=student": ["model"],
}
# A link leaves out the sentence about the last click, answers, and tables that are unfinished.
SCREEN = """(withBoxes) => {
  const all = (selector) => [...document.querySelectorAll(`.pgm :is(${selector})`)];
  const isTyped = (e) => e.closest("form") || (!withBoxes && e.closest(".view"));
  return [
    ...all("h1, .stepper output, [aria-pressed=true], math").map((e) => e.textContent),
    ...all("table").filter((e) => !isTyped(e)).map((e) => e.textContent),
    ...all("input, select").filter((e) => !isTyped(e)).map((e) => `${e.value} ${e.checked}`),
    ...all(".graph").map((e) => e.dataset.graph),
  ];
}"""


def rest(page):
    """Leave the box, let the page answer, and wave away what it has refused."""
    page.evaluate("document.activeElement.blur()")
    settled(page)
    expect(page.get_by_text("PGM Lab has failed")).to_have_count(0)
    page.evaluate("document.querySelector('.pgm select')?.focus()")
    page.keyboard.press("Escape")


def screen(page, link):
    expect(page.locator(".graph:empty")).to_have_count(0)
    return page.evaluate(SCREEN, not link.startswith(("practice", "your-model")))


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("link", PAGES)
def test_the_link_restores_the_screen(window, page, lab, far_lab, link, seed):
    rng, seen = random.Random(f"{link} {seed}"), set()
    visit(page, f"{far_lab}/{link}")
    with tab(window) as other:
        for burst in range(8):
            sequence = rng.choices(gestures.ALL, k=9)
            if burst:
                sequence.insert(rng.randrange(6), gestures.reload)
            for gesture in sequence:
                gesture(page, rng)
                seen.add(page.url)
            rest(page)
            address = page.evaluate("location.pathname + location.search")
            visit(other, lab + address)
            assert screen(other, link) == screen(page, link), (address, sequence)
            if burst and len(seen) > 1:
                return
    pytest.fail("The gestures never changed the address.")


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize(("link", "names"), UNDOABLE.items())
def test_one_undo_takes_back_one_gesture(page, far_lab, link, names, seed):
    def work():
        return [params(page).get(name) for name in names]

    def elsewhere():
        now, start = params(page), ("view", "schedule", *({"model"} - {*names}))
        return any(now.get(name) != opening.get(name) for name in start)

    rng, undone = random.Random(f"{link} {seed}"), 0
    visit(page, f"{far_lab}/{link}")
    opening = params(page)
    for _ in range(80):
        before, gesture = work(), rng.choice([*gestures.SINGLE, gestures.click_a_graph])
        gesture(page, rng)
        rest(page)
        if elsewhere():
            gestures.back(page, rng)
            settled(page)
        elif work() != before and rng.random() < 0.7:
            press(page, "undo")
            settled(page)
            assert work() == before, gesture
            if (undone := undone + 1) == 3:
                return
    pytest.fail("The gestures made too few moves.")
