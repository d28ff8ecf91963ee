"""Any schedule, what it keeps true on the way, and what the usual ones cost."""

import itertools
import random
from collections import Counter

import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from numpy.testing import assert_allclose

import pgm_core as pgm
from pgm_core.explain import operation_counts as cost
from pgm_core.explain.derivation import derive
from pgm_core.explain.joint import original_factors
from pgm_core.explain.trace import trace
from pgm_core.explain.tree_measure import checkup, probes
from pgm_core.factors import scaled_arrays as table
from pgm_core.inference.passing.schedule import random_schedule, two_passes, upward_pass, waves
from tests.models import SAMPLES, chain, joint, loopy_model, random_model, sample, summed

seeds = st.integers(0, 10**6)
TOO_EARLY = [(2, 1), (3, 2), (5, 3), (4, 5), (5, 4), (3, 5), (2, 3), (1, 2)]


def some_run(seed):
    """A tree, evidence, and messages drawn at will until every clique is informed."""
    rng = random.Random(seed)
    model, evidence = random_model(seed) if seed % 3 == 0 else (loopy_model(seed), {"V1": "s0"})
    assume(joint(model, evidence).any())
    tree = pgm.clique_tree(model, rng.sample(list(model.variables), len(model.variables)))
    state, schedule = pgm.start(model, evidence, "bu", tree), []
    while not state.progress.is_finished:
        schedule.append(rng.choice(state.ready()))
        state = state.send(*schedule[-1])
    return tree, evidence, trace(tree, evidence, schedule)


def spread(model, factor):
    """Its entries with the joint table's axes, by NumPy alone."""
    names = list(model.variables)
    order = np.argsort([names.index(x) for x in factor.scope])
    shape = [len(v.states) if x in factor.scope else 1 for x, v in model.variables.items()]
    return factor.values.transpose(order).reshape(shape)


@given(seeds)
def test_any_belief_update_schedule_keeps_the_invariant_and_is_right_where_informed(seed):
    tree, evidence, steps = some_run(seed)
    model, p_tilde = tree.model, joint(tree.model, evidence)
    for state in steps.bu:
        top, bottom = np.ones(p_tilde.shape), np.ones(p_tilde.shape)
        for i, beta in state.beliefs.items():
            top = top * spread(model, beta)
            if state.progress.is_informed(i):
                assert_allclose(beta.values, summed(model, p_tilde, beta.scope), rtol=1e-10)
        for edge in tree.edges:
            bottom = bottom * spread(model, state.mu(*edge))
        assert not top[bottom == 0].any()
        assert_allclose(top / np.where(bottom == 0, 1, bottom), p_tilde, rtol=1e-10)
    assert all(map(state.progress.is_informed, tree.cliques))
    assert state.is_calibrated


@given(seeds)
def test_sum_product_skips_the_early_messages_and_ends_on_the_same_beliefs(seed):
    tree, _, steps = some_run(seed)
    for k, message in enumerate(steps.schedule, start=1):
        if steps.is_early(k):
            assert steps.sp[k] is steps.sp[k - 1]
            with pytest.raises(pgm.PgmError, match="still waits"):
                steps.sp[k].send(*message)
        else:
            assert (
                steps.sp[k].deltas[message].is_close(steps.sp[k - 1].send(*message).deltas[message])
            )
        if k > 1 and message == steps.schedule[k - 2]:
            assert steps.changes_nothing(k)
    assert all(steps.agree_on(len(steps.schedule), i) for i in tree.cliques)


def test_having_heard_from_everyone_is_not_being_informed(student):
    evidence = student.info.evidence
    steps = trace(pgm.clique_tree(student), evidence, TOO_EARLY)
    assert [k for k in range(1, 9) if not steps.is_early(k)] == [4, 8]
    assert not steps.bu[-1].progress.is_informed(1)
    assert steps.bu[1].belief(1).marginal(["D"]).normalized().values[1] == pytest.approx(0.4)
    at = probes(pgm.calibrate(student, evidence))
    last = checkup(steps.bu[-1], at, at.product(original_factors(student, evidence)))
    assert (last.invariant, last.calibrated) == (True, False)


@given(seeds)
def test_the_ready_made_schedules_stop_as_soon_as_all_are_informed(seed):
    tree = pgm.clique_tree(loopy_model(seed))
    assume(tree.edges)
    for schedule in (list(waves(tree)), random_schedule(tree, seed)):
        *_, before, last = trace(tree, None, schedule).bu
        assert (before.progress.is_finished, last.progress.is_finished) == (False, True)


@given(seeds)
def test_each_asynchronous_round_is_all_that_is_ready(seed):
    state = pgm.start(loopy_model(seed))
    rounds = waves(state.tree)
    for _, group in itertools.groupby(rounds, key=rounds.get):
        messages = list(group)
        assert messages == sorted(state.ready())
        state = state.after(messages)
    assert not state.ready()


def test_a_seed_gives_the_same_schedule_in_every_release(student):
    tree = pgm.clique_tree(student)
    pinned = "12 32 45 35 53 23 54 21 45 21 12 32 53 54 35 23 35 32 12 54 45 23 53 21"
    assert " ".join(f"{i}{j}" for i, j in random_schedule(tree, 1)) == pinned
    assert random_schedule(tree, 2) != random_schedule(tree, 1)


def test_a_random_schedule_that_would_not_end_soon_is_refused():
    with pytest.raises(pgm.PgmError, match="messages; the limit is 5,000"):
        random_schedule(pgm.clique_tree(chain(300, [1, 2, 3, 4])), 0)


@pytest.mark.parametrize("stem", SAMPLES)
def test_the_costs_are_the_arithmetic_that_the_runs_really_do(stem, monkeypatch):
    model = sample(stem)
    tree, start, done = pgm.clique_tree(model), pgm.start(model), Counter()
    multiply, total, homes = table.multiply, table.total, cost.query_roots(tree)

    def counted_multiply(a, b):
        done["multiplications"] += (result := multiply(a, b)).digits.size
        return result

    def counted_total(a, axes):
        done["additions"] += a.digits.size - (result := total(a, axes)).digits.size
        return result

    def run(schedule, answers):
        state = start
        for message in schedule:
            state = state.send(*message)
            done["messages"] += 1
        for i, names in answers.items():
            belief = state.beliefs[i]
            for x in names:
                belief.marginal([x])

    monkeypatch.setattr(table, "multiply", counted_multiply)
    monkeypatch.setattr(table, "total", counted_total)
    at_home = {i: [x for x in homes if homes[x] == i] for i in tree.cliques}
    ways = {
        "variable": [(upward_pass(tree, i), {i: [x]}) for x, i in homes.items()],
        "clique": [(upward_pass(tree, i), {i: at_home[i]}) for i in tree.cliques],
        "passes": [(two_passes(tree), at_home)],
    }
    for name, runs in ways.items():
        done.clear()
        for schedule, answers in runs:
            run(schedule, answers)
        assert done == Counter(cost.costs(tree)[name]._asdict())


def test_a_cell_is_the_sum_of_its_products(student):
    state = pgm.start(student).send(1, 2).send(2, 3)
    inputs, delta = [state.potentials[2], state.deltas[1, 2]], state.deltas[2, 3]
    for row, value in enumerate(delta.values.ravel()):
        found = derive(inputs[0].variables, inputs, delta.variables, row)
        assert found.total.values == pytest.approx(value)
    first = derive(inputs[0].variables, inputs, delta.variables, 0)
    assert_allclose([f.values for f in first.entries], [[0.3, 0.05], [0.6, 0.4]])
    assert np.argwhere(first.terms.touches(inputs[0])).tolist() == [[0, 0, 0], [0, 0, 1]]
