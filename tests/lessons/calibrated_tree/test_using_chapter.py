"""The numbers and the claims of the chapter on using a calibrated tree."""

import pgm_core as pgm
from pgm_core.explain.revision import revise, settle
from pgm_core.factors.factor import table_size
from pgm_core.inference.passing.across_cliques import covering_subtree, plan_query
from tests.chapters import assert_numbers
from tests.models import sample

REPORT = [0.1, 0.2, 0.7]


def test_numbers(student):
    prior, at = pgm.calibrate(student), {"C": "c0", "J": "j0"}
    held = {x for i in covering_subtree(prior.tree, "CJ") for x in prior.tree.cliques[i]}
    before = prior.with_evidence({"I": "i1"}).marginal("G").values
    after = prior.with_evidence({"I": "i1", "G": REPORT}).marginal("G").values
    markov = pgm.calibrate(sample("misconception"), {"A": "a1"})
    quiz = pgm.Model([pgm.Factor([pgm.Variable("X", 2)], [0.9, 0.1])])
    posed = pgm.calibrate(quiz, {"X": [0.1, 0.9]})
    phrases = [
        f"would have {table_size(prior.tree.variables(held))} entries",
        f"P(c0, j0) = {prior.marginal(['C', 'J'])[at]:.4f}",
        f"is only {prior.marginal('C')[at] * prior.marginal('J')[at]:.4f}",
        "probability {} if the grade is $g1$, {} if it is $g2$, and {} if".format(*REPORT),
        f"read {REPORT[2]} as",
        f"only {before[2]:.3f}, and the report raises it to {after[2]:.3f}",
        f"still more likely, at {after[0]:.3f}",
        "the marginal 0.9, 0.1. It gets the likelihood 0.1, 0.9.",
        "[ ] 0.1, 0.9",
        "[x] {:g}, {:g}".format(*posed.marginal("X").values),
        f"Both products are {posed.beliefs[1].values[0]:g}",
        "[ ] {:g}, {:g}".format(*posed.beliefs[1].values),
        f"that is {prior.with_evidence(student.info.evidence).evidence_probability:.4f}",
        f"Z = {markov.prior_mass.values:.0f}",
        f"the weight {markov.mass.values:.0f}, so $P(a1) = {markov.evidence_probability:.4f}",
    ]
    assert_numbers("calibrated-tree", phrases, "using")
    assert after[0] > after[2]


def test_subtrees_and_stale_messages(student):
    tree, evidence = pgm.clique_tree(student), student.info.evidence
    assert [step.clique for step in plan_query(tree, "CJ", pgm.Limits())] == [5, 3, 2, 1]
    assert set(covering_subtree(tree, "DS")) == {2, 3}
    before = settle(tree, evidence)
    assert revise(before, {**evidence, "I": "i0"}).schedule(4) == [(3, 5), (5, 4)]
    assert revise(before, {"S": "s1"}).schedule(3) == [(4, 5), (5, 3)]
