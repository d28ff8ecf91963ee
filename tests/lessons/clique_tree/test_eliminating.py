import pytest

from tests.models import binary_model, grid
from tests.reader import Reader, assert_works

LINK = "clique-tree?view=eliminate"


def test_each_candidate_shows_its_cost():
    page = Reader(LINK)
    assert "G D, I, L and 2 more 7 96" in page.text
    graph = page.graphs[0]
    assert (graph.badges["G"], graph.badges["C"]) == ("+7 · 96", "+0 · 4")
    assert graph.nodes["G"].tip == "Grade: 7 fill edges, 96 entries"


def test_a_costly_choice_is_pointed_out_and_can_be_undone():
    page = Reader(LINK).act("network", ["G"])
    assert "needs a table of 96 entries. C would have added none" in page.sentence
    assert "7 fill edges so far 96 largest table so far" in page.text
    assert "G is gone already" in page.act("network", ["G"]).sentence
    assert page.params["order"] == "G"
    assert "Click a variable" in page.act("undo").sentence


@pytest.mark.parametrize("control", ["eliminate", "pick"])
def test_the_menu_and_the_table_do_what_a_click_does(control):
    page = Reader(LINK)
    for x in "CDIHGSLJ":
        page.act(control, x)
    assert "1 fill edge the graph is chordal" in page.sentence
    assert "64 table entries in all. ✓ No order does better" in page.sentence
    assert "Click one clique" in page.follow("join your cliques").sentence
    assert page.params["order"] == list("CDIHGSLJ")


def test_a_pick_that_is_no_variable_changes_nothing():
    assert Reader(LINK).act("pick", "P(I)").params == {"view": "eliminate"}


def test_a_finished_order_is_judged():
    page = Reader(LINK, order=list("GISLHCDJ"))
    assert page.sentence.endswith("The best order needs 64. Can be beaten: try again")
    assert "Click a variable" in page.act("start_over").sentence
    assert "Can be beaten" in page.act("undo").sentence


def test_a_larger_model_is_compared_with_the_heuristics_alone():
    page = Reader(LINK, grid(4)).act("finish_for_me")
    assert "only up to 12 variables" in page.text
    assert_works(page, "Matches the best heuristic|The best order below")
    assert "Click a variable" in page.act("undo").sentence


def test_an_order_past_the_limit_is_refused_and_can_be_taken_back():
    star = binary_model(*((["hub", f"x{k}"], [1, 2, 3, 4]) for k in range(90)))
    page = Reader(LINK, star).act("eliminate", "hub")
    assert "limit" in page.errors[0]
    assert_works(page.act("undo"), "Click a variable")
