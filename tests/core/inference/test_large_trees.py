import random

import pytest
from numpy.testing import assert_allclose

import pgm_core as pgm
from benchmarks.models import band, hub, tangle
from pgm_core.errors import LimitError
from pgm_core.inference.passing.schedule import two_passes
from pgm_core.inference.structure.elimination_graph import unavoidable_size
from pgm_core.inference.structure.fast_elimination import eliminate
from pgm_core.inference.structure.tree_checks import find_fault
from tests.models import joint, loopy_model, summed


@pytest.mark.parametrize("method", ["sp", "bu"])
def test_a_hub_whose_neighbours_share_some_sepsets_matches_enumeration(method):
    model = hub(3, 8)
    table = joint(model)
    for belief in pgm.calibrate(model, method=method).beliefs.values():
        assert_allclose(belief.values, summed(model, table, belief.scope), rtol=1e-10)


def test_a_large_hub_sends_the_same_messages_together_as_one_by_one():
    state = one_by_one = pgm.start(hub(14, 40))
    schedule = two_passes(state.tree)
    for message in schedule:
        one_by_one = one_by_one.send(*message)
    together = state.after(schedule)
    for message in schedule:
        assert together.deltas[message].scope == one_by_one.deltas[message].scope
        assert_allclose(together.deltas[message].values, one_by_one.deltas[message].values)


def test_the_quick_check_of_a_tree_agrees_with_the_search_for_a_fault():
    outcomes = set()
    for seed in range(200):
        rng, model = random.Random(seed), loopy_model(seed)
        cliques = pgm.clique_tree(model).cliques
        edges = [rng.choices(list(cliques), k=2) for _ in range(len(cliques) - rng.randint(0, 2))]
        fault = find_fault(cliques, edges)
        outcomes.add(fault and fault.kind)
        if fault:
            with pytest.raises(pgm.PgmError):
                pgm.CliqueTree(model, cliques, edges)
        else:
            assert pgm.CliqueTree(model, cliques, edges).cliques == cliques
    assert outcomes == {None, "cycle", "intersection", "apart"}


def test_no_order_stays_under_the_unavoidable_size():
    found = 0
    for seed in range(60):
        model = loopy_model(seed, density=0.7)
        order = random.Random(seed).sample(list(model.variables), len(model.variables))
        found += bool(size := unavoidable_size(model, 30))
        assert all(max(s.size for s in eliminate(model, o)) >= size for o in (order, ()))
    assert 0 < found < 60


def test_a_dense_model_is_refused_without_elimination(monkeypatch):
    monkeypatch.delattr("pgm_core.inference.structure.fast_elimination.EliminationGraph")
    with pytest.raises(LimitError, match="at least"):
        pgm.clique_tree(tangle(2000, 9000, 8))


def test_a_long_model_is_refused_early_but_only_if_it_is_past_the_limit():
    model = band(2000, 3)
    size = pgm.clique_tree(model).total_size
    assert pgm.clique_tree(model, limits=pgm.Limits(tree_entries=size)).total_size == size
    with pytest.raises(LimitError, match="at least"):
        pgm.clique_tree(model, limits=pgm.Limits(tree_entries=size // 2))
