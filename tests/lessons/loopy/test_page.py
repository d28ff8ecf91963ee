import numpy as np
import pytest

import pgm_core as pgm
from pgm_blocks.charts import Bars, Chart, Dots, Lines
from pgm_core.inference.loopy import messages as plain
from pgm_lessons.loopy.page import THINGS, VIEWS
from pgm_lessons.loopy.run import compute
from pgm_ui.render.html import render
from tests.models import SAMPLES, chain, grid, joint, loopy_model, sample, summed, var
from tests.odd_models import MARKUP, ODD_MODELS
from tests.reader import Reader, assert_works, words


def assert_every_view_works(upload=None, **params):
    for view in VIEWS:
        page = Reader("/loopy", upload, view=view, **params)
        for step in (0, 1, page.last):
            assert_works(page.go(step))
            assert "nan" not in page.text.split()
            assert "<u" not in "".join(map(render, page.frame.body)).replace("<ul", "")


@pytest.mark.parametrize("stem", SAMPLES)
def test_every_view_on_every_sample(stem):
    assert_every_view_works(model=stem)


@pytest.mark.parametrize("model", [*ODD_MODELS.values(), MARKUP], ids=[*ODD_MODELS, "markup"])
def test_every_view_on_odd_models(model):
    assert_every_view_works(model, damping="0.5", sweeps="30")


def test_every_view_on_alarm(networks):
    model = pgm.load(networks / "bnlearn" / "alarm.bif")
    assert_every_view_works(model, evidence="BP:LOW")
    assert "around" in Reader("/loopy", model).graphs[0].title


@pytest.mark.parametrize(
    ("query", "said"),
    [
        ("model=hmm", "Converged after 5 sweeps, and exact."),
        ("model=hmm&damping=0.5", "and exact."),
        ("model=misconception", "A = a1 is 0.434, and the truth is 0.181"),
        ("model=misconception&evidence=B:b1", "right to three decimals"),
        ("model=misconception&sweeps=30", "Allow more sweeps"),
        ("model=frustrated", "not dying down, so the beliefs mean little. Try damping"),
        ("model=frustrated&damping=0.1", "Try more damping"),
        ("model=frustrated&damping=0.25", "Allow more sweeps"),
        ("model=frustrated&damping=0.5", "A = a1 is 0.465, and the truth is 0.333"),
    ],
)
def test_the_verdict(query, said):
    assert said in Reader(f"/loopy?{query}&step=last").sentence


@pytest.mark.parametrize("seed", range(4))
def test_the_page_shows_the_plain_sweeps_beside_the_enumerated_marginals(seed):
    model = loopy_model(seed, 5, 0.7)
    table, deltas = joint(model), plain.uniform_messages(model)
    page = Reader("/loopy", model, damping="0.25", plot="V1")
    exact = summed(model, table, ["V1"]) / table.sum()
    for step in range(4):
        belief = plain.belief(model, None, deltas, "V1").values
        (chart,) = page.go(step).blocks(Chart)
        dots = [m.points[0] for m in chart.marks if isinstance(m, Dots)]
        dashed = [m.strokes[0][0][1] for m in chart.marks if isinstance(m, Lines) and m.dashes]
        assert np.allclose(dots, [(step, p) for p in belief[-len(dots) :]])
        assert np.allclose(dashed, exact[-len(dots) :])
        card = page.blocks(Bars)[0].cards[1]
        assert np.allclose([card.shown.values, card.tick.values], [belief, exact])
        deltas = plain.sweep(model, None, deltas, 0.25)


def test_one_message_is_worked_out_from_its_inputs():
    model = sample("student")
    run = compute(model, (("H", "h0"), ("G", (1.0, 2.0, 4.0))), 0.25, 100)
    for phi in model.factors:
        for x in phi.scope:
            update = run.update(3, phi, x)
            assert update.new.is_close(plain.to_variable(phi, update.incoming.values(), x))
            assert update.sent.is_close(plain.damped(update.new, update.old, 0.25))


def test_a_click_chooses_a_message_or_a_plot():
    page = Reader("/loopy?view=message&step=2").act("clusters", ["vC", "fφ(B, C)"])
    assert (page.params["factor"], page.params["to"], page.page.step) == ("φ(B, C)", "C", 2)
    assert "0.6705" in words(page.tables[1])
    page = Reader("/loopy?model=student").act("clusters", ["vC"]).act("clusters", ["fP(C)"])
    assert page.params["plot"] == ["I", "G", "L", "C"]
    assert page.blocks(Chart)[-1].title == "C = c1"


def test_on_a_tree_the_changes_die_out_and_the_nodes_stand_still():
    graphs = [page.graphs[0] for page in Reader("/loopy?model=hmm").walk()]
    lit = [sum(edge.to for edge in graph.edges) for graph in graphs]
    assert lit[0] == 0 and lit[1:] == sorted(lit[1:], reverse=True) and lit[-1] > 0
    assert all(graph.layout.at == graphs[0].layout.at for graph in graphs)


def test_a_model_with_no_clique_tree_gets_beliefs_alone():
    model = grid(30)
    assert_every_view_works(model)
    page = Reader("/loopy?step=last", model)
    assert "too large for exact marginals" in page.sentence
    assert page.blocks(Bars)[0].cards[0].tick is None


def test_too_much_work_is_refused_and_fewer_sweeps_mend_it():
    page = Reader("/loopy?sweeps=1000", chain(2000, [1, 2, 3, 4]))
    assert "1,000 sweeps have to keep 11,996,000 entries; the limit is" in page.errors[0]
    assert_works(page.act("sweeps", "100"))
    wide = pgm.Model([pgm.Factor([var(f"X{k}") for k in range(18)], np.ones(2**18))])
    assert "100 sweeps go through" in Reader("/loopy", wide).errors[0]


def test_impossible_evidence_is_refused():
    page = Reader("/loopy?model=stripes&evidence=A:black&evidence=B:black")
    assert "probability zero" in page.errors[0]


@pytest.mark.parametrize(
    "query", ["damping=1", "sweeps=7", "plot=Q", "view=message&factor=Q", "view=message&to=D"]
)
def test_a_damaged_link_opens_with_a_notice(query):
    page = Reader(f"/loopy?{query}")
    assert_works(page)
    assert "was left out" in page.notices[0]


def test_the_things_to_try_open():
    for thing in THINGS:
        page = Reader("/loopy").follow(thing.label)
        assert_works(page)
        assert not page.notices
