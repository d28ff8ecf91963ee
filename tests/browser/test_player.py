"""Stepping, which needs no server."""

import json
import re

import pytest
from playwright.sync_api import expect

from pgm_lessons.shared.own_link import model_parameter
from pgm_lessons.visit import Visit
from pgm_ui.render.network import VIS_FOLDER
from pgm_ui.server.adapter import PLAYER
from pgm_ui.shell.replies import Request, reply
from tests.browser.actions import (
    ask_graph,
    choose,
    graph,
    labels,
    loaded,
    node_place,
    params,
    says,
    settled,
    step,
    visit,
)
from tests.models import chain
from tests.reader import Reader

STEPPED = {
    "clique-tree?step=0": "step",
    "message-passing?step=0": "step",
    "calibrated-tree?view=invariant&step=0": "step",
    "hacp?view=cost&level=0": "level",
}

# Counts the frames in which the canvas was replaced or blank.
WATCH = """e => {
  const canvas = e.querySelector("canvas");
  window.watch = { frames: 0, bad: 0 };
  const look = () => {
    const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    watch.frames++;
    watch.bad += !canvas.isConnected || !data.some((byte) => byte);
    requestAnimationFrame(look);
  };
  look();
}"""


def slider(page):
    return page.get_by_role("slider", name="Step")


def shows(page, reader):
    """The step's label, and the sentence's letters and digits."""
    expect(page.locator(".stepper output")).to_have_text(
        reader.page.view.steps.label(reader.page.step)
    )
    shown = page.locator(".sentence").first.text_content()
    assert re.sub(r"[\W_]", "", shown) == re.sub(r"[\W_]", "", reader.sentence)


@pytest.mark.parametrize(("link", "parameter"), STEPPED.items())
def test_with_the_server_paused_a_lesson_steps_from_end_to_end(page, relay, link, parameter):
    visit(page, f"{relay.address}/{link}")
    loaded(page)
    expect(page.locator(".graph:empty")).to_have_count(0)
    with relay.paused():
        slider(page).focus()  # it must not take the keys for itself
        for k, reader in enumerate(Reader(link).walk()):
            shows(page, reader)
            assert params(page)[parameter] == str(k)
            page.keyboard.press(["ArrowRight", "PageDown"][k % 2])
        assert k > 3
        page.keyboard.press("PageUp")
        page.keyboard.press("ArrowLeft")
        shows(page, reader.go(k - 2))
        step(page, "first")
        shows(page, reader.go(0))
        slider(page).fill("2")
        shows(page, reader.go(2))
        assert page.get_by_test_id("stMain").evaluate("e => e.scrollTop") == 0


def test_the_step_on_screen_survives_a_reload_and_a_change_of_settings(page, lab):
    visit(page, f"{lab}/message-passing")
    entries = page.evaluate("history.length")
    step(page, "next")
    page.locator('[data-go="next"]').dblclick()
    assert page.evaluate("history.length") == entries
    page.reload()
    says(page, "3 → 5")
    choose(page, "evidence", "G = g3")
    settled(page)
    shows(page, Reader("message-passing", **params(page)))
    assert params(page)["step"] == "3"


def test_play_runs_to_the_end_and_pause_stops_it(page, lab):
    page.clock.install()
    visit(page, f"{lab}/message-passing?step=5")
    loaded(page)
    step(page, "play")
    says(page, "5 → 4")
    step(page, "pause")
    paused = params(page)
    page.clock.run_for(4000)
    assert params(page) == paused
    step(page, "play")
    page.clock.run_for(4000)
    says(page, "Calibrated")
    expect(page.locator('[data-go="play"]')).to_be_visible()


def test_a_long_run_is_loaded_around_the_visitor(page, lab):
    link = f"message-passing?model={model_parameter(chain(200, [1, 2, 3, 4]))}"
    reader = Reader(link)
    assert reader.last > 390
    visit(page, f"{lab}/{link}")
    slider(page).fill("330")
    shows(page, reader.go(330))
    for _ in range(20):
        page.keyboard.press("PageDown")
    shows(page, reader.go(350))
    step(page, "last")
    says(page, "Calibrated")


def test_a_graph_keeps_its_zoom_and_drag_and_is_never_blank(page, lab):
    visit(page, f"{lab}/message-passing")
    element = graph(page, "tree")
    element.hover(position=node_place(page, "tree", 4))
    page.mouse.down()
    page.mouse.move(600, 300, steps=5)
    page.mouse.up()
    element.hover()
    element.get_by_label("Zoom in").click()
    view = "[g.network.getScale(), g.network.getPosition('4'), g.network.getPosition('5')]"
    before, names = ask_graph(page, "tree", view), labels(page, "tree")
    assert before[1]["x"] < before[2]["x"] - 100
    element.evaluate(WATCH)
    for _ in range(8):
        step(page, "next")
    says(page, "2 → 1")
    choose(page, "evidence", "G = g3")
    settled(page)
    assert ask_graph(page, "tree", view) == before
    assert labels(page, "tree") != names
    watch = page.evaluate("watch")
    assert watch["frames"] > 8
    assert watch["bad"] == 0


def test_graphs_follow_the_theme_and_stay_readable_on_a_phone(page, lab):
    page.set_viewport_size({"width": 390, "height": 800})
    visit(page, f"{lab}/message-passing?step=5")
    assert ask_graph(page, "tree", "g.network.getScale()") > 0.6
    assert 0 < node_place(page, "tree", 5)["x"] < 390
    page.emulate_media(color_scheme="dark")
    dark = "e => e.graph.edges.get().every((edge) => edge.font.background === 'rgb(17, 22, 29)')"
    page.wait_for_function(dark, arg=page.locator(".drawing").element_handle())


def test_the_player_needs_no_streamlit(page):
    first = reply(Visit(), "message-passing", Request())
    for k in range(10):
        more = reply(Visit(), "message-passing", Request(want=[k]))
        first["frames"] |= more["frames"]
        first["parts"] |= more["parts"]
    html = """<!doctype html><meta charset="utf-8"><main></main><script type="module">
      import { Player } from "./player.js";
      const host = { parameters: [], vis: "vis-network.min.js" };
      new Player(document.querySelector("main"), host).start(await (await fetch("reply")).json());
    </script><link rel="stylesheet" href="styles/content.css">
    <link rel="stylesheet" href="styles/controls.css">"""

    def answer(route):
        name = route.request.url.removeprefix("http://127.0.0.1/")
        if name in ("", "reply"):
            route.fulfill(body=json.dumps(first) if name else html, content_type="text/html")
        else:
            route.fulfill(path=(VIS_FOLDER if name.startswith("vis") else PLAYER) / name)

    page.route("http://127.0.0.1/**", answer)
    page.goto("http://127.0.0.1/")
    step(page, "last")
    says(page, "Calibrated")
    assert "5: G, J, S, L ★✓" in labels(page, "tree")
