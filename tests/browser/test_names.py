"""Names that mean something in HTML, LaTeX, Markdown or a spreadsheet stay text."""

import pytest
from playwright.sync_api import expect

import pgm_core as pgm
from pgm_core.factors.model import Info
from pgm_lessons.shared.own_link import model_parameter
from tests.browser.actions import graph, node_place, settled, visit

NAMES = ["<b>x</b>", "$a_1$", "a.b[0]", "[x](y)", "=1+1"]
RING = [pgm.Variable(x, [x, NAMES[k - 1]]) for k, x in enumerate(NAMES)]
MODEL = pgm.Model(
    [pgm.Factor([v, RING[k - 1]], [9, 2, 3, 4 + k / 9], v.name) for k, v in enumerate(RING)],
    info=Info(title=NAMES[0], description=NAMES[3], credit=NAMES[0], evidence={NAMES[0]: NAMES[0]}),
)
VIEWS = {
    "clique-tree": ["step=2&tab=factors", "step=last", "view=eliminate", "view=join"],
    "message-passing": [
        "step=2",
        "step=last&tab=beliefs",
        *(f"view={view}&step=2" for view in ("cell", "marginal", "break", "why")),
    ],
    "calibrated-tree": [
        f"view={view}" for view in ("sepsets", "beliefs", "assignment", "invariant", "theorem")
    ],
    "hacp": [
        *(f"tab={tab}" for tab in ("distances", "tables")),
        *(f"view={view}&step=last" for view in ("colours", "hierarchy", "merges", "gain", "cost")),
    ],
    "your-model": ["tab=edit", "tab=posteriors", "tab=save&format=bif"],
}

# What the page would hold had a name been interpreted.
INTERPRETED = """() => [
  ...[...document.querySelectorAll("b, strong")].filter((e) => e.textContent === "x"),
  ...document.querySelectorAll('a[href="y"], merror'),
  ...[...document.querySelectorAll("msub")].filter((e) => e.textContent === "a1"),
  ...[...document.querySelectorAll("p, td, th, b, text")].filter((e) => /&lt;/.test(e.textContent)),
].map((e) => e.outerHTML)"""

# As the browser's Back would, which is quicker than loading the app again.
OPEN = "url => { history.pushState({}, '', url); dispatchEvent(new PopStateEvent('popstate')); }"


def link(lab, route, query=""):
    return f"{lab}/{route}?model={model_parameter(MODEL)}&{query}"


@pytest.mark.parametrize("route", VIEWS)
def test_every_view_shows_them_literally(page, lab, route):
    visit(page, link(lab, route))
    for query in VIEWS[route]:
        page.evaluate(OPEN, link(lab, route, query))
        settled(page)
        assert not page.evaluate(INTERPRETED), query
        expect(page.locator(".callout.error, .refusal")).to_have_count(0)
        assert "The link" not in (shown := page.locator(".sheet").text_content()), query
        assert sum(name in shown for name in NAMES) >= 3, query


def test_a_chart_and_the_tooltips_show_them_literally(page, lab):
    visit(page, link(lab, "hacp"))
    for name in NAMES:
        expect(page.locator(".details .chart").first).to_contain_text(name)
    visit(page, link(lab, "your-model"))
    element = graph(page, "network")
    for v in RING:
        element.hover(position=node_place(page, "network", v.name))
        expect(element.locator(".vis-tooltip")).to_have_text(f"{v.name}: {', '.join(v.states)}")
