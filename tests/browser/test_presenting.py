"""Presentation mode: every view as a slide, its controls, and how long it lasts."""

import re

import pytest
from playwright.sync_api import expect

from pgm_lessons.routes import ROUTES
from tests.browser.actions import (
    ask_graph,
    choose,
    click_edge,
    control,
    copy_link,
    loaded,
    params,
    press,
    says,
    settled,
    visit,
)
from tests.browser.views import tour, views_of

HALL, OLD_PROJECTOR = {"width": 1920, "height": 1080}, {"width": 1024, "height": 768}

# The slide at each of the first steps, and at the last.
SLIDES = """async () => {
  const pause = () => new Promise((done) => setTimeout(done));
  async function go(where) {
    document.querySelector(`[data-go=${where}]`)?.click();
    do await pause(); while (document.querySelector(".pgm[data-busy]"));
  }
  function look() {
    const view = document.querySelector(".slide .view");
    const graph = view.querySelector(".graph");
    const boxes = [...view.children].map((e) => e.getBoundingClientRect());
    const scrollers = [view, ...view.querySelectorAll(".scroll, .formula")];
    return {
      zoom: view.currentCSSZoom,
      height: (Math.max(...boxes.map((box) => box.bottom)) - boxes[0].top) / innerHeight,
      cut: view.scrollHeight > view.clientHeight + 1
        || view.getBoundingClientRect().bottom > innerHeight
        || scrollers.some((e) => e.scrollWidth > e.clientWidth + 1),
      graph: graph && [graph.dataset.key, Math.round(graph.getBoundingClientRect().top)],
    };
  }
  await new Promise(requestAnimationFrame); // a resize is heard before the next picture
  await go("first");
  const seen = [look()];
  for (const where of [...Array(10).fill("next"), "last"]) {
    if (!document.querySelector("[data-go=next]:not([aria-disabled])")) break;
    await go(where);
    seen.push(look());
  }
  return seen;
}"""
SEEN = """(e) => e.checkVisibility({ opacityProperty: true })"""


def slide(page):
    return page.locator(".pgm.slide")


def is_seen(locator):
    return locator.evaluate(SEEN)


def faults(slides, size):
    zoom, largest = slides[0]["zoom"], min(size["width"] / 860, size["height"] / 540)
    places = {tuple(seen["graph"]) for seen in slides if seen["graph"]}
    checks = {
        "is cut off": any(seen["cut"] for seen in slides),
        "changes its size": any(seen["zoom"] != zoom for seen in slides),
        "moves its graph": any(a == b and abs(y - z) > 2 for a, y in places for b, z in places),
        "is too small to read": zoom < 0.68 * size["width"] / 1024,
        "leaves the screen empty": zoom < 0.99 * largest
        and max(seen["height"] for seen in slides) < 0.5,
    }
    return [fault for fault, found in checks.items() if found]


@pytest.mark.parametrize("route", ROUTES)
def test_every_view_fills_a_slide_and_stays_still(page, lab, route):
    found = []
    for path in tour(page, lab, views_of(route)):
        page.keyboard.press("p")
        loaded(page)
        page.evaluate("document.fonts.ready")
        for size in HALL, OLD_PROJECTOR:
            page.set_viewport_size(size)
            found += [(path, size["width"], fault) for fault in faults(page.evaluate(SLIDES), size)]
    assert not found


def test_controls_come_and_go_and_leave_the_slide_alone(page, lab):
    page.set_viewport_size(HALL)
    visit(page, f"{lab}/message-passing?model=student")
    scale = ask_graph(page, "tree", "g.network.getScale()")
    loaded(page)
    page.keyboard.press("p")
    next_step, model = page.locator('[data-go="next"]'), control(page, "model")
    expect(page.get_by_test_id("stHeader")).to_be_hidden()
    expect(page.get_by_text("Things to try")).to_be_hidden()
    assert is_seen(page.locator("h1")) and is_seen(page.locator(".stepper output"))
    assert not is_seen(next_step) and not is_seen(model)
    assert ask_graph(page, "tree", "g.network.getScale()") > scale
    place = page.locator(".view .graph").first.bounding_box()

    page.mouse.move(900, 500)
    assert is_seen(next_step) and is_seen(control(page, "glossary"))
    page.get_by_role("button", name="Settings").hover()
    assert is_seen(model) and is_seen(control(page, "view"))
    assert page.locator(".view .graph").first.bounding_box() == place
    page.mouse.move(900, 900)
    assert not is_seen(model)
    click_edge(page, "tree", 4, 5)
    says(page, "4 → 5")
    expect(next_step).to_have_css("opacity", "0")  # once the pointer has rested

    page.keyboard.press("Tab")
    model.locator("select").focus()
    assert is_seen(model)
    next_step.focus()
    assert is_seen(next_step) and not is_seen(model)


def test_it_lasts_from_link_to_link_until_escape_and_no_copied_link_carries_it(page, lab):
    visit(page, f"{lab}/clique-tree?model=student&step=1&present=1")
    expect(slide(page)).to_be_visible()
    assert params(page) == {"model": "student", "step": "1"}
    assert "present" not in copy_link(page)
    visit(page, f"{lab}/your-model")
    page.locator(".view").get_by_role("link", name="Message passing").click()
    expect(slide(page).locator("h1")).to_have_text("Pass messages")
    page.get_by_role("button", name="Settings").hover()
    choose(page, "model", "Asia")
    expect(page).to_have_url(re.compile(r"\?model=asia$"))

    visit(page, f"{lab}/factor-division?view=read")
    expect(page.locator(".chapter .view").first).to_be_visible()
    expect(slide(page)).to_have_count(0)
    page.go_back()
    expect(slide(page)).to_be_visible()
    page.keyboard.press("Escape")
    expect(page.get_by_test_id("stHeader")).to_be_visible()
    page.evaluate("history.go(-3)")
    page.wait_for_url(re.compile("your-model|clique-tree"))
    settled(page)
    expect(slide(page)).to_have_count(0)


def test_escape_first_closes_what_is_open_and_typing_is_left_alone(page, lab):
    page.set_viewport_size(HALL)
    visit(page, f"{lab}/your-model")
    box = page.get_by_label("New variable")
    box.press_sequentially("pP")
    expect(box).to_have_value("pP")
    expect(slide(page)).to_have_count(0)
    press(page, "glossary")
    width = page.get_by_role("dialog").bounding_box()["width"]
    page.keyboard.press("Escape")

    press(page, "present")
    expect(slide(page)).to_be_visible()
    press(page, "glossary")
    assert page.get_by_role("dialog").bounding_box()["width"] > 1.5 * width
    expect(page.get_by_role("dialog")).to_be_in_viewport(ratio=0.99)
    page.keyboard.press("Escape")
    expect(page.get_by_role("dialog")).to_have_count(0)
    page.get_by_text("Paste or CSV").click()
    page.keyboard.press("Escape")
    expect(page.locator(".popover[open]")).to_have_count(0)
    page.locator(".view select").first.click()
    expect(page.locator("select:open")).to_have_count(1)
    page.keyboard.press("Escape")
    expect(page.locator("select:open")).to_have_count(0)
    box.click()
    page.keyboard.press("Escape")
    page.get_by_role("button", name="Settings").click()
    page.keyboard.press("Escape")
    expect(slide(page)).to_be_visible()
    page.get_by_role("button", name="Stop presenting").click()
    expect(slide(page)).to_have_count(0)
