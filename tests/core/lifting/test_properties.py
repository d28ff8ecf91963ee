import itertools
import random
from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from scipy.cluster.hierarchy import linkage
from scipy.spatial.distance import pdist

import pgm_core as pgm
from pgm_core.lifting.colouring import ColourPassing
from pgm_core.lifting.greedy_grouping import greedy_groups, leavers
from pgm_core.lifting.symmetry import aligned
from tests.core.lifting.models import liftable
from tests.models import joint, var

seeds = st.integers(0, 10**6)


def refines(fine, coarse):
    return all(any(set(part) <= set(whole) for whole in coarse) for part in fine)


@given(seeds)
def test_groups_are_pairwise_within_epsilon_as_aligned(seed):
    model = liftable(seed)
    hierarchy = pgm.hierarchy(model)
    assert hierarchy.epsilons[0] == 0
    assert all(a < b for a, b in itertools.pairwise(hierarchy.epsilons))
    for level, epsilon in enumerate(hierarchy.epsilons):
        assert hierarchy.level(epsilon) == level
        greedy = greedy_groups(model.factors, epsilon, range(len(model.factors)))
        for group in (*hierarchy.groups(level), *greedy):
            for a, b in itertools.combinations([aligned(model.factors, m) for m in group], 2):
                assert (abs(a - b) <= epsilon * (1 + 1e-8) * np.minimum(a, b)).all()


@given(seeds)
def test_at_zero_the_three_algorithms_agree_and_change_nothing(seed):
    model = liftable(seed)
    exact = pgm.acp(model)
    for lifted in (exact, pgm.epsilon_acp(model, 0), pgm.hacp(model, 0)):
        assert lifted.factor_classes == exact.factor_classes
        assert lifted.variable_classes == exact.variable_classes
        assert (joint(lifted.model) == joint(model)).all()
        assert not joint(model).any() or lifted.certified_deviation() == 0


@given(seeds)
def test_groups_and_classes_are_nested(seed):
    model = liftable(seed)
    hierarchy = pgm.hierarchy(model)
    for fine, coarse in itertools.pairwise(map(hierarchy.groups, range(len(hierarchy.epsilons)))):
        assert refines(*([[m.factor for m in g] for g in groups] for groups in (fine, coarse)))
        assert not leavers(fine, coarse)
    levels = [pgm.hacp(model, epsilon) for epsilon in hierarchy.epsilons]
    for fine, coarse in itertools.pairwise(levels):
        assert refines(fine.factor_classes, coarse.factor_classes)
        assert refines(fine.variable_classes, coarse.variable_classes)


@given(seeds)
def test_without_permutations_the_heights_are_scipys(seed):
    tables = 1 + np.random.default_rng(seed).random((12, 3))
    model = pgm.Model([pgm.Factor([var(f"X{k}", 3)], t) for k, t in enumerate(tables)])
    heights = np.expm1(linkage(pdist(np.log(tables), "chebyshev"), "complete")[:, 2])
    assert_allclose(pgm.hierarchy(model).epsilons[1:], heights, rtol=1e-9)


@given(seeds)
def test_colour_passing_matches_recolouring_everything_each_round(seed):
    rng = random.Random(seed)
    n = rng.randint(2, 14)
    labels = rng.choice([(0, 0), (0, 1)])
    arguments = [
        list(zip(labels, rng.sample(range(n), 2), strict=True)) for _ in range(rng.randint(1, n))
    ]
    xs, fs = [rng.random() < 0.1 for _ in range(n)], [rng.random() < 0.1 for _ in arguments]
    found = ColourPassing(xs, fs, arguments).finish()
    for _ in range(2 * n):
        fs = [(c, sorted((p, xs[x]) for p, x in a)) for c, a in zip(fs, arguments, strict=True)]
        fs = [fs.index(c) for c in fs]
        heard = [
            (xs[x], Counter((fs[f], p) for f, a in enumerate(arguments) for p, y in a if y == x))
            for x in range(n)
        ]
        xs = [heard.index(c) for c in heard]
    expected = [
        [[k for k, c in enumerate(cs) if c == u] for u in sorted(set(cs))] for cs in (xs, fs)
    ]
    assert list(found) == expected


@given(st.floats(1e-12, 0.999), st.integers(2, 10**6))
def test_the_two_theorems_are_inverse(p, m):
    assert pgm.max_deviation(pgm.max_epsilon(p, m), m) == pytest.approx(p, rel=1e-9)
