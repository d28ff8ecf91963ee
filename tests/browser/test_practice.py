"""Solving exercises and downloading worksheets in a real browser."""

import pytest
from playwright.sync_api import expect

from pgm_practice import question, worksheet
from pgm_ui.lessons.practice.sheets import Sheet, sheet_html, sheet_latex
from tests.browser.actions import labels, press, says, settled, visit


def boxes(page):
    return page.locator(".st-key-panel_answer input[type=text]")


def answer(page, texts):
    """By keyboard alone, after a click into the first box."""
    boxes(page).first.click()
    for k, typed in enumerate(texts):
        if k:
            page.keyboard.press("Tab")
        page.keyboard.press("Control+A")
        page.keyboard.type(typed)
    page.keyboard.press("Enter")


def test_an_exercise_is_solved_wrongly_then_rightly_and_opened_in_its_lesson(page, lab):
    visit(page, f"{lab}/practice")
    answer(page, ["64", "100"])
    expect(page.locator(".feedback")).to_contain_text("Counted the receiver's own message")
    expect(page.get_by_label("✗ b1")).to_be_focused()
    answer(page, ["32/57", "0,44"])
    expect(page.locator(".feedback")).to_contain_text("Right.")
    expect(page.locator(".topics")).to_contain_text("1 of 1 solved")

    page.get_by_role("link", name="Open this problem").click()
    says(page, "2 → 1")
    assert labels(page, "tree")[1].startswith("2: B, C")
    expect(page.locator(".st-key-panel_sp td.out")).to_have_text(["32", "25"])
    page.go_back()
    expect(page.locator(".topics")).to_contain_text("1 of 1 solved")
    press(page, "another")
    expect(page).to_have_url(f"{lab}/practice?kind=message&level=1&seed=2")
    expect(boxes(page).first).to_have_value("")


@pytest.mark.parametrize("kind", ["update", "colours"])
def test_the_largest_questions_fit_a_projector_and_the_width_of_a_phone(page, lab, kind):
    asked = question(kind, 3, 1)
    visit(page, f"{lab}/practice?kind={kind}&level=3")
    answer(page, [typed for texts in asked.answer(asked.mistakes[0]) for typed in texts])
    expect(page.locator(".feedback")).to_contain_text(asked.mistakes[0].title)
    for panel in page.locator('[class*="st-key-panel"]').all():
        assert panel.bounding_box()["y"] + panel.bounding_box()["height"] <= 768
    page.set_viewport_size({"width": 390, "height": 844})
    page.wait_for_function(
        "[...document.querySelectorAll('.stMain input, .stMain table')]"
        ".every(e => e.getBoundingClientRect().right <= 390)"
    )


def test_a_worksheet_and_its_key_are_downloaded(page, lab):
    visit(page, f"{lab}/practice?view=worksheet&count=2&seed=4&kinds=deed")
    page.get_by_text("Repair a clique tree").click()
    expect(page.frame_locator("iframe").locator("h2").last).to_contain_text("2. Repair")
    settled(page)
    items = worksheet(["deed", "repair"], 2, 4)
    for key, name, expected in [
        ("worksheet_html", "worksheet-4.html", sheet_html(Sheet(items, 4))),
        ("key_tex", "key-4.tex", sheet_latex(Sheet(items, 4, is_key=True))),
    ]:
        with page.expect_download() as download:
            press(page, key)
        assert download.value.suggested_filename == name
        assert download.value.path().read_text(encoding="utf-8") == expected


def test_play_stops_at_a_message_until_it_is_predicted(page, lab):
    visit(page, f"{lab}/message-passing")
    page.get_by_text("Predict first").click()
    expect(page).to_have_url(f"{lab}/message-passing?predict=1")
    settled(page)
    press(page, "play")
    says(page, "Predict 1 → 2")
    expect(page.locator(".st-key-play")).to_contain_text("Play")
    answer(page, ["0.6", "2/5"])
    says(page, "Predicted right")
    expect(page.locator(".st-key-panel_sp td.out")).to_have_text(["0.6", "0.4"])
