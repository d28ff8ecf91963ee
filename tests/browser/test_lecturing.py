import json
import re
from urllib.parse import urlsplit

import numpy as np
import pytest
from playwright.sync_api import expect

import pgm_core as pgm
from pgm_core.formats import lab_json
from tests.browser.actions import (
    choose,
    click_edge,
    copy_link,
    graph,
    press,
    says,
    settled,
    type_in,
    upload,
    visit,
)
from tests.browser.conftest import visitor
from tests.models import ROOT, var
from tests.server import serve

VIEW = """() => [
  ...[...document.querySelectorAll(".sentence, .stHtml table, .katex")].map((e) => e.innerText),
  ...[...document.querySelectorAll("input:not([type=file])")].map((e) => e.value),
]"""


def view(page):
    settled(page)
    expect(page.locator(".sentence")).to_be_visible()
    page.wait_for_timeout(500)  # formulas load late
    drawn = page.locator(".graph").evaluate_all(
        "es => es.map((e) => [e.latest.nodes, e.latest.edges])"
    )
    return page.evaluate(VIEW), drawn


def step(page, times, parameter="step", start=0):
    for k in range(times):
        press(page, "next")
        expect(page).to_have_url(re.compile(f"{parameter}={start + k + 1}"))
        settled(page)


def build(page):
    choose(page, "heuristic", "Min-neighbours")
    expect(page).to_have_url(re.compile("heuristic"))
    step(page, 3)


def pass_messages(page):
    upload(page, ROOT / "sample_networks/asia.json")
    expect(page).to_have_url(re.compile(r"model=own\."))
    settled(page)
    choose(page, "evidence", "Smoke = yes")
    expect(page).to_have_url(re.compile("Smoke"))
    choose(page, "schedule", "Random")
    expect(page).to_have_url(re.compile("random"))
    step(page, 2)


def divide(page):
    expect(page.get_by_test_id("data-grid-canvas")).to_have_count(2)
    type_in(page, 1, 0, "1/4")
    expect(page.locator(".st-key-quotient")).to_contain_text("0.5 / 0.25 = 2")


LESSONS = {
    "clique-tree": build,
    "message-passing": pass_messages,
    "calibrated-tree?view=beliefs": lambda page: step(page, 2),
    "factor-division": divide,
    "hacp?level=3": lambda page: step(page, 2, "level", 3),
}


def test_a_link_from_the_middle_of_each_lesson_survives_a_restart(browser, page):
    copied = {}
    with serve() as first:
        for path, act in LESSONS.items():
            visit(page, f"{first}/{path}")
            opening = view(page)
            act(page)
            seen = view(page)
            assert seen != opening
            copied[copy_link(page).removeprefix(first)] = seen
    with serve() as second:
        for link, seen in copied.items():
            with visitor(browser) as other:
                visit(other, second + link)
                assert view(other) == seen, link


def test_a_model_too_large_for_a_link_is_offered_as_a_file(browser, page, lab):
    values = np.random.default_rng(0).random((40, 40))
    model = pgm.Model([pgm.Factor([var("A", 40), var("B", 40)], values)])
    file = {"name": "big.json", "mimeType": "text/plain", "buffer": lab_json.write(model).encode()}
    visit(page, f"{lab}/clique-tree")
    upload(page, file)
    expect(page).to_have_url(re.compile("model=upload"))
    step(page, 2)
    sentence = page.locator(".sentence").text_content()
    link = copy_link(page)
    with page.expect_download() as download:
        page.get_by_role("button", name="Download the model").click()
    saved = download.value.path().read_bytes()
    assert json.loads(saved)["factors"][0]["values"] == values.tolist()
    with visitor(browser) as other:
        visit(other, link)
        expect(other.locator(".callout")).to_contain_text("Upload it again")
        says(other, "product of 8 factors")  # and not the first visitor's model
        upload(other, file | {"buffer": saved})
        expect(other.locator(".sentence")).to_have_text(sentence)


@pytest.mark.parametrize(
    ("path", "parameter"),
    [
        ("clique-tree?step=0", "step"),
        ("message-passing?step=0", "step"),
        ("calibrated-tree?view=invariant&step=0", "step"),
        ("hacp?level=0", "level"),
    ],
)
def test_keys_step_although_a_slider_has_the_focus(page, lab, path, parameter):
    visit(page, f"{lab}/{path}")
    slider = page.get_by_role("slider")
    slider.focus()
    for key, place in [("PageDown", 1), ("ArrowRight", 2), ("PageUp", 1), ("ArrowLeft", 0)]:
        page.keyboard.press(key)
        expect(page).to_have_url(re.compile(f"{parameter}={place}$"))
        expect(slider).to_have_value(str(place))
    for _ in range(3):  # none of several quick presses is lost
        page.keyboard.press("PageDown")
    expect(page).to_have_url(re.compile(f"{parameter}=3$"))
    assert page.get_by_test_id("stMain").evaluate("e => e.scrollTop") == 0


def test_keys_step_after_a_choice_and_leave_typing_alone(page, lab):
    visit(page, f"{lab}/hacp?level=2")
    page.get_by_label("Allowed deviation of any probability").press_sequentially("05")
    page.keyboard.press("ArrowLeft")
    page.keyboard.type(".")
    expect(page.get_by_label("Allowed deviation of any probability")).to_have_value("0.5")
    expect(page).to_have_url(re.compile("level=2$"))
    visit(page, f"{lab}/message-passing")
    choose(page, "model", "Asia")
    expect(page).to_have_url(re.compile("asia"))
    settled(page)
    page.keyboard.press("ArrowRight")
    expect(page).to_have_url(re.compile("step=1"))


def test_presenting_hides_the_rest_and_enlarges_what_still_takes_clicks(page, lab):
    page.set_viewport_size({"width": 1920, "height": 1080})
    visit(page, f"{lab}/message-passing")
    scale = "e => e.graph.network.getScale()"
    before = page.locator(".st-key-next").bounding_box(), graph(page, "tree").evaluate(scale)
    press(page, "present")
    expect(page.get_by_test_id("stHeader")).to_be_hidden()
    expect(page.locator(".st-key-things")).to_be_hidden()
    settled(page)
    page.wait_for_timeout(300)
    assert page.locator(".st-key-next").bounding_box()["height"] > 1.4 * before[0]["height"]
    assert graph(page, "tree").evaluate(scale) > 1.3 * before[1]
    click_edge(page, "tree", 4, 5)
    says(page, "4 → 5")
    panel = page.locator(".st-key-panel_bu").bounding_box()
    assert panel["y"] + panel["height"] <= 1080
    choose(page, "model", "Asia")
    expect(page).to_have_url(re.compile(r"\?model=asia&present=1"))
    press(page, "present")
    expect(page.get_by_test_id("stHeader")).to_be_visible()

    visit(page, f"{lab}/factor-division?present=1")
    expect(page.get_by_test_id("data-grid-canvas")).to_have_count(2)
    type_in(page, 1, 2, "0.1")
    expect(page.locator(".st-key-quotient")).to_contain_text("0.3 / 0.1 = 3")


def test_the_embed_code_works_in_a_course_page(page, lab, tmp_path):
    visit(page, f"{lab}/message-passing?model=asia&step=2")
    sentence = page.locator(".sentence").text_content()
    copy_link(page)
    code = page.get_by_role("dialog").locator("code", has_text="iframe").inner_text()
    course = urlsplit(lab)._replace(path="/course").geturl()
    page.route(course, lambda route: route.fulfill(body=code, content_type="text/html"))
    page.goto(course)
    lesson = page.frame_locator("iframe")
    expect(lesson.locator(".sentence")).to_have_text(sentence)
    expect(lesson.get_by_test_id("stTopNav")).to_be_hidden()
    lesson.locator(".st-key-next button").first.click()
    expect(lesson.get_by_role("slider")).to_have_value("3")
    expect(lesson.get_by_test_id("stTopNav")).to_be_hidden()
