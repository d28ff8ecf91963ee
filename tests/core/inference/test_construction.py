import os
import random
import subprocess
import sys
from itertools import combinations

import networkx as nx
import pytest
from hypothesis import given
from hypothesis import strategies as st

import pgm_core as pgm
from pgm_core.inference.structure.construction import construct
from pgm_core.inference.structure.elimination import HEURISTICS
from pgm_core.inference.structure.fast_elimination import eliminate
from pgm_core.inference.structure.moral_graph import marriages, moral_edges
from pgm_core.inference.structure.spanning_tree import cluster_graph, maximum_spanning_tree
from pgm_core.inference.structure.tree import link
from tests.models import ROOT, grid, random_model, var

CLIQUES = {1: "CD", 2: "GID", 3: "GSI", 4: "HGJ", 5: "GJSL"}
EDGES = [(1, 2), (2, 3), (3, 5), (4, 5)]


def tangled(seed):
    rng = random.Random(seed)
    variables = [var(f"V{k}", rng.randint(1, 4)) for k in range(rng.randint(2, 12))]
    pairs = [rng.sample(variables, 2) for _ in range(rng.randint(0, 22))]
    factors = [pgm.Factor([a, b], [1] * (len(a.states) * len(b.states))) for a, b in pairs]
    return pgm.Model(factors, variables)


def graph_of(model):
    graph = nx.Graph(moral_edges(model))
    graph.add_nodes_from(model.variables)
    return graph


def test_moralising_the_student_network(student):
    assert {"".join(sorted(edge)) for edge in marriages(student)} == {"DI", "LS", "GJ"}


@pytest.mark.parametrize("stored", [True, False])
def test_the_textbook_order_gives_the_textbook_tree(student, stored):
    model = student if stored else pgm.Model(student.factors)
    built = construct(model, eliminate(model, "CDIHGSLJ"))
    assert [set(edge) for step in built.steps for edge in step.fill] == [{"G", "S"}]
    assert built.tree.width == 3
    assert {i: set(c) for i, c in built.tree.cliques.items()} == {
        i: set(c) for i, c in CLIQUES.items()
    }
    assert sorted(link(*edge) for edge in built.tree.edges) == EDGES


def test_the_default_tree_has_the_textbook_sepsets_and_assignment(student):
    tree = pgm.clique_tree(student)
    assert tree.cliques == {i: tuple(c) for i, c in CLIQUES.items()}
    assert ["".join(tree.sepset(*edge)) for edge in EDGES] == ["D", "GI", "GS", "GJ"]
    assert list(tree.assignment.values()) == [1, 1, 3, 2, 3, 5, 5, 4]  # P(C), P(D|C), P(I), ...


def test_the_textbook_tree_is_the_only_maximum_spanning_tree():
    choices = maximum_spanning_tree(CLIQUES)
    assert sorted(c.edge for c in choices) == EDGES
    assert sum(c.weight for c in choices) == 7
    weights = cluster_graph(CLIQUES)
    trees = [e for e in combinations(weights, 4) if nx.is_tree(nx.Graph(e))]
    assert [sorted(e) for e in trees if sum(map(weights.get, e)) >= 7] == [EDGES]


def test_a_bad_order(student):
    built = construct(student, eliminate(student, "GISLHCDJ"))
    assert (built.fill_count, built.tree.width) == (9, 5)


@pytest.mark.parametrize("heuristic", HEURISTICS)
@given(seed=st.integers(0, 10**6))
def test_heuristics_match_a_recount_from_scratch(heuristic, seed):
    model = tangled(seed)
    graph, n = graph_of(model), {x: len(v.states) for x, v in model.variables.items()}

    def cost(x):
        fill = [(a, b) for a, b in combinations(graph[x], 2) if not graph.has_edge(a, b)]
        weighted = sum(n[a] * n[b] for a, b in fill)
        return {"min-fill": len(fill), "weighted-min-fill": weighted}.get(heuristic, len(graph[x]))

    for step in eliminate(model, heuristic=heuristic):
        x = min((x for x in model.variables if x in graph), key=cost)
        assert (step.variable, step.cost) == (x, cost(x))
        graph.add_edges_from(combinations(list(graph[x]), 2))
        graph.remove_node(x)


@given(st.integers(0, 10**6), st.booleans())
def test_both_methods_give_a_tree_over_the_maximal_cliques(seed, pairwise):
    model = tangled(seed) if pairwise else random_model(seed)[0]
    order = random.Random(seed).sample(list(model.variables), len(model.variables))
    built = construct(model, eliminate(model, order))
    graph, tree = graph_of(model), built.tree
    graph.add_edges_from(edge for step in built.steps for edge in step.fill)
    assert nx.is_chordal(graph)
    assert sorted(map(sorted, tree.cliques.values())) == sorted(map(sorted, nx.find_cliques(graph)))

    spanning = maximum_spanning_tree(tree.cliques)
    pgm.CliqueTree(model, tree.cliques, [c.edge for c in spanning])  # raises if it is not valid
    assert sum(c.weight for c in spanning) == sum(len(tree.sepset(*e)) for e in tree.edges)
    same = maximum_spanning_tree(tree.cliques, prefer=tree.edges)
    assert {c.edge for c in same} == {link(*edge) for edge in tree.edges}


def test_a_partial_order_is_finished_by_the_heuristic(student):
    steps = eliminate(student, ["G"], "min-fill")
    assert steps[0].variable == "G"
    assert sorted(step.variable for step in steps) == sorted(student.variables)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"edges": [*EDGES, (3, 4)]}, "form a cycle"),
        ({"edges": [*EDGES, (3, 3)]}, "form a cycle"),
        ({"edges": [*EDGES, (2, 1)]}, "given twice"),
        ({"edges": EDGES[1:]}, "no path leads from clique 1"),
        ({"edges": [(1, 2), (2, 3), (3, 5), (3, 4)]}, "fails for J.* not in 3 on the path 4–3–5"),
        ({"edges": [*EDGES, (5, 9)]}, "no clique 9"),
        ({"cliques": CLIQUES | {4: "HG"}}, r"Family preservation.*P\(H \| G, J\)"),
        ({"cliques": CLIQUES | {4: "HGJZ"}}, "no variable 'Z'"),
        ({"assignment": {"P(I)": 1}}, r"Clique 1 cannot hold P\(I\): it lacks I"),
        ({"assignment": {"P(Z)": 1}}, "no such factor"),
    ],
)
def test_invalid_trees_are_refused_with_their_cause(student, change, message):
    with pytest.raises(pgm.PgmError, match=message):
        pgm.CliqueTree(student, **{"cliques": CLIQUES, "edges": EDGES} | change)


@pytest.mark.parametrize(("order", "message"), [("CC", "C appears twice"), ("Z", "no variable")])
def test_invalid_orders(student, order, message):
    with pytest.raises(pgm.PgmError, match=message):
        pgm.clique_tree(student, order)


def test_a_tree_past_the_limit_is_refused_before_any_table_exists(student):
    with pytest.raises(pgm.PgmError, match="limit is 100,000,000"):
        pgm.calibrate(grid(40))
    with pytest.raises(pgm.PgmError, match="64 table entries; the limit is 63"):
        pgm.start(student, tree=pgm.clique_tree(student), limits=pgm.Limits(tree_entries=63))


def test_results_do_not_depend_on_the_hash_seed():
    code = (
        "import pgm_core as p; from tests.models import grid; m = grid(6); t = p.clique_tree(m); "
        "print(t.cliques, t.edges, t.assignment, p.calibrate(m).log_z, p.acp(m).factor_classes)"
    )
    outputs = {
        subprocess.check_output(
            [sys.executable, "-c", code], cwd=ROOT, env=os.environ | {"PYTHONHASHSEED": seed}
        )
        for seed in "123"
    }
    assert len(outputs) == 1
