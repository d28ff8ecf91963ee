"""Reading a chapter: its figures are players of their own."""

import pytest
from playwright.sync_api import expect

from pgm_lessons.chapters.catalogue import chapters
from pgm_lessons.settings import query_text
from pgm_practice import question
from tests.browser.actions import arrived, go_to, params, press, step, visit


def read(page, address):
    """Gives the figures, once all have their frames."""
    visit(page, address)
    expect(page.locator("[data-figure]:not(:has(.view)), [data-loading]")).to_have_count(0)
    return page.locator("[data-figure]")


def stepped(page):
    return page.locator("[data-figure]:has(.stepper)")


@pytest.mark.parametrize("chapter", chapters(), ids=lambda c: f"{c.route}-{c.name}")
def test_every_figure_is_drawn_and_fits_a_phone(page, lab, chapter):
    page.set_viewport_size({"width": 390, "height": 844})
    figures = read(page, f"{lab}/{chapter.route}?{query_text(chapter.link('').params)}")
    expect(figures).to_have_count(chapter.source.count("!["))
    expect(page.locator(".graph:not(:has(canvas)), .refusal, .callout.error")).to_have_count(0)
    assert page.locator(".chapter").evaluate("e => e.scrollWidth - e.clientWidth") <= 10


def test_a_figure_steps_alone_and_without_the_server(page, relay):
    read(page, f"{relay.address}/message-passing?view=read")
    first, other = stepped(page).first, stepped(page).last
    before = other.locator("output").inner_text()
    with relay.paused():
        step(first, "next")
        page.keyboard.press("ArrowRight")
        expect(first.locator("output")).to_contain_text("Step 2")
    expect(other.locator("output")).to_have_text(before)
    step(first, "play")
    expect(page.locator('[data-go="pause"]:visible')).to_have_count(1)
    assert params(page) == {"view": "read"}


def test_an_exercise_is_checked_in_place_and_counts_in_practice(page, far_lab):
    read(page, f"{far_lab}/factor-division?view=read")
    first, second = (page.locator('[data-figure="practice"]').nth(k) for k in (0, 1))
    second.locator("input").first.fill("7")
    for box, text in zip(
        first.locator("input").all(), question("divide", 1, 2).answer()[0], strict=True
    ):
        box.fill(text)
    page.keyboard.press("Enter")
    press(second, "help")  # while the first still waits for its answer
    expect(first.locator(".feedback")).to_contain_text("Right")
    expect(second).to_contain_text("Hint.")
    expect(second.locator("input").first).to_have_value("7")
    go_to(page, "Practice")
    expect(page.locator(".topics")).to_contain_text("1 of 1 solved")


def test_a_question_explains_the_answer_that_is_chosen(page, lab):
    read(page, f"{lab}/message-passing?view=read")
    quiz = page.locator(".quiz").first
    expect(quiz.get_by_text("✓ Right")).to_be_hidden()
    quiz.get_by_text("Its message to 2").dblclick()
    expect(quiz.get_by_text("✓ Right")).to_be_visible()
    expect(quiz.get_by_text("✗ No").first).to_be_hidden()


def test_back_returns_to_where_the_reader_left_and_their_model_stays_chosen(page, far_lab):
    """The links are clicked while the figures still load."""
    visit(page, f"{far_lab}/clique-tree?model=asia")
    page.get_by_role("link", name="Read the chapter").click()
    expect(page.locator("[data-figure] canvas").first).to_be_visible()
    page.get_by_role("link", name="Open the tool", exact=True).click()
    expect(page.locator(".chapter")).to_have_count(0)
    assert params(page) == {"model": "asia"}
    page.go_back()
    for name, title in [("mend a broken tree", "Clique tree"), ("judge a tree", "Practice")]:
        page.get_by_role("link", name=name, exact=True).click()
        expect(page.locator(".chapter")).to_have_count(0)
        arrived(page, title)
        page.go_back()
        expect(page.locator("[data-figure]:has(.view)").last).to_be_visible()
        expect(page.get_by_role("link", name=name, exact=True)).to_be_in_viewport()
