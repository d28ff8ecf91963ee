"""Typed graphs, the search for chordality, and typed trees."""

import pytest

import pgm_core as pgm
from pgm_blocks import graph as looks
from pgm_blocks.content import Indicator
from pgm_blocks.controls import Link
from pgm_lessons.routes import WITH_A_MODEL
from pgm_lessons.settings import query_text
from pgm_lessons.shared import choices
from pgm_ui.render.html import render
from tests.models import SAMPLES, grid
from tests.odd_models import MARKUP, ODD_MODELS
from tests.reader import Reader, assert_works

SQUARE = "graph.A-B-C-D-A"


def type_graph(page, text):
    return page.act("graph", {"graph_text": text})


def type_tree(page, cliques, edges):
    return page.act("judge", {"cliques": cliques, "edges": edges})


def verdicts(page):
    return [indicator.good for indicator in page.blocks(Indicator)]


def having(page, look):
    return {name for name, node in page.graphs[0].nodes.items() if node.look == look}


@pytest.mark.parametrize(
    ("text", "query"),
    [("A – B; B – C\nD", "model=graph.A-B-C,D"), ("A → C ← B", "model=dag.A-C,B-C")],
)
def test_the_link_carries_a_typed_graph_readably(text, query):
    page = type_graph(Reader("clique-tree?step=3"), text)
    assert query_text(page.params) == query
    again = Reader(f"clique-tree?{query}")
    assert again.graphs[0].edges == page.graphs[0].edges
    assert query_text(again.act("graph", {}).params) == query  # the box holds the graph


def test_a_link_may_spell_out_its_arrows():
    for name in ("dag.A-C,B-C", "dag.A->C<-B", "graph.A->C,B->C"):
        assert choices.named(name).model.arrows == [("A", "C"), ("B", "C")]


def test_the_made_up_tables_never_change():
    assert choices.named("graph.A-B").model.factors[0].values.ravel() == pytest.approx([4, 8, 8, 6])
    assert choices.named("dag.A-B").model.factors[1].values.ravel() == pytest.approx(
        [0.7, 0.3, 0.3, 0.7]
    )


@pytest.mark.parametrize("route", sorted(WITH_A_MODEL - {"clique-tree"}))
@pytest.mark.parametrize("text", ["A-B-C-A", "A->B->C"])
def test_a_typed_graph_follows_the_visitor_and_its_tables_are_called_made_up(route, text):
    page = type_graph(Reader("clique-tree"), text)
    name = page.params["model"]
    assert not page.notices
    page.open(route)
    assert_works(page.act("tab", "save") if route == "your-model" else page, "made-up tables")
    assert page.params["model"] == name
    assert name in page.open("clique-tree?model=asia").control("model").options


def test_a_name_on_its_own_is_pointed_out():
    [notice] = type_graph(Reader("clique-tree"), "A, B -> C; A -> D").notices
    assert notice == "Read as a node, and not as an edge's end: A."


def test_a_refused_graph_changes_nothing():
    page = Reader("clique-tree?model=asia")
    assert "directed cycle" in type_graph(page, "A->B->A").refusal
    assert "the limit is 6,000" in type_graph(page, "-".join(map(str, range(2000)))).refusal
    assert page.params == {"model": "asia"}
    assert "joins A to itself" in Reader("clique-tree?model=graph.A-A").notices[0]


def test_the_search_ends_in_a_chordless_cycle():
    page = Reader("clique-tree?view=chordal&step=4")
    assert page.graphs[0].badges == {"S": "1", "L": "1", "J": "1", "H": "1"}
    assert "G and S are not joined" in page.go(6).sentence
    assert "L–G–I–S–L" in page.go(7).text
    assert having(page, looks.BAD) == {*"LGIS"}
    red = {frozenset(e[:2]) for e in page.graphs[0].edges if e.look.colour == looks.BAD.border}
    assert red == set(map(frozenset, ["LG", "GI", "IS", "SL"]))
    assert verdicts(page.act("filled", True).go(9)) == [True]


def test_the_perfect_order_adds_no_fill_where_it_is_used():
    page = Reader("clique-tree?view=chordal", model=f"{SQUARE},A-C").act("start", "D").go(5)
    assert "A perfect elimination order: B, C, A, D" in page.text
    assert "0 fill edges" in page.follow("Eliminate in this order").go(6).text


def test_the_search_starts_at_its_first_step():
    assert Reader("clique-tree?step=5").act("view", "chordal").params == {"view": "chordal"}


@pytest.mark.parametrize(
    ("cliques", "edges", "good", "why"),
    [
        ("ABC, ACD", "1-2", [True, True, True], "All three conditions hold"),
        ("AB, BC, CD, DA", "1-2-3-4", [True, False, True], "No tree on these cliques"),
        ("AB, BC, CD, DA", "1-2-3-4-1", [False, False, True], "form a cycle"),
        ("ABC, ACD", "", [False, False, True], "though both hold A"),
        ("AB, CD", "", [False, True, False], "not connected"),
        ("AB, BC, CD", "1-2-3", [True, True, False], "φ(D, A), so that factor would be left out"),
        ("ABC, ACDE", "1-2", [True, True, False], "the model has no E"),
    ],
)
def test_each_condition_is_judged_on_its_own(cliques, edges, good, why):
    page = type_tree(Reader("clique-tree?view=judge", model=SQUARE), cliques, edges)
    assert_works(page, why)
    assert verdicts(page) == good
    assert Reader("clique-tree", **page.params).text == page.text


def test_a_broken_path_is_drawn_and_can_be_mended():
    page = Reader("clique-tree?view=judge").act("judge", {"edges": "1-2, 2-3, 3-4, 3-5"})
    assert page.sentence.startswith("Running intersection fails for J")
    assert (having(page, looks.NOW), having(page, looks.LACKING)) == ({"4", "5"}, {"3"})
    assert verdicts(page.act("mend")) == [True] * 3
    assert page.act("start_over").params == {"view": "judge"}


def test_a_damaged_tree_in_a_link_is_left_out_with_a_notice():
    assert "cliques=A? was left out" in Reader("clique-tree?view=judge&cliques=A?").notices[0]
    page = Reader("clique-tree?view=judge&cliques=CD,DI&edges=1-9")
    assert "edges=1-9 was left out" in page.notices[0]
    assert len(page.graphs[0].nodes) == 2


def assert_both_views_work(upload=None, **params):
    for filled in "01":
        page = Reader("clique-tree?view=chordal", upload, filled=filled, **params)
        for step in (0, 1, page.last - 1, page.last):
            assert_works(page.go(step))
    assert verdicts(page) == [True]
    assert_works(page.act("view", "judge"), "✓ A clique tree|too large to start from")
    if page.graphs:
        assert_works(page.act("judge", {}), "✓ A clique tree")
        assert_works(page.act("judge", {"edges": ""}))


@pytest.mark.parametrize("stem", SAMPLES)
def test_samples(stem):
    assert_both_views_work(model=stem)


@pytest.mark.parametrize("model", [*ODD_MODELS.values(), MARKUP, grid(8)])
def test_odd_models(model):
    assert_both_views_work(model)


@pytest.mark.parametrize("name", ["alarm", "barley"])
def test_networks(networks, name):
    assert_both_views_work(pgm.load(next(networks.glob(f"bnlearn/{name}.bif*"))))


def test_names_stay_text():
    for params in [{"view": "chordal"}, {"view": "judge"}, {"view": "judge", "cliques": "<u1>"}]:
        for page in Reader("clique-tree", MARKUP, **params).walk():
            shown = "".join(map(render, page.frame.body))
            assert "&lt;u" in shown
            assert "<u" not in shown


def test_the_things_to_try_open():
    for link in Reader("clique-tree?view=judge").blocks(Link):
        page = Reader(link.route, **link.params)
        assert_works(page)
        assert not page.notices
