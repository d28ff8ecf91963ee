"""Really downloading each kind of file. What the files hold is tested in tests/render."""

import io

from PIL import Image
from playwright.sync_api import expect

from pgm_blocks import palette
from tests.browser.actions import download, press, step, visit
from tests.render.files import csv_rows, svg_words


def save(page, title, label):
    offer = page.get_by_role("dialog").locator(".offer", has_text=title)
    return download(page, offer.get_by_role("button", name=label, exact=True).first)


def test_the_files_are_those_of_the_step_on_the_screen(page, lab):
    visit(page, f"{lab}/message-passing?model=student")
    step(page, "last")
    press(page, "download")
    name, svg = save(page, "The clique tree", "SVG")
    assert name == "clique-tree.svg" and "1: C, D ✓" in svg_words(svg.decode())
    name, csv = save(page, "Posteriors", "CSV")
    assert name == "posteriors-given-s-s1-h-h0.csv" and len(csv_rows(csv.decode())) == 18
    for title, label, wanted, start in (
        ("The clique tree", "TikZ", "clique-tree.tex", rb"\documentclass"),
        ("handout", "LaTeX", "calibration-handout.tex", rb"\documentclass"),
        ("handout", "HTML", "calibration-handout.html", b"<!doctype html>"),
    ):
        name, content = save(page, title, label)
        assert name == wanted and content.startswith(start) and b"1: C, D" in content


def test_a_chart_is_saved_on_white_even_from_the_dark_theme(page, lab):
    page.emulate_media(color_scheme="dark")
    visit(page, f"{lab}/hacp?view=cost")
    press(page, "download")
    name, svg = save(page, "Accuracy", "SVG")
    assert name == "accuracy.svg"
    assert {"Accuracy", "level", "poster's bound", "measured error"} <= svg_words(svg.decode())
    name, png = save(page, "Accuracy", "PNG")
    with Image.open(io.BytesIO(png)) as image:
        assert (name, image.format, image.width) == ("accuracy.png", "PNG", 2280)
        counted = sorted(image.convert("RGB").getcolors(10**6), reverse=True)
    colours = ["#{:02x}{:02x}{:02x}".format(*colour) for _, colour in counted[:12]]
    assert colours[0] == "#ffffff" and {palette.DONE, palette.GOOD, palette.INK} <= {*colours}
    expect(page.get_by_role("dialog")).to_be_visible()


def test_download_stops_play(page, lab):
    visit(page, f"{lab}/hacp?level=0")
    step(page, "play")
    expect(page.locator('[data-go="pause"]')).to_be_visible()
    press(page, "download")
    expect(page.get_by_role("dialog")).to_contain_text("Graphs")
    expect(page.locator('[data-go="play"]')).to_be_visible()
    assert page.locator('[data-go="next"]').is_enabled()  # it did not just come to the end
