"""What the player is sent."""

import gc
import weakref

import pytest

from pgm_core.inference.passing import belief_update
from pgm_lessons.cache import RESULTS
from pgm_lessons.routes import WITH_A_MODEL
from pgm_lessons.shared.choices import Choice
from pgm_lessons.visit import Visit
from pgm_ui.shell import replies
from pgm_ui.shell.replies import Request, reply
from tests.models import sample


def ask(visit=None, **request):
    return reply(visit or Visit(), "message-passing", Request(**request))


def test_a_page_comes_with_the_frame_of_its_step_and_all_that_frames_parts():
    answer = ask(query="step=4&root=9")
    assert (answer["page"]["query"], answer["page"]["last"]) == ("step=4", 9)
    assert "root=9 was left out" in answer["page"]["notices"]
    places = answer["frames"][4]["skeleton"].split('data-part="')[1:]
    assert places and {place.split('"')[0] for place in places} <= answer["parts"].keys()


def test_frames_come_in_the_order_asked_for_and_only_those_that_exist():
    assert next(iter(ask(want=[-1, 99, 7, 2])["frames"])) == 7


def test_stepping_sends_no_message_again(monkeypatch):
    visit = Visit(own=Choice("mine", sample("student")))
    ask(visit, query="model=upload&evidence=")
    monkeypatch.setattr(belief_update, "bu_message", None)
    for step in range(10):
        assert step in ask(visit, query="model=upload&evidence=", want=[step])["frames"]


def test_frames_of_a_model_that_the_server_has_lost_bring_the_page_that_asks_for_it():
    answer = ask(query="model=upload.0&step=3", want=[4])
    assert answer["page"]["last"] == 0
    assert "Upload it again" in "".join(answer["parts"].values())


def test_an_action_sees_the_step_on_screen():
    assert ask(query="step=3", key="root", value="2")["page"]["query"] == "step=3&root=2"


@pytest.mark.parametrize(("key", "value"), [("gone", None), ("root", "99"), ("upload", None)])
def test_a_control_or_a_choice_that_has_gone_does_nothing(key, value):
    assert ask(key=key, value=value) == {}


def test_a_fault_of_ours_is_logged_and_is_no_traceback_on_the_page(monkeypatch, caplog):
    monkeypatch.setattr(replies, "topbar", None)
    assert "server's log" in ask()["refusal"]
    assert "TypeError" in caplog.text


@pytest.mark.parametrize("route", sorted(WITH_A_MODEL))
def test_large_results_are_freed_as_soon_as_the_cache_lets_go(route):
    """The collector of cycles runs seldom, and a class would fill the memory before it does."""
    visit = Visit(own=Choice("mine", sample("asia")))
    model = weakref.ref(visit.own.model)
    gc.disable()
    try:
        assert reply(visit, route, Request(query="model=upload&step=last"))["frames"]
        RESULTS.clear()
        del visit
        assert model() is None
    finally:
        gc.enable()
