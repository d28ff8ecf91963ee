"""Solving exercises and downloading worksheets in a real browser."""

import pytest
from playwright.sync_api import expect

from pgm_practice import question
from tests.browser.actions import (
    arrived,
    control,
    copy_link,
    download,
    labels,
    params,
    press,
    settled,
    type_in,
    visit,
)
from tests.browser.conftest import visitor


def boxes(page):
    return page.locator(".answers .field input")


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

    page.get_by_role("link", name="Open this problem").click()
    arrived(page, "Message passing")
    assert labels(page, "tree")[1].startswith("2: B, C")
    page.go_back()
    expect(boxes(page).first).to_have_value("32/57")


def test_what_is_typed_counts_before_the_next_click_and_a_double_click_counts_once(page, lab):
    visit(page, f"{lab}/practice?seed=1")
    answer(page, ["32", "25"])
    boxes(page).last.fill("999")
    control(page, "help").dblclick(delay=100)
    expect(page.locator(".callout")).to_contain_text("Hint.")
    settled(page)
    assert params(page)["help"] == "hint"
    expect(page.locator(".feedback")).not_to_contain_text("Right")

    boxes(page).first.fill("7")
    press(page, "another")
    expect(boxes(page).first).to_have_value("")
    page.go_back()
    expect(boxes(page).first).to_have_value("7")

    type_in(page, "seed", "40")
    for _ in range(4):
        press(page, "seed", "More")
    expect(control(page, "seed").locator("input")).to_have_value("44")
    type_in(page, "seed", "17")
    assert "seed=17" in copy_link(page)


@pytest.mark.parametrize("kind", ["update", "colours"])
def test_the_largest_questions_fit_a_projector_and_the_width_of_a_phone(page, lab, kind):
    asked = question(kind, 3, 1)
    visit(page, f"{lab}/practice?kind={kind}&level=3")
    answer(page, [typed for texts in asked.answer(asked.mistakes[0]) for typed in texts])
    expect(page.locator(".feedback")).to_contain_text(asked.mistakes[0].title)
    for panel in ("question", "answer"):
        expect(page.locator(f".panel.{panel}")).to_be_in_viewport(ratio=1)
    page.set_viewport_size({"width": 390, "height": 844})
    page.wait_for_function(
        "[...document.querySelectorAll('.view input, .view table')]"
        ".every(e => e.getBoundingClientRect().right <= 390)"
    )


def test_a_worksheet_and_its_key_have_the_count_that_was_just_typed(page, lab):
    visit(page, f"{lab}/practice?view=worksheet&seed=4&kinds=deed")
    press(page, "kinds", "Repair a clique tree")
    type_in(page, "count", "6")
    name, sheet = download(page, control(page, "worksheet_html"))
    assert (name, sheet.count(b"<section")) == ("worksheet-4.html", 6)
    name, key = download(page, control(page, "key_tex"))
    assert (name, key.count(b"In PGM Lab")) == ("key-4.tex", 6)
    expect(page.locator(".paper")).to_contain_text("2. Repair")


def test_copy_link_warns_of_the_solution_and_offers_the_question_alone(page, lab):
    visit(page, f"{lab}/practice?seed=3&help=solution")
    assert copy_link(page).endswith("?seed=3&help=solution")
    dialog = page.get_by_role("dialog")
    expect(dialog).to_contain_text("opens with the solution showing")
    dialog.locator("pre").nth(1).click()
    assert page.evaluate("navigator.clipboard.readText()") == f"{lab}/practice?seed=3"


@pytest.mark.parametrize("gesture", ["click", "tap"])
def test_from_afar_what_is_typed_reaches_the_files_and_outlasts_next(browser, far_lab, gesture):
    with visitor(browser, has_touch=True) as page:

        def use(key):
            getattr(control(page, key).get_by_role("button"), gesture)()

        visit(page, f"{far_lab}/practice?view=worksheet")
        type_in(page, "count", "6")
        for key in ("worksheet_html", "key_html"):
            with page.expect_download() as event:
                use(key)
            assert event.value.path().read_bytes().count(b"<section") == 6

        visit(page, f"{far_lab}/practice?seed=1")
        boxes(page).first.fill("7")
        use("another")
        expect(control(page, "seed").locator("input")).to_have_value("2")
        expect(boxes(page).first).to_have_value("")
        page.go_back()
        expect(boxes(page).first).to_have_value("7")


@pytest.mark.parametrize("delay", [0, 150])
def test_from_afar_a_double_click_gives_only_the_hint(page, far_lab, delay):
    visit(page, f"{far_lab}/practice")
    control(page, "help").dblclick(delay=delay)
    expect(page.locator(".callout")).to_contain_text("Hint.")
    settled(page)
    assert params(page)["help"] == "hint"


@pytest.mark.parametrize("kind", ["message", "update", "fill"])
def test_a_phone_scrolls_to_the_solution_and_to_the_next_question(page, lab, kind):
    page.set_viewport_size({"width": 390, "height": 844})
    visit(page, f"{lab}/practice?kind={kind}&level=2&help=hint")
    press(page, "help")
    expect(page.get_by_text("Worked solution")).to_be_in_viewport()
    press(page, "another")
    expect(page.locator(".solution")).to_have_count(0)
    expect(page.locator(".exercise.given > p").first).to_be_in_viewport(ratio=1)
