import math
import random

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose

import pgm_core as pgm
from pgm_core.explain.trace import trace
from pgm_core.factors.factor import ones
from pgm_core.inference.passing.schedule import two_passes
from tests.models import binary_model, chain, joint, random_model, summed, var

both = pytest.mark.parametrize("method", ["sp", "bu"])
seeds = st.integers(0, 10**6)
SEEDS = range(300)


@both
def test_random_models_match_enumeration(method):
    for seed in SEEDS:
        model, evidence = random_model(seed)
        table = joint(model, evidence)
        if table.sum() == 0:
            with pytest.raises(pgm.PgmError, match="zero"):
                pgm.calibrate(model, evidence, method)
            continue
        result = pgm.calibrate(model, evidence, method)
        assert result.log_z == pytest.approx(math.log(table.sum()), abs=1e-10)
        for belief in result.beliefs.values():
            assert_allclose(belief.values, summed(model, table, belief.scope), rtol=1e-10)
        for x in model.variables:  # the observed ones too
            expected = summed(model, table, [x]) / table.sum()
            assert_allclose(result.marginal(x).values, expected, rtol=1e-10)


def test_those_models_include_every_legal_oddity():
    seen = set()
    for seed in SEEDS:
        model, evidence = random_model(seed)
        if not joint(model, evidence).any():
            seen.add("impossible")
            continue
        tree = pgm.clique_tree(model)
        tables = [(f.scope, f.values.tobytes()) for f in model.factors if f.scope]
        cases = {
            "disconnected": any(not tree.sepset(*edge) for edge in tree.edges),
            "one clique": len(tree.cliques) == 1,
            "clique with no factor": set(tree.cliques) - set(tree.assignment.values()),
            "equal factors": len(set(tables)) < len(tables),
            "one state": any(len(v.states) == 1 for v in model.variables.values()),
            "observed query": evidence,
        }
        seen |= {name for name, present in cases.items() if present}
    assert seen == {"impossible", *cases}


@given(seeds)
def test_on_any_sum_product_schedule_both_algorithms_hold_the_same_beliefs(seed):
    (model, evidence), rng = random_model(seed), random.Random(seed)
    tree = pgm.clique_tree(model, rng.sample(list(model.variables), len(model.variables)))
    sp, bu = (pgm.start(model, evidence, method, tree) for method in ("sp", "bu"))
    while sp.ready():
        message = rng.choice(sp.ready())
        sp, bu = sp.send(*message), bu.send(*message)
        assert all(sp.beliefs[i].is_close(bu.beliefs[i]) for i in tree.cliques)
    assert sp.is_calibrated
    assert bu.is_calibrated
    assert all(bu.mu(i, j).is_close(sp.deltas[i, j] * sp.deltas[j, i]) for i, j in tree.edges)


@given(seeds)
def test_any_belief_update_schedule_keeps_the_invariant_and_ends_right(seed):
    (model, evidence), rng = random_model(seed), random.Random(seed)
    table, state = joint(model, evidence), pgm.start(model, evidence, "bu")
    while not all(map(state.progress.is_informed, state.tree.cliques)):
        message = rng.choice(state.ready())
        state = state.send(*message)
        assert state.send(*message).beliefs[message[1]].is_close(state.beliefs[message[1]])
        measure = math.prod(state.beliefs.values(), start=ones(model.variables.values()))
        for edge in state.tree.edges:
            measure /= state.mu(*edge)
        assert_allclose(measure.values, table, rtol=1e-10)
    for belief in state.beliefs.values():
        assert_allclose(belief.values, summed(model, table, belief.scope), rtol=1e-10)


@given(seeds)
def test_a_run_from_any_root_equals_sending_one_by_one(seed):
    model, evidence = random_model(seed)
    tree = pgm.clique_tree(model)
    done = trace(tree, evidence, two_passes(tree, random.Random(seed).choice(list(tree.cliques))))
    assert len(set(done.schedule)) == 2 * len(tree.edges)
    for before, after, message in zip(done.sp, done.sp[1:], done.schedule, strict=False):
        assert before.send(*message).deltas[message].is_close(after.deltas[message])


def test_states_are_immutable_and_share_unchanged_tables(student):
    before = pgm.start(student, method="bu")
    after = before.send(1, 2)
    assert after.beliefs[3] is before.beliefs[3]
    assert not after.beliefs[2].is_close(before.beliefs[2])


def test_an_unready_clique_says_whom_it_waits_for(student):
    state = pgm.start(student)
    assert state.ready() == [(1, 2), (4, 5)]
    with pytest.raises(pgm.PgmError, match="waits for a message from 2"):
        state.send(3, 5)
    with pytest.raises(pgm.PgmError, match="not neighbours"):
        state.send(1, 5)


def test_a_tree_can_be_calibrated_by_luck():
    state = pgm.start(binary_model(("AB", [1, 2, 2, 1]), ("BC", [2, 1, 1, 2])))
    assert state.is_calibrated
    assert not state.progress.is_informed(1)


@both
def test_impossible_evidence_is_named_even_in_another_part_of_the_model(method):
    model = binary_model(("AB", [1, 0, 0, 1]), ("C", [1, 2]))
    with pytest.raises(pgm.PgmError, match="A = s0, B = s1 has probability zero"):
        pgm.calibrate(model, {"A": "s0", "B": "s1"}, method).marginal("C")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"evidence": {"Z": "z"}}, "no variable 'Z'"),
        ({"evidence": {"G": "g0"}}, "G has no state 'g0'"),
        ({"evidence": ["G"]}, "mapping"),
        ({"method": "ve"}, "no method"),
    ],
)
def test_refusals(student, arguments, message):
    with pytest.raises(pgm.PgmError, match=message):
        pgm.calibrate(student, **arguments)


@both
@pytest.mark.parametrize("scale", [1e-3, 1e3])
def test_a_long_chain_neither_underflows_nor_overflows(method, scale):
    result = pgm.calibrate(chain(5000, scale * np.array([0.9, 0.1, 0.3, 0.7])), method=method)
    assert result.log_z == pytest.approx(math.log(2) + 4999 * math.log(scale), rel=1e-12)
    assert_allclose(result.marginal("X0").values, [0.5, 0.5], rtol=1e-10)
    assert_allclose(result.marginal("X4999").values, [0.75, 0.25], rtol=1e-10)


@both
def test_a_hub_recovers_from_340_messages_each_way(method):
    hub, rows = var("Hub"), [[0.45, 0.45, 0.05, 0.05]] * 340 + [[0.05, 0.05, 0.45, 0.45]] * 340
    model = pgm.Model([pgm.Factor([hub, var(f"X{k}")], row) for k, row in enumerate(rows)])
    result = pgm.calibrate(model, method=method)
    assert max(degree for _, degree in nx.Graph(result.tree.edges).degree) == 679
    for belief in result.beliefs.values():
        assert_allclose(belief.marginal(["Hub"]).normalized().values, [0.5, 0.5], rtol=1e-10)
    assert result.log_z == pytest.approx(math.log(2) + 340 * math.log(0.09))
