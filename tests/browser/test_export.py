"""Really downloading each kind of file."""

import re
from xml.etree import ElementTree

from PIL import Image
from playwright.sync_api import expect

from pgm_ui import palette
from tests.browser.actions import press, settled, visit
from tests.export.downloads import csv_rows
from tests.latex import pdf_text, pdflatex


def open_dialog(page, url):
    visit(page, url)
    press(page, "download")
    expect(page.get_by_role("dialog")).to_contain_text("Tables")
    settled(page)


def save(page, title, label):
    named = page.locator("[data-name]", has_text=re.compile(title))
    row = page.locator('[class*="st-key-offer_"]', has=named)
    with page.expect_download() as download:
        row.get_by_role("button", name=label, exact=True).first.click()
    return download.value.suggested_filename, download.value.path()


def words(path):
    return {"".join(e.itertext()) for e in ElementTree.parse(path).findall(".//{*}text")}


def test_a_graph_bars_a_table_and_the_handout(page, lab):
    open_dialog(page, f"{lab}/message-passing?model=student&step=last")
    name, path = save(page, "The clique tree", "SVG")
    assert name == "clique-tree.svg" and "1: C, D ✓" in words(path)
    assert "Intelligence" in words(save(page, "Posteriors", "SVG")[1])
    name, path = save(page, "Posteriors", "CSV")
    assert name == "posteriors-given-s-s1-h-h0.csv"
    assert len(csv_rows(path.read_text(encoding="utf-8"))) == 18
    name, path = save(page, "handout", "HTML")
    assert name == "calibration-handout.html" and "Step 8" in path.read_text(encoding="utf-8")
    for title, label, shown in (
        ("The clique tree", "TikZ", "1: C, D"),
        ("Posteriors", "LaTeX", "Intelligence"),
        ("handout", "LaTeX", "Step 8"),
    ):
        assert shown in pdf_text(pdflatex(save(page, title, label)[1].read_text(encoding="utf-8")))


def test_a_chart_is_saved_on_white_with_its_key_even_from_the_dark_theme(page, lab):
    page.emulate_media(color_scheme="dark")
    open_dialog(page, f"{lab}/hacp?view=cost")
    name, path = save(page, "Accuracy", "SVG")
    assert name == "accuracy.svg"
    assert {"Accuracy", "level", "poster's bound", "measured error"} <= words(path)
    assert f'fill="{palette.INK}"' in path.read_text(encoding="utf-8")
    assert ElementTree.parse(path).getroot()[0].get("fill") == "#ffffff"
    name, path = save(page, "Accuracy", "PNG")
    with Image.open(path) as image:
        assert name == "accuracy.png" and image.width > 2000
        counted = sorted(image.convert("RGB").getcolors(10**6), reverse=True)
    colours = ["#{:02x}{:02x}{:02x}".format(*colour) for _, colour in counted[:12]]
    assert colours[0] == "#ffffff" and {palette.DONE, palette.GOOD} <= {*colours}
    expect(page.get_by_role("dialog")).to_be_visible()


def test_a_grid_has_no_download_of_its_own_that_would_leave_formulas_live(page, lab):
    visit(page, f"{lab}/factor-division")
    grid = page.get_by_test_id("stDataFrame").first
    grid.hover()
    expect(grid.get_by_test_id("stElementToolbar")).to_be_attached()
    expect(grid.get_by_role("button", name="Download as CSV")).to_have_count(0)
