import csv
import re

from playwright.sync_api import expect

import pgm_core as pgm
from tests.browser.actions import (
    choose,
    click_node,
    graph,
    labels,
    press,
    says,
    settled,
    type_in,
    visit,
)


def open_section(page, label):
    page.locator(".st-key-view").get_by_text(label).click()
    expect(page.locator('.st-key-view [aria-checked="true"]')).to_have_text(label)


def has_label(page, key, label):
    found = "([e, label]) => e.graph.nodes.get().some((node) => node.label === label)"
    page.wait_for_function(found, arg=[graph(page, key).element_handle(), label])


def test_the_slider_sets_the_level_whose_colours_are_stepped(page, lab):
    visit(page, f"{lab}/hacp?model=four_factors&level=2")
    page.get_by_role("slider").press("ArrowRight")
    says(page, "within 30%")
    open_section(page, "Colour passing")
    says(page, "tables are within ε = 0.3")
    press(page, "next")
    says(page, "Variables send their colours")
    press(page, "next")
    says(page, "hear different things")
    has_label(page, "colours", "R\n#3")
    press(page, "last")
    says(page, "X(E) stands for X1, X2, X3 and X4")
    has_label(page, "colours", "f1 ×4\n#1")


def test_a_click_observes_a_variable_and_breaks_the_symmetry(page, lab):
    visit(page, f"{lab}/hacp?view=colours&model=permuted&step=1")
    says(page, "Nothing splits")
    click_node(page, "colours", "vA")
    says(page, "are split")
    expect(page).to_have_url(re.compile("evidence=A%3Atrue"))
    click_node(page, "colours", "vA")
    expect(page.locator(".st-key-evidence")).to_contain_text("A = false")
    settled(page)
    click_node(page, "colours", "vA")
    says(page, "Nothing splits")


def test_typing_into_a_table_moves_the_deciding_row(page, lab):
    visit(page, f"{lab}/hacp?view=distance")
    expect(page.get_by_test_id("data-grid-canvas")).to_be_attached()
    type_in(page, 0, 3, "0,33")
    says(page, "Sal = low, Rev = low, so d(φ₁, φ₂) = 0.5")
    type_in(page, 0, 0, "-1")
    expect(page.locator(".callout")).to_contain_text("Rev = high in φ₂: -1 cannot be in a factor")
    visit(page, page.url)
    says(page, "= 0.5")


def test_256_employees_are_generated_and_stay_readable(page, lab):
    visit(page, f"{lab}/hacp?view=gain")
    choose(page, "people", "256")
    says(page, "513 steps on the ground")
    press(page, "last")
    says(page, "and 4 lifted")
    open_section(page, "Overview")
    says(page, "768 → 3")
    page.get_by_role("slider").press("ArrowLeft")
    says(page, "768 → 6")
    settled(page)
    for key in ("ground", "compressed"):
        assert graph(page, key).evaluate("e => e.graph.network.getScale()") > 0.66
        assert len(labels(page, key)) > 10
    open_section(page, "Colour passing")
    says(page, "First colours")
    press(page, "last")
    says(page, "513 → 5")


def test_the_certified_level_is_downloaded(page, lab, tmp_path):
    visit(page, f"{lab}/hacp?view=cost&model=four_factors&deviation=0.04")
    press(page, "go_certificate")
    says(page, "Level 2")
    settled(page)
    for label, name in (("Model at level 2", "model.json"), ("Table of levels", "levels.csv")):
        with page.expect_download() as download:
            page.get_by_role("button", name=label).click()
        download.value.save_as(tmp_path / name)
    assert pgm.acp(pgm.load(tmp_path / "model.json")).factor_classes[0] == ("f1", "f2", "f3")
    rows = list(csv.DictReader((tmp_path / "levels.csv").read_text().splitlines()))
    assert [row["factor_classes"] for row in rows] == ["4", "3", "2", "1"]
    assert all(float(r["error"]) <= float(r["certified"]) <= float(r["bound"]) for r in rows)
