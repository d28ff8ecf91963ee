"""What a visitor does and sees."""

from playwright.sync_api import expect


def settled(page):
    expect(page.locator("h3", has_text="Things to try")).to_be_attached()  # hidden when presenting
    expect(page.locator("html[data-busy]")).to_have_count(0)
    expect(page.locator('[data-test-script-state="notRunning"]')).to_be_attached()
    expect(page.get_by_test_id("stSkeleton")).to_have_count(0)  # widgets still loading


def visit(page, url):
    page.goto(url)
    settled(page)


def press(page, key):
    page.locator(f".st-key-{key} button:visible").first.click()


def says(page, words):
    expect(page.locator(".sentence")).to_contain_text(words)


def choose(page, key, option):
    box = page.locator(f".st-key-{key} input")
    box.click()
    box.fill(option)
    page.get_by_role("option", name=option).first.click()
    if page.locator(f".st-key-{key}").get_by_test_id("stMultiSelect").count():
        page.keyboard.press("Escape")  # its list stays open


def upload(page, file):
    page.get_by_role("button", name="Upload").first.click()
    page.locator("input[type=file]").set_input_files(file)


def copy_link(page):
    """What Copy link puts on the clipboard."""
    page.context.grant_permissions(["clipboard-read"])
    press(page, "copy_link")
    expect(page.get_by_role("dialog").get_by_text("is on your clipboard")).to_be_visible()
    return page.evaluate("navigator.clipboard.readText()")


def type_in(page, grid, row, value):
    """Into the last column of one of the page's grids."""
    element = page.get_by_test_id("stDataFrame").nth(grid)
    box, zoom = element.bounding_box(), element.evaluate("e => e.currentCSSZoom")
    page.mouse.dblclick(box["x"] + box["width"] - 30, box["y"] + zoom * (35 * row + 52), delay=60)
    page.locator("#portal textarea").fill(value)
    page.keyboard.press("Enter")


def go_to(page, title):
    page.get_by_test_id("stToolbar").get_by_role("link", name=title).click()
    expect(page).to_have_title(f"{title} · PGM Lab")
    settled(page)


def graph(page, key):
    """The element of a graph, once it is drawn."""
    element = page.locator(f".st-key-{key} .graph")
    expect(element.locator("canvas")).to_be_visible()
    return element


def click_node(page, key, name):
    """A real click on the canvas."""
    _click(page, key, "({graph: g}, id) => g.network.getPosition(id)", str(name))


def click_edge(page, key, i, j):
    """A real click on the edge between two nodes, at the end that is nearer to j."""
    _click(page, key, "({graph: g}, ends) => g.clicks.button(...ends)", [str(i), str(j)])


def _click(page, key, place, target):
    element = graph(page, key)
    in_view = f"(e, t) => e.graph.network.canvasToDOM(({place})(e, t))"
    element.click(position=element.evaluate(in_view, target))


def edges(page, key):
    return graph(page, key).evaluate("e => e.graph.edges.map(d => `${d.from}-${d.to}`)")


def labels(page, key):
    return graph(page, key).evaluate("e => e.graph.nodes.map(n => n.label)")
