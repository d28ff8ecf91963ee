import itertools
import random

import numpy as np
import pytest
from numpy.testing import assert_allclose

import pgm_core as pgm
from pgm_core import loopy
from pgm_core.inference.loopy import messages as plain
from pgm_core.inference.loopy.propagation import count_loops, propagate
from tests.models import (
    binary_model,
    chain,
    grid,
    joint,
    loopy_model,
    random_model,
    sample,
    summed,
    var,
)


def second_states(result):
    return [result.marginal(x).values[1] for x in "ABCD"]


def forest(seed):
    """Factors of up to four variables that close no loop, with zeros, ties and both evidences."""
    rng = random.Random(seed)
    variables = [var(f"V{k}", rng.choice([1, 2, 2, 3, 4])) for k in range(rng.randint(1, 7))]
    parts, factors = [[v] for v in variables], []
    for _ in range(rng.randint(0, 8)):
        joined = rng.sample(parts, rng.randint(0, min(4, len(parts))))
        scope = [rng.choice(part) for part in joined]
        parts = [p for p in [*parts, [*itertools.chain(*joined)]] if p and p not in joined]
        shape = [len(v.states) for v in scope]
        entries = [rng.choice([0, 1, 1, 2, 5, rng.uniform(0.1, 9)]) for _ in np.ndindex(*shape)]
        factors.append(pgm.Factor(scope, entries))
    evidence = {
        v.name: rng.choice([rng.choice(v.states), [0.3, *rng.sample([0, 1, 4], len(v.states) - 1)]])
        for v in rng.sample(variables, rng.randint(0, min(2, len(variables))))
    }
    return pgm.Model(factors, variables), evidence


def enumerated(model, evidence):
    return joint(pgm.Model([*model.factors, *model.indicators(evidence)], model.variables))


def test_misconception_settles_on_wrong_values():
    result = loopy(sample("misconception"))
    assert result.converged
    assert_allclose(second_states(result), [0.434442, 0.548460, 0.554137, 0.440165], atol=1e-6)


def test_the_frustrated_model_flips_until_it_is_damped():
    model = sample("frustrated")
    assert_allclose(second_states(pgm.calibrate(model)), [1 / 3, *[0.548378] * 3], atol=1e-6)
    runs = [loopy(model, max_sweeps=n) for n in (100, 101)]
    assert [(run.converged, run.sweeps) for run in runs] == [(False, 100), (False, 101)]
    assert_allclose([second_states(run)[0] for run in runs], [0.996, 0.001], atol=1e-4)
    settled = loopy(model, damping=0.5)
    assert settled.converged
    assert_allclose(second_states(settled), [0.464782, *[0.507221] * 3], atol=1e-6)


@pytest.mark.parametrize("damping", [0, 0.3])
def test_it_is_exact_on_forests(damping):
    refused = 0
    for seed in range(150):
        model, evidence = forest(seed)
        assert count_loops(model) == 0
        table = enumerated(model, evidence)
        if not table.any():
            refused += 1
            with pytest.raises(pgm.PgmError, match=r"probability zero|contradict"):
                loopy(model, evidence, damping)
            continue
        result = loopy(model, evidence, damping)
        assert result.converged, seed
        for x in model.variables:
            exact = summed(model, table, [x]) / table.sum()
            assert_allclose(result.marginal(x).values, exact, rtol=1e-7, err_msg=str(seed))
    assert 10 < refused < 75


@pytest.mark.parametrize("damping", [0, 0.4])
def test_the_fast_sweeps_send_the_plain_messages(damping):
    cases = [*map(random_model, range(40)), *((loopy_model(k, 5, 0.6), {}) for k in range(10))]
    for model, evidence in cases:
        table = enumerated(model, evidence)
        if not table.any():
            continue
        deltas = plain.uniform_messages(model)
        for now in propagate(model, evidence, damping, 0, 4):
            for edge, delta in deltas.items():
                assert now.graph.edges.table(now.log_messages, edge).is_close(delta)
            for x in model.variables:
                belief = now.marginal(x)
                assert belief.is_close(plain.belief(model, evidence, deltas, x))
                assert not summed(model, table, [x])[belief.values == 0].any()  # zeros are right
            deltas = plain.sweep(model, evidence, deltas, damping)


def test_a_run_that_reaches_max_sweeps_has_not_converged():
    model = sample("hmm")
    needed = loopy(model).sweeps
    runs = [loopy(model, max_sweeps=needed + more) for more in (-1, 0, 1)]
    assert [run.converged for run in runs] == [False, False, True]
    assert [run.sweeps for run in runs] == [needed - 1, needed, needed]


def test_heavy_damping_does_not_pass_for_convergence():
    assert not loopy(sample("misconception"), damping=1 - 1e-12, max_sweeps=5).converged


def test_a_chain_of_5000_neither_underflows_nor_recurses():
    model, evidence = chain(5000, [1e-3, 2e-3, 3e-3, 5e-3]), {"X2500": "s1"}
    result, exact = loopy(model, evidence), pgm.calibrate(model, evidence)
    assert result.converged
    for x in ("X0", "X2499", "X2501", "X4999"):
        assert result.marginal(x).is_close(exact.marginal(x), 1e-7)


def test_news_crosses_a_tree_that_is_longer_than_the_usual_limit():
    result = loopy(chain(1100, [1, 0, 0, 1]), {"X0": "s1"})
    assert result.converged
    assert result.marginal("X1099").values.tolist() == [0, 1]


def test_entries_further_apart_than_floats_come_level_again():
    hub = var("H")
    factors = [pgm.Factor([hub], [9, 1] if k < 1000 else [1, 9]) for k in range(2001)]
    assert_allclose(loopy(pgm.Model(factors)).marginal("H").values, [0.1, 0.9], rtol=1e-7)


def test_a_tiny_change_travels_on():
    same, tiny = [1, 0, 0, 1], [1, 1e-40]
    ends = ("A", tiny), ("AB", same), ("BC", same), ("CD", same), ("DE", same), ("E", [1e-80, 1])
    model = binary_model(*ends, ("C", tiny))
    for x in "ABCDE":
        assert_allclose(loopy(model).marginal(x).values, [0.5, 0.5])


def test_a_loop_that_squares_its_messages_finds_no_false_contradiction():
    pairs = [(pair, [0, 1, 1, 0]) for pair in ("AB", "AB", "AB", "AB")]
    result = loopy(binary_model(*pairs, ("A", [2, 1]), ("B", [2, 1])))
    assert not result.converged
    assert result.marginal("A").values.sum() == pytest.approx(1)


def test_loops_are_counted():
    models = sample("hmm"), sample("misconception"), sample("frustrated"), grid(4)
    assert [*map(count_loops, models)] == [0, 1, 3, 9]


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        *(({"damping": d}, "less than 1") for d in (1, -0.1, np.nan, "0.5", None)),
        *(({"tolerance": t}, "0 or more") for t in (-1, np.nan, np.inf, "tight")),
        *(({"max_sweeps": n}, "whole number") for n in (0, 2.5, True, "9")),
        ({"evidence": {"Q": "a0"}}, "no variable 'Q'"),
        ({"evidence": {"A": [0, 0]}}, "at least one weight"),
        ({"evidence": {"A": "black", "D": "black"}}, "probability zero"),
        ({"evidence": {"A": "black", "D": "black"}, "damping": 0.5}, "probability zero"),
    ],
)
def test_refusals(arguments, reason):
    with pytest.raises(pgm.PgmError, match=reason):
        loopy(sample("stripes"), **arguments)


def test_a_marginal_is_of_one_known_variable():
    result = loopy(sample("misconception"))
    assert result.marginal(["A"]).is_close(result.marginal("A"))
    for names, reason in (
        (["A", "B"], "one variable at a time"),
        ("Q", "no variable"),
        (3, "no v"),
    ):
        with pytest.raises(pgm.PgmError, match=reason):
            result.marginal(names)
