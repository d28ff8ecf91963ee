"""The built-in course and single files, made by a wheel that is installed outside the checkout."""

import os
import re
import subprocess
import sys
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread
from urllib.parse import urlsplit

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect
from selenium.webdriver import Keys

from pgm_lessons.shared.samples import sample
from pgm_practice import question
from pgm_ui.notebook import show
from pgm_ui.publishing.sources import built_in
from tests.browser.actions import ask_graph, download, params, press, step, visit
from tests.browser.conftest import visitor
from tests.browser.firefox import firefox, firefox_window  # noqa: F401
from tests.browser.test_installed import OFFLINE, PIP, wheel
from tests.static.recordings import assert_nothing_is_dead, recordings_in

CHAPTERS = [text.page for text in built_in().chapters]
NEXT = '[data-go="next"]:not([aria-disabled])'
LINK = "/message-passing?model=student&step=2"
EXERCISE = '.asks:has(a[href^="practice-"])'


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    """Runs a command with nothing of the checkout on its path."""
    folder = tmp_path_factory.mktemp("installed")
    subprocess.run([*PIP, "install", *OFFLINE, "-t", folder, wheel(folder / "from")], check=True)
    env = os.environ | {"PYTHONPATH": str(folder), "PATH": str(folder / "bin")}
    return lambda *command: subprocess.check_output(command, cwd=folder.parent, env=env, text=True)


@pytest.fixture(scope="module")
def site(installed, tmp_path_factory):
    folder = tmp_path_factory.mktemp("web") / "~staff" / "week 1"
    installed("pgm-lab", "publish", "--out", folder)
    return folder


@pytest.fixture(scope="module")
def single(installed, tmp_path_factory):
    file = tmp_path_factory.mktemp("mail") / "lesson.html"
    installed("pgm-lab", "export", LINK, "--out", file)
    return file


class Quiet(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@pytest.fixture(scope="module", params=["disk", "sub-path"])
def address(request, site):
    if request.param == "disk":
        yield site.as_uri()
        return
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Quiet, directory=site.parents[1])) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/~staff/week%201"
        server.shutdown()


@pytest.fixture
def offline(browser):
    with visitor(browser, offline=True) as page:
        yield page


def first_question(page_name):
    """Its key, and a typical mistake."""
    (text,) = [text for text in built_in().chapters if text.page == page_name]
    found = re.search(r"^!\[.*\(/practice\?kind=(\w+)&level=(\d)&seed=(\d+)", text.markdown, re.M)
    return question(found[1], int(found[2]), int(found[3]))


def test_the_course_is_small_whole_and_has_no_dead_control(site, single):
    assert sum(file.stat().st_size for file in site.rglob("*")) < 15e6
    assert single.stat().st_size < 2e6
    for file in site.glob("*.html"):
        for target in re.findall(r'(?:href|src)="(?!data:)([^"]+)"', file.read_text("utf-8")):
            assert (site / urlsplit(target).path).is_file()
    found = [x for file in site.glob("*/*.js") for x in recordings_in(file.read_text("utf-8"))]
    assert len(found) > 5 * len(CHAPTERS)
    for recording in found:
        assert_nothing_is_dead(recording)


def test_an_installed_model_draws_itself(installed):
    model = "pgm.Model([pgm.Factor([pgm.Variable('A', 2)], [1, 2])])"
    code = f"import pgm_core as pgm; print({model}._repr_html_())"
    assert "<img" in installed(sys.executable, "-c", code)


def answer(figure, texts):
    for box, text in zip(figure.locator(".answers .field input").all(), texts, strict=True):
        box.fill(text)
    box.press("Enter")
    return figure.locator(".feedback")


def test_every_chapter_is_stepped_and_answered_in_chromium(browser, address):
    with visitor(browser, offline=address.startswith("file")) as page:
        page.goto(f"{address}/index.html")
        page.locator(".contents > li > a").first.click()
        for name in CHAPTERS:
            expect(page).to_have_url(f"{address}/{name}")
            expect(page.locator("[data-figure] .view").first).to_be_visible()
            expect(page.locator("[data-figure]:not(:has(.view)), .graph:empty")).to_have_count(0)
            figure = page.locator(f"[data-figure]:has({NEXT})").first.element_handle()
            before = figure.query_selector("output").inner_text()
            figure.query_selector(NEXT).click()
            assert figure.query_selector("output").inner_text() != before
            page.locator(".quiz .good summary").first.click()
            expect(page.locator(".quiz .good p").first).to_be_visible()
            expect(page.locator(".refusal, merror")).to_have_count(0)
            if name == "message-passing.html":
                key = first_question(name).answer()[0]
                expect(answer(page.locator(EXERCISE).first, key)).to_contain_text("Right")
            if name != CHAPTERS[-1]:
                page.locator(".onward").get_by_role("link", name="Next chapter").click()


def test_every_chapter_is_stepped_and_answered_in_firefox(firefox, address):  # noqa: F811
    for name in CHAPTERS:
        firefox.open(f"{address}/{name}")
        firefox.find("[data-figure] .view")
        firefox.until(lambda: not firefox.all("[data-figure]:not(:has(.view)), .graph:empty"))
        label = firefox.find(f".stepper:has({NEXT}) output")
        before = label.text
        firefox.click(NEXT)
        assert label.text != before
        firefox.click(".quiz .good summary")
        assert firefox.find(".quiz .good p").is_displayed()
        if name == "message-passing.html":
            boxes = firefox.all(f"{EXERCISE} .answers input")
            for box, text in zip(boxes, first_question(name).answer()[0], strict=False):
                box.send_keys(text)
            firefox.press(Keys.ENTER)
            firefox.find(".feedback.good")
        assert not firefox.faults()


def test_a_single_file_steps_and_presents_in_firefox(firefox, single):  # noqa: F811
    firefox.open(single.as_uri())
    firefox.find(".graph canvas")
    firefox.press(Keys.ARROW_RIGHT, "p")
    firefox.find(".pgm.slide")
    assert firefox.run("return location.search") == "?step=3"


def test_an_exercise_names_a_mistake_helps_and_keeps_the_work(offline, site):
    offline.goto((site / "message-passing.html").as_uri())
    figure, asked = offline.locator(EXERCISE).first, first_question("message-passing.html")
    expect(figure.locator(".answers")).to_be_visible()
    mistake, key = asked.mistakes[0], asked.answer()[0]
    expect(answer(figure, ["<b>"] * len(key))).to_contain_text("<b> is not a number")
    expect(answer(figure, asked.answer(mistake)[0])).to_contain_text(mistake.title)
    expect(figure.locator(".field.bad").first).to_contain_text("✗")
    press(figure, "help")
    expect(figure).to_contain_text("Hint.")
    expect(answer(figure, key)).to_contain_text("Right")
    press(figure, "help")
    expect(figure).to_contain_text("Worked solution")
    expect(figure.locator(".answers input").first).to_have_value(key[0])
    press(figure, "another")
    expect(figure.locator(".answers input").first).to_have_value("")
    expect(figure).not_to_contain_text("Worked solution")


def test_a_figure_opens_on_its_own_and_the_address_keeps_its_choice(offline, site):
    offline.goto((site / "loopy.html").as_uri())
    offline.locator("figcaption", has_text="damping").last.get_by_role("link").last.click()
    damping = offline.locator('[data-key="damping"] select')
    expect(offline.locator("h1")).to_have_text("Loopy propagation")
    damping.select_option(index=3)
    chosen = damping.input_value()
    expect(offline).to_have_url(re.compile("choice="))
    step(offline, "last")
    sentence = offline.locator(".sentence").inner_text()
    offline.reload()
    expect(offline.locator(".sentence")).to_have_text(sentence, use_inner_text=True)
    expect(damping).to_have_value(chosen)
    expect(offline.locator(".view svg").first).to_be_visible()
    offline.go_back()
    expect(damping).not_to_have_value(chosen)


def test_a_single_file_has_the_whole_player(offline, single):
    offline.clock.install()
    offline.goto(single.as_uri())
    expect(offline.locator("output")).to_contain_text("Step 2 of")
    offline.keyboard.press("ArrowRight")
    assert params(offline) == {"step": "3"}
    step(offline, "play")
    offline.clock.run_for(20_000)
    expect(offline.locator(NEXT)).to_have_count(0)
    scale = ask_graph(offline, "tree", "g.network.getScale()")
    offline.locator(".graph").first.hover()
    offline.get_by_label("Zoom in").click()
    assert ask_graph(offline, "tree", "g.network.getScale()") > scale
    press(offline, "glossary")
    expect(offline.get_by_role("dialog")).to_contain_text("Sepset")
    offline.keyboard.press("Escape")
    press(offline, "present")
    expect(offline.locator(".pgm.slide")).to_be_visible()
    expect(offline.locator(".site-bar")).to_be_hidden()


def test_download_gives_the_view_at_its_step(page, lab, offline, tmp_path):
    visit(page, f"{lab}/clique-tree?model=asia&step=3")
    sentence = page.locator(".sentence").first.inner_text()
    press(page, "download")
    name, content = download(page, page.get_by_role("button", name="Web page"))
    (tmp_path / name).write_bytes(content)
    offline.goto((tmp_path / name).as_uri())
    expect(offline.locator(".sentence").first).to_have_text(sentence, use_inner_text=True)


def test_a_lesson_steps_in_a_cell_and_in_a_sandbox(offline, single, tmp_path):
    cell = show("clique-tree", sample("asia"))._repr_html_()
    boxed = f'<iframe sandbox="allow-scripts" src="{single.as_uri()}" width=1200 height=700>'
    (tmp_path / "cells.html").write_text(f"<meta charset=utf-8>{cell}{boxed}", encoding="utf-8")
    offline.goto((tmp_path / "cells.html").as_uri())
    for k, reached in enumerate(["Step 1 of", "Step 3 of"]):
        frame = offline.locator("iframe").nth(k).content_frame
        frame.locator(NEXT).click()
        expect(frame.locator("output")).to_contain_text(reached)
        expect(frame.locator("canvas").first).to_be_visible()
    assert offline.frames[1].evaluate("document.documentElement.scrollHeight <= innerHeight + 1")


@pytest.mark.parametrize("name", ["index.html", "message-passing.html"])
def test_a_page_fits_a_phone_keeps_its_theme_and_prints_light(offline, site, name):
    def paper():
        return offline.evaluate("getComputedStyle(document.body).backgroundColor")

    offline.set_viewport_size({"width": 390, "height": 844})
    offline.goto((site / name).as_uri())
    light = paper()
    offline.get_by_label("Light or dark").click()
    offline.reload()
    expect(offline.locator(".live-region")).to_be_attached()
    expect(offline.locator("[data-figure]:not(:has(.view)), .graph:empty")).to_have_count(0)
    assert paper() != light
    assert offline.evaluate("document.documentElement.scrollWidth") <= 390
    found = Axe().run(offline).response["violations"]
    assert not [x["id"] for x in found if x["impact"] in ("serious", "critical")]
    offline.emulate_media(media="print")
    assert paper() == light
    expect(offline.locator(".site-bar")).to_be_hidden()
