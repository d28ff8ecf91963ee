"""Copy link, keys, and a lesson inside a course page."""

import json
import re

import numpy as np
from playwright.sync_api import expect

import pgm_core as pgm
from pgm_core.formats import lab_json
from tests.browser.actions import (
    cell,
    choose,
    copy_link,
    download,
    params,
    press,
    settled,
    step,
    upload,
    visit,
)
from tests.browser.conftest import CLASSROOM, visitor
from tests.models import ROOT, var

VIEW = """() => [
  ...[...document.querySelectorAll(".sentence, table, math")].map((e) => e.textContent),
  ...[...document.querySelectorAll("input, select")].map((e) => e.value),
  ...[...document.querySelectorAll(".graph")].map((e) => e.dataset.graph),
]"""


def view(page):
    settled(page)
    return page.evaluate(VIEW)


def pass_messages(page):
    upload(page, ROOT / "sample_networks/asia.json")
    choose(page, "evidence", "Smoke = yes")
    choose(page, "schedule", "Random")


LESSONS = {
    "clique-tree": lambda page: choose(page, "heuristic", "Min-neighbours"),
    "message-passing": pass_messages,
    "calibrated-tree?view=beliefs": settled,
    "factor-division": lambda page: (cell(page, 1, 0).fill("1/4"), page.keyboard.press("Enter")),
    "hacp?level=3": settled,
}


def test_a_link_from_the_middle_of_each_lesson_shows_the_same_to_another_visitor(
    browser, page, lab
):
    with visitor(browser) as other:
        for path, act in LESSONS.items():
            visit(page, f"{lab}/{path}")
            opening = view(page)
            act(page)
            page.keyboard.press("PageDown")
            page.keyboard.press("PageDown")
            seen = view(page)
            assert seen != opening
            visit(other, copy_link(page))
            assert view(other) == seen, path


def test_copying_and_pasting_work_on_a_classrooms_plain_http(page, lab):
    address = lab.replace("127.0.0.1", CLASSROOM)
    visit(page, f"{address}/factor-division?preset=undefined")
    assert page.evaluate("navigator.clipboard") is None
    press(page, "copy_link")
    expect(page.get_by_text("is on your clipboard")).to_be_visible()
    page.keyboard.press("Escape")
    cell(page, 1, 0).click()
    page.keyboard.press("Control+V")
    expect(cell(page, 1, 0)).to_have_value(f"{address}/factor-division?preset=undefined")


def test_a_model_too_large_for_a_link_is_offered_as_a_file(browser, page, lab):
    values = np.random.default_rng(0).random((40, 40))
    model = pgm.Model([pgm.Factor([var("A", 40), var("B", 40)], values)])
    file = {"name": "big.json", "mimeType": "text/plain", "buffer": lab_json.write(model).encode()}
    visit(page, f"{lab}/clique-tree")
    upload(page, file)
    step(page, "next")
    link, sentence = copy_link(page), page.locator(".sentence").text_content()
    assert re.search(r"\?model=upload\.\w+&step=1$", link)
    _, saved = download(page, page.get_by_role("button", name="Download the model"))
    assert json.loads(saved)["factors"][0]["values"] == values.tolist()
    with visitor(browser) as other:
        visit(other, link)
        expect(other.locator(".callout")).to_contain_text("Upload it again")
        upload(other, file | {"buffer": saved})
        expect(other.locator(".sentence")).to_have_text(sentence)


def test_keys_step_after_a_choice_and_leave_typing_alone(page, lab):
    visit(page, f"{lab}/hacp?level=2")
    box = page.get_by_label("Allowed deviation of any probability")
    box.press_sequentially("05")
    page.keyboard.press("ArrowLeft")
    page.keyboard.type(".")
    expect(box).to_have_value("0.5")
    assert params(page) == {"level": "2"}
    visit(page, f"{lab}/message-passing")
    page.get_by_label("Model").focus()
    choose(page, "model", "Asia")
    page.keyboard.press("ArrowRight")
    settled(page)
    assert params(page) == {"model": "asia", "step": "1"}


def test_the_embed_code_works_in_a_course_page(page, lab):
    visit(page, f"{lab}/message-passing?model=asia&step=2")
    sentence = page.locator(".sentence").text_content()
    copy_link(page)
    page.get_by_role("dialog").get_by_text("<iframe").click()
    code = page.evaluate("navigator.clipboard.readText()")
    page.route(f"{lab}/course", lambda route: route.fulfill(body=code, content_type="text/html"))
    page.goto(f"{lab}/course")
    lesson = page.frames[1]
    expect(lesson.locator(".sentence")).to_have_text(sentence)
    step(lesson, "next")
    choose(lesson, "evidence", "Smoke = yes")
    settled(lesson)
    assert params(lesson).items() >= {"step": "3", "embed": "true"}.items()
    expect(lesson.get_by_test_id("stTopNav")).to_be_hidden()
