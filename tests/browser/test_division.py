"""Typing into the division's grids, and numbers that must be in sight."""

import pytest
from playwright.sync_api import expect

from tests.browser.actions import cell, params, press, says, settled, visit

NAMES = ["Socioeconomic_status", "Cardiovascular_disease", "Physical_activity", "Family_history"]
LONG = "&".join(f"dividend={x}&named={x},lower_than_usual,higher_than_usual" for x in NAMES)


@pytest.mark.parametrize("query", ["", "divisor_values=1+2+3"])
@pytest.mark.parametrize("keys", ["many", "many\n"])
def test_reset_takes_a_bad_cell_and_its_message_away(page, far_lab, query, keys):
    visit(page, f"{far_lab}/factor-division?{query}")
    cell(page, 1, 0).click()
    page.keyboard.type(keys)
    if keys.endswith("\n"):
        expect(page.locator(".refusal")).to_contain_text("many is not a number")
    press(page, "reset")
    expect(cell(page, 1, 0)).to_have_value("0.8")
    settled(page)
    expect(page.locator(".refusal")).to_have_count(0)


def test_a_bad_cell_does_not_outlive_its_message(page, lab):
    visit(page, f"{lab}/factor-division")
    cell(page, 1, 0).click()
    page.keyboard.type("many\n")
    expect(page.locator(".refusal")).to_contain_text("Still using 0.8")
    page.keyboard.type("2\n")
    expect(page.locator(".quotient")).to_contain_text("0 / 2 = 0")
    expect(cell(page, 1, 0)).to_have_value("0.8")
    expect(page.locator(".refusal")).to_have_count(0)


def test_back_restores_the_entries_of_a_removed_state(page, lab):
    visit(page, f"{lab}/factor-division?divisor_values=1+2+7")
    press(page, "states_0", "Less")
    says(page, "The entries for A = a2 are removed.")
    page.go_back()
    expect(cell(page, 1, 2)).to_have_value("7")
    assert params(page) == {"divisor_values": "1 2 7"}


@pytest.mark.parametrize("width", [1366, 390])
def test_long_names_leave_the_numbers_in_sight(page, lab, width):
    page.set_viewport_size({"width": width, "height": 768})
    visit(page, f"{lab}/factor-division?{LONG}&divisor={NAMES[0]}&divisor_values=0.125+0")
    expect(page.locator(".quotient")).to_contain_text("is undefined")
    hidden = "boxes => boxes.map(e => e.scrollWidth - e.clientWidth)"
    assert page.locator(".view .scroll").evaluate_all(hidden) == [0, 0, 0]


def test_a_clicked_cells_arithmetic_comes_into_view(page, lab):
    visit(page, f"{lab}/message-passing?model=student&view=cell&step=3&tab=beliefs")
    page.locator(".things").scroll_into_view_if_needed()
    page.locator(".step-details [data-pick]").last.click()
    says(page, "the belief of clique")
    for line in page.locator(".panel .arithmetic").all():
        expect(line).to_be_in_viewport(ratio=1)
