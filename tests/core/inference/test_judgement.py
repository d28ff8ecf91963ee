"""The three conditions on a clique tree, against their definitions."""

import random
from itertools import combinations

import networkx as nx

from pgm_core.formats.typed_graph import graph_model, read_graph
from pgm_core.inference.structure.judgement import judge, mending_edges

MODEL, PAIRS = graph_model(read_graph("A-B-C-D")), list(combinations(range(4), 2))


def graph(edges):
    return nx.Graph({i: [b for a, b in edges if a == i] for i in range(4)})


def has_running_intersection(cliques, edges):
    holding = ([i for i in cliques if x in cliques[i]] for x in "ABCD")
    return all(nx.is_connected(graph(edges).subgraph(ids)) for ids in holding if ids)


def test_random_cliques_and_edges():
    rng, seen = random.Random(0), set()
    trees = [edges for edges in combinations(PAIRS, 3) if nx.is_tree(graph(edges))]
    for _ in range(300):
        cliques = {i: rng.sample("ABCD", rng.randint(1, 3)) for i in range(4)}
        edges = rng.sample(PAIRS, rng.choice([2, 3, 3, 3, 4]))
        found = judge(MODEL, cliques, edges)
        assert (found.shape is None) == nx.is_tree(graph(edges))
        if nx.is_forest(graph(edges)):
            assert (found.intersection is None) == has_running_intersection(cliques, edges)
        lost = [f.name for f in MODEL.factors if all({*f.scope} - {*c} for c in cliques.values())]
        assert [h.factor for h in found.homeless] == lost
        can_mend = any(has_running_intersection(cliques, tree) for tree in trees)
        assert (mending_edges(cliques) is not None) == can_mend
        seen.add((found.is_valid, can_mend))
    assert len(seen) == 3
