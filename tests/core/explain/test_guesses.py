import itertools
import random

import numpy as np
import pytest

import pgm_core as pgm
from pgm_core.explain.guesses import guesses
from pgm_core.explain.trellis import best_path, trellis
from tests.models import joint, loopy_model, random_model, sample, var


def weight(model, table, assignment):
    return table[tuple(v.index(assignment[x]) for x, v in model.variables.items())]


def test_the_three_guesses_are_rated_as_enumeration_rates_them():
    for model, evidence in [
        *map(random_model, range(60)),
        *((loopy_model(k), {}) for k in range(15)),
    ]:
        table, tree = joint(model, evidence), pgm.clique_tree(model)
        if not table.any():
            continue
        found, table = guesses(tree, evidence, min(tree.cliques), pgm.Limits()), table / table.sum()
        for guess in (found.by_marginals, found.by_max_marginals, found.traced):
            chance = weight(model, table, guess.assignment)
            assert guess.probability.values == pytest.approx(chance)
            assert found.is_best(guess) == np.isclose(chance, table.max())
        assert found.is_best(found.by_max_marginals) or found.tied
        for axis, x in enumerate(model.variables):
            others = tuple(k for k in range(table.ndim) if k != axis)
            assert found.max_marginals[x].values == pytest.approx(table.max(others))


@pytest.mark.parametrize("seed", range(30))
def test_viterbi_finds_a_best_path_among_zeros_and_ties(seed):
    rng = random.Random(seed)
    hidden, seen = [var(f"X{k}", rng.randint(1, 3)) for k in range(rng.randint(1, 5))], var("E")
    scopes = [*itertools.pairwise(hidden), *((seen, x) for x in hidden), (seen,), ()]
    factors = []
    for scope in scopes:
        rest = np.prod([len(v.states) for v in scope], dtype=int) - 1
        factors.append(pgm.Factor(scope, [1, *rng.choices([0, 1, 2, 2, 5], k=rest)]))
    model = pgm.Model(factors, rng.sample(hidden, len(hidden)))
    table, stages = joint(model, {"E": "s0"}), trellis(model, {"E": "s0"})
    path = {stage.name: state for stage, state in zip(stages, best_path(stages), strict=True)}
    assert weight(model, table, path | {"E": "s0"}) == table.max() == stages[-1].delta.values.max()


def test_a_likelihood_weighs_the_paths():
    model, evidence = sample("stripes"), {"B": [1, 3]}
    assert best_path(trellis(model, evidence)) == ["black", "white", "black", "white"]


@pytest.mark.parametrize(("name", "evidence"), [("misconception", {}), ("stripes", {"B": "black"})])
def test_a_loop_or_two_pieces_are_no_chain(name, evidence):
    with pytest.raises(pgm.PgmError, match="do not form one"):
        trellis(sample(name), evidence)
