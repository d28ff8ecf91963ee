"""The message-passing tree on the canvas: its bars, its card, and what a phone shows of them."""

from playwright.sync_api import expect

from tests.browser.actions import (
    ask_graph,
    click_edge,
    graph,
    params,
    press,
    says,
    settled,
    step,
    visit,
)

SIZE = "(({width, height}) => [width, height])(g.network.body.nodes[x].shape)"
CARD = """(({nodes, shift, size}) => {
    const [a, b] = nodes.map((id) => g.network.getPosition(id));
    const [x, y] = [(a.x + b.x) / 2 + shift[0], (a.y + b.y) / 2 + shift[1]];
    return [-0.5, 0.5].map((k) => g.network.canvasToDOM({x: x + k * size[0], y: y + k * size[1]}));
})(g.picture.miniatures.at(-1))"""


def test_a_clique_is_as_large_as_its_bars_and_shrinks_without_them(page, lab):
    visit(page, f"{lab}/message-passing?step=3")
    wanted = ask_graph(page, "tree", "g.picture.miniatures[0].size")
    drawn = ask_graph(page, "tree", SIZE, "1")
    assert all(abs(a - b) < 2 for a, b in zip(wanted, drawn, strict=True))
    press(page, "view", "One cell")
    says(page, "adds one term")
    assert ask_graph(page, "tree", SIZE, "1")[1] < 40
    click_edge(page, "tree", 4, 5)
    says(page, "the message 4 → 5")


def test_a_click_on_a_card_sends_nothing(page, lab):
    visit(page, f"{lab}/message-passing?model=misconception&step=1")
    first, last = ask_graph(page, "tree", CARD)
    graph(page, "tree").click(position={k: (first[k] + last[k]) / 2 for k in "xy"})
    click_edge(page, "tree", 2, 1)
    says(page, "Downward pass")
    settled(page)
    assert params(page) == {"model": "misconception", "step": "2"}


def test_a_phone_shows_each_message_with_its_formula_and_next(page, lab):
    page.set_viewport_size({"width": 390, "height": 844})
    visit(page, f"{lab}/message-passing?algorithm=belief-update")
    for number in range(1, 9):
        step(page, "next")
        expect(page.locator(".stepper output")).to_have_text(f"Step {number} of 9")
        for part in ('[data-go="next"]', ".graph", ".rule .row"):
            expect(page.locator(part)).to_be_in_viewport(ratio=0.99)
        first, last = ask_graph(page, "tree", CARD)
        assert 0 <= first["x"] < last["x"] <= graph(page, "tree").bounding_box()["width"]
