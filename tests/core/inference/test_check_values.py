"""Figures worked out by enumeration, apart from this code."""

import math

import pytest
from numpy.testing import assert_allclose

import pgm_core as pgm
from pgm_core.explain.trace import trace
from pgm_core.inference.passing.schedule import two_passes
from tests.models import sample

E = {"S": "s1", "H": "h0"}
MESSAGES = {
    (1, 2): ("D", [0.6, 0.4]),
    (2, 1): ("D", [0.03832749, 0.08106338]),
    (2, 3): ("GI", [0.2, 0.74, 0.34, 0.168, 0.46, 0.092]),
    (3, 2): ("GI", [0.0028875, 0.0198, 0.01008, 0.06912, 0.023058, 0.158112]),
    (3, 5): ("GS", [0, 0.1846, 0, 0.05222, 0, 0.03818]),
    (5, 3): ("GS", [0.14, 0.0825, 0.416, 0.288, 0.8576, 0.6588]),
    (4, 5): ("GJ", [0.3, 0.05, 0.6, 0.2, 0.9, 0.5]),
    (5, 4): ("GJ", [0.023998, 0.160602, 0.0114884, 0.0407316, 0.01515746, 0.02302254]),
}
both = pytest.mark.parametrize("method", ["sp", "bu"])


def run(model, evidence):
    tree = pgm.clique_tree(model)
    return trace(tree, evidence, two_passes(tree))


@both
@pytest.mark.parametrize(
    ("name", "evidence", "p"),
    [
        ("L", None, 0.502336),
        ("L", {"I": "i0"}, 0.3886),
        ("L", {"I": "i0", "D": "d0"}, 0.513),
        ("I", {"G": "g3"}, 0.078947),
        ("D", {"G": "g3"}, 0.629291),
        ("I", {"G": "g3", "S": "s1"}, 0.578313),
        ("I", {"G": "g2", "D": "d1"}, 0.339623),
        ("J", None, 0.479545),
        ("H", None, 0.554417),
        ("I", E, 0.736361),
        ("D", None, 0.4),
    ],
)
def test_student_posteriors(student, method, name, evidence, p):
    result = pgm.calibrate(student, evidence, method)
    assert result.marginal(name).values[1] == pytest.approx(p, abs=5e-7)


@both
def test_probability_of_the_evidence(student, method):
    assert math.exp(pgm.calibrate(student, E, method).log_z) == pytest.approx(0.055421844, abs=1e-9)


def test_student_messages(student):
    done = run(student, E)
    assert done.schedule == [(1, 2), (2, 3), (3, 5), (4, 5), (5, 3), (5, 4), (3, 2), (2, 1)]
    for edge, (scope, values) in MESSAGES.items():
        assert done.sp[-1].deltas[edge].scope == tuple(scope)
        assert_allclose(done.sp[-1].deltas[edge].values.ravel(), values, rtol=1e-6)


def test_without_evidence_three_messages_are_all_ones(student):
    for edge in [(4, 5), (5, 3), (2, 1)]:
        assert_allclose(run(student, None).sp[-1].deltas[edge].values, 1)


def test_the_ratio_differs_from_delta_only_where_mu_is_zero(student):
    done = run(student, E)
    assert_allclose(done.bu[5].last.ratio.values.ravel(), [0, 0.0825, 0, 0.288, 0, 0.6588])
    assert not done.bu[5].last.ratio.is_close(done.sp[5].deltas[5, 3])
    assert done.agree_on(5, 3)
    assert done.bu[8].last.ratio.is_close(done.sp[8].deltas[2, 1])  # slide 28


def test_having_heard_from_everyone_is_not_being_informed(student):
    schedule = [(2, 1), (3, 2), (5, 3), (4, 5), (5, 4), (3, 5), (2, 3), (1, 2)]
    *_, state = pgm.start(student, E, "bu").run(schedule)
    assert state.beliefs[1].marginal(["D"]).normalized().values[1] == pytest.approx(0.4)
    assert not state.progress.is_informed(1)
    assert not state.is_calibrated
    assert pgm.calibrate(student, E).marginal("D").values[1] == pytest.approx(0.585064, abs=5e-7)


@both
def test_misconception(method):
    result = pgm.calibrate(sample("misconception"), method=method)
    abd, bcd = result.beliefs.values()
    assert (abd.scope, bcd.scope) == (tuple("ABD"), tuple("BCD"))
    assert_allclose(abd.values.ravel(), [6e5, 300030, 5000500, 1000, 200, 1000100, 100010, 2e5])
    assert_allclose(bcd.values.ravel(), [300100, 1.3e6, 300100, 130, 510, 100500, 5.1e6, 100500])
    assert math.exp(result.log_z) == pytest.approx(7_201_840)
    assert result.marginal("A").values[1] == pytest.approx(0.1806, abs=5e-5)


def test_misconception_sepset_belief_and_the_cost_of_not_dividing():
    model = sample("misconception")
    mu = run(model, None).bu[-1].mu(1, 2)
    assert_allclose(mu.values.ravel(), [600200, 1300130, 5100510, 201000])
    state = pgm.start(model, method="bu").send(1, 2)
    wrong = state.beliefs[1] * state.beliefs[2].marginal(["B", "D"])
    assert wrong.marginal(["A"]).normalized().values[1] == pytest.approx(0.0802, abs=5e-5)
