"""The tuned algorithms give what their plain forms give."""

import random

import pytest
from numpy.testing import assert_allclose

import pgm_core as pgm
from benchmarks.models import hub
from pgm_core.inference.passing.schedule import two_passes
from pgm_core.inference.passing.shared_products import FastSumProduct
from pgm_core.inference.passing.state import initial_potentials
from pgm_core.inference.passing.sum_product import SumProduct, sp_calibrate
from pgm_core.inference.structure.elimination import HEURISTICS, greedy_elimination
from pgm_core.inference.structure.fast_elimination import eliminate
from tests.models import grid, joint, loopy_model, random_model, summed


@pytest.mark.parametrize("heuristic", HEURISTICS)
def test_fast_elimination_takes_the_steps_of_greedy_elimination(heuristic):
    models = [grid(5), hub(4, 10), *(random_model(seed)[0] for seed in range(40))]
    models += [loopy_model(seed, n=12, density=0.1 * (1 + seed % 6)) for seed in range(40)]
    fill = 0
    for seed, model in enumerate(models):
        rng, names = random.Random(seed), list(model.variables)
        for order in ([], rng.sample(names, rng.randint(1, len(names)))):
            plain = tuple(greedy_elimination(model, HEURISTICS[heuristic], order))
            assert eliminate(model, order, heuristic) == plain
            fill += sum(len(step.fill) for step in plain)
    assert fill > 100


def test_plain_sum_product_gives_the_marginals_of_the_joint_table():
    for seed in range(60):
        model, evidence = random_model(seed)
        tree, table = pgm.clique_tree(model), joint(model, evidence)
        for belief in sp_calibrate(tree, initial_potentials(model, tree, evidence)).values():
            assert_allclose(belief.values, summed(model, table, belief.scope), rtol=1e-10)


def test_shared_products_give_the_messages_of_plain_sum_product():
    models = [hub(3, 8), hub(6, 20), *(loopy_model(seed, 12, 0.2) for seed in range(40))]
    for seed, model in enumerate(models):
        rng, tree = random.Random(seed), pgm.clique_tree(model)
        psi = initial_potentials(model, tree, None)
        schedule = two_passes(tree, rng.choice(list(tree.cliques)))
        schedule += sorted(rng.choices(tree.messages, k=len(tree.messages)))  # some, sent again
        plain = SumProduct.begin(tree, psi).run(schedule)
        fast = FastSumProduct.begin(tree, psi).run(schedule)
        for message, expected, found in zip(schedule, plain, fast, strict=True):
            assert found.progress == expected.progress
            assert found.deltas[message].scope == expected.deltas[message].scope
            assert found.deltas[message].is_close(expected.deltas[message])
        beliefs = sp_calibrate(tree, psi)
        assert all(found.belief(i).is_close(beliefs[i]) for i in tree.cliques)
