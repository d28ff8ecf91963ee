"""Maximum cardinality search, against networkx."""

import random

import networkx as nx
import pytest

from pgm_core.inference.structure.chordality import chordality, graph_of, visited_neighbours


def check(known, rng):
    known = nx.relabel_nodes(known, str)
    graph = graph_of(rng.sample(list(known), len(known)), known.edges)
    found = chordality(graph)
    assert found.is_chordal == nx.is_chordal(known)
    visited = [visit.variable for visit in found.visits]
    for k, visit in enumerate(found.visits):
        counts = visited_neighbours(graph, visited[:k])
        assert visit.variable == max(counts, key=counts.get)
        assert list(visit.earlier) == [y for y in visited[:k] if y in graph[visit.variable]]
    if found.is_chordal:
        assert sorted(found.order) == sorted(graph)
        for k, x in enumerate(found.order):
            later = known.subgraph(graph[x] & {*found.order[k:]})
            assert not list(nx.non_edges(later))
    else:
        cycle = found.cycle
        assert len(set(cycle)) == len(cycle) >= 4
        ring = {frozenset((x, cycle[k - 1])) for k, x in enumerate(cycle)}
        assert set(map(frozenset, known.subgraph(cycle).edges)) == ring
        assert not known.has_edge(*found.visits[-1].missing)
    return found.is_chordal


def test_every_graph_of_up_to_seven_nodes():
    rng = random.Random(0)
    for known in nx.graph_atlas_g()[1:]:
        check(known, rng)


def test_chordal_graphs_with_and_without_one_of_their_edges():
    rng, answers = random.Random(1), []
    for seed in range(80):
        known, _ = nx.complete_to_chordal_graph(nx.gnm_random_graph(16, 24, seed))
        assert check(known, rng)
        known.remove_edge(*rng.choice(list(known.edges)))
        answers.append(check(known, rng))
    assert 10 < sum(answers) < 70


@pytest.mark.parametrize("closed", [False, True])
def test_a_chain_of_5000(closed):
    names = [f"X{k}" for k in range(5000)]
    found = chordality(graph_of(names, nx.utils.pairwise(names, cyclic=closed)))
    assert (len(found.order), len(found.cycle)) == ((0, 5000) if closed else (5000, 0))
