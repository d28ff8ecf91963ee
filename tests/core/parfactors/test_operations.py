"""Each operation alone: grounding before and after gives the same distribution."""

import itertools
import math

import numpy as np
import pytest

from pgm_core.parfactors.evidence import cells_for
from pgm_core.parfactors.histograms import histogram_at, histograms, log_multiplicities, row_of
from pgm_core.parfactors.operations.absorb import absorb
from pgm_core.parfactors.operations.count import count
from pgm_core.parfactors.operations.count_pair import count_pair
from pgm_core.parfactors.operations.ground import ground
from pgm_core.parfactors.operations.merge import merge
from pgm_core.parfactors.operations.multiply import multiply
from pgm_core.parfactors.operations.split import split
from pgm_core.parfactors.operations.step import Refused
from pgm_core.parfactors.operations.sum_out import sum_out
from tests.core.parfactors.models import assert_keeps_the_distribution, model_of


@pytest.fixture(params=[0, 0.25], ids=["positive", "zeros"])
def parfactors(request):
    return lambda *written: model_of(*written, zeros=request.param).parfactors


def checked(step, evidence=None):
    """The results as text."""
    assert_keeps_the_distribution(step.inputs, step.outputs, evidence)
    assert step.size == max(g.table.logs.size for g in step.outputs)
    return [str(g) for g in step.outputs]


@pytest.mark.parametrize(("n", "k"), [(0, 2), (1, 3), (4, 1), (5, 2), (4, 3), (3, 5)])
def test_histograms_start_with_everyone_in_the_first_state(n, k):
    every = sorted(h for h in itertools.product(range(n + 1), repeat=k) if sum(h) == n)[::-1]
    assert list(zip(*histograms(n, k), strict=True)) == every
    assert [histogram_at(n, k, row) for row in range(len(every))] == every
    assert np.ravel(row_of(histograms(n, k), n)).tolist() == list(range(len(every)))
    ways = [math.factorial(n) / math.prod(map(math.factorial, h)) for h in every]
    np.testing.assert_allclose(np.exp(log_multiplicities(n, k)), ways)


@pytest.mark.parametrize(
    ("written", "pieces"),
    [
        ("A(X) C(p1)", ["g1.1(A(p1), C(p1))", "g1.2(A(X), C(p1)) for X ≠ p1"]),
        ("A(p1) A(X)", ["g1.1(A(p1))", "g1.2(A(p1), A(X)) for X ≠ p1"]),
        ("F(X,Y) A(Y)", ["g1.1(F(X, X), A(X))", "g1.2(F(X, Y), A(Y)) for X ≠ Y"]),
        ("#X[C(X)] C(p2)", ["g1(#X[C(X) : X ≠ p2], C(p2))"]),
        ("#X[F(X,Y)]", ["g1(F(Y, Y), #X[F(X, Y) : X ≠ Y])"]),
        ("A(X) | X != Y", ["g1(A(X))"]),
        (
            "A(X) B(Y) C(Z) | X != Y & Y != Z",
            ["g1.1(A(X), B(Y), C(X)) for X ≠ Y", "g1.2(A(X), B(Y), C(Z)) for X ≠ Y, X ≠ Z, Y ≠ Z"],
        ),
    ],
)
def test_split(parfactors, written, pieces):
    before = parfactors(written)
    assert checked(split(before, cells_for(before, []))) == pieces


@pytest.mark.parametrize("state", ["low", "mid", "high"])
@pytest.mark.parametrize(
    ("written", "result"),
    [("C(X) E", "g1(E)"), ("C(X) A(X) C(Y) | X != Y", "g1(A(X))"), ("#X[C(X)] L", "g1(L)")],
)
def test_absorb(parfactors, written, result, state):
    (g,) = parfactors(written)
    evidence = {f"C(p{k})": state for k in (1, 2, 3)}
    assert checked(absorb([g], g.groups[0], state), evidence) == [result]


@pytest.mark.parametrize(
    ("first", "second", "product", "exponent"),
    [
        ("A(X) C(X)", "C(Y) E", "g1(A(X), C(X), E)", None),
        ("A(X) L", "T(X,M) A(X)", "g1(A(X), L, T(X, M))", "g1 enters with the exponent 1/2"),
        ("F(X,Y) C(Y) | X != Y", "C(X)", "g1(F(X, Y), C(Y)) for X ≠ Y", "g2 enters with the"),
        ("A(X) E", "E B(X)", "g1(A(X), E, B(X′))", "exponent 1/3"),
        ("#X[C(X)] E", "L #Y[C(Y)]", "g1(#X[C(X)], E, L)", None),
        ("A(X) C(Y) | X != Y", "C(X) A(Y) | X != Y", "g1(A(X), C(Y)) for X ≠ Y", None),
    ],
)
def test_multiply(parfactors, first, second, product, exponent):
    step = multiply(*parfactors(first, second))
    assert checked(step) == [product]
    assert exponent in step.why if exponent else "exponent" not in step.why


@pytest.mark.parametrize(
    ("written", "result", "note"),
    [
        ("C(X) A(X)", "g1(A(X))", "one sum does for all"),
        ("T(X,M) C(X)", "g1(C(X))", "raised to the power 2"),
        ("F(X,Y) L | X != Y", "g1(L)", "raised to the power 6"),
        ("#X[C(X)] E", "g1(E)", "weighted by the number of assignments"),
        ("#X!Y[F(X,Y)] C(Y)", "g1(C(Y))", "weighted"),
        ("F(X,Y) C(X) F(Y,X) | X != Y", "g1(C(X), C(Y)) for X ≠ Y", "square root"),
    ],
)
def test_sum_out(parfactors, written, result, note):
    (g,) = parfactors(written)
    step = sum_out([g], g.groups[0])
    assert checked(step) == [result] and note in step.why


@pytest.mark.parametrize(
    ("written", "result"),
    [
        ("C(X) H(M)", "g1(#X[C(X)], H(M))"),
        ("E T(X,M) H(M)", "g1(E, #X[T(X, M)], H(M))"),
        ("F(X,Y) C(Y) | X != Y", "g1(#X[F(X, Y) : X ≠ Y], C(Y))"),
        ("C(X) #Y[C(Y)] E", "g1(#X[C(X)], E)"),
    ],
)
def test_count(parfactors, written, result):
    (g,) = parfactors(written)
    assert checked(count(g, g.logvars[0])) == [result]


@pytest.mark.parametrize(
    ("written", "result"),
    [
        ("C(X) E C(Y) | X != Y", "g1(#X[C(X)], E)"),
        ("C(X) C(Y)", "g1(#X[C(X)])"),
        ("T(X,M) T(Y,M) | X != Y", "g1(#X[T(X, M)])"),
    ],
)
def test_count_pair(parfactors, written, result):
    (g,) = parfactors(written)
    assert checked(count_pair(g, g.logvars[0], g.logvars[-1])) == [result]


def test_merge(parfactors):
    before = parfactors("A(X) C(Y) | X != Y", "C(X) E A(X)", "#Y[C(Y)] #X[A(X)]", "E")
    assert checked(merge(before, *before[0].arguments)) == [
        "g1(A(X) & C(X), A(Y) & C(Y)) for X ≠ Y",
        "g2(A(X) & C(X), E)",
        "g3(#Y[A(Y) & C(Y)])",
    ]


def test_ground_leaves_other_cells_lifted(parfactors):
    before = parfactors("H(M) C(X)", "#M[H(M)]", "A(X)")
    assert checked(ground(before, before[0].logvars[0], "Stuck.")) == [
        "g1.1(H(d1), C(X))",
        "g1.2(H(d2), C(X))",
        "g2(H(d1), H(d2))",
    ]


def _sum_out_first(*holders):
    return sum_out(holders, holders[0].groups[0])


@pytest.mark.parametrize(
    ("operation", "written", "reason"),
    [
        (_sum_out_first, ["A(X)", "A(X) E"], "is in g1 and g2. .* multiply them first"),
        (_sum_out_first, ["A(X) H(M)"], "lacks the logical variable M"),
        (_sum_out_first, ["A(X) A(Y) | X != Y"], "about the same random variables"),
        (multiply, ["A(X)", "B(X)"], "share no atom"),
        (multiply, ["A(X) B(Y)", "A(X) B(Y) | X != Y"], "constraints of g1 and g2 differ"),
        (lambda g: count(g, g.logvars[0]), ["A(X) B(X)"], r"X is in A\(X\) and B\(X\)"),
        (lambda g: count(g, g.logvars[0]), ["A(X) B(Y) | X != Y"], "Because of X ≠ Y"),
        (lambda g: count(g, g.logvars[0]), ["#X[T(X,M)]"], "a count already"),
        (lambda g: count_pair(g, *g.logvars), ["A(X) B(Y) | X != Y"], "one atom is there twice"),
        (
            lambda g: count_pair(g, *g.logvars[:2]),
            ["A(X) A(Y) A(Z) | X != Y & X != Z & Y != Z"],
            "Z must differ from the pair",
        ),
        (lambda g: merge([g], *g.arguments), ["A(X) H(M)"], "same single logical variable"),
    ],
)
def test_an_operation_that_does_not_apply_says_why(operation, written, reason):
    with pytest.raises(Refused, match=reason):
        operation(*model_of(*written).parfactors)
