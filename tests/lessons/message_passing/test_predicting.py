"""Predict first."""

import re

import pytest

import pgm_core as pgm
from pgm_blocks.charts import Bars, Chart
from pgm_blocks.controls import Field, Handout
from pgm_blocks.text import plain
from pgm_lessons.message_passing.stepping import TABS
from pgm_ui.render.html import render
from tests.lessons.message_passing.reading import lesson
from tests.models import var
from tests.odd_models import ODD_MODELS


def check(page, *texts):
    for box, text in zip(page.blocks(Field), texts, strict=True):
        page.act(box.key, text)
    return page.act("check")


@pytest.mark.parametrize("view", ["messages", "cell", "marginal"])
@pytest.mark.parametrize("tab", TABS)
def test_nothing_gives_a_hidden_message_away(view, tab):
    page = lesson("predict=1&clique=3", view=view, tab=tab)
    for step in range(4):  # the earlier messages have been answered, and this one has not
        if page.go(step).frame.waits and step < 3:
            check(page, *["7"] * len(page.blocks(Field))).act("reveal")
        assert not re.search("0.1846|0.0522|0.0381", "".join(map(render, page.frame.body)))
    assert "Predict 3 → 5" in page.sentence


def test_play_stops_at_each_message_that_has_not_been_tried():
    page = lesson("step=1").act("predict", True)
    check(page, "0.6", "2/5")
    assert [k for k in range(10) if not page.go(k).frame.waits] == [0, 1, 9]


@pytest.mark.parametrize(("step", "is_over"), [("0", False), ("last", True)])
def test_what_holds_later_messages_waits_for_the_end(step, is_over):
    page = lesson("predict=1&tab=beliefs&view=marginal", step=step)
    assert bool(page.blocks(Handout)) == ("calibrated β" in page.text) == is_over
    assert bool(page.blocks(Bars)[0].cards[0].tick) == bool(page.blocks(Chart)[0].legend) == is_over
    assert ("of 4 right" in page.sentence) == is_over
    assert not page.go(8).blocks(Handout)


def test_a_message_is_shown_once_it_is_predicted_or_tried():
    page = lesson("predict=1&step=1")
    assert page.act("reveal").frame.waits
    assert check(page, "", "x").act("reveal").frame.waits
    assert "Summed out the wrong variable" in check(page, "1/2", "1/2").text
    assert "Hint:" in page.sentence
    assert "Predicted right" in check(page, "0,6", "0,4").sentence
    assert "Predict 2 → 3" in page.go(2).sentence
    assert "0.168" not in check(page, *"123456").text
    assert "0.168" in page.act("reveal").text
    assert "Predict" not in page.go(1).sentence
    assert "Predict 1 → 2" in page.act("evidence", ["add", "C:c0"]).sentence


def test_what_was_typed_is_still_there_after_next_and_back():
    page = lesson("predict=1&step=1")
    page.act(page.blocks(Field)[0].key, "0.6")
    assert [box.value for box in page.go(2).go(1).blocks(Field)] == ["0.6", ""]


def test_a_repeat_is_hidden_as_long_as_its_first_sending_is():
    page = lesson("predict=1&send=1-2&send=1-2")
    assert "Predict 1 → 2" in page.sentence
    assert not check(page.go(1), "0.6", "0.4").go(2).frame.waits


def test_an_early_message_is_predicted_as_belief_update_sends_it():
    page = lesson("predict=1&send=2-1")
    assert "only belief update sends. Work out σ_2→1" in page.sentence
    assert "Predicted right" in check(page, "2", "2").sentence


def test_a_message_too_large_for_work_by_hand_is_hidden_until_asked_for():
    a, b, c = var("A", 20), var("B", 20), var("C")
    model = pgm.Model([pgm.Factor([a, b], [7] * 400), pgm.Factor([b, c], [7] * 40)])
    page = lesson("predict=1&step=1", model)
    assert "too much to work by hand" in page.sentence
    assert "Upward pass" in page.act("reveal").sentence


def test_names_stay_text_in_a_prediction():
    a, b, c = (pgm.Variable(x, ["*x*", "<i>"]) for x in ("**a**", "b_{1}", "<u>c^{2}"))
    model = pgm.Model([pgm.Factor([a, b], [1, 2, 3, 9]), pgm.Factor([b, c], [1, 2, 3, 9])])
    page = check(lesson("predict=1&step=1", model), "3", "12")
    assert "This is the sum over b_{1}" in page.text and "add up over **a**" in page.text
    assert [plain(box.label) for box in page.blocks(Field)] == ["✗ *x*", "✗ <i>"]


@pytest.mark.parametrize("name", ODD_MODELS)
def test_predicting_works_on_odd_models(name):
    page = lesson("predict=1&step=2", ODD_MODELS[name])
    if boxes := page.blocks(Field):
        assert "✗" in check(page, *["77"] * len(boxes)).text
    if page.frame.waits:
        page.act("reveal")
    assert not page.errors
    assert page.sentence == lesson("step=2", ODD_MODELS[name]).sentence
