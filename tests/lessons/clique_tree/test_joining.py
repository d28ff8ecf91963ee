import pytest

from pgm_blocks import graph as looks
from pgm_blocks.controls import Link
from tests.reader import Reader

LINK = "clique-tree?view=join"
SOLUTION = ["1-2", "2-3", "3-5", "4-5"]


def join(page, i, j):
    assert f"to join it to {i}," in page.act("cliques", [str(i)]).sentence
    return page.act("cliques", [str(j)])


def test_a_tree_is_joined_by_clicks_and_each_fault_is_named():
    page = Reader(LINK)
    for i, j in [(1, 2), (3, 2), (3, 5)]:
        join(page, i, j)
    assert "no path leads from clique 2 to 4, though both hold G" in page.sentence
    assert page.sentence.endswith("Not connected: 3 of 4 edges")
    assert "fails for J: it is in cliques 4 and 5, but not in 3" in join(page, 4, 3).sentence
    assert page.graphs[0].nodes["3"].label.endswith("✘")
    assert join(page, 4, 5).sentence.endswith("✗ A cycle")
    assert not any("your tree" in link.label for link in page.blocks(Link))
    assert page.act("cliques", ["3", "4"]).sentence.endswith("✓ A valid clique tree")
    assert page.params["edge"] == SOLUTION
    assert "form a cycle" in page.act("undo").sentence


def test_a_second_click_lets_go():
    assert join(Reader(LINK), 2, 2).params == {"view": "join"}


def test_the_menus_do_what_the_clicks_do():
    page = Reader(LINK).act("clique", "2").act("partner", "3")
    assert "1 of 4 edges" in page.sentence
    assert "P(I) is in clique 3" in page.act("factor", "P(I)").sentence
    page.act("target", "2")
    assert page.params == {"view": "join", "edge": "2-3", "assign": "P(I):2"}
    assert page.act("start_over").params == {"view": "join"}


def test_a_solution_can_be_shown_and_taken_back():
    page = Reader(LINK, edge=["1-2", "2-3", "3-4", "3-5"])
    assert "A valid clique tree" in page.act("show_a_solution").sentence
    assert "fails for J" in page.act("undo").sentence


@pytest.mark.parametrize(
    ("edge", "said"),
    [
        ("2-4", "no clique tree has the edge 2–4. Its ends share only G"),
        ("1-4", "no clique tree has the edge 1–4. Its ends share nothing"),
        ("2-3", "a link is missing"),
    ],
)
def test_a_dead_end_is_pointed_out(edge, said):
    assert said in Reader(LINK, edge=edge).sentence


@pytest.mark.parametrize(
    ("edges", "x", "said", "lit"),
    [
        (SOLUTION, "S", "S is in cliques 3 and 5. They form one connected subtree", [("3", "5")]),
        (SOLUTION, "C", "C is only in clique 1", []),
        (["1-2", "2-3"], "G", "They are in 3 pieces so far", [("2", "3")]),
    ],
)
def test_a_variable_lights_up_its_subtree(edges, x, said, lit):
    page = Reader(LINK, edge=edges).act("variable", x)
    assert said in page.sentence
    assert [edge[:2] for edge in page.graphs[0].edges if edge.look == looks.NOW_LINE] == lit


def test_a_factor_moves_only_to_a_clique_that_holds_its_variables():
    page = Reader(LINK, edge=SOLUTION)
    assert "No other holds all its variables" in page.act("pick", "P(C)").sentence
    assert "Cliques 2 and 3 hold all its variables" in page.act("pick", "P(I)").sentence
    assert "Clique 1 cannot hold P(I): it lacks I" in page.act("cliques", ["1"]).sentence
    assert "P(I) now belongs to clique 2" in page.act("cliques", ["2"]).sentence
    assert page.act("pick", "P(I)").act("cliques", ["3"]).params["assign"] == "P(I):3"
    page.act("undo").follow("pass messages on your tree")
    assert (page.params["edge"], page.params["assign"]) == (SOLUTION, "P(I):2")
    assert not page.notices


@pytest.mark.parametrize("view", ["watch", "eliminate", "join"])
@pytest.mark.parametrize("change", [("heuristic", "min-fill"), ("order", ["add", "G"])])
def test_another_order_says_that_it_takes_the_tree_apart_and_can_be_undone(view, change):
    page = Reader("clique-tree", view=view, edge=SOLUTION, assign="P(I):2").act(*change)
    assert "your own tree was taken apart" in page.sentence
    assert "edge" not in page.params
    if view == "watch":
        page.act("view", "join")
    page.act("undo")
    assert page.params.keys() == {"view", "edge", "assign"}
    assert (page.params["edge"], page.params["assign"]) == (SOLUTION, "P(I):2")
