"""The tuned linkage makes the merges of the plain Algorithm 1."""

import numpy as np
import pytest

from pgm_core.lifting.fast_linkage import fast_complete_linkage
from pgm_core.lifting.linkage import complete_linkage
from pgm_core.lifting.symmetry import turns


def near_copies(rng, shape):
    """One asymmetric table, turned at random and with noise of several sizes."""
    table, options = rng.uniform(1, 9, shape), turns(shape)
    return [
        table.transpose(options[rng.integers(len(options))]) * rng.uniform(1, 1 + noise, shape)
        for noise in rng.choice([1e-6, 0.01, 0.3], 8)
    ]


def with_ties(rng, shape):
    """Few values, whose ratios are often equal only up to rounding."""
    return list(1.1 ** rng.integers(0, 4, (8, *shape)))


def with_zeros(rng, shape):
    """Tables with different zeros never merge."""
    masks = rng.random((3, *shape)) > 0.3
    return [masks[k] * rng.uniform(1, 2, shape) for k in rng.integers(3, size=8)]


@pytest.mark.parametrize("draw", [near_copies, with_ties, with_zeros])
@pytest.mark.parametrize("shape", [(3,), (2, 3), (2, 2, 3), (2, 2, 2)])
def test_both_forms_make_the_same_merges(shape, draw):
    for seed in range(10):
        tables = draw(np.random.default_rng(seed), shape)
        plain = list(complete_linkage(tables))
        assert list(fast_complete_linkage(tables)) == plain
        assert len(plain) >= 5


def test_a_cluster_is_as_far_as_its_furthest_table():
    tables = [np.array([first, 1.0]) for first in (100, 125, 110)]
    assert [merge[:3] for merge in complete_linkage(tables)] == [(0.1, 0, 2), (0.25, 0, 1)]
