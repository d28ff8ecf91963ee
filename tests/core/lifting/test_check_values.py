"""Figures from an independent implementation and from enumeration."""

import math

import numpy as np
import pytest
from numpy.testing import assert_allclose

import pgm_core as pgm
from pgm_core.explain.compression_accuracy import Meter
from pgm_core.lifting.colouring import ColourPassing
from pgm_core.lifting.generated_models import employees
from pgm_core.lifting.greedy_grouping import greedy_groups, leavers
from pgm_core.lifting.levels import distance_matrix
from pgm_core.lifting.symmetry import counted
from tests.core.lifting.models import rings, star
from tests.models import binary_model, chain, sample, var


def p(model, name, evidence=None):
    return pgm.calibrate(model, evidence).marginal(name).values[0]


def classes(groups):
    return " ".join("".join(group) for group in groups)


@pytest.mark.parametrize(
    ("factors", "variables", "factor_classes", "p_a"),
    [
        ([("AB", [1, 2, 3, 4]), ("CB", [1, 2, 3, 4])], "AC B", "f1f2", 0.307692),
        ([("AB", [1, 2, 2, 3])], "AB", "f1", 0.375),
        ([("AB", [1, 2, 3, 4]), ("BC", [1, 3, 2, 4])], "AC B", "f1f2", 0.307692),
        (
            [("AB", [1, 2, 3, 4]), ("BC", [5, 6, 6, 7]), ("CD", [1, 3, 2, 4])],
            "AD BC",
            "f1f3 f2",
            0.303226,
        ),
        ([("AB", [1, 2, 2, 3]), ("BC", [1, 2, 2, 3])], "AC B", "f1f2", 13 / 34),
    ],
)
def test_acp(factors, variables, factor_classes, p_a):
    lifted = pgm.acp(binary_model(*factors))
    assert classes(lifted.variable_classes) == variables
    assert classes(lifted.factor_classes) == factor_classes
    assert p(lifted.model, "A") == pytest.approx(p_a, abs=5e-7)


def test_commutative_arguments_are_counted():
    lifted = pgm.acp(binary_model(("AB", [1, 2, 2, 3])))
    rows = counted(lifted.model.factors[0], lifted.countable(0))
    assert rows == {((2, 0), ()): 1, ((1, 1), ()): 2, ((0, 2), ()): 3}
    assert lifted.edges() == {(0, 0): 2}


def test_one_colour_does_not_mean_one_marginal():
    lifted = pgm.acp(rings("ABCDEF", "GHI", "JKL"))
    assert len(lifted.variable_classes) == 1
    assert [p(lifted.model, x) for x in "AG"] == pytest.approx([0.703291, 0.643519], abs=5e-7)
    assert [lifted.query(x).values[0] for x in "AG"] == pytest.approx(
        [0.703291, 0.643519], abs=5e-7
    )


def test_plain_colour_passing_misses_permuted_arguments():
    model = binary_model(("AB", [1, 2, 3, 4]), ("BC", [1, 3, 2, 4]))
    tables = [f.values.tobytes() for f in model.factors]
    plain = ColourPassing([0, 0, 0], tables, [[(0, 0), (1, 1)], [(0, 1), (1, 2)]])
    assert plain.finish() == ([[0], [1], [2]], [[0], [1]])


def test_evidence_breaks_a_symmetry():
    model = binary_model(("AB", [1, 2, 3, 4]), ("CB", [1, 2, 3, 4]))
    assert classes(pgm.acp(model, evidence={"A": "s0"}).variable_classes) == "A B C"
    assert classes(pgm.epsilon_acp(model, 1, evidence={"C": "s1"}).variable_classes) == "A B C"
    assert classes(pgm.hacp(model, 1, evidence={"B": "s0"}).variable_classes) == "AC B"


@pytest.mark.parametrize("algorithm", [pgm.epsilon_acp, pgm.hacp])
def test_two_salaries(algorithm):
    model = binary_model(("AR", [0.75, 0.33, 0.48, 0.22]), ("BR", [0.8, 0.3, 0.5, 0.2]))
    lifted = algorithm(model, 0.1)
    assert lifted.factor_classes == (("f1", "f2"),)
    assert_allclose(lifted.model.factors[1].values.ravel(), [0.775, 0.315, 0.49, 0.21])
    assert p(model, "A", {"R": "s0"}) == pytest.approx(0.609756, abs=5e-7)
    assert p(lifted.model, "A", {"R": "s0"}) == pytest.approx(0.612648, abs=5e-7)


@pytest.mark.parametrize(
    ("level", "epsilon", "groups", "p_x1", "bound"),
    [
        (0, 0, "f1 f2 f3 f4", 0.25, 0),
        (1, 1 / 27, "f1 f2f3 f4", 0.25, 0.054496),
        (2, 0.12, "f1f2f3 f4", 0.262295, 0.168330),
        (3, 0.3, "f1f2f3f4", 0.272727, 0.373930),
    ],
)
def test_four_factors(level, epsilon, groups, p_x1, bound):
    model = sample("four_factors")
    assert pgm.hierarchy(model).epsilons[level] == pytest.approx(epsilon)
    for at in (epsilon, epsilon + 0.01):
        assert classes(pgm.hacp(model, at).factor_classes) == groups
    assert p(pgm.hacp(model, epsilon).model, "X1", {"R": "true"}) == pytest.approx(p_x1, abs=5e-7)
    assert pgm.max_deviation(epsilon, 4) == pytest.approx(bound, abs=5e-7)
    assert pgm.hierarchy(model).safe_level(bound + 1e-6) == level


def test_the_measured_error_is_the_largest_change():
    model = sample("four_factors")
    last = Meter(pgm.hierarchy(model), pgm.clique_tree(model), [{"R": "true"}]).report(3)
    assert last.error == pytest.approx(130 / 430 - 112.5 / 412.5)  # X4 moves furthest


def test_epsilon_acp_is_neither_nested_nor_independent_of_order():
    model = star(100, 108, 112, 130)
    assert classes(pgm.epsilon_acp(model, 0.05).factor_classes) == "f1 f2f3 f4"
    assert classes(pgm.epsilon_acp(model, 0.1).factor_classes) == "f1f2 f3 f4"
    backward = pgm.Model(model.factors[::-1])
    assert classes(pgm.epsilon_acp(backward, 0.1).factor_classes) == "f4 f3f2 f1"
    assert leavers(*(greedy_groups(model.factors, e, range(4)) for e in (0.05, 0.1))) == {1}


@pytest.mark.parametrize(
    ("firsts", "groups"),
    [
        ((100, 100, 100, 112, 105), "f1f2f3 f4f5"),  # 3 · 5² is more than 7²
        ((100, 112, 105), "f1f3 f2"),
        ((112, 100, 106), "f1f3 f2"),  # a tie goes to the oldest
        ((100, 108, 116), "f1f2 f3"),  # near one member is not enough
    ],
)
def test_epsilon_acp_joins_the_least_squared_difference(firsts, groups):
    assert classes(pgm.epsilon_acp(star(*firsts), 0.1).factor_classes) == groups


@pytest.mark.parametrize("algorithm", [pgm.epsilon_acp, pgm.hacp])
def test_the_mean_comes_after_colour_passing(algorithm):
    stars = [(x + "R", [v, 200, 300, 400]) for x, v in zip("ABC", [100, 104, 108], strict=True)]
    lifted = algorithm(binary_model(*stars, ("C", [1, 2])), 0.1)
    assert [f.values[0, 0] for f in lifted.model.factors[:3]] == [102, 102, 108]


def test_identical_tables_are_left_untouched():
    lifted = pgm.acp(binary_model(*((x, [0.1, 0.7]) for x in "ABC")))
    assert [f.values.tolist() for f in lifted.model.factors] == [[0.1, 0.7]] * 3


def test_deed():
    def d(a, b):
        return pgm.deed(*(pgm.Factor([var("X", len(t))], t) for t in (a, b)))

    assert (d([1], [4]), d([1], [2]), d([4], [2])) == (3, 1, 1)  # no triangle inequality
    assert d([0, 2], [0, 3]) == 0.5
    assert d([0, 2], [1e-9, 2]) == d([1, 2], [1, 2, 3]) == math.inf


def test_one_against_one_point_one_merges_at_a_tenth():
    model = binary_model(("A", [1, 2]), ("B", [1.1, 2]))
    assert len(pgm.hacp(model, 0.1).factor_classes) == 1
    assert len(pgm.hacp(model, 0.0999).factor_classes) == 2


def test_ties_go_to_the_lowest_index_and_equal_heights_form_one_level():
    model = binary_model(
        *((x, [v, 1]) for x, v in zip("ABCDE", [1, 1.1, 1.21, 5, 5.5], strict=True))
    )
    assert pgm.hierarchy(model).epsilons == pytest.approx([0, 0.1, 0.21, 4.5])
    assert classes(pgm.hacp(model, 0.1).variable_classes) == "AB C DE"


def test_a_cluster_is_turned_as_a_whole():
    tables = [
        [[110, 121, 121], [100, 110, 110], [100, 110, 110]],
        [[110, 110, 121], [110, 110, 121], [100, 100, 110]],
        [[110, 100, 110], [121, 110, 121], [110, 100, 110]],
    ]
    model = pgm.Model(
        [pgm.Factor([var(f"X{k}", 3), var(f"Y{k}", 3)], t) for k, t in enumerate(tables)]
    )
    assert_allclose(distance_matrix(model, range(3)), 0.1 * (1 - np.eye(3)))
    assert pgm.hierarchy(model).epsilons == pytest.approx([0, 0.1, 0.21])


@pytest.mark.parametrize(
    ("epsilon", "m", "bound"),
    [
        (0.001, 10, 0.004498),
        (0.001, 100, 0.049435),
        (0.001, 1000, 0.461527),
        (0.1, 2, 0.047619),
        (0.1, 10, 0.404355),
        (1e300, 10**6, 1),
        (0.5, 1, 0),
    ],
)
def test_max_deviation(epsilon, m, bound):
    assert pgm.max_deviation(epsilon, m) == pytest.approx(bound, abs=5e-7)


@pytest.mark.parametrize(
    ("allowed", "m", "epsilon"),
    [(0.05, 10, 0.01118246), (0.05, 100, 0.00101146), (0.5, 2, 2), (0.05, 1, math.inf), (0, 5, 0)],
)
def test_max_epsilon(allowed, m, epsilon):
    assert pgm.max_epsilon(allowed, m) == pytest.approx(epsilon, abs=5e-9)


def test_nested_noise_gives_a_ladder():
    model = employees([(4, 0.2), (4, 0.02), (16, 0.001)])
    counts = [len(pgm.hacp(model, e).factor_classes) for e in (0, 0.00101, 0.0211, 0.23)]
    assert counts == [768, 48, 12, 3]  # three classes for each person, team, department, and all


def test_a_long_chain_folds_in_the_middle():
    lifted = pgm.acp(chain(5000, [1, 2, 2, 3]))
    assert len(lifted.variable_classes) == 2500
    assert lifted.variable_classes[0] == ("X0", "X4999")


def test_the_cap_on_permutations_is_reported():
    table = np.arange(1.0, 65).reshape([2] * 6)
    lifted = pgm.acp(binary_model(("ABCDEF", table), ("GHIJKL", table.T)))
    assert len(lifted.factor_classes) == 2
    assert "more than 5 arguments" in lifted.notices[0]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: pgm.hacp(employees(), -0.1), "0 or more"),
        (lambda: pgm.hacp(employees(), math.nan), "0 or more"),
        (lambda: pgm.epsilon_acp(employees(), -1), "0 or more"),
        (lambda: pgm.epsilon_acp(employees(), 1, limits=pgm.Limits(factors_per_shape=7)), "is 7"),
        (lambda: pgm.acp(employees()).query("Pay"), "no variable 'Pay'"),
        (lambda: pgm.acp(employees()).query("Rev", {"Sal1": "huge"}), "no state 'huge'"),
        (lambda: pgm.acp(employees()).query("Rev", limits=pgm.Limits(tree_entries=20)), "is 20"),
        (lambda: pgm.max_deviation(0.1, 0), "number of factors"),
        (lambda: pgm.max_epsilon(1.5, 3), "from 0 to 1"),
        (lambda: pgm.hierarchy(employees(), limits=pgm.Limits(factors_per_shape=7)), "limit is 7"),
    ],
)
def test_refusals(call, message):
    with pytest.raises(pgm.PgmError, match=message):
        call()
