"""The limit on comparisons, and progress."""

from itertools import combinations

import numpy as np
import pytest

import pgm_core as pgm
from benchmarks.models import binary, many_tables, over, unrelated
from pgm_core.lifting.certificate import chan_darwiche
from pgm_core.lifting.levels import comparisons, distance_matrix
from tests.models import binary_model, joint


@pytest.mark.parametrize("group", [pgm.hacp, pgm.epsilon_acp])
def test_the_limit_counts_pairs_orders_and_entries(group):
    limits = pgm.Limits(comparisons=10**6)
    assert group(unrelated(4, [32]), 0, limits=limits).factor_classes
    with pytest.raises(pgm.PgmError, match="takes 1,546,240 steps; the limit is 1,000,000"):
        group(many_tables(4), 0, limits=limits)


def test_by_default_only_the_number_of_tables_is_limited():
    limits = pgm.Limits()
    assert comparisons(limits.factors_per_shape, (28,) * 5) < limits.comparisons


def test_a_table_alone_in_its_shape_is_compared_with_nothing():
    model = unrelated(1, [6] * 5)
    assert pgm.hierarchy(model, limits=pgm.Limits(comparisons=0)).epsilons == (0,)


def test_the_hierarchy_reports_its_progress():
    shares = []
    pgm.hierarchy(many_tables(20), progress=shares.append)
    assert shares == sorted(shares)
    assert shares[0] == 0 < 0.9 < shares[-1] <= 1


def test_equal_tables_share_their_row_of_the_distance_matrix():
    model = binary_model(
        ("AB", [1, 2, 3, 4]), ("A", [1, 1]), ("BC", [1, 3, 2, 4]), ("CD", [2, 2, 3, 4])
    )
    far = np.inf
    wanted = [[0, 1, far, 1], [1, 0, far, 0], [far, far, 0, far], [1, 0, far, 0]]
    assert distance_matrix(model, [3, 2, 1, 0]).tolist() == wanted


def test_the_certificate_of_a_clique_with_many_factors_is_that_of_the_joint():
    scopes = [*combinations(binary(7), 2), *combinations(binary(7), 3)]
    model, other = over(scopes), over(scope[::-1] for scope in scopes)
    other = pgm.Model(
        g.marginal(f.scope) for f, g in zip(model.factors, other.factors, strict=True)
    )
    wanted = np.ptp(np.log(joint(other) / joint(model)))
    assert chan_darwiche(model, other, pgm.clique_tree(model)) == pytest.approx(wanted)
