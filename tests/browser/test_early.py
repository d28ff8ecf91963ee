"""What the browser shows ahead of React, straight from Streamlit's messages."""

import pytest
from playwright.sync_api import expect
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg

import pgm_core as pgm
from pgm_ui import early, palette
from tests.browser.actions import labels, press, says, settled, visit
from tests.models import sample

STOP_REACT = "() => { MessagePort.prototype.postMessage = () => {}; }"
KEEP_SOCKET = """{
  const { send } = WebSocket.prototype;
  WebSocket.prototype.send = function (data) { window.socket = this; send.call(this, data); };
}"""
IS_MARKED = """([chart, fill, at]) => String(at) === String(
  [...chart.querySelectorAll(`[fill="${fill}"]`)].map(({__data__: {datum}}) => [datum.x, datum.y])
)"""
RECEIVE = (
    "b => socket.dispatchEvent(new MessageEvent('message', {data: Uint8Array.from(b).buffer}))"
)


def assert_marks(page, level):
    levels = pgm.hierarchy(sample("four_factors"))
    epsilon = levels.epsilons[level]
    bound = pgm.max_deviation(epsilon, levels.m)
    charts = page.get_by_test_id("stVegaLiteChart")
    for k, at in enumerate([(epsilon, bound), (levels.m, bound), (bound, epsilon)], start=1):
        page.wait_for_function(IS_MARKED, arg=[charts.nth(k).element_handle(), palette.NOW, at])
    merged = charts.first.locator(f'[stroke="{palette.DONE}"]')
    expect(merged).to_have_count(3 * level)  # three lines for each merge


def test_a_step_shows_its_graphs_charts_and_sentence_without_react(page, lab):
    visit(page, f"{lab}/hacp?model=four_factors&level=1")
    assert_marks(page, 1)
    page.evaluate(STOP_REACT)
    press(page, "next")
    assert_marks(page, 2)
    says(page, "within 12%")
    assert "f1\n×3" in labels(page, "compressed")
    expect(page.locator("table.list tr.now td").first).to_have_text("1")  # React is behind


def test_the_marks_follow_a_change_of_view_and_theme(page, lab):
    visit(page, f"{lab}/hacp?model=four_factors&view=merges&step=last")
    page.locator(".st-key-view").get_by_text("Overview").click()
    says(page, "table groups")
    press(page, "last")
    assert_marks(page, 3)
    page.emulate_media(color_scheme="dark")
    press(page, "first")
    assert_marks(page, 0)


def test_the_quotient_needs_no_react(page, lab):
    visit(page, f"{lab}/factor-division")
    page.locator(".st-key-preset input").click()
    option = page.get_by_role("option", name="When it fails")
    option.hover()
    page.evaluate(STOP_REACT)
    option.click()
    expect(page.locator(".st-key-quotient")).to_contain_text("0.1 / 0 is undefined")


@pytest.mark.parametrize(
    "html, is_shown",
    [("<b>é 雨</b>" * 20, True), ('<b onclick="1">雨</b>', False), ("<img alt=a>雨", False)],
)
def test_only_plain_markup_goes_past_the_sanitiser(page, lab, html, is_shown):
    page.add_init_script(KEEP_SOCKET)
    visit(page, f"{lab}/message-passing")
    press(page, "next")
    says(page, "Clique 1")
    settled(page)
    page.evaluate(STOP_REACT)
    message = ForwardMsg(hash="0" * 32)
    message.metadata.delta_path[:] = [0, 0]
    message.delta.new_element.html.body = early.html("sentence", html)
    page.evaluate(RECEIVE, list(message.SerializeToString()))
    assert ("雨" in page.locator('[data-early="sentence"]').inner_text()) == is_shown
