"""One cell, One marginal, Break it and Why calibrate."""

import math

import pytest

import pgm_core as pgm
from pgm_blocks.charts import Bars, Chart
from pgm_blocks.content import Text
from pgm_blocks.graph import NOW_LINE
from pgm_blocks.tables import Cell
from pgm_blocks.text import plain
from tests.lessons.message_passing.reading import lesson, posterior
from tests.models import binary_model, var
from tests.odd_models import ODD_MODELS
from tests.reader import cell_text


def cells(page):
    found = (cell for table in page.tables for line in table.lines() for cell in line.cells)
    return [cell for cell in found if isinstance(cell, Cell)]


def equations(page):
    return [plain(text.text) for text in page.blocks(Text) if text.look == "arithmetic"]


def test_a_cell_is_followed_back_through_the_messages():
    page = lesson("step=5")
    page.act("pick", next(cell.pick for cell in cells(page) if cell_text(cell) == "0.0825"))
    assert page.params == {"step": "5", "view": "cell", "cell": "1"}
    delta, _, division = equations(page)
    assert delta == "δ_5→3 = 0.04 × 0.3 + 0.09 × 0.3 + 0.06 × 0.05 + 0.81 × 0.05 = 0.0825"
    assert division == "σ / μ = 0.01523 / 0.1846 = 0.0825"
    lit = [cell_text(cell) for cell in cells(page) if "lit" in cell.look]
    assert lit[:7] == ["0.3", "0.05", "0.04", "0.09", "0.06", "0.81", "0.0825"]
    assert "At G = g2, J = j0, the message 4 → 5" in page.act("pick", "4-5 2").sentence
    assert "At G = g1, J = j1" in page.act("cell", "1").sentence
    assert "cell" not in page.act("table", "3").params


@pytest.mark.parametrize("step", [0, 4, 9])
def test_every_equation_adds_up(step):
    page = lesson("view=cell", step=step)
    for table in page.control("table").options:
        for equation in equations(page.act("table", table)):
            name, terms, total = equation.split(" = ")
            if name != "σ / μ":
                products = [math.prod(map(float, t.split(" × "))) for t in terms.split(" + ")]
                assert sum(products) == pytest.approx(float(total), rel=2e-3)


def test_a_message_is_explained_as_it_was_sent():
    assert "Sum-product has not sent 5 → 3" in lesson("view=cell&table=5-3&step=4").text
    assert "Belief update has not sent 5 → 3" in lesson("view=cell&table=5-3&step=4").text
    assert "β_1 at step 1," in lesson("view=cell&table=1-2&step=8").text
    assert "At D = d1" in lesson("view=cell&step=1&cell=5").sentence  # it has only two rows


def test_a_long_sum_lists_its_terms():
    a, b, c = var("A", 25), var("B"), var("C")
    model = pgm.Model([pgm.Factor([a, b], range(50)), pgm.Factor([b, c], [1, 2, 3, 4])])
    page = lesson("view=cell&cell=0&step=2", model)
    sender = next(k for k, node in page.graphs[0].nodes.items() if "A" in node.label)
    page.act("pick", f"{sender}-{3 - int(sender)} 0")
    assert equations(page)[0].endswith("= 0 + 2 + 4 + 6 + 8 + 10 + 19 more terms = 600")
    terms = next(t for t in page.act("terms_sp_page", "3").tables if "terms" in t.title)
    assert [cell_text(row[-1]) for row in terms.rows] == ["40", "42", "44", "46", "48"]
    assert len(terms.in_full().rows) == 25


def test_a_long_product_is_cut():
    page = lesson("view=cell", binary_model(*[("A", [1, 2])] * 14))
    assert "10 more tables" in page.text and equations(page)[0].endswith("2 × … = 16384")


def test_each_clique_reaches_the_true_marginal(student):
    right = posterior(student, student.info.evidence)("G")
    page = lesson("view=marginal&step=3")
    assert "G is in 4 cliques" in page.sentence and "0 of 4 right" in page.sentence
    assert "4 of 4 right" in page.go(8).act("state", "g2").sentence
    for card in page.blocks(Bars)[0].cards:
        assert [*card.shown.values, *card.tick.values] == pytest.approx([*right, *right])
    truth, *_, dot = page.blocks(Chart)[0].marks
    assert truth.strokes[0][-1] == pytest.approx((8, right[1]))
    assert dot.points[0] == pytest.approx((8, right[1]))
    assert "state" not in page.act("variable", "D").params


def test_a_clique_can_be_right_before_it_is_informed():
    assert "Clique 1 right already" in lesson("view=marginal&variable=D&evidence=").text
    assert "The first 6 are shown" in lesson("view=marginal&model=employees").sentence


def test_hearing_from_everyone_in_a_bad_order_informs_too_few():
    assert "Clique 1 not right yet d0 0.6 d1 0.4" in lesson().follow("Hear from everyone").text


@pytest.mark.parametrize(
    ("mistake", "words"),
    [
        ("division", "should be: sent / δ g1 s0 0 0 0 g1 s1 0.01523 0.1846 0.0825"),
        ("twice", "twice: squared i0 0.7 0.49"),
        ("intersection", "3 → 2 G and I ✘ says nothing about D"),
    ],
)
def test_a_mistake_stands_beside_the_right_answer(student, mistake, words):
    page = lesson("view=break").act("mistake", mistake)
    wrong, right, *_ = page.blocks(Bars)[0].cards
    truth = posterior(student, student.info.evidence)(page.control("variable").value)
    assert right.shown.values == pytest.approx(truth)
    assert f"is off by {abs(wrong.shown.values - truth).max():.2g}" in page.sentence
    assert words in page.text


def test_a_factor_assigned_twice_answers_for_the_model_that_has_it_twice(student):
    page = lesson("view=break&mistake=twice").act("factor", "P(C)")
    assert "ψ_1 twice" in page.sentence and "moves no marginal" in page.sentence
    page.act("factor", "P(L | G)").act("variable", "L")
    phi = student.factors[student.factor_names.index("P(L | G)")]
    model = pgm.Model([pgm.Factor(f.variables, f.values) for f in [*student.factors, phi]])
    wanted = posterior(model, student.info.evidence)("L")
    assert page.blocks(Bars)[0].cards[0].shown.values == pytest.approx(wanted)


def test_a_harmless_mistake_is_shown_on_the_student_network():
    shown = lesson("view=break&mistake=intersection", ODD_MODELS["constant"]).text
    assert "here it is on the Student network" in shown


@pytest.mark.parametrize(("way", "runs"), [("variable", 8), ("clique", 5), ("passes", 2)])
def test_every_way_computes_eight_different_messages(way, runs):
    page = lesson("view=why&run=1").act("way", way).go(0)
    new = [sum(e.look == NOW_LINE for e in page.graphs[0].edges) for _ in page.walk()]
    assert (len(new), sum(new)) == (runs, 8)
    assert f"Run {runs} of {runs}" in page.text
    assert "variable 32 476 335 A run per clique 20 304 231 The two passes 8 208 147" in page.text


def test_a_run_says_what_it_repeats():
    assert "That answers one question" in lesson("view=why").sentence
    assert "computed 2 of them already" in lesson("view=why&run=2").sentence
