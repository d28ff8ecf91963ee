import itertools

import pytest

from pgm_core.lifting.generated_models import employees
from tests.models import SAMPLES, binary_model, grid
from tests.pages.driver import errors, graphs, markup, overlapping, run, text, visit, walk
from tests.pages.odd_models import MARKUP, ODD_MODELS

WITH_A_MODEL = ["clique-tree", "message-passing", "hacp"]
TABS = {
    "clique-tree": ["orders", "factors"],
    "message-passing": ["arithmetic", "beliefs", "tree", "code"],
    "hacp": ["levels", "distances", "tables", "method"],
}


@pytest.mark.parametrize("stem", SAMPLES)
@pytest.mark.parametrize("route", WITH_A_MODEL)
def test_every_step_of_every_sample_has_still_nodes_that_do_not_overlap(route, stem):
    places = {}
    for app in walk(visit(route, model=stem, level="0")):
        assert not errors(app)
        assert "✗" not in text(app)
        for k, graph in enumerate(graphs(app)):
            assert not overlapping(graph)
            for node in graph["nodes"]:
                at = node["x"], node["y"]
                assert places.setdefault((k, node["id"]), at) == at
    assert places


@pytest.mark.parametrize("method", ["triangulation", "elimination"])
def test_both_methods_end_on_the_textbook_tree(method):
    *_, app = walk(visit("clique-tree", method=method))
    tree = graphs(app)[1]
    assert {(e["from"], e["to"]): e["label"] for e in tree["edges"]} == {
        ("1", "2"): "D",
        ("2", "3"): "G, I",
        ("3", "5"): "G, S",
        ("4", "5"): "G, J",
    }
    assert "3: {G, S, I} P(I) · P(S | I)" in text(app)


def test_the_steps_name_marriages_fill_and_weights():
    assert "adding I–D, L–S and G–J" in text(visit("clique-tree", step="1"))
    assert "fill G–S" in text(visit("clique-tree", step="4"))
    weights = sorted(e["label"] for e in graphs(visit("clique-tree", step="11"))[1]["edges"])
    assert "".join(weights) == "1111222"


def test_an_own_order_changes_the_cost():
    app = run(visit("clique-tree").multiselect(key="order").set_value(list("GISLHCDJ")))
    assert "5width 9fill edges" in text(app)


def test_a_message_shows_its_arrow_tables_and_zeros():
    app = visit("message-passing", step="5")
    [now] = [e for e in graphs(app)[0]["edges"] if e["width"] == 5]
    assert (now["from"], now["to"], now["arrows"]["from"]["enabled"]) == ("3", "5", True)
    assert "g1 s0 0.09 0.27 0.01 0.63 0.14 g1 s1 0.04 0.09 0.06 0.81 0.0825" in text(app)
    assert "In 3 rows, 0/0 = 0" in text(app)
    assert "✓ β3 is the same under both" in text(app)


def test_a_hub_says_how_many_incoming_messages_are_not_shown():
    assert "2 more δ than shown" in text(visit("message-passing", model="employees", step="8"))


def test_posteriors_follow_the_evidence():
    app = visit("message-passing", step="last")
    assert "P(evidence) = 0.0554218" in text(app)
    assert "i1 0.7364" in text(app)
    assert "i1 0.07895" in text(run(app.multiselect(key="evidence").set_value(["G:g3"])))
    run(app.multiselect(key="evidence").set_value(["G:g3", "G:g2", "D:d1"]))
    assert "i1 0.3396" in text(app)  # g2 has replaced g3
    assert "i1 0.3 " in text(run(app.multiselect(key="evidence").set_value([])))


def test_impossible_evidence_is_explained_and_kept():
    app = visit("message-passing", model="asia", evidence=["Tub:yes", "Either:no"])
    assert "Tub = yes, Either = no has probability zero" in errors(app)[0]
    assert app.multiselect(key="evidence").value == ["Tub:yes", "Either:no"]


def test_the_root_sets_the_schedule():
    assert "Upward pass: 4 → 5" in text(visit("message-passing", root="1", step="1"))


def test_division_opens_on_slide_26():
    shown = text(visit("factor-division"))
    assert "a0 b0 0.5 / 0.8 = 0.625 0.625 × 0.8 = 0.5 ✓" in shown
    assert "a1 b1 0 / 0 = 0 by definition" in shown


def test_x_over_zero_is_explained_at_its_cell():
    shown = text(visit("factor-division", preset="undefined"))
    assert "a1 b1 0.1 / 0 is undefined ✗ no number times 0 gives 0.1 a2 b0 0.3 / 0.6" in shown


def test_slide_28_gives_the_message_back():
    shown = text(visit("factor-division", preset="slide28"))
    assert "0.6 0.03833 0.03833" in shown
    assert "✓ The quotient is δ2→1" in shown


def test_changing_the_structure_keeps_the_numbers_that_still_apply():
    app = visit("factor-division")
    run(app.number_input(key="states_0").set_value(4))
    run(app.multiselect(key="dividend_scope").set_value(["A", "B", "C"]))
    assert "a0 b1 c1 0.2 / 0.8 = 0.25" in text(app)
    run(app.multiselect(key="divisor_scope").set_value(["A", "D"]))
    assert "depends on D, but the dividend does not" in errors(app)[0]


def test_the_level_drives_graphs_figures_and_tables():
    app = visit("hacp", model="four_factors", epsilon="0.13", tab="tables")
    assert "4 → 2factor classes" in text(app)
    assert "0.168error bound" in text(app)
    assert "100 108 112 106.667" in text(app)
    assert [len(graph["nodes"]) for graph in graphs(app)] == [9, 5]
    run(app.select_slider(key="level_slider").set_value(3))
    assert [len(graph["nodes"]) for graph in graphs(app)] == [9, 3]


def test_an_allowed_deviation_gives_the_level():
    app = visit("hacp", model="four_factors", level="3")
    run(app.text_input(key="deviation").set_value("6"))
    assert "6 is above 1" in errors(app)[0]
    run(app.text_input(key="deviation").set_value("6%"))
    assert "that is level 1" in text(app)
    assert app.select_slider(key="level_slider").value == 1


def test_commutative_arguments_are_shown_counted():
    app = visit("hacp", binary_model(("AB", [1, 2, 2, 3])), tab="tables")
    assert "[2, 0] 1 [1, 1] 2 [0, 2] 3" in text(app)


@pytest.mark.parametrize("name", ODD_MODELS)
@pytest.mark.parametrize("route", WITH_A_MODEL)
def test_odd_models(route, name):
    for step, tab in zip(["0", "1", "3", "last"], itertools.cycle(TABS[route])):
        app = visit(route, ODD_MODELS[name], step=step, level=step, tab=tab)
        assert not errors(app)
        assert graphs(app)[0]["nodes"]


def test_a_large_tree_shows_posteriors_without_steps():
    app = visit("message-passing", grid(14))
    assert "too many to keep every step" in text(app)
    assert "Marginals" in text(app)


def test_a_tree_past_the_limit_can_be_built_and_lifted_but_not_calibrated():
    model = grid(22)
    assert "the limit is 30,000,000" in errors(visit("message-passing", model))[0]
    assert "entries in all" in text(visit("clique-tree", model, step="last"))
    assert "The error was not measured" in text(visit("hacp", model))


def test_a_cluster_graph_past_the_limit_points_to_the_other_method():
    star = employees([(800, 0.1)])
    assert "Choose the method Variable elimination" in errors(visit("clique-tree", star))[0]
    assert not errors(visit("clique-tree", star, method="elimination"))


@pytest.mark.parametrize("route", WITH_A_MODEL)
def test_names_are_escaped(route):
    for step, tab in itertools.product(["0", "1", "2", "last"], TABS[route]):
        shown = markup(visit(route, MARKUP, step=step, tab=tab))
        assert "<u" not in shown.replace("<u>Underlined", "")
