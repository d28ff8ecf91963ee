import math
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose

import pgm_core as pgm
from pgm_core.explain.cell_division import divide_cells
from tests.models import var

A, B, C = pgm.Variable("A", ("a0", "a1", "a2")), pgm.Variable("B", ("b0", "b1")), var("C", 4)
F = pgm.Factor([A, B], [[0.5, 0.2], [0, 0], [0.3, 0.45]], name="f")


def test_slide_26():
    quotient = F / pgm.Factor([A], [0.8, 0, 0.6])
    assert_allclose(quotient.values.ravel(), [0.625, 0.25, 0, 0, 0.5, 0.75])


def test_x_over_zero_names_the_cell():
    with pytest.raises(pgm.PgmError, match="A = a2, B = b0"):
        F / pgm.Factor([A], [0.8, 0, 0])


def test_divisor_must_lie_within_the_dividend():
    with pytest.raises(pgm.PgmError, match="depends on C"):
        F / pgm.Factor([C], [1, 2, 3, 4])


def test_division_by_cells_marks_both_kinds_of_zero():
    division = divide_cells(F, pgm.Factor([A], [0.8, 0, 0]))
    assert division.zero_over_zero.ravel().tolist() == [0, 0, 1, 1, 0, 0]
    assert division.undefined.ravel().tolist() == [0, 0, 0, 0, 1, 1]
    assert_allclose(division.product.values.ravel(), [0.5, 0.2, 0, 0, 0, 0])


@given(
    st.permutations([A, B, C]), st.permutations([A, B, C]), st.integers(0, 3), st.integers(0, 99)
)
def test_operations_follow_names_not_axes(first, second, n, seed):
    rng = np.random.default_rng(seed)
    f, g = (
        pgm.Factor(scope, 0.1 + rng.random([len(v.states) for v in scope]))
        for scope in (first, second[:n])
    )
    p, q = "".join(f.scope), "".join(g.scope)
    assert_allclose((f * g).values, np.einsum(f"{p},{q}->{p}", f.values, g.values))
    assert_allclose((f / g).values, np.einsum(f"{p},{q}->{p}", f.values, 1 / g.values))
    assert_allclose(f.marginal(g.scope).values, np.einsum(f"{p}->{q}", f.values))
    assert (g * f).is_close(f * g)


@given(st.lists(st.tuples(st.integers(-300, 300), st.integers(-300, 300)), min_size=1, max_size=12))
def test_entries_beyond_floats_match_exact_fractions(powers):
    factor, exact = pgm.Factor([A], [1, 1, 0]), [Fraction(1), Fraction(1)]
    for pair in powers:
        row = [3 * 10.0**p for p in pair]
        factor *= pgm.Factor([A], [*row, 1])
        exact = [x * Fraction(y) for x, y in zip(exact, row, strict=True)]
    logs = [math.log(x.numerator) - math.log(x.denominator) for x in exact]
    assert_allclose(factor.log_values, [*logs, -math.inf], atol=1e-9)
    shares = [float(x / sum(exact)) for x in exact]
    assert_allclose(factor.normalized().values, [*shares, 0], rtol=1e-12, atol=1e-320)
    assert (factor * factor / factor).is_close(factor)


@given(
    st.lists(st.lists(st.integers(-300, 300), min_size=6, max_size=6), min_size=2, max_size=6),
    st.lists(st.booleans(), min_size=6, max_size=6),
)
def test_sums_of_entries_beyond_floats_match_exact_fractions(tables, kept):
    factor, exact = pgm.Factor([A, B], np.array(kept, float)), list(map(Fraction, kept))
    for powers in tables:
        entries = [3 * 10.0**p for p in powers]
        factor *= pgm.Factor([A, B], entries)
        exact = [x * Fraction(y) for x, y in zip(exact, entries, strict=True)]
    for axis, name in enumerate("BA"):
        sums = np.array(exact).reshape(3, 2).sum(axis)
        logs = [math.log(x.numerator) - math.log(x.denominator) if x else -math.inf for x in sums]
        assert_allclose(factor.marginal([name]).log_values, logs, rtol=1e-13, atol=1e-11)


def test_a_sum_may_overflow():
    total = pgm.Factor([B], [1.5e308, 1.5e308]).marginal([])
    assert total.log_values == pytest.approx(math.log(3) + 308 * math.log(10))


def test_comparison_is_relative():
    assert not pgm.Factor([B], [1e-30, 0]).is_close(pgm.Factor([B], [2e-30, 0]))
    assert not pgm.Factor([B], [1, 1e-300]).is_close(pgm.Factor([B], [1, 0]))


def test_values_are_a_read_only_copy():
    source = np.array([1.0, 2.0])
    factor = pgm.Factor([B], source)
    source[0] = 9
    assert factor.values.tolist() == [1, 2]
    with pytest.raises(ValueError, match="read-only"):
        factor.values[0] = 9


def test_notebook_forms():
    assert F.to_frame().loc[("a2", "b1"), "f"] == 0.45
    assert "&lt;b&gt;" in pgm.Factor([var("<b>")], [1, 2])._repr_html_()


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: pgm.Factor([A, B], [1, 2, 3]), "3 values, but 6"),
        (lambda: pgm.Factor([A, B], np.ones((2, 3))), "shape"),
        (lambda: pgm.Factor([A, B], [[1, 2], [3], [4, 5]]), "equal length"),
        (lambda: pgm.Factor([B], [1, -2]), "B = b1 is negative"),
        (lambda: pgm.Factor([B], [math.nan, 1]), "B = b0 is not a finite"),
        (lambda: pgm.Factor([B, B], [1, 2, 3, 4]), "B appears twice"),
        (lambda: pgm.Factor(["B"], [1, 2]), "Variable objects"),
        (lambda: pgm.Factor([A, B], F.values, child="B"), "row for A = a0 sums to 0.7"),
        (lambda: pgm.Factor([B], [0.5, 0.5], child="A"), "child A"),
        (lambda: pgm.Factor([var(f"X{k}", 1) for k in range(70)], [1]), "limit is 32"),
        (lambda: F * pgm.Factor([var("A")], [1, 2]), "A has the states"),
        (lambda: F.marginal(["Z"]), "Cannot keep Z"),
        (lambda: pgm.Variable("X", []), "at least one state"),
        (lambda: pgm.Variable("X", ["a", "a"]), "a appears twice"),
    ],
)
def test_refusals(make, message):
    with pytest.raises(pgm.PgmError, match=message):
        make()
