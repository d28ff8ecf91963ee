"""The HACP lesson's ε slider, generator and downloads."""

import csv

from playwright.sync_api import expect

import pgm_core as pgm
from pgm_core.formats import load_bytes
from tests.browser.actions import (
    ask_graph,
    cell,
    choose,
    control,
    download,
    labels,
    loaded,
    params,
    press,
    says,
    step,
    type_in,
    visit,
)


def test_the_slider_needs_no_server_and_its_level_goes_to_other_views(page, lab):
    sent = []
    page.on("websocket", lambda socket: socket.on("framesent", lambda data: sent.append(data)))
    visit(page, f"{lab}/hacp?model=four_factors&epsilon=0.12")
    loaded(page)
    assert sent
    sent.clear()
    page.get_by_role("slider").press("ArrowRight")
    says(page, "within 30%")
    assert labels(page, "compressed") == ["R", "#2\n×4", "#1\n×4"]
    assert not sent
    page.reload()
    says(page, "within 30%")
    press(page, "view", "Colour passing")
    says(page, "tables are grouped within ε = 0.3")


def test_buttons_keys_and_play_skip_idle_levels_and_the_slider_reaches_them(page, lab):
    visit(page, f"{lab}/hacp?model=employees&level=0")
    slider = page.get_by_role("slider")
    step(page, "next")
    expect(slider).to_have_value("8")
    page.keyboard.press("ArrowRight")
    expect(slider).to_have_value("10")
    slider.fill("14")
    says(page, "no class changes")
    step(page, "back")
    expect(slider).to_have_value("12")
    step(page, "play")
    expect(slider).to_have_value("16")


def test_the_bare_route_keeps_its_example_over_a_reload(page, lab):
    visit(page, f"{lab}/hacp")
    step(page, "next")
    says(page, "f2 and f3 form class")
    page.reload()
    says(page, "f2 and f3 form class")


def test_the_same_deviation_again_leads_back_to_its_level(page, lab):
    visit(page, f"{lab}/hacp?model=four_factors")
    type_in(page, "deviation", "6%")
    page.keyboard.press("Enter")
    says(page, "that is level 1")
    step(page, "last")
    says(page, "You are at level 3")
    control(page, "deviation").locator("input").press("Enter")
    expect(page.get_by_role("slider")).to_have_value("1")


def test_reset_takes_a_bad_cell_and_its_error_away(page, lab):
    visit(page, f"{lab}/hacp?view=distance")
    cell(page, 0, 0).fill("-1")
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("cannot be in a factor")
    press(page, "reset")
    expect(cell(page, 0, 0)).to_have_value("0.75")
    expect(page.get_by_role("alert")).to_have_count(0)


def test_256_employees_are_generated_and_stay_readable(page, lab):
    visit(page, f"{lab}/hacp?view=gain&level=last")
    choose(page, "people", "256")
    says(page, "513 steps on the ground, and 4 lifted")
    press(page, "view", "Overview")
    says(page, "768 → 3")
    page.get_by_role("slider").press("ArrowLeft")
    says(page, "768 → 6")
    for key in ("ground", "compressed"):
        assert ask_graph(page, key, "g.network.getScale()") > 0.66
        assert len(labels(page, key)) > 10


def test_the_level_on_the_slider_is_downloaded(page, lab):
    visit(page, f"{lab}/hacp?view=cost&model=four_factors&deviation=0.04")
    press(page, "go_certificate")
    step(page, "back")
    says(page, "Level 1")
    name, content = download(page, page.get_by_role("button", name="Model at level 1"))
    assert params(page)["level"] == "1"
    assert ("f2", "f3") in pgm.acp(load_bytes(content, name)).factor_classes
    _, table = download(page, page.get_by_role("button", name="Table of levels"))
    rows = csv.DictReader(table.decode().splitlines())
    assert [row["factor_classes"] for row in rows] == ["4", "3", "2", "1"]
