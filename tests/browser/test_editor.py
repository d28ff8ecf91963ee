import gzip
import re

import pytest
from playwright.sync_api import expect

import pgm_core as pgm
from pgm_core.formats import dump
from tests.browser.actions import (
    choose,
    click_node,
    edges,
    go_to,
    labels,
    press,
    says,
    settled,
    upload,
    visit,
)
from tests.browser.conftest import visitor
from tests.models import sample, var

WATCH_PROGRESS = """() => {
  window.seen = new Set();
  const bar = () => document.querySelector('[data-testid="stProgress"] [aria-valuenow]');
  const watch = new MutationObserver(() => bar() && seen.add(bar().ariaValueNow));
  watch.observe(document.body, { subtree: true, childList: true, attributes: true });
}"""


def add(page, name):
    page.get_by_label("New variable").fill(name)
    page.keyboard.press("Enter")
    says(page, f"Added {name}")
    settled(page)


def first_cell(page, column):
    """Select a cell of the grid's first row, as by mouse and arrow keys."""
    settled(page)
    grid = page.get_by_test_id("stDataFrame")
    expect(grid.get_by_test_id("data-grid-canvas")).to_be_visible()
    page.wait_for_timeout(300)
    grid.click(position={"x": 20, "y": 52}, delay=60)
    for _ in range(column):
        page.keyboard.press("ArrowRight", delay=60)


def type_cell(page, value):
    before = page.locator(".sentence").text_content()
    page.keyboard.press("Enter", delay=60)
    page.locator("#portal textarea").fill(value)
    page.keyboard.press("Enter", delay=60)
    expect(page.locator(".sentence")).not_to_have_text(before)
    settled(page)


def paste_block(page, column, cells):
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.evaluate("text => navigator.clipboard.writeText(text)", cells)
    first_cell(page, column)
    page.keyboard.press("Control+V")


def posterior(page, name):
    card = page.locator(".posterior", has=page.get_by_text(name, exact=True))
    return card.locator(".bars > :nth-child(3n)")


def test_a_homework_network_is_typed_in_stepped_through_saved_and_opened_again(
    browser, page, lab, tmp_path
):
    visit(page, f"{lab}/your-model")
    choose(page, "start", "An empty Bayesian network")
    says(page, "Name its first variable")
    add(page, "Rain")
    first_cell(page, 0)
    type_cell(page, "1/5")
    expect(page.locator(".callout")).to_contain_text("The row sums to 0.7")
    page.keyboard.press("ArrowRight", delay=60)
    type_cell(page, "0,8")
    expect(page.locator(".callout")).to_have_count(0)
    for child, parent, cells in [
        ("Wet", "Rain", "0,9\t0,1\r\n0,25\t0,75\r\n"),
        ("Fall", "Wet", "30%\t70%\n0.05\t0.95"),
    ]:
        add(page, child)
        choose(page, "edges", parent)
        says(page, f"Added {parent} → {child}")
        paste_block(page, 1, cells)
        says(page, "The model has the new numbers")
    assert edges(page, "network") == ["Rain-Wet", "Wet-Fall"]
    settled(page)
    page.wait_for_timeout(1000)  # the grid reports once more, which would undo a click in between
    settled(page)
    click_node(page, "network", "Wet")
    expect(page.locator(".st-key-name input")).to_have_value("Wet")

    page.locator(".st-key-onward").get_by_role("link", name="Message passing").click()
    choose(page, "evidence", "Fall = yes")
    expect(page).to_have_url(re.compile("Fall"))
    for words in ("Upward pass", "Downward pass", "Calibrated"):
        settled(page)
        press(page, "next")
        says(page, words)
    says(page, "P(evidence) = 0.145")  # P(Wet) = 0.38, and 0.38 · 0.3 + 0.62 · 0.05
    expect(posterior(page, "Rain")).to_have_text(["0.3793", "0.6207"])  # 0.2 · 0.275 / 0.145

    go_to(page, "Your model")
    page.get_by_role("tab", name="Save").click()
    for extension in ("json", "bif", "uai"):
        with page.expect_download() as download:
            press(page, f"save_{extension}")
        download.value.save_as(file := tmp_path / download.value.suggested_filename)
        assert pgm.load(file).factors[1].values.tolist() == [[0.9, 0.1], [0.25, 0.75]]
    with visitor(browser) as other:
        visit(other, f"{lab}/your-model?tab=posteriors")
        assert "Rain" not in labels(other, "network")
        upload(other, tmp_path / "model.json")
        expect(posterior(other, "Fall")).to_have_text(["0.145", "0.855"])
    visit(page, page.url)  # a reload loses nothing either
    assert labels(page, "network") == ["Rain", "Wet", "Fall"]


def test_labelled_rows_pasted_into_the_grid_are_not_misplaced(page, lab):
    visit(page, f"{lab}/your-model?model=student&variable=S")
    paste_block(page, 0, "i1\t0.1\t0.9\ni0\t0.7\t0.3")
    expect(page.locator(".callout")).to_contain_text("overwrite the rows' labels")
    expect(page).to_have_url(re.compile("model=student"))
    paste_block(page, 0, "i0\t0.7\t0.3\ni1\t0.1\t0.9")
    says(page, "The model has the new numbers")
    upload(page, {"name": "x.evid", "mimeType": "text/plain", "buffer": b"1 1 0"})
    expect(page.locator(".callout")).to_contain_text("Upload its .uai file first")


def test_a_uai_file_with_its_evidence_and_a_packed_bif(page, lab):
    def file(name, data):
        return {"name": name, "mimeType": "application/octet-stream", "buffer": data}

    visit(page, f"{lab}/your-model?tab=posteriors")
    uai = file("m.UAI", b"MARKOV 2 2 2 1 2 0 1 4 1 2 3 4")
    upload(page, [uai, file("m.uai.evid", b"1 1 0")])
    expect(posterior(page, "0").first).to_have_text("0.25")
    upload(page, file("other.evid", b"1 1 1"))
    expect(posterior(page, "0").first).to_have_text("0.3333")
    bif = dump(sample("asia"), ".bif").text.replace("Smoke", "Fumée")
    upload(page, file("a.bif.gz", gzip.compress(bif.encode("utf-16"))))
    expect(posterior(page, "Fumée").first).to_have_text("0.5")


@pytest.mark.parametrize("encoding", ["cp1252", "utf-8-sig"])
def test_a_csv_file_as_a_european_spreadsheet_saves_it(page, lab, encoding):
    visit(page, f"{lab}/factor-division")
    page.get_by_role("button", name="Paste or CSV").first.click()
    rows = "A;Fièvre;valeur\r\na0;élevée;0,4\r\na1;élevée;0\r\na2;élevée;1,2\r\n"
    file = {"name": "t.csv", "mimeType": "text/csv", "buffer": rows.encode(encoding)}
    page.locator("input[type=file]").set_input_files(file)
    expect(page.locator(".st-key-quotient")).to_contain_text("élevée1.2 / 0.6 = 2")


def test_a_large_file_shows_its_progress(page, lab):
    scope = [var(f"V{k}", 10) for k in range(6)]
    tables = [pgm.Factor([v], [0.1] * 10, child=v.name) for v in scope[:-1]]
    tables.append(pgm.Factor(scope, [0.1] * 10**6, child="V5"))
    bif = dump(pgm.Model(tables), ".bif").text.encode()
    visit(page, f"{lab}/your-model")
    page.evaluate(WATCH_PROGRESS)
    upload(page, {"name": "big.bif", "mimeType": "text/plain", "buffer": bif})
    says(page, "6 variables")
    assert page.evaluate("seen.size") > 2
    expect(page.get_by_text("Closing or reloading this tab loses this model")).to_be_visible()
