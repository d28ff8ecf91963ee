"""Trees and orders that a learner makes."""

import itertools
import random

import networkx as nx
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose

import pgm_core as pgm
from pgm_core.explain.candidates import candidates
from pgm_core.inference.structure.best_order import best_order
from pgm_core.inference.structure.construction import construct
from pgm_core.inference.structure.elimination import HEURISTICS
from pgm_core.inference.structure.fast_elimination import eliminate
from pgm_core.inference.structure.tree_checks import find_fault, hopeless_edges
from tests.models import chain, grid, joint, loopy_model, sample, summed

seeds = st.integers(0, 10**6)


def graph_of(cliques, edges):
    graph = nx.Graph(edges)
    graph.add_nodes_from(cliques)
    return graph


def is_clique_tree(cliques, edges):
    """The definition, pair by pair."""
    graph = graph_of(cliques, edges)
    return nx.is_tree(graph) and all(
        set(cliques[i]) & set(cliques[j]) <= set(cliques[k])
        for i, j in itertools.combinations(cliques, 2)
        for k in nx.shortest_path(graph, i, j)
    )


def judge(model, cliques, edges):
    """Checks that a valid tree is accepted and right, or that the named cause is really there."""
    fault, graph = find_fault(cliques, edges), graph_of(cliques, edges)
    assert (fault is None) == is_clique_tree(cliques, edges)
    if fault is None:
        beliefs = pgm.calibrate(model, tree=pgm.CliqueTree(model, cliques, edges)).beliefs
        table = joint(model)
        for belief in beliefs.values():
            assert_allclose(belief.values, summed(model, table, belief.scope), rtol=1e-10)
        return "valid"
    with pytest.raises(pgm.PgmError) as refusal:
        pgm.CliqueTree(model, cliques, edges)
    assert str(refusal.value) == fault.message
    first, *between, last = fault.path
    if fault.kind == "apart":
        assert not nx.has_path(graph, first, last)
        assert f"clique {first} to {last}" in fault.message
    else:
        assert nx.is_path(graph, fault.path)
        assert "–".join(map(str, fault.path)) in fault.message
    if fault.kind == "cycle":
        assert first == last and len(set(between)) == len(between) > 1
    if fault.variable:
        assert [i for i in fault.path if fault.variable in cliques[i]] == [first, last]
        assert fault.variable in fault.message
    assert fault.kind != "intersection" or (between and fault.variable)
    return fault.kind


def test_of_all_ways_to_join_the_student_cliques_one_is_accepted(student):
    cliques = pgm.clique_tree(student).cliques
    pairs = list(itertools.combinations(cliques, 2))
    subsets = [list(s) for n in range(len(pairs) + 1) for s in itertools.combinations(pairs, n)]
    verdicts = [judge(student, cliques, edges) for edges in subsets]
    assert verdicts.count("valid") == 1
    assert set(verdicts) == {"valid", "cycle", "intersection", "apart"}


def test_every_invalid_tree_is_refused_with_its_cause_and_every_valid_one_accepted():
    verdicts = []
    for seed in range(400):
        model, rng = loopy_model(seed), random.Random(seed)
        tree = pgm.clique_tree(model)
        edges = [tuple(sorted(edge)) for edge in tree.edges if rng.random() < 0.75]
        others = [pair for pair in itertools.combinations(tree.cliques, 2) if pair not in edges]
        wanted = len(tree.edges) - len(edges) + rng.choice([-1, 0, 0, 0, 1])
        edges += rng.sample(others, min(max(wanted, 0), len(others)))
        verdicts.append(judge(model, tree.cliques, edges))
    assert all(verdicts.count(kind) > 20 for kind in ("valid", "cycle", "intersection", "apart"))


def test_a_broken_path_is_named_before_the_tree_is_complete(student):
    fault = find_fault(pgm.clique_tree(student).cliques, [(2, 1), (1, 3)])
    assert (fault.kind, fault.variable, list(fault.path)) == ("intersection", "G", [2, 1, 3])


def test_a_long_cycle_has_a_short_message():
    tree = pgm.clique_tree(chain(500, [1, 2, 3, 4]))
    assert len(find_fault(tree.cliques, [*tree.edges, (1, 499)]).message) < 120


@given(seeds)
def test_a_candidate_costs_what_eliminating_it_would(seed):
    model, rng = loopy_model(seed), random.Random(seed)
    first = rng.sample(list(model.variables), rng.randrange(len(model.variables)))
    left = candidates(model, eliminate(model, first)[: len(first)])
    assert [c.variable for c in left] == [x for x in model.variables if x not in first]
    for c in left:
        step = eliminate(model, [*first, c.variable])[len(first)]
        assert (c.neighbours, c.fill, c.size) == (step.neighbours, len(step.fill), step.size)


def cost(model, order=(), heuristic="min-fill"):
    built = construct(model, eliminate(model, order, heuristic))
    return built.tree.total_size, built.fill_count


@pytest.mark.parametrize("seed", range(12))
def test_no_order_beats_the_best(seed):
    model = loopy_model(seed, n=5 + seed % 2, density=0.55)
    orders = itertools.permutations(model.variables)
    assert cost(model, best_order(model)) == min(cost(model, order) for order in orders)


def test_the_best_order_can_beat_every_heuristic():
    models = (loopy_model(seed, n=9, density=0.4) for seed in range(40))
    assert any(
        cost(m, best_order(m)) < min(cost(m, heuristic=h) for h in HEURISTICS) for m in models
    )


def test_the_best_order_is_searched_for_up_to_12_variables():
    assert cost(sample("student"), best_order(sample("student"))) == (64, 1)
    assert len(best_order(chain(12, [1, 2, 3, 4]))) == 12
    with pytest.raises(pgm.PgmError, match="16 variables; the limit is 12"):
        best_order(grid(4))


@given(seeds)
def test_an_edge_is_hopeless_exactly_when_no_clique_tree_has_it(seed):
    tree = pgm.clique_tree(loopy_model(seed, n=5, density=0.45))
    pairs = list(itertools.combinations(sorted(tree.cliques), 2))
    every = itertools.combinations(pairs, len(tree.edges))
    used = {edge for edges in every if is_clique_tree(tree.cliques, edges) for edge in edges}
    assert set(hopeless_edges(tree.cliques, tree.edges, pairs)) == set(pairs) - used
