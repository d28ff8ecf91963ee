"""Large tables are multiplied and summed in their own ways, which must change no result."""

import math
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from numpy.testing import assert_allclose

import pgm_core as pgm
from pgm_core.factors.factor import ones, power, product
from pgm_core.factors.large_arrays import LARGE
from tests.models import var


def large_factor(rng):
    variables = []
    while math.prod(len(v.states) for v in variables) < 8 * LARGE:
        variables.append(var(f"V{len(variables)}", rng.choice([1, 2, 2, 2, 3, 3, 5, 11])))
    return random_factor(rng, variables)


def random_factor(rng, variables):
    return pgm.Factor(variables, 0.1 + rng.random([len(v.states) for v in variables]))


def some(rng, f):
    """Some of its axes, in any order."""
    return rng.permutation(len(f.scope))[: rng.integers(len(f.scope) + 1)].tolist()


@pytest.mark.parametrize("seed", range(40))
def test_products_quotients_and_marginals_match_einsum(seed):
    rng = np.random.default_rng(seed)
    f = large_factor(rng)
    every, parts = list(range(len(f.scope))), [some(rng, f) for _ in range(4)]
    others = [random_factor(rng, [f.variables[k] for k in axes]) for axes in parts]
    expected = f.values
    for g, axes in zip(others, parts, strict=True):
        assert_allclose(f.marginal(g.scope).values, np.einsum(f.values, every, axes))
        assert_allclose((f / g).values, np.einsum(f.values, every, 1 / g.values, axes, every))
        assert_allclose((g * f).marginal(f.scope).values, (f * g).values)
        expected = np.einsum(expected, every, g.values, axes, every)
    assert product(f, others).scope == f.scope
    assert_allclose(product(f, others).values, expected)


@pytest.mark.parametrize("scale", [1e-300, 1e305])
@pytest.mark.parametrize("seed", range(5))
def test_large_tables_neither_underflow_nor_overflow(seed, scale):
    rng = np.random.default_rng(seed)
    f = large_factor(rng)
    keep, scaled = [f.scope[k] for k in some(rng, f)], pgm.Factor(f.variables, scale * f.values)
    assert_allclose(scaled.marginal([]).log_values, math.log(f.values.sum()) + math.log(scale))
    expected = (f * f).marginal(keep).log_values + 2 * math.log(scale)
    assert_allclose((scaled * scaled).marginal(keep).log_values, expected, rtol=1e-13)


def test_entries_far_apart_survive_every_operation():
    a, b, c = var("A"), var("B", 3), var("C", 4)
    steep = power(pgm.Factor([a], [1e-200, 1e200]), 5)
    f = pgm.Factor([c, a, b], np.arange(24))
    wide = (f * steep).marginal(["B", "A", "C"])
    assert (wide / steep).is_close(f)
    assert (steep * f).is_close(wide)
    assert (wide.marginal(["A", "C"]) / steep).is_close(f.marginal(["A", "C"]))
    assert_allclose(wide.marginal(["B"]).normalized().values, np.array([48, 52, 56]) / 156)
    with pytest.raises(pgm.PgmError, match="B = s0, A = s0, C = s0"):
        ones(wide.variables) / wide


def test_endless_squaring_is_no_error():
    f = pgm.Factor([var("A")], [1e-9, 1e-9])
    assert power(f, 2**100).normalized().values.tolist() == [0.5, 0.5]


def test_neither_threads_nor_the_callers_error_settings_matter():
    f = large_factor(np.random.default_rng(0))
    tiny = pgm.Factor(f.variables, 1e-200 * f.values)

    def square(setting):
        with np.errstate(all=setting):
            return (tiny * tiny).normalized()

    with ThreadPoolExecutor(4) as pool:
        for result in pool.map(square, ["ignore", "raise"] * 8):
            assert result.is_close((f * f).normalized())


@pytest.mark.parametrize("seed", range(20))
def test_a_table_that_its_factors_fill_only_in_part_is_a_table_like_any_other(seed):
    rng = np.random.default_rng(seed)
    f = large_factor(rng)
    thin, full = ones(f.variables), pgm.Factor(f.variables, np.ones(f.size))
    for _ in range(3):
        g = random_factor(rng, [f.variables[k] for k in some(rng, f)])
        thin, full = thin * g, full * g
        keep = [f.scope[k] for k in some(rng, f)]
        assert_allclose(thin.marginal(keep).values, full.marginal(keep).values)
        assert_allclose((f / thin).values, f.values / full.values)
        assert_allclose(thin.normalized().values, full.values / full.values.sum())
