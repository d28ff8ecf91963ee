import math
import random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from scipy.special import logsumexp

import pgm_core as pgm
from pgm_core.explain.query_savings import compare, step_counts
from pgm_core.lifting.generated_models import Recipe, employees
from tests.core.lifting.models import liftable, rings, shuffled, some_evidence
from tests.models import joint, random_model, sample, summed

seeds = st.integers(0, 10**6)


def assert_exact(lifted, evidence):
    table = joint(lifted.model, evidence)
    for x in lifted.model.variables:
        if table.any():
            answer = lifted.query(x, evidence)
            assert answer.variables == (lifted.model.variables[x],)
            expected = summed(lifted.model, table, [x]) / table.sum()
            assert_allclose(answer.values, expected, rtol=0, atol=1e-10)
        else:
            with pytest.raises(pgm.PgmError, match=r"probability zero|contradict"):
                lifted.query(x, evidence)


@given(seeds, st.sampled_from([0, 0.1, 1]), st.sampled_from([pgm.hacp, pgm.epsilon_acp]))
def test_queries_equal_enumeration(seed, epsilon, algorithm):
    model = liftable(seed)
    assert_exact(algorithm(model, epsilon), some_evidence(model, seed))


@given(seeds)
def test_queries_on_models_with_no_symmetry(seed):
    model, evidence = random_model(seed)
    assert_exact(pgm.hacp(model, 5), evidence)


@pytest.mark.parametrize("evidence", [None, {"B": "s1"}, {"G": "s0", "K": "s1"}])
def test_a_six_cycle_beside_two_triangles(evidence):
    assert_exact(pgm.acp(rings("ABCDEF", "GHI", "JKL")), evidence)


def test_evidence_for_the_colours_is_not_evidence_for_the_query():
    assert_exact(pgm.hacp(sample("four_factors"), 1, evidence={"X1": "true"}), None)


@pytest.fixture(scope="module")
def crowd():
    return pgm.acp(employees([(4096, 0)]))


def test_the_lifted_steps_do_not_grow_with_the_population(crowd):
    assert step_counts(pgm.acp(employees([(16, 0)])), "Sal1") == (33, 4)
    assert step_counts(crowd, "Sal1") == (8193, 4)


def test_steps_are_shared_however_the_model_is_written():

    rng, model = random.Random(1), employees([(16, 0)])
    factors = [shuffled(f.variables, f.values, rng) for f in rng.sample(model.factors, 48)]
    assert step_counts(pgm.acp(pgm.Model(factors)), "Sal7")[1] <= 5


def test_a_query_on_4096_people_neither_overflows_nor_underflows(crowd):
    c, r, s = (f.values for f in crowd.model.factors[:3])
    person = np.einsum("c,cr,crs->rs", c, r, s)
    by_revenue = 4095 * np.log(person.sum(axis=1)) + np.log(person[:, 1])  # given Sal1 = low
    hub = crowd.query("Rev", {"Sal1": "low"})
    assert_allclose(hub.log_values, by_revenue - logsumexp(by_revenue), rtol=1e-10, atol=1e-10)
    weights = np.exp(by_revenue - by_revenue.max()) / person[:, 1]
    expected = weights @ person / (weights @ person).sum()
    assert_allclose(crowd.query("Sal9").values, expected, atol=1e-10)


@pytest.mark.parametrize("scale", [1e-200, 1e200])
def test_powers_far_outside_the_range_of_a_float(scale):
    hub, states = pgm.Variable("R", ("a", "b")), ("on", "off")
    table = scale * np.array([[1, 3], [1, 1]])
    model = pgm.Model(pgm.Factor([pgm.Variable(f"X{k}", states), hub], table) for k in range(1500))
    assert_allclose(pgm.acp(model).query("R").log_values, [-1500 * math.log(2), 0], atol=1e-9)


def test_ground_answers_on_the_model_and_lifted_on_the_averaged_one():
    lifted = pgm.hacp(Recipe("epidemic", 16).model(), 0.3)
    found = compare(lifted, "Sick1", {"Travel2": "yes"}, pgm.Limits())
    for work, model in ((found.ground, lifted.original), (found.lifted, lifted.model)):
        assert work.answer.is_close(pgm.calibrate(model, {"Travel2": "yes"}).marginal("Sick1"))
    assert found.lifted.steps < found.ground.steps == sum(found.plan.repeats) == 65


@pytest.mark.parametrize(("stem", "people", "noise"), [("employees", 8, 0.2), ("epidemic", 4, 0.1)])
def test_the_samples_follow_their_recipes(stem, people, noise):
    pairs = zip(Recipe(stem, people, noise).model().factors, sample(stem).factors, strict=True)
    assert all(f.is_close(g) for f, g in pairs)
