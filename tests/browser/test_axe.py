"""axe-core finds nothing serious in any view, chapter, dialog or popover, light or dark."""

import pytest
from axe_playwright_python.base import AXE_SCRIPT
from playwright.sync_api import expect

from pgm_lessons.routes import ROUTES
from tests.browser.actions import press, settled
from tests.browser.views import chapter_paths, tour, views_of

# Only colours differ between the themes, so the second look is at those alone.
AXE = """async ([selector, onlyColours]) => {
  const runOnly = onlyColours ? ["color-contrast", "link-in-text-block"] : undefined;
  const { violations } = await axe.run(selector, { runOnly, resultTypes: ["violations"] });
  return violations.flatMap(({ id, nodes }) => nodes
    .filter(({ impact }) => ["serious", "critical"].includes(impact))
    .slice(0, 3)
    .map(({ html, failureSummary: why }) => `${id}: ${html.slice(0, 150)} ${why.slice(0, 250)}`));
}"""
# Popovers with one name close each other.
OPEN_ALL = """() => document.querySelectorAll(".pgm details").forEach((e) => {
  e.removeAttribute("name");
  e.open = true;
})"""
DRAWN = "!document.querySelector('.graph:empty, .sheet:empty, [data-moving]')"


def findings(page, where, selector=".pgm"):
    page.wait_for_function(DRAWN)
    if not page.evaluate("'axe' in window"):
        page.add_script_tag(content=AXE_SCRIPT)
    found = []
    for scheme in "light", "dark":
        page.emulate_media(color_scheme=scheme)
        expect(page.locator(".pgm")).to_have_css("color-scheme", scheme)
        found += [f"{where} {scheme} {x}" for x in page.evaluate(AXE, [selector, scheme == "dark"])]
    return found


@pytest.mark.parametrize("route", ROUTES)
def test_every_view_and_chapter(page, lab, route):
    found = []
    for path in tour(page, lab, views_of(route) + chapter_paths(route)):
        for _ in range(2):  # the first step often shows little
            page.keyboard.press("PageDown")
        settled(page)
        page.evaluate("document.querySelectorAll('.quiz details').forEach((e) => (e.open = true))")
        found += findings(page, path)
        if page.locator(".popover").count():
            page.evaluate(OPEN_ALL)
            found += findings(page, f"{path}, popovers", ".pgm .popover")
            page.keyboard.press("Escape")
    assert not found, "\n".join(found)


def test_dialogs_a_slide_and_a_marked_answer(page, lab):
    found = []
    for path in tour(page, lab, ["/practice?kind=message&level=1&seed=3&help=solution"]):
        for box in page.locator(".answers input").all():
            box.fill("7")
        press(page, "check")
        expect(page.locator(".feedback.bad")).to_be_visible()
        found += findings(page, path)
    for key in "glossary", "download", "copy_link":
        press(page, key)
        expect(page.get_by_role("dialog")).to_be_visible()
        found += findings(page, key, ".pgm dialog")
        page.keyboard.press("Escape")
    page.keyboard.press("p")
    page.get_by_role("button", name="Settings").hover()
    found += findings(page, "slide")
    assert not found, "\n".join(found)
