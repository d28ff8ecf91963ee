"""The parfactor model of a compressed model."""

import itertools
import random

import numpy as np
import pytest

import pgm_core as pgm
from pgm_core.lifting.generated_models import Recipe
from tests.core.lifting.models import liftable, rings
from tests.core.parfactors.models import enumerated, model_of, sample
from tests.models import binary_model, var

PAIR, EITHER = [1, 2, 3, 4], [1, 2, 2, 3]


def written(lifted):
    """The parfactors, once their grounding is seen to be the compressed model."""
    model, original = lifted.parfactor_model(), lifted.model
    ground = model.ground()
    assert sorted(ground.variables) == sorted(model.atom_of.values())
    np.testing.assert_allclose(
        enumerated(ground.factors, [ground.variable(model.atom_of[x]) for x in original.variables]),
        enumerated(original.factors, original.variables.values()),
    )
    return [str(g)[2:] for g in model.parfactors]


def shuffled(model, seed):
    rng = random.Random(seed)
    factors = [f.marginal(rng.sample(f.scope, len(f.scope))) for f in model.factors]
    variables = list(model.variables.values())
    return pgm.Model(rng.sample(factors, len(factors)), rng.sample(variables, len(variables)))


@pytest.mark.parametrize(
    ("factors", "expected"),
    [
        ([("AB", PAIR), ("BC", [1, 3, 2, 4])], ["(A(X), B)"]),
        ([("AB", EITHER)], ["(#X[A(X)])"]),
        ([(a + b, PAIR) for a in "AB" for b in "CDE"], ["(A(X), C(Y))"]),
        ([(e, PAIR) for e in itertools.permutations("ABCD", 2)], ["(A(X), A(Y)) for X ≠ Y"]),
        ([(e, EITHER) for e in itertools.combinations("ABCD", 2)], ["(A(X), A(Y)) for X ≠ Y"]),
        ([("AB", PAIR), ("AB", PAIR)], ["(A, B)", "(A, B)"]),
    ],
)
def test_forms(factors, expected):
    assert written(pgm.acp(binary_model(*factors))) == expected


def test_a_variable_in_no_factor_stays():
    model = pgm.Model([pgm.Factor([var("A")], [1, 2])], [var("1 b", 3), var("2 b", 3)])
    assert written(pgm.acp(model)) == ["(A)", "(V1_b(X))"]


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("table", ["2 2 1 2 2 2 2 2", "3 1 1 1 1 1 3 1", "5 1 2 3 4 2 6 1"])
def test_smokers_comes_back_from_its_grounding_and_can_grow(table, seed):
    lifted = pgm.acp(shuffled(sample("smokers", table, Person=3).ground(), seed))
    assert any(form.endswith("for X ≠ Y") for form in written(lifted))
    grown = lifted.parfactor_model().resized({"A": 12})
    assert grown.query("Smokes(p1)").is_close(
        pgm.Factor(
            [grown.atom("Smokes(p1)").variable],
            sample("smokers", table, Person=12).query("Smokes(p1)").values,
        )
    )


@pytest.mark.parametrize(
    "parfactors",
    [
        ["F(X,Y) F(Y,X) A(X) | X != Y"],
        ["F(X,Y) A(X) B(Y)", "A(X) B(X)"],
        ["#X[C(X)] E"],
        ["#X[T(X,M)] H(M)"],
        ["F(X,Y) F(Y,Z) F(X,Z) | X != Y & Y != Z & X != Z", "F(X,Y) A(X) A(Y) | X != Y"],
    ],
)
def test_groundings_come_back(parfactors):
    assert len(written(pgm.acp(model_of(*parfactors).ground()))) >= len(parfactors)


@pytest.mark.parametrize("family", ["employees", "epidemic"])
def test_every_level_of_a_generated_model_answers_as_the_compressed_model(family):
    recipe = Recipe(family, 8)
    for epsilon in pgm.hierarchy(model := recipe.model()).epsilons[::3]:
        lifted = pgm.hacp(model, epsilon)
        evidence = {x: lifted.model.variable(x).states[0] for x in list(model.variables)[-2:]}
        np.testing.assert_allclose(
            lifted.parfactor_model().query(recipe.individual, evidence).values,
            pgm.calibrate(lifted.model, evidence).marginal(recipe.individual).values,
        )


@pytest.mark.parametrize("seed", range(40))
def test_a_random_compressed_model_has_its_form_or_a_reason(seed):
    try:
        assert written(pgm.hacp(liftable(seed), 0.1))
    except pgm.PgmError as error:
        assert "has no parfactor form" in str(error)


def test_rings_have_no_form():
    with pytest.raises(pgm.PgmError, match=r"The class of .* link only some of the objects"):
        pgm.acp(rings("ABCDEF", "GHI", "JKL")).parfactor_model()
