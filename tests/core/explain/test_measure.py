"""The calibrated tree as a distribution (slides 12 to 22), and the three mistakes."""

import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from numpy.testing import assert_allclose

import pgm_core as pgm
from pgm_core.explain import joint as joints
from pgm_core.explain import mistakes as pitfalls
from pgm_core.explain import tree_measure as measure
from pgm_core.inference.passing.schedule import two_passes
from pgm_core.inference.passing.state import initial_potentials
from pgm_core.inference.structure.tree_checks import find_fault
from tests.models import binary_model, chain, joint, loopy_model, random_model, sample, summed

seeds = st.integers(0, 10**6)


def possible(seed):
    model, evidence = random_model(seed) if seed % 3 == 0 else (loopy_model(seed), {"V1": "s0"})
    assume((table := joint(model, evidence)).any())
    return model, evidence, table


def induced(result, at):
    mus = measure.sepset_beliefs(result).values()
    return measure.induced_measure(result.beliefs.values(), mus, at)


@pytest.mark.parametrize("limit", [joints.MAX_JOINT, 0], ids=["enumerated", "eliminated"])
@given(seed=seeds)
def test_both_ways_to_the_exact_marginal_match_the_joint(limit, seed):
    model, evidence, table = possible(seed)
    tree = pgm.clique_tree(model)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(joints, "MAX_JOINT", limit)
        for i, names in tree.cliques.items():
            exact = joints.exact_marginal(tree, evidence, i)
            assert_allclose(exact.values, summed(model, table, names), rtol=1e-10)


@given(seeds)
def test_a_calibrated_tree_induces_the_joint(seed):
    model, evidence, table = possible(seed)
    result = pgm.calibrate(model, evidence)
    assert_allclose(induced(result, measure.probes(result)).values, table.ravel(), rtol=1e-10)


@given(seeds)
def test_theorem_10_4(seed):
    model, evidence, table = possible(seed)
    right = pgm.calibrate(model, evidence)
    other = measure.tilted(model, strength=seed % 4)
    swapped = pgm.calibrate(other, evidence, tree=right.tree)
    q = induced(swapped, measure.probes(right))
    assert_allclose(q.values, joint(other, evidence).ravel(), rtol=1e-10)
    proportional = [
        beta.normalized().is_close(right.beliefs[i].normalized())
        for i, beta in swapped.beliefs.items()
    ]
    assert all(proportional) == np.allclose(
        q.normalized().values, table.ravel() / table.sum(), 1e-9, 0
    )


def test_samples_follow_the_posterior(student):
    evidence = student.info.evidence
    cells = measure.sample(pgm.calibrate(student, evidence), 40_000).cells
    table, counts = joint(student, evidence), np.zeros(joint(student).shape)
    np.add.at(counts, tuple(cells[x] for x in student.variables), 1)
    assert not counts[table == 0].any()
    assert_allclose(counts / counts.sum(), table / table.sum(), atol=0.005)


def test_the_invariant_is_checked_on_samples_where_floats_would_underflow():
    model = chain(300, [1e-9, 2e-9, 0, 4e-9])
    result = pgm.calibrate(model)
    at = measure.probes(result)
    p_tilde = at.product(model.factors)
    assert at.n == measure.SAMPLES
    assert np.isfinite(p_tilde.log_values).sum() == measure.SAMPLES // 2
    psi, schedule = initial_potentials(model, result.tree, None), two_passes(result.tree)
    right = measure.checkup(pgm.start(model, method="bu").after(schedule), at, p_tilde)
    assert (right.invariant, right.calibrated) == (True, True)
    wrong = pitfalls.Undivided.begin(result.tree, psi).after(schedule)
    assert not measure.checkup(wrong, at, p_tilde).invariant


def test_the_gap_between_two_tables():
    f, g, h = binary_model(("AB", [1, 0, 2, 0]), ("BA", [3, 2, 0, 0]), ("AB", [0, 5, 0, 5])).factors
    assert [measure.gap(f, other) for other in (f, g, h)] == pytest.approx([0, 2 / 8, 1])


def test_without_division_the_misconception_network_counts_twice():
    model = sample("misconception")
    mistake = pitfalls.without_division(right := pgm.calibrate(model), {})
    [i] = right.tree.holding("A")
    assert mistake.marginal("A", i).values[1] == pytest.approx(0.0802, abs=5e-5)
    assert mistake.errors("A")[i] == pytest.approx(0.1806 - 0.0802, abs=1e-4)
    assert mistake.errors("C") == {3 - i: 0}  # the root hears nothing twice


@given(seeds)
def test_a_factor_assigned_twice_is_squared(seed):
    model, evidence, _ = possible(seed)
    assume(model.factors)
    mistake = pitfalls.assigned_twice(pgm.calibrate(model, evidence), evidence)
    again = model.factors[model.factor_names.index(mistake.doubled[0])]
    squared = joint(pgm.Model([*model.factors, again * again / again], model.variables), evidence)
    for beta in mistake.beliefs.values():
        assert_allclose(beta.values, summed(model, squared, beta.scope), rtol=1e-10)


@pytest.mark.parametrize("stem", ["student", "misconception", "asia", "hmm", "grid"])
def test_a_tree_without_running_intersection_goes_wrong(stem):
    model = sample(stem)
    evidence = model.info.evidence
    mistake = pitfalls.without_running_intersection(pgm.calibrate(model, evidence), evidence)
    assert find_fault(mistake.tree.cliques, mistake.tree.edges).kind == "intersection"
    x, error = mistake.worst
    table = joint(model, evidence)
    truth = summed(model, table, [x]) / table.sum()
    shown = [mistake.marginal(x, i).values for i in mistake.tree.holding(x)]
    assert np.abs(np.array(shown) - truth).max() == pytest.approx(error)
    assert error > 0.01


def test_one_clique_leaves_no_tree_to_break():
    right = pgm.calibrate(binary_model(("AB", [1, 2, 3, 4])))
    assert pitfalls.without_running_intersection(right, {}).worst == ("A", 0)
    assert pitfalls.without_division(right, {}).worst == ("A", 0)


def test_the_largest_ratio_looks_both_ways_and_past_shared_zeros():
    f, g = binary_model(("AB", [0, 2, 1, 5]), ("AB", [0, 1, 3, 5])).factors
    assert measure.largest_ratio(f, g) == pytest.approx(3)
    assert measure.largest_ratio(g, f) == pytest.approx(3)
    assert measure.largest_ratio(f, f) == 1
