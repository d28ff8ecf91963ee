"""Colour passing, and the parfactor graph that it ends on."""

import re

import pytest

import pgm_core as pgm
from pgm_blocks.layout.arranging import READABLE
from pgm_lessons.hacp.colour_picture import PANEL
from pgm_lessons.shared.samples import SYMMETRIES, sample
from tests.models import SAMPLES, binary_model, var
from tests.odd_models import ODD_MODELS
from tests.reader import Reader, assert_works, overlapping


def lesson(upload=None, **params):
    return Reader("hacp?view=colours", upload, **params)


def labels(reader):
    return [node.label for node in reader.graphs[0].nodes.values()]


def assert_every_stage_works(upload=None, **params):
    assert_works(lesson(upload, **params), "First colours")
    reader = lesson(upload, level="last", step=2, **params)
    assert_works(reader, "Factors send their colours")
    assert_works(reader.go(reader.last), "Parfactor graph")


@pytest.mark.parametrize("name", [*SAMPLES, *SYMMETRIES, "epidemic-2-0-5", "employees-16-100-1"])
def test_every_sample(name):
    assert_every_stage_works(model=name)


@pytest.mark.parametrize("name", ODD_MODELS)
def test_odd_models(name):
    assert_every_stage_works(ODD_MODELS[name])


def test_alarm(networks):
    assert_every_stage_works(pgm.load(networks / "bnlearn/alarm.bif"))


def test_colours_split_by_signature_while_the_nodes_stay_put():
    steps = [(reader.text, reader.graphs[0]) for reader in lesson(model="permuted").walk()]
    assert "f2 over (C, B) 1 2 3 4 turned round from (B, C): 1 3 2 4" in steps[0][0]
    assert "Round 1: to factors" in steps[1][0]
    assert "#1 f1 and f2 (#2, #2) no split" in steps[1][0]
    assert "#2 A and C #1 at 1 keeps #2 #2 B 2 × #1 at 2 gets #3" in steps[2][0]
    assert "so the colours are final" in steps[-2][0]
    assert all(graph.layout.at == steps[0][1].layout.at for _, graph in steps[:-1])
    assert "f1 (A(E), B) |E| = 2" in steps[-1][0]


def test_an_edge_carries_its_senders_colour_to_the_receiver():
    _, to_factors, to_variables, *_ = (r.graphs[0] for r in lesson(model="permuted").walk())
    for graph, sender in ((to_factors, "b"), (to_variables, "a")):
        for edge in graph.edges:
            assert edge.look.colour == graph.nodes[getattr(edge, sender)].look.fill
            assert (edge.to, edge.back) == (sender == "a", sender == "b")
    assert {edge.b: edge.label for edge in to_factors.edges} == {"vA": "1", "vB": "2", "vC": "1"}


@pytest.mark.parametrize("name", SYMMETRIES)
def test_the_final_colours_are_the_classes_of_acp(name):
    reader = lesson(model=name)
    nodes = reader.go(reader.last - 1).graphs[0].nodes
    colours = {x[1:]: node.label.split("#")[1] for x, node in nodes.items()}
    drawn = {frozenset(x for x in colours if colours[x] == c) for c in colours.values()}
    lifted = pgm.acp(sample(name))
    assert drawn == set(map(frozenset, [*lifted.variable_classes, *lifted.factor_classes]))


def test_a_click_takes_a_variable_through_its_states_and_breaks_the_symmetry():
    reader = lesson(model="permuted", step=1)
    before = reader.params
    assert reader.act("colours", ["ff1"]).params == before
    assert "Nodes of colour #1 hear different things" in reader.act("colours", ["vA"]).sentence
    assert reader.graphs[0].nodes["vA"].tip == "A = true"
    assert reader.act("colours", ["vA"]).params["evidence"] == "A:false"
    assert "A observed false" in lesson(**reader.params | {"step": 0}).text
    assert "Nothing splits" in reader.act("colours", ["vA"]).sentence


def test_the_level_decides_which_tables_start_alike():
    reader = lesson(model="four_factors", level=0)
    assert "tables are equal" in reader.sentence
    assert "4 factor colours" in reader.sentence
    assert "grouped within ε = 0.3" in reader.act("level", "3").sentence
    assert reader.sentence.endswith("1 variable colour 1 factor colour")
    assert "X(E) stands for X1, X2, X3 and X4" in reader.go(reader.last).sentence
    assert "f1 ×4\n#1" in labels(reader)


def test_commutative_arguments_end_as_a_counting_variable():
    assert re.search(
        r"r over \(\{Com1, Com2, Com3\}, Rev\).*commute", lesson(model="commutative").text
    )
    reader = lesson(model="commutative", step="last")
    assert "r (#E[Com(E)], Rev) |E| = 3" in reader.text
    assert "[3, 0] 9 1 [2, 1] 7 3 [1, 2] 4 6 [0, 3] 2 8" in reader.text
    assert "#E" in [edge.label for edge in reader.graphs[0].edges]
    observed = lesson(model="commutative", step="last", evidence="Com1:high")
    assert "r (Com1, #E[Com(E)], Rev) |E| = 2" in observed.text
    assert any(label.startswith("Com1 = high") for label in labels(observed))


def test_logical_variables_that_would_share_a_letter_are_numbered():
    model = binary_model(*((x, [1, 2]) for x in "AB"), *((x, [1, 3]) for x in "CDE"))
    shown = lesson(model, level=0, step="last").text
    assert "|E₁| = 2" in shown
    assert "|E₂| = 3" in shown


def test_rings_get_no_logical_variables_and_a_warning():
    reader = lesson(model="rings", step="last")
    assert labels(reader) == ["A ×12\n#2", "f1 ×12\n#1"]
    assert "12 factors with no such form" in reader.text
    assert "P(A = true) = 0.703, but P(G = true) = 0.644" in reader.sentence
    assert "averaged" not in reader.sentence


def test_variables_in_no_factor_do_share_a_colour():
    sentence = lesson(pgm.Model([], [var("A"), var("B")]), step="last").sentence
    assert "Only variables that are in no factor share one. 2 → 1 variable classes" in sentence


@pytest.mark.parametrize("table", [[2, 1, 1, 3], [0, 1, 1, 0]])
def test_a_ring_with_equal_marginals_or_none_at_all_gets_no_warning(table):
    ring = binary_model(*((scope, table) for scope in ("AB", "BC", "CD", "DE", "EA")))
    sentence = lesson(ring, step="last").sentence
    assert "a class has only its size" in sentence
    assert "marginal" not in sentence


def test_a_long_list_is_paged_for_its_own_step_and_saved_whole():
    reader = lesson(model="employees", level=0, step=1)
    first_page = reader.tables[0]
    assert reader.act("signatures_1_page", 1).tables[0].rows == first_page.in_full().rows[6:12]
    assert reader.go(2).control("signatures_2_page").value == 1


def test_256_employees_stay_readable():
    reader = lesson(model="employees-256-20-0", level="last", step=2)
    graph = reader.graphs[0]
    assert graph.layout.scale(PANEL) >= READABLE
    assert graph.title == f"Factor graph ({len(graph.nodes)} of 1,281 nodes)"
    assert len(graph.nodes) > 10
    assert not overlapping(graph)


def test_names_stay_text():
    a, b, c = (pgm.Variable(x, ["_{s}", "@b{"]) for x in ("**a", "^{b}", "c\\}"))
    model = pgm.Model(
        [pgm.Factor([a, b], [1, 2, 3, 4], "**f"), pgm.Factor([b, c], [1, 3, 2, 4], "g}")]
    )
    steps = [reader.text for reader in lesson(model).walk()]
    assert "**a, ^{b} and c\\} _{s} and @b{" in steps[0]
    assert "g} over (c\\}, ^{b}) 1 2 3 4 turned round from (^{b}, c\\})" in steps[0]
    assert "**f (**a(E), ^{b})" in steps[-1]


@pytest.mark.parametrize("name", ["level", "step", "evidence"])
@pytest.mark.parametrize("value", ["1-1", "²-9:"])
def test_a_damaged_parameter_is_left_out(name, value):
    damaged = lesson(**{name: value}).text
    assert damaged.startswith(f"The link's {name}=")
    assert damaged.endswith(lesson().text)
