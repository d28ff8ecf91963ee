"""What each view shows, against the enumerated joint."""

import math

import numpy as np
import pytest

from pgm_blocks import graph as looks
from pgm_blocks.charts import Chart
from pgm_blocks.content import Indicator
from pgm_blocks.controls import Handout
from pgm_blocks.tables import Factors
from tests.models import grid, joint, sample, summed
from tests.reader import Reader, words


@pytest.fixture(scope="module", params=["student", "misconception", "asia"])
def case(request):
    """A link, its model, and the joint table with the model's own evidence."""
    model = sample(request.param)
    return f"calibrated-tree?model={request.param}", model, joint(model, model.info.evidence)


def assert_marginal(factor, model, table):
    np.testing.assert_allclose(factor.values, summed(model, table, factor.scope), rtol=1e-9)


def verdicts(page):
    return [indicator.good for indicator in page.blocks(Indicator)]


def test_both_ends_and_the_messages_product_give_the_sepsets_marginal(case):
    link, model, table = case
    for page in Reader(link).walk():
        sums, product, *gallery = page.blocks(Factors)
        assert len(gallery) == page.last + 1
        for column in [*sums.columns, product.columns[-1], *gallery[page.page.step].columns]:
            assert_marginal(column.factor, model, table)
        assert page.sentence.endswith("agree")


def test_a_row_that_is_to_be_added_up_shows_its_entries():
    assert (
        "d0 0.0432 0.0864 0.1296 0.1296 0 0 0 0 0.126 0.0036"
        in Reader("calibrated-tree?model=student&evidence=G:g3").text
    )


def test_the_misconception_sepset_has_the_textbook_numbers():
    assert "600200 600200" in Reader("calibrated-tree?model=misconception").text


def test_a_click_leads_to_an_edge_or_a_clique():
    page = Reader("calibrated-tree").act("tree", ["5", "3"])
    assert page.sentence.endswith("3 and 5 agree")
    assert page.act("view", "beliefs").page.step == 0
    assert page.act("tree", ["5"]).sentence.endswith("All 24 entries match")


def test_a_row_is_to_be_added_up_only_if_all_of_it_is_shown():
    for page in Reader("calibrated-tree?evidence=G:g3").walk():
        assert "⋯" not in words(page.tables[0])
        assert "Add up a row" in page.text
    hints = [p.text for p in Reader("calibrated-tree?order=G").walk() if "⋯" in words(p.tables[0])]
    assert hints
    assert not any("Add up a row" in text for text in hints)


def test_a_belief_is_the_cliques_marginal(case):
    link, model, table = case
    for page in Reader(link, view="beliefs").walk():
        belief, posterior = page.blocks(Factors)
        for column in belief.columns:
            assert_marginal(column.factor, model, table)
        for column in posterior.columns:
            assert_marginal(column.factor, model, table / table.sum())


def test_a_marginal_is_read_from_every_clique_that_holds_it():
    page = Reader("calibrated-tree?view=beliefs&evidence=G:g3").act("variable", "I")
    assert "I from β_2 from β_3 i0 0.9211 0.9211 i1 0.07895 0.07895" in page.text


def test_the_terms_of_an_assignment_give_its_entry_of_the_joint(case):
    link, model, table = case
    page = Reader(link, view="assignment")
    for _ in range(3):
        at = tuple(v.index(page.control(f"at_{x}").value) for x, v in model.variables.items())
        betas, mus, phis = (
            math.prod(line.cells[-1].value for line in terms.in_full().lines())
            for terms in page.tables
        )
        assert table[at] > 0
        assert [betas / mus, phis] == pytest.approx([table[at]] * 2)
        assert page.sentence.endswith("✓ The clique tree invariant holds")
        assert len(page.act("draw").params["at"]) == len(model.variables)


def test_an_impossible_assignment_gives_zero():
    page = Reader("calibrated-tree?view=assignment&evidence=G:g3").act("at_G", "g1")
    assert "0 / 0 = 0, and the factors multiply to 0. This assignment is impossible" in page.text
    assert Reader("calibrated-tree", **page.params).text == page.text


def test_the_invariant_holds_long_before_the_tree_is_calibrated():
    page = Reader("calibrated-tree?view=invariant&evidence=")
    assert [verdicts(p) for p in page.walk()] == [[True, False]] * 7 + [[True, True]] * 2
    assert "Checked at all 384 assignments" in page.text
    assert "Every clique is now informed" in page.sentence
    gaps, disagreements = (lines.strokes[0] for lines in page.blocks(Chart)[0].marks[:2])
    assert [y for _, y in gaps] == [0] * 9
    assert [y > 0 for _, y in disagreements] == [True] * 7 + [False] * 2
    assert "by luck" in page.go(7).sentence


def test_without_division_a_message_sent_twice_breaks_the_invariant():
    page = Reader("calibrated-tree?view=invariant").act("tree", ["3", "2"])
    assert page.sentence.startswith("3 → 2.")
    assert "multiplied by all of σ" in page.act("undivided", True).sentence
    assert verdicts(page) == [True, False]
    assert verdicts(page.act("tree", ["3", "2"])) == [False, False]
    assert verdicts(page.act("undivided", False)) == [True, False]


def test_only_the_edges_whose_ends_agree_are_green():
    page = Reader("calibrated-tree?view=invariant&step=5")
    green = [edge for edge in page.graphs[0].edges if edge.look == looks.GOOD_LINE]
    assert 0 < len(green) < 4
    assert f"agree on {len(green)} of 4 edges" in page.text


def test_the_handout_is_of_the_run_on_screen():
    page = Reader("calibrated-tree?view=invariant&step=last")
    assert page.blocks(Handout)[0].make().title.endswith("calibrating the clique tree")
    assert "The invariant is broken" in page.act("undivided", True).text
    assert page.blocks(Handout)[0].make().title.endswith("skipping the division by μ")


def test_only_the_models_own_beliefs_induce_the_model(case):
    link, model, table = case
    page = Reader(link, view="theorem")
    assert verdicts(page) == [True, True, True]
    assert verdicts(page.go(3)) == [True, False, False]
    assert "Q is off by a factor" in page.text
    assert verdicts(page.go(0)) == [True, True, True]
    for column in page.act("clique", "1").blocks(Factors)[0].columns:
        assert_marginal(column.factor, model, table / table.sum())
    xs, ys = zip(*page.blocks(Chart)[0].marks[1].points, strict=True)
    assert xs == pytest.approx(np.log10(table[table > 0] / table.sum()))
    assert ys == pytest.approx(xs)


def test_a_joint_too_large_to_list_gets_a_stated_alternative():
    page = Reader("calibrated-tree?view=beliefs", grid(5))
    assert "against variable elimination" in page.sentence
    for view in ("invariant", "theorem"):
        assert "1,000 sampled assignments" in page.act("view", view).text


def test_a_tree_too_large_to_show_is_refused_with_its_size():
    assert "the limit is 1,000,000" in Reader("calibrated-tree", grid(14)).errors[0]
