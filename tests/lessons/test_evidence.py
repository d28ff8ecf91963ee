"""The evidence control, and likelihoods in links."""

import pytest

import pgm_core as pgm
from pgm_blocks.controls import Popover
from pgm_lessons.routes import WORK
from tests.reader import Reader, assert_works

PAGE = "/message-passing?model=student&step=last"
SOFT = "G:0.1:0.2:0.7"


def test_a_likelihood_is_added_weighted_replaced_and_removed():
    page = Reader(PAGE, evidence=[]).act("evidence", ["add", "λ G"])
    assert page.params["evidence"] == "G:1:1:1"
    assert page.act("evidence G", "0.1, 0.2, 0.7").params["evidence"] == SOFT
    assert "g1 0.1069 g2 0.1703 g3 0.7227" in page.text
    assert page.act("evidence", ["add", "S:s1"]).params["evidence"] == [SOFT, "S:s1"]
    assert page.act("evidence", ["add", "G:g2"]).params["evidence"] == ["G:g2", "S:s1"]
    assert page.act("evidence", ["add", "λ S"]).params["evidence"] == ["G:g2", "S:1:1"]
    assert page.act("evidence", ["remove", "λ S"]).params["evidence"] == "G:g2"


@pytest.mark.parametrize(
    ("typed", "refusal"),
    [
        ("1 2", "a weight for each state of G (g1, g2, g3)"),
        ("", "a weight for each state"),
        ("1,,2", "a weight for each state"),
        ("1 x 2", "x is not a number"),
        ("1 -2 3", "0 or more"),
        ("0 0 0", "at least one weight above 0"),
    ],
)
def test_bad_weights_are_refused_and_the_old_ones_stay(typed, refusal):
    page = Reader(PAGE, evidence=SOFT).act("evidence G", typed)
    assert refusal in page.refusal
    assert page.params["evidence"] == SOFT


@pytest.mark.parametrize("text", ["G:1:2", "G:0:0:0", "G:1:nan:1", "G:1:-1:1", "Z:1:1", "G", ":"])
def test_a_link_with_a_bad_likelihood_opens_without_it(text):
    page = Reader(PAGE, evidence=text)
    assert "variable:weight:weight" in page.notices[0]
    assert_works(page)


def test_names_with_colons_keep_states_and_weights_apart():
    odds = pgm.Variable("a:b", ["1:1", "2:1"])
    page = Reader(PAGE, upload=pgm.Model([pgm.Factor([odds], [1, 3])]))
    assert "1:1 0.25" in page.act("evidence", ["add", "λ a%3Ab"]).text
    assert "1:1 0.4 " in page.act("evidence a:b", "2 1").text
    assert "1:1 0 " in page.act("evidence", ["add", "a:b:2:1"]).text


def test_the_weights_of_many_likelihoods_go_behind_a_button():
    page = Reader(PAGE, evidence=[SOFT, "S:1:2", "L:1e300:1e-300"])
    assert "Weights" in [popover.label for popover in page.blocks(Popover)]
    assert page.act("evidence S", "1/2 3").params["evidence"] == [SOFT, "S:0.5:3", "L:1e300:1e-300"]


@pytest.mark.parametrize("route", [route for route, work in WORK.items() if "evidence" in work])
def test_every_view_that_takes_evidence_takes_a_likelihood(route):
    first = Reader(f"/{route}?model=student", evidence=[SOFT, "S:s1"])
    switch = first.control("view")
    for view in switch.options if switch else [None]:
        page = Reader(f"/{route}?model=student", evidence=[SOFT, "S:s1"], view=view)
        for step in sorted({0, min(1, page.last), page.last}) if page.last else [None]:
            assert_works(page if step is None else page.go(step))
            assert not page.notices and "(0.1, 0.2" not in page.text


def test_colour_passing_refuses_a_likelihood_with_a_reason():
    page = Reader("/hacp?model=four_factors&view=colours", evidence="X1:1:2")
    assert "observed states, not likelihoods" in page.notices[0]
    assert not any("λ" in key for key in page.control("evidence").options)
    assert_works(page)
