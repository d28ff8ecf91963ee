"""What a visitor does and sees."""

from urllib.parse import parse_qs, urlsplit

from playwright.sync_api import expect

from pgm_lessons.routes import ROUTES, TOPICS


def settled(page):
    """The page is shown, and every click so far has been answered."""
    expect(page.locator(".pgm:not([data-busy]) .topbar")).to_be_attached()


def loaded(page):
    """And the frames around this step have all arrived."""
    expect(page.locator(".pgm:not([data-busy], [data-loading]) .topbar")).to_be_attached()


def visit(page, url):
    page.goto(url)
    settled(page)


def params(page):
    """The address, with a list only for a parameter that is repeated."""
    found = parse_qs(urlsplit(page.evaluate("location.href")).query, keep_blank_values=True)
    return {name: values[0] if len(values) == 1 else values for name, values in found.items()}


def control(page, key):
    return page.locator(f'[data-key="{key}"]')


def press(page, key, label=None):
    """A button, or one of a switch's. This does not wait for the answer."""
    control(page, key).get_by_role("button", name=label).first.click()


def step(page, where):
    """First, back, next, last, play or pause."""
    page.locator(f'button[data-go="{where}"]').click()


def says(page, words):
    expect(page.locator(".sentence").first).to_contain_text(words)


def choose(page, key, label):
    control(page, key).locator("select").select_option(label=label)


def type_in(page, key, text):
    """Over what the box holds, and with no Enter."""
    control(page, key).locator("input, textarea").fill(text)


def cell(page, grid, row, column=0):
    """An editable cell of one of the page's grids."""
    return page.locator(".grid").nth(grid).locator(f'[data-row="{row}"][data-column="{column}"]')


def paste(page, text):
    """Into what has the focus, through the real clipboard."""
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.evaluate("text => navigator.clipboard.writeText(text)", text)
    page.keyboard.press("Control+V")


def upload(page, file, key="upload"):
    control(page, key).locator("input[type=file]").set_input_files(file)


def copy_link(page):
    """What Copy link puts on the clipboard. Its window stays open."""
    page.context.grant_permissions(["clipboard-read"])
    press(page, "copy_link")
    expect(page.get_by_role("dialog").get_by_text("is on your clipboard")).to_be_visible()
    return page.evaluate("navigator.clipboard.readText()")


def download(page, button):
    """The name and the bytes of the file that a click on this gives."""
    with page.expect_download() as event:
        button.click()
    return event.value.suggested_filename, event.value.path().read_bytes()


def arrived(page, title):
    expect(page).to_have_title(f"{title} · PGM Lab")
    route = next(route for route, name in ROUTES.items() if name == title)
    expect(page.locator(f".st-key-player_{route} .pgm")).to_be_attached()
    settled(page)


def go_to(page, title):
    bar = page.get_by_test_id("stToolbar")
    if menu := next((name for name, inside in TOPICS.items() if title in inside.values()), None):
        bar.get_by_role("button", name=menu).click()
        page.get_by_role("menuitem", name=title).click()
    else:
        bar.get_by_role("link", name=title).click()
    arrived(page, title)


def graph(page, key):
    """The element of a graph, once it is drawn."""
    element = page.locator(f'.graph[data-key="{key}"]')
    expect(element.locator("canvas")).to_be_visible()
    return element


def ask_graph(page, key, expression, argument=None):
    """The value of some JavaScript, in which `g` is the player's Graph and `x` the argument."""
    script = f"""async (e, x) => {{
        await new Promise(requestAnimationFrame);
        const g = e.querySelector('.drawing').graph;
        return {expression};
    }}"""
    return graph(page, key).evaluate(script, argument)


def node_place(page, key, name):
    return ask_graph(page, key, "g.network.canvasToDOM(g.network.getPosition(x))", str(name))


def edge_place(page, key, i, j):
    """On the edge between two nodes, at the end that is nearer to j."""
    return ask_graph(page, key, "g.network.canvasToDOM(g.marks.button(...x))", [str(i), str(j)])


def click_node(page, key, name):
    """A real click on the canvas."""
    graph(page, key).click(position=node_place(page, key, name))


def click_edge(page, key, i, j):
    graph(page, key).click(position=edge_place(page, key, i, j))


def edges(page, key):
    return ask_graph(page, key, "g.edges.map(d => `${d.from}-${d.to}`)")


def labels(page, key):
    return ask_graph(page, key, "g.nodes.map(n => n.label)")
