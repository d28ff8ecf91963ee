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
from pgm_core.lifting.colouring import pass_colours
from pgm_core.lifting.symmetry import aligned
from tests.models import joint, var

seeds = st.integers(0, 10**6)


def nearly_symmetric(seed):
    """Noisy copies of a few tables around a hub, with turned axes, ties, zeros and mixed shapes."""
    rng = random.Random(seed)
    hub, factors = var("R"), []
    bases = [[1, 2, 3, 5], [1, 2, 2, 3], [0, 1, 4, 2], [1, 2, 3, 4, 5, 6], [1, 2, 3, 4, 5, 6, 7, 9]]
    bases, spare = rng.sample(bases, 2), var("Q")
    for k in range(rng.randint(2, 5)):
        base = rng.choice(bases)
        scope = [var(f"X{k}", 3 if len(base) == 6 else 2), hub, *[spare] * (len(base) == 8)]
        noisy = [x * rng.choice([1, 1, 1, 1.1, 1.21, 1 + rng.random() / 5]) for x in base]
        table = np.reshape(noisy, [len(v.states) for v in scope])
        turn = rng.sample(range(len(scope)), len(scope))
        factors.append(pgm.Factor([scope[a] for a in turn], table.transpose(turn)))
    return pgm.Model(factors)


def refines(fine, coarse):
    return all(any(set(part) <= set(whole) for whole in coarse) for part in fine)


@given(seeds)
def test_groups_are_pairwise_within_epsilon_as_aligned(seed):
    model = nearly_symmetric(seed)
    hierarchy = pgm.hierarchy(model)
    assert hierarchy.epsilons[0] == 0
    assert all(a < b for a, b in itertools.pairwise(hierarchy.epsilons))
    for level, epsilon in enumerate(hierarchy.epsilons):
        assert hierarchy.level(epsilon) == level
        for group in hierarchy.groups(level):
            for a, b in itertools.combinations([aligned(model.factors, m) for m in group], 2):
                assert (abs(a - b) <= epsilon * (1 + 1e-8) * np.minimum(a, b)).all()


@given(seeds)
def test_classes_are_nested_and_level_zero_is_acp(seed):
    model = nearly_symmetric(seed)
    levels = [pgm.hacp(model, epsilon) for epsilon in pgm.hierarchy(model).epsilons]
    assert levels[0].factor_classes == pgm.acp(model).factor_classes
    assert (joint(levels[0].model) == joint(model)).all()
    for fine, coarse in itertools.pairwise(levels):
        assert refines(fine.factor_classes, coarse.factor_classes)
        assert refines(fine.variable_classes, coarse.variable_classes)


@given(seeds)
def test_the_bound_holds_for_every_query_and_evidence(seed):
    model = nearly_symmetric(seed)
    before = joint(model)
    for epsilon in pgm.hierarchy(model).epsilons:
        ratios = np.log(joint(pgm.hacp(model, epsilon).model)[before > 0] / before[before > 0])
        worst = np.tanh(np.ptp(ratios) / 4)  # by the Chan–Darwiche distance
        assert worst <= pgm.max_deviation(epsilon, len(model.factors)) + 1e-9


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
    found = pass_colours(xs, fs, arguments)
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
