"""Typing, pasting and clicking in the editor, with no pause between gestures."""

import pytest
from playwright.sync_api import expect

import pgm_core as pgm
from pgm_core.editing.structure import table_of
from pgm_core.formats import dump, load_bytes
from tests.browser.actions import (
    arrived,
    cell,
    choose,
    click_node,
    control,
    download,
    edges,
    go_to,
    graph,
    labels,
    node_place,
    params,
    paste,
    press,
    says,
    settled,
    step,
    type_in,
    upload,
    visit,
)
from tests.browser.conftest import visitor
from tests.models import var


def add(page, name):
    page.get_by_label("New variable").fill(name)
    page.keyboard.press("Enter")
    says(page, f"Added {name}")


def type_cells(page, first, second):
    page.keyboard.type(first)
    page.keyboard.press("Tab")
    page.keyboard.type(second)


def box(page, key):
    return control(page, key).locator("input")


def posterior(page, name):
    card = page.locator(".posterior", has=page.get_by_text(name, exact=True))
    return card.locator(".bars > :nth-child(3n)")


def test_a_homework_network_is_typed_in_stepped_through_saved_and_opened_again(page, lab):
    visit(page, f"{lab}/your-model")
    choose(page, "start", "An empty Bayesian network")
    says(page, "Name its first variable")
    add(page, "Rain")
    cell(page, 0, 0).click()
    type_cells(page, "1/5", "0,8\n")
    for child, parent, cells in [
        ("Wet", "Rain", "0,9\t0,1\r\n0,25\t0,75\r\n"),
        ("Fall", "Wet", "30%\t70%\n0.05\t0.95"),
    ]:
        add(page, child)
        choose(page, "edges", parent)
        says(page, f"Added {parent} → {child}")
        cell(page, 0, 0).click()
        paste(page, cells)
    click_node(page, "network", "Wet")
    expect(box(page, "name")).to_have_value("Wet")
    assert edges(page, "network") == ["Rain-Wet", "Wet-Fall"]

    type_in(page, "name", "Damp")
    page.locator(".onward").get_by_role("link", name="Message passing").click()
    arrived(page, "Message passing")
    assert "Damp" in labels(page, "tree")[0]
    choose(page, "evidence", "Fall = yes")
    step(page, "last")
    says(page, "P(evidence) = 0.145")  # P(Damp) = 0.38, and 0.38 · 0.3 + 0.62 · 0.05
    expect(posterior(page, "Rain")).to_have_text(["0.3793", "0.6207"])  # 0.2 · 0.275 / 0.145

    go_to(page, "Your model")
    press(page, "tab", "Save")
    type_in(page, "description", "Week 3")
    name, content = download(page, control(page, "save_json"))
    assert load_bytes(content, name).info.description == "Week 3"
    visit(page, page.url)
    assert labels(page, "network") == ["Rain", "Damp", "Fall"]
    choose(page, "start", "Asia")
    press(page, "tab", "Posteriors")
    upload(page, {"name": name, "mimeType": "application/json", "buffer": content})
    expect(posterior(page, "Fall")).to_have_text(["0.145", "0.855"])


def test_one_gesture_is_one_edit_and_one_undo(page, far_lab):
    def undone():
        press(page, "undo")
        expect(control(page, "undo").get_by_role("button")).to_be_disabled()
        assert params(page)["model"] == "student"

    visit(page, f"{far_lab}/your-model?model=student&variable=G")
    cell(page, 0, 0).click()
    page.keyboard.type("0.9\n")
    says(page, "sums to 1.6")
    undone()
    expect(cell(page, 0, 0)).to_have_value("0.3")

    cell(page, 0, 0).click()
    paste(page, "0.1\t0.2\t0.7")
    undone()

    type_in(page, "name", "Mark")
    page.keyboard.press("Enter")
    undone()

    control(page, "edges").get_by_role("button").first.dblclick(delay=100)
    undone()

    control(page, "remove").dblclick(delay=100)
    says(page, "Removed G")
    undone()


def test_typed_text_goes_to_the_variable_that_it_was_typed_for(page, lab):
    visit(page, f"{lab}/your-model?model=student&variable=I")
    type_in(page, "name", "IQ")
    cell(page, 0, 0).click()
    type_cells(page, "0.4", "0.6")
    click_node(page, "network", "C")
    expect(box(page, "name")).to_have_value("C")
    click_node(page, "network", "IQ")
    expect(cell(page, 0, 0, 1)).to_have_value("0.6")
    expect(cell(page, 0, 0, 0)).to_have_value("0.4")


@pytest.mark.parametrize("gesture", ["click", "tap"])
def test_from_afar_what_is_on_screen_counts_whatever_is_used_next(browser, far_lab, gesture):
    with visitor(browser, has_touch=True) as page:

        def use(element, **where):
            getattr(element, gesture)(**where)

        visit(page, f"{far_lab}/your-model?model=student&variable=S")
        at_c = node_place(page, "network", "C")
        use(cell(page, 0, 0))
        paste(page, "0.1\t0.9\n0.6\t0.4")
        use(graph(page, "network"), position=at_c)
        expect(box(page, "name")).to_have_value("C")

        use(cell(page, 0, 0, 1))
        paste(page, "0.1\t0.9")
        expect(page.locator(".refusal")).to_contain_text("there is room for 1 × 1")

        type_in(page, "name", "Clarity")
        use(page.locator(".onward").get_by_role("link", name="Message passing"))
        arrived(page, "Message passing")
        assert "Clarity" in labels(page, "tree")[0]

        go_to(page, "Your model")
        press(page, "tab", "Save")
        type_in(page, "description", "Week 3")
        with page.expect_download() as event:
            use(control(page, "save_json").get_by_role("button"))
        model = load_bytes(event.value.path().read_bytes(), "model.json")
        assert model.info.description == "Week 3"
        assert table_of(model, "S").values.tolist() == [[0.1, 0.9], [0.6, 0.4]]


def test_a_refusal_keeps_what_was_typed_and_changes_nothing(page, lab):
    visit(page, f"{lab}/your-model?model=student&variable=S")
    cell(page, 0, 0).click()
    paste(page, "i1\t0.1\t0.9\ni0\t0.7\t0.3")
    expect(page.locator(".refusal")).to_contain_text("Nothing was pasted")
    type_in(page, "states", "s0, s0")
    page.locator(".onward").get_by_role("link", name="Clique tree").click()
    expect(control(page, "states")).to_contain_text("s0 appears twice")
    settled(page)
    expect(box(page, "states")).to_have_value("s0, s0")
    assert params(page) == {"model": "student", "variable": "S"}


def test_a_large_file_shows_its_progress(page, lab):
    scope = [var(f"V{k}", 10) for k in range(6)]
    tables = [pgm.Factor([v], [0.1] * 10, child=v.name) for v in scope[:-1]]
    tables.append(pgm.Factor(scope, [0.1] * 10**6, child="V5"))
    bif = dump(pgm.Model(tables), ".bif").text.encode()
    visit(page, f"{lab}/your-model")
    upload(page, {"name": "big.bif", "mimeType": "text/plain", "buffer": bif})
    expect(page.get_by_text("Reading the file…")).to_be_visible()
    says(page, "6 variables")
    expect(page.get_by_text("Closing or reloading this tab loses this model")).to_be_visible()
