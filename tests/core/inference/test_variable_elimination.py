import math
import random
import tracemalloc

import numpy as np
import pytest
from numpy.testing import assert_allclose

import pgm_core as pgm
from pgm_core.inference.structure.elimination import HEURISTICS
from pgm_core.inference.variable_elimination import eliminate, evidence_probability, plan_query, run
from tests.models import binary_model, chain, grid, joint, loopy_model, random_model, summed, var


@pytest.mark.parametrize(
    ("query", "evidence", "expected"),
    [
        ("J", {"I": "i1", "H": "h0"}, [0.583345, 0.416655]),
        (["C", "J"], None, [0.275406, 0.224594, 0.245049, 0.254951]),
        (["D", "S"], {"G": "g3"}, [0.344451, 0.026259, 0.546339, 0.082952]),
        (["G"], {"G": "g2"}, [0, 1, 0]),
        ("I", {"G": [0.1, 0.2, 0.7]}, [0.847608, 0.152392]),
        ("G", {"G": [0.1, 0.2, 0.7]}, [0.106911, 0.170348, 0.722741]),
    ],
)
def test_check_values(student, query, evidence, expected):
    assert_allclose(eliminate(student, query, evidence).values.ravel(), expected, atol=6e-7)


def test_the_probability_of_the_evidence(student):
    assert evidence_probability(student, {"I": "i1", "H": "h0"}) == pytest.approx(0.055953696)


def test_the_textbooks_steps(student):
    planned = plan_query(student, "J")
    assert [step.variable for step in planned.steps] == [*"CDIHGSL", None]
    scopes = [set(worked.tau.scope) for worked in run(planned)]
    assert scopes == list(map(set, ["D", "GI", "GS", "GJ", "JLS", "JL", "J", "J"]))


def test_a_heuristic_finishes_the_order_and_spares_the_query(student):
    order = [step.variable for step in plan_query(student, [*"CH"], {"S": "s1"}, "SHG").steps]
    assert (order[0], sorted(order[:-1])) == ("G", [*"DGIJL"])


@pytest.mark.parametrize("seed", range(200))
def test_against_enumeration(seed):
    rng = random.Random(seed)
    model, evidence = random_model(seed)
    if seed % 3 == 0:
        model, evidence = loopy_model(seed), {"V2": "s1"}
    if seed % 5 == 0:  # whole numbers, so that there are ties
        model = pgm.Model(
            [pgm.Factor(f.variables, np.ceil(f.values / 4)) for f in model.factors], model.variables
        )
    names = list(model.variables)
    query, order = (rng.sample(names, rng.randint(0, len(names))) for _ in range(2))
    table, z = joint(model, evidence), joint(model).sum()
    if seed % 4 == 0 and (x := rng.choice(names)) not in evidence:
        weights = [0.5, 0, 3, 0.2][: len(model.variable(x).states)]
        evidence = {**evidence, x: weights}
        table = table * np.reshape(weights, [-1 if y == x else 1 for y in names])
    if z:
        assert evidence_probability(model, evidence) == pytest.approx(table.sum() / z)
    if not table.any():
        with pytest.raises(pgm.PgmError, match="zero"):
            eliminate(model, query, evidence, order)
        return
    answer = eliminate(model, query, evidence, order, heuristic=rng.choice([*HEURISTICS]))
    assert answer.scope == tuple(query)
    assert_allclose(answer.values, summed(model, table, query) / table.sum())


def test_everything_may_be_observed():
    model = binary_model(("AB", [1, 2, 3, 4]), ("", [7]))
    assert evidence_probability(model, {"A": "s1", "B": "s0"}) == pytest.approx(0.3)


def test_impossible_evidence_has_probability_zero_and_no_posterior():
    model = binary_model(("AB", [1, 0, 3, 4]), ("C", [1, 2]))
    evidence = {"A": "s0", "B": "s1"}
    assert evidence_probability(model, evidence, log=True) == -math.inf
    with pytest.raises(pgm.PgmError, match="A = s0, B = s1 has probability zero"):
        eliminate(model, "C", evidence)
    with pytest.raises(pgm.PgmError, match="contradict"):
        evidence_probability(binary_model(("A", [0, 0])), {"A": "s0"})


def test_a_chain_of_5000_neither_underflows_nor_recurses():
    model = chain(5000, [9e-4, 1e-4, 2e-4, 8e-4])
    assert_allclose(eliminate(model, "X4999").values, [2 / 3, 1 / 3])
    evidence = {f"X{k}": "s0" for k in range(5000)}
    expected = math.log(0.5) + 4999 * math.log(0.9)
    assert evidence_probability(model, evidence, log=True) == pytest.approx(expected)


@pytest.mark.parametrize(
    ("model", "query", "order", "message"),
    [
        (grid(30), "X0_0", None, "Eliminating in this order needs at least"),
        (chain(40, [1, 2, 3, 4]), [f"X{k}" for k in range(30)], None, "query's table has 1,073,"),
        (binary_model(*((["H", f"L{k}"], [1, 2, 3, 4]) for k in range(28))), "L0", "H", "order"),
    ],
)
def test_too_large_a_table_is_refused_before_it_is_made(model, query, order, message):
    tracemalloc.start()
    try:
        with pytest.raises(pgm.PgmError, match=f"{message}.*the limit is 100,000,000"):
            eliminate(model, query, order=order)
        assert tracemalloc.get_traced_memory()[1] < 20_000_000
    finally:
        tracemalloc.stop()


def test_integers_stand_for_states():
    a, b = pgm.Variable("A", 3), var("B")
    model = pgm.Model([pgm.Factor([a, b], [1, 2, 3, 5, 7, 9])])
    assert_allclose(eliminate(model, "B", {"A": 1}).values, [3 / 8, 5 / 8])


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"query": ["Z"]}, "no variable 'Z'"),
        ({"query": ["J", "J"]}, "J appears twice"),
        ({"query": None}, "list of names"),
        ({"query": "J", "evidence": {"Z": "z"}}, "no variable 'Z'"),
        ({"query": "J", "evidence": {"G": "g9"}}, "no state 'g9'"),
        ({"query": "J", "evidence": ["G"]}, "mapping"),
        ({"query": "J", "order": ["C", "C"]}, "C appears twice"),
        ({"query": "J", "order": 3}, "list of names"),
        ({"query": "J", "heuristic": "best"}, "no heuristic"),
    ],
)
def test_refusals(student, arguments, message):
    with pytest.raises(pgm.PgmError, match=message):
        eliminate(student, **arguments)
