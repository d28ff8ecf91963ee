"""Reduction, maximisation, single entries, and states given as a count."""

import math
import random

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import pgm_core as pgm
from pgm_core.factors.factor import ones, power
from tests.models import var

A, B = var("A", 3), var("B")
F = pgm.Factor([A, B], [[5, 2], [0, 0], [3, 4]])


def random_factor(rng, most):
    variables = [var(f"V{k}", rng.choice([1, 2, 2, 3, 5])) for k in range(rng.randint(0, most))]
    shape = [len(v.states) for v in variables]
    return pgm.Factor(variables, np.random.default_rng(rng.randrange(99)).integers(0, 999, shape))


@pytest.mark.parametrize("seed", range(60))
def test_maxima_follow_names_in_small_and_large_tables(seed):
    rng = random.Random(seed)
    f = random_factor(rng, 13)
    keep = rng.sample(f.scope, rng.randint(0, len(f.scope)))
    first = np.moveaxis(f.values, [f.scope.index(x) for x in keep], range(len(keep)))
    assert f.max_marginal(keep).scope == tuple(keep)
    assert_array_equal(f.max_marginal(keep).values, first.max(tuple(range(len(keep), first.ndim))))


@pytest.mark.parametrize("seed", range(30))
def test_reduction_keeps_the_entries_that_agree(seed):
    rng = random.Random(seed)
    f = random_factor(rng, 5)
    cell = {v.name: rng.choice(v.states) for v in f.variables}
    seen = {x: cell[x] for x in rng.sample(f.scope, rng.randint(0, len(f.scope)))}
    reduced = f.reduce({**seen, "Other": "yes"})
    assert reduced.scope == tuple(x for x in f.scope if x not in seen)
    assert reduced[cell] == f[cell] == f.values[tuple(int(s[1:]) for s in cell.values())]


def test_entries_beyond_floats_survive_both():
    f = power(pgm.Factor([A, B], [[1e-9, 2e-9], [0, 0], [1, 1e9]]), 100)
    low, high = 100 * math.log(2e-9), 100 * math.log(1e9)
    assert_allclose(f.max_marginal("A").log_values, [low, -math.inf, high])
    assert_allclose(f.max_marginal([]).log_values, high)
    assert_allclose(f.reduce({"A": "s0"}).normalized().values, [0.5**100, 1])
    assert_allclose(f.reduce({"A": "s0", "B": "s1"}).log_values, low)


def test_a_table_of_ones_can_be_reduced_and_maximised():
    unit = ones([A, B])
    assert (unit.reduce({"A": "s1"}) * F).is_close(F)
    assert (unit.max_marginal("B") * F).is_close(F)
    assert (unit.reduce({"A": "s1", "B": "s0"}) * F).is_close(F)


def test_closeness_has_a_relative_tolerance():
    rounded = pgm.Factor([B, A], [[5.001, 0, 3], [2, 0, 4]])
    assert F.is_close(rounded, 0.001)
    assert not F.is_close(rounded)
    assert not pgm.Factor([], [1e-9]).is_close(pgm.Factor([], [1]), 0.5)


def test_an_integer_stands_for_the_state_of_that_name():
    x, backwards = pgm.Variable("X", np.int64(3)), pgm.Variable("Y", ["1", "0"])
    assert x == pgm.Variable("X", ["0", "1", "2"])
    f = pgm.Factor([x, backwards], [[1, 2], [3, 4], [5, 6]])
    assert f[{"X": np.int8(2), "Y": 0}] == 6
    assert_allclose(pgm.calibrate(pgm.Model([f]), {"X": 1}).marginal("Y").values, [3 / 7, 4 / 7])


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: F.reduce({"A": "s7"}), "A has no state 's7'"),
        (lambda: F.reduce({"A": 0}), "A has no state 0"),
        (lambda: F.reduce({"A": np.ones(3)}), "A has no state"),
        (lambda: F[0, 1], "mapping from variable to state"),
        (lambda: F[{"A": "s0"}], "a state for B"),
        (lambda: F.max_marginal(["Z"]), "Cannot keep Z"),
        (lambda: F.is_close([1, 2]), "Only factors"),
        (lambda: F.is_close(F, -1), "tolerance"),
        (lambda: pgm.Variable("X", 0), "at least one state"),
        (lambda: pgm.Variable("X", True), "or as a count"),
        (lambda: pgm.Variable("X", 2.5), "or as a count"),
        (lambda: pgm.Variable("X", 10**12), "the limit is"),
        (lambda: pgm.Variable("X", 2).index(True), "no state True"),
    ],
)
def test_refusals(make, message):
    with pytest.raises(pgm.PgmError, match=message):
        make()
