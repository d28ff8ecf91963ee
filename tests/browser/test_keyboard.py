"""The lessons by keyboard alone, and what a screen reader is told."""

import pytest
from playwright.sync_api import expect

from pgm_lessons.routes import LESSONS
from tests.browser.actions import graph, loaded, params, says, settled, visit

# Notes each stop of Tab whose focus does not show, on itself or on the box around it.
WATCH_FOCUS = """() => {
  window.stops = new Set();
  window.unmarked = [];
  document.querySelector(".pgm").addEventListener("keyup", ({ target }) => {
    const hasRing = (e) => e && getComputedStyle(e).outlineStyle !== "none";
    const marked = [target.closest(".box, label.button"), target].find(hasRing);
    stops.add(target);
    if (!marked?.checkVisibility({ opacityProperty: true })) unmarked.push(target.outerHTML);
  });
}"""
MISSED = """() => [...document.querySelectorAll(".view :is(button, select, [role=grid])")]
  .filter((e) => e.checkVisibility() && !e.disabled && ![...stops].some((stop) => e.contains(stop)))
  .map((e) => e.outerHTML.slice(0, 200))"""
RECORD = """() => {
  window.spoken = [];
  const note = ({ target }) => target.role === "status" && spoken.push(target.textContent);
  new MutationObserver((changes) => changes.forEach(note))
    .observe(document, { childList: true, subtree: true });
}"""


def rested(page):
    settled(page)
    expect(page.locator(".graph:empty, .sheet:empty, [data-moving]")).to_have_count(0)


def tab_to(page, selector):
    rested(page)
    for _ in range(150):
        page.keyboard.press("Tab")
        if page.evaluate("selector => document.activeElement.matches(selector)", selector):
            return page.locator(":focus")
    raise AssertionError(f"Tab does not reach {selector}")


@pytest.mark.parametrize("route", LESSONS)
def test_tab_reaches_every_control_of_a_lesson_and_shows_where_it_is(page, lab, route):
    visit(page, f"{lab}/{route}")
    page.keyboard.press("PageDown")
    page.evaluate(WATCH_FOCUS)
    page.locator(".pgm").focus()
    tab_to(page, ".details *")
    assert not page.evaluate("unmarked")
    assert not page.evaluate(MISSED)


def test_next_keeps_the_focus_at_the_end_and_each_step_is_announced(page, lab):
    visit(page, f"{lab}/message-passing?model=student&step=7")
    region = page.locator(".pgm").get_by_role("status").and_(page.locator(":not(output)"))
    next_step = page.locator("[data-go=next]")
    tab_to(page, "[data-go=next]")
    expect(region).to_have_text("")
    page.keyboard.press("Enter")
    expect(region).to_contain_text("Step 8 of 9")
    expect(region).to_contain_text(page.locator(".sentence p").first.text_content())
    for _ in range(3):
        page.keyboard.press("Enter")
    expect(next_step).to_be_disabled()
    expect(next_step).to_be_focused()
    expect(region).to_contain_text("Step 9 of 9")


def test_a_chapters_figures_load_in_silence_and_share_one_live_region(page, lab):
    page.add_init_script(f"({RECORD})()")
    visit(page, f"{lab}/message-passing?view=read")
    rested(page)
    assert page.evaluate("spoken.filter(Boolean)") == []
    expect(page.locator(".pgm :is([role=status], [aria-live=polite])")).to_have_count(1)
    page.locator("[data-figure] [data-go=next]:not([aria-disabled])").first.press("Enter")
    page.wait_for_function("spoken.length")
    assert len(page.evaluate("spoken")) == 1


def test_the_focus_stays_near_a_control_that_has_gone(page, lab):
    visit(page, f"{lab}/message-passing?model=student&evidence=S:s1")
    tab_to(page, "[data-key=evidence] button")
    page.keyboard.press("Enter")
    expect(page.locator("[data-key=evidence] button")).to_have_count(0)
    expect(page.locator("[data-key=evidence] :focus")).to_have_count(1)


def test_a_graphs_cursor_does_what_a_click_does(page, lab):
    visit(page, f"{lab}/message-passing?model=student")
    loaded(page)
    cursor = tab_to(page, "[data-key=tree] .cursor")
    for _ in range(13):  # five cliques and eight messages
        if "from 4" not in cursor.text_content():
            page.keyboard.press("ArrowRight")
    assert "step" not in params(page)
    expect(graph(page, "tree").locator(".ring")).to_have_css("opacity", "1")
    page.keyboard.press("Enter")
    says(page, "4 → 5")
    expect(cursor).to_contain_text("Send from 4")

    visit(page, f"{lab}/your-model?model=student&variable=G")
    tab_to(page, ".cursor")
    page.keyboard.press("ArrowLeft")
    name = cursor.text_content().partition(".")[0]
    page.keyboard.press("Space")
    settled(page)
    assert params(page)["variable"] == name != "G"


def test_arrows_move_among_a_tables_cells_and_enter_clicks_one(page, lab):
    visit(page, f"{lab}/message-passing?model=student&view=cell&step=2")
    cell = tab_to(page, "[data-pick]")
    first = cell.get_attribute("data-pick")
    page.keyboard.press("ArrowDown")
    page.keyboard.press("ArrowRight")
    pick, before = cell.get_attribute("data-pick"), params(page)
    assert pick != first
    assert before["step"] == "2"
    page.keyboard.press("Enter")
    settled(page)
    by_keys = params(page)
    expect(page.locator(".view :focus")).to_have_count(1)
    visit(page, f"{lab}/message-passing?model=student&view=cell&step=2")
    page.locator(f'[data-pick="{pick}"]').first.click()
    settled(page)
    assert params(page) == by_keys != before


def test_a_table_that_scrolls_is_reached_and_scrolled(page, lab):
    page.set_viewport_size({"width": 320, "height": 700})
    visit(page, f"{lab}/calibrated-tree?model=student&view=sepsets&step=2")
    tab_to(page, ".scroll")
    page.keyboard.press("ArrowRight")
    page.wait_for_function("document.activeElement.scrollLeft > 0")
    assert params(page)["step"] == "2"
