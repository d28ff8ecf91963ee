"""Values from closed forms, up to a million people."""

import math

import numpy as np
import pytest

from pgm_core.formats import parfactors_from
from pgm_core.parfactors.cost import cost
from tests.core.parfactors.models import sample

SMOKES, SMOKER = "Smokes(p1)", {"Smokes(p2)": "true"}


def assert_true_with(probability, model, name, evidence=None, within=6e-7):
    for answer in (model.query(name, evidence), model.marginals([name], evidence)[name]):
        assert answer.variables[0].states == ("true", "false")
        assert answer.values[0] == pytest.approx(probability, abs=within)


@pytest.mark.parametrize(("people", "drugs"), [(3, 1), (10, 2), (10**6, 20)])
def test_epidemic(people, drugs):
    model = sample("epidemic", Person=people, Drug=drugs)
    assert model.log_z() == pytest.approx(0, abs=1e-7)
    assert_true_with(0.0693, model, "Sick(p1)")
    assert_true_with(0.204792, model, "Sick(p1)", {"Sick(p2)": "true"})
    assert_true_with(0.874853, model, "Epid", {"Sick(p1..p2)": "true", "Sick(p3)": "false"})


@pytest.mark.parametrize(
    ("tables", "people", "topics", "log_z", "series", "hot"),
    [
        ((), 3, 2, 10.058566, 0.397345, 0.294693),
        ((".998 1 1.002 1", "1.001 1 1 1.001"), 1000, 20, 708.396958, 0.494907, 0.509164),
    ],
)
def test_workshops(tables, people, topics, log_z, series, hot):
    model = sample("workshops", *tables, Person=people, Topic=topics)
    assert model.log_z() == pytest.approx(log_z, abs=1e-6)
    assert_true_with(series, model, "Series")
    assert_true_with(hot, model, "Hot(w1)", {"Attends(p1)": "true"})


@pytest.mark.parametrize(
    ("table", "people", "log_z", "alone", "given", "within"),
    [
        ("2 2 1 2 2 2 2 2", 3, 14.665839, 0.352457, 0.280006, 6e-7),
        ("1 1 .999 1 1 1 1 1", 1000, 694571.823187, 0.358600, 0.358480, 6e-7),
        ("1 1 .999999 1 1 1 1 1", 10**6, 6.93148605143e11, 0.3585444, 0.3585442, 6e-8),
    ],
)
def test_smokers(table, people, log_z, alone, given, within):
    model = sample("smokers", table, Person=people)
    assert model.log_z() == pytest.approx(log_z, rel=1e-12, abs=1e-6)
    assert model.query(SMOKES).values[0] == pytest.approx(alone, abs=within)
    assert_true_with(given, model, SMOKES, SMOKER, within=within)


def test_exponents_of_a_million_squared_cost_no_precision():
    """With k of n in the first state, the weight is C(n, k) · 3^k · 2^(2k(n - k))."""
    n = 10**6
    model = parfactors_from(f"""
        type P; guaranteed P p[{n}]; random Boolean A(P);
        parfactor P X. MultiArrayPotential[[3, 1]] (A(X));
        parfactor P X, P Y : X != Y. MultiArrayPotential[[1, 2, 2, 1]] (A(X), A(Y));""")
    ks = np.arange(n // 2 - 20, n // 2 + 20)
    ratios = (n - ks[:-1]) / ks[1:] * 3 * 4.0 ** (n - 2 * ks[:-1] - 1)
    weights = np.cumprod([1, *ratios])
    assert model.query("A(p1)").values[0] == pytest.approx(ks @ weights / weights.sum() / n, 1e-9)


def test_half_a_million_observations_are_one_cell():
    model = sample("epidemic", Person=10**6)
    evidence = {"Sick(p1..p150000)": "true", "Sick(p150001..p500000)": "false"}
    expected = np.logaddexp(
        math.log(0.1) + 150_000 * math.log(0.36) + 350_000 * math.log(0.64),
        math.log(0.9) + 150_000 * math.log(0.037) + 350_000 * math.log(0.963),
    )
    assert model.log_z(evidence) == pytest.approx(expected, rel=1e-12)
    assert model.trace("Epid", evidence).entries < 200


def test_epidemic_costs_the_same_for_any_population():
    small, large = (cost(sample("epidemic", Person=n), "Sick(p1)") for n in (10, 10**6))
    assert small[:3] == large[:3] and not large.grounds
    assert (large.variables, large.factors) == (4 * 10**6 + 1, 3 * 10**6 + 1)
    assert small.ground_entries > small.lifted_entries and large.ground_entries is None


def test_smokers_costs_grow_linearly_when_lifted_and_double_on_the_ground():
    a, b, c = (cost(sample("smokers", Person=n), SMOKES) for n in (20, 21, 22))
    assert c.lifted_entries - b.lifted_entries == b.lifted_entries - a.lifted_entries > 0
    assert c.ground_entries / b.ground_entries == pytest.approx(2, rel=0.01)
    ground = sample("smokers", Person=20).ground()
    sizes = len(ground.variables), len(ground.factors), sum(f.size for f in ground.factors)
    assert (a.variables, a.factors, a.model_entries) == sizes
