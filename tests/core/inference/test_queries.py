"""Likelihoods, joint queries, changed evidence and the most probable assignment."""

import itertools
import math
import pickle
import random
import sys
import tracemalloc
import weakref

import networkx as nx
import numpy as np
import pytest
from numpy.testing import assert_allclose

import pgm_core as pgm
from benchmarks.models import star
from pgm_core.errors import LimitError
from pgm_core.explain.trace import max_product_states
from pgm_core.factors import scaled_arrays
from pgm_core.inference.passing.across_cliques import covering_subtree, plan_query, work_out
from pgm_core.inference.passing.max_product import best_rows, traceback
from pgm_core.inference.passing.schedule import two_passes, upward_pass
from pgm_core.inference.passing.sum_product import SumProduct
from pgm_core.inference.passing.updates import changed_cliques, stale_messages
from tests.models import binary_model, chain, joint, loopy_model, random_model, sample, summed, var

SEEDS = range(90)
METHODS = ["sp", "bu"]


def tied_model(seed):
    """Entries of 0, 1 and 2 on a sparse graph: many ties, and often several components."""
    rng = random.Random(seed)
    variables = [var(f"V{k}", rng.choice([2, 2, 3])) for k in range(6)]
    pairs = [pair for pair in itertools.combinations(variables, 2) if rng.random() < 0.3]
    entries = [rng.choices([0, 1, 1, 2, 2], k=len(a.states) * len(b.states)) for a, b in pairs]
    return pgm.Model(map(pgm.Factor, pairs, entries), variables)


def some_model(seed):
    return [random_model(seed)[0], loopy_model(seed), tied_model(seed)][seed % 3]


def some_evidence(model, rng):
    def finding(v):
        weights = [rng.choice([0, 0.5, 0.5, 3]) for _ in v.states]
        return weights if any(weights) and rng.random() < 0.5 else rng.choice(v.states)

    return {x: finding(v) for x, v in model.variables.items() if rng.random() < 0.25}


def weighted(model, evidence, table=None):
    """The enumerated joint, times the evidence."""
    table = joint(model) if table is None else table
    for axis, (x, v) in enumerate(model.variables.items()):
        given = evidence.get(x, [1] * len(v.states))
        weights = [s == given for s in v.states] if isinstance(given, str) else given
        table = table * np.reshape(weights, [-1 if k == axis else 1 for k in range(table.ndim)])
    return table


def cell(model, assignment):
    return tuple(v.index(assignment[x]) for x, v in model.variables.items())


@pytest.fixture
def sent(monkeypatch):
    """The sum-product messages that are computed, in order."""
    messages, store = [], SumProduct.with_message

    def noted(state, i, j, delta):
        messages.append((i, j))
        return store(state, i, j, delta)

    monkeypatch.setattr(SumProduct, "with_message", noted)
    return messages


def assert_values(factor, expected):
    assert_allclose(factor.values.ravel(), expected, rtol=0, atol=5e-7)


@pytest.mark.parametrize("method", METHODS)
def test_check_values_of_sums(student, method):
    prior = pgm.calibrate(student, method=method)
    assert_values(prior.marginal(["C", "J"]), [0.275406, 0.224594, 0.245049, 0.254951])
    given = prior.with_evidence({"I": "i1", "H": "h0"})
    assert_values(given.marginal("J"), [0.583345, 0.416655])
    assert given.evidence_probability == pytest.approx(0.055953696)
    both = pgm.calibrate(student, {"G": "g3"}, method).marginal(["D", "S"])
    assert_values(both, [0.344451, 0.026259, 0.546339, 0.082952])
    soft = pgm.calibrate(student, {"G": [0.1, 0.2, 0.7]}, method)
    assert_values(soft.marginal("I"), [0.847608, 0.152392])
    assert_values(soft.marginal("G"), [0.106911, 0.170348, 0.722741])


def test_check_values_of_maxima(student):
    best, prior = pgm.most_probable(student), pgm.calibrate(student)
    assert " ".join(best.assignment[x] for x in "CDIGSLJH") == "c0 d1 i0 g3 s0 l0 j0 h0"
    assert math.exp(best.log_probability) == pytest.approx(0.111985, abs=5e-7)
    assert_values(best.max_marginal("I"), [0.111985, 0.066485])
    each = [student.variable(x).states[best_rows(prior.marginal(x))[0]] for x in "CDIGSLJH"]
    assert " ".join(each) == "c0 d0 i0 g1 s0 l1 j0 h1"
    best = pgm.most_probable(student, {"J": "j1"})
    assert " ".join(best.assignment[x] for x in "CDIGSLJH") == "c1 d0 i1 g1 s1 l1 j1 h1"
    assert math.exp(best.log_probability) == pytest.approx(0.138641, abs=5e-7)


@pytest.mark.parametrize("seed", SEEDS)
def test_a_run_of_changed_evidence_and_joint_queries_agrees_with_enumeration(seed):
    model, rng = some_model(seed), random.Random(seed)
    names, prior = list(model.variables), joint(model)
    if not prior.any():
        with pytest.raises(pgm.PgmError, match="contradict"):
            pgm.calibrate(model)
        return
    results = [(pgm.calibrate(model, method=rng.choice(METHODS)), prior)]
    for _ in range(8):
        evidence = some_evidence(model, rng)
        table, (old, _) = weighted(model, evidence, prior), rng.choice(results)
        if not table.any():
            with pytest.raises(pgm.PgmError, match="probability zero"):
                old.with_evidence(evidence)
            continue
        results.append((old.with_evidence(evidence), table))
        results.append((pgm.calibrate(model, evidence, rng.choice(METHODS)), table))
        for result, table in [results[-2], rng.choice(results)]:  # an older one is unchanged
            query = rng.sample(names, rng.randint(1, min(4, len(names))))
            found = result.marginal(query)
            assert found.scope == tuple(query)
            assert_allclose(found.values, summed(model, table, query) / table.sum())
    for result, table in results:
        assert result.log_z == pytest.approx(math.log(table.sum()))
        assert result.evidence_probability == pytest.approx(table.sum() / prior.sum())
        for i, beta in result.beliefs.items():
            assert_allclose(beta.values, summed(model, table, result.tree.cliques[i]))


@pytest.mark.parametrize("seed", SEEDS)
def test_the_most_probable_assignment_agrees_with_enumeration(seed):
    model = some_model(seed)
    evidence = some_evidence(model, random.Random(seed))
    table = weighted(model, evidence)
    if not table.any():
        with pytest.raises(pgm.PgmError, match="zero"):
            pgm.most_probable(model, evidence)
        return
    best = pgm.most_probable(model, evidence)
    assert list(best.assignment) == list(model.variables)
    assert table[cell(model, best.assignment)] == pytest.approx(table.max())
    assert best.log_probability == pytest.approx(math.log(table.max() / table.sum()), abs=1e-12)
    for axis, x in enumerate(model.variables):
        others = tuple(k for k in range(table.ndim) if k != axis)
        assert_allclose(best.max_marginal(x).values, table.max(others))
    first = pgm.start(model, evidence, "max")
    assert first.after(two_passes(first.tree)).is_calibrated
    for root in first.tree.cliques:
        state = max_product_states(first.tree, evidence, upward_pass(first.tree, root))[-1]
        chosen = {x: s for step in traceback(state, root) for x, s in step.chosen.items()}
        assert table[cell(model, chosen)] == pytest.approx(table.max())


def test_with_ties_the_traceback_avoids_an_impossible_assignment():
    model = binary_model(("AB", [0, 1, 1, 0]), ("BC", [0, 1, 1, 0]))
    best = pgm.most_probable(model)
    assert all(best_rows(best.max_marginal(x)) == [0, 1] for x in "ABC")
    assert best.assignment["A"] == best.assignment["C"] != best.assignment["B"]
    assert best.log_probability == pytest.approx(math.log(0.5))


def test_max_product_shares_products_at_a_hub():
    model = star(9)
    first, table = pgm.start(model, method="max"), joint(model)
    for i, beta in first.after(two_passes(first.tree)).beliefs.items():
        whole = pgm.Factor(model.variables.values(), table)
        assert beta.is_close(whole.max_marginal(first.tree.cliques[i]))


@pytest.mark.parametrize("seed", range(30))
def test_the_subtree_is_the_smallest_and_each_tau_is_a_conditional(seed):
    model, rng = loopy_model(seed, 7, 0.3), random.Random(seed)
    result, query = pgm.calibrate(model), rng.sample(list(model.variables), 3)
    tree, table = result.tree, joint(model)
    graph = nx.Graph(tree.neighbours)
    covers = [
        ids
        for n in range(1, len(graph) + 1)
        for ids in itertools.combinations(graph, n)
        if nx.is_connected(graph.subgraph(ids))
        and set(query) <= {x for i in ids for x in tree.cliques[i]}
    ]
    subtree = tuple(sorted(covering_subtree(tree, query)))
    assert subtree in covers and len(subtree) == len(covers[0])
    steps = plan_query(tree, query, pgm.Limits())
    for step, tables in zip(steps, work_out(result.beliefs, steps), strict=True):
        assert (tables.conditional * tables.tau).size == step.size
        for f in tables:
            mu = pgm.Factor(tree.variables(step.given), summed(model, table, step.given))
            assert_allclose((f * mu).values, summed(model, table, f.scope))


@pytest.mark.parametrize("seed", range(30))
def test_the_stale_messages_are_those_with_the_change_behind_them(seed):
    tree, rng = pgm.clique_tree(loopy_model(seed, 9, 0.25)), random.Random(seed)
    distance = dict(nx.shortest_path_length(nx.Graph(tree.neighbours)))
    changed = rng.choices(list(tree.cliques), k=2)
    away = {(i, j) for i, j in tree.messages for k in changed if distance[k][i] < distance[k][j]}
    assert sorted(stale_messages(tree, changed)) == sorted(away)
    assert len(stale_messages(tree, changed[:1])) == len(tree.edges)


def test_a_marginal_sends_only_the_stale_messages_on_its_way(student, sent):
    result = pgm.calibrate(student, {"C": "c0", "H": "h1"})
    assert changed_cliques(result.tree, result.evidence, {"C": "c1", "H": "h1"}) == [1]
    sent.clear()
    changed = result.with_evidence({"C": "c1", "H": "h1"})
    changed.marginal("D")
    assert sent == []
    changed.marginal("S"), changed.marginal("S")
    assert sent == [(1, 2), (2, 3)]
    dict(changed.beliefs)
    assert sent == [(1, 2), (2, 3), (3, 5), (5, 4)]
    assert changed.with_evidence({"H": "h1", "C": "c1"}) is changed


def test_every_marginal_of_a_star_takes_a_few_products_each(monkeypatch):
    n, multiply, products = 600, scaled_arrays.multiply, []
    model = star(n)
    cliques = {0: ["X0"]} | {k: ["X0", f"X{k}"] for k in range(1, n)}
    tree = pgm.CliqueTree(model, cliques, [(0, k) for k in range(1, n)])
    result = pgm.calibrate(model, tree=tree)
    fresh = pgm.calibrate(model, {"X7": "1"}, tree=tree)
    monkeypatch.setattr(scaled_arrays, "multiply", lambda *ab: products.append(1) or multiply(*ab))
    changed = result.with_evidence({"X7": "1"})
    assert all(changed.marginal(x).is_close(fresh.marginal(x)) for x in model.variables)
    assert len(products) < 10 * n


def test_the_probability_of_evidence_in_a_markov_network():
    model = sample("misconception")
    state = model.variable("A").states[1]
    result = pgm.calibrate(model, {"A": state})
    assert result.evidence_probability == pytest.approx(0.180552, abs=5e-7)
    assert result.log_evidence_probability == pytest.approx(math.log(result.evidence_probability))
    assert result.log_z > 0
    assert pgm.calibrate(model).evidence_probability == 1


def test_integers_and_any_row_of_numbers_are_evidence():
    a, b = pgm.Variable("A", ["2", "1", "0"]), pgm.Variable("B", 2)
    model = pgm.Model([pgm.Factor([a, b], [1, 2, 3, 4, 5, 6])])
    for given in ["0", 0, np.int64(0), [0, 0, 1], (0, 0, 7.5), np.array([0, 0, 1e-300])]:
        evidence = {"A": given}
        assert_allclose(pgm.calibrate(model, evidence).marginal("B").values, [5 / 11, 6 / 11])
        assert pgm.most_probable(model, evidence).assignment == {"A": "0", "B": "1"}
        assert_allclose(pgm.acp(model).query("B", evidence).values, [5 / 11, 6 / 11])
        assert len(pgm.acp(model, evidence=evidence).variable_classes) == 2


def test_a_result_does_not_follow_the_callers_evidence_and_can_be_pickled(student):
    evidence = {"G": [1, 2, 3]}
    result = pgm.calibrate(student, evidence)
    evidence["G"][0] = 9
    changed = pickle.loads(pickle.dumps(result.with_evidence(evidence)))
    assert changed.marginal("I").is_close(pgm.calibrate(student, evidence).marginal("I"))


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ([1, 2], "likelihood of G, there are 2 values, but 3 are needed"),
        ([1, -2, 3], "G = g2 is negative"),
        ([1, math.nan, 3], "not a finite number"),
        ([1, math.inf, 3], "not a finite number"),
        ([0, 0, 0], "at least one weight above 0"),
        (["g1", "g2", "g3"], "must all be numbers"),
        (1, "G has no state"),
        (True, "G has no state True"),
        (0.5, "or a list with a weight for each"),
        ({"g1": 1}, "or a list with a weight for each"),
        (None, "G has no state None"),
    ],
)
def test_a_bad_finding_is_refused(student, given, message):
    result = pgm.calibrate(student)
    for ask in [pgm.calibrate, pgm.most_probable, lambda _, e: result.with_evidence(e)]:
        with pytest.raises(pgm.PgmError, match=message):
            ask(student, {"G": given})


def test_an_impossible_likelihood_is_named():
    model = binary_model(("AB", [0, 1, 1, 0]))
    with pytest.raises(pgm.PgmError, match=r"A = s0, λ\(B\) = 0.5 : 0 has probability zero"):
        pgm.most_probable(model, {"A": "s0", "B": [0.5, 0]})


def test_bad_queries_are_refused(student):
    result, best = pgm.calibrate(student), pgm.most_probable(student)
    for ask, message in [
        (lambda: result.marginal(["C", "J", "C"]), "C appears twice"),
        (lambda: result.marginal(["C", "Z"]), "no variable 'Z'"),
        (lambda: best.max_marginal(["C", "J"]), "No clique holds all of C, J"),
        (lambda: best.max_marginal("Z"), "no variable 'Z'"),
        (lambda: pgm.calibrate(student, method="max"), "call most_probable"),
        (lambda: pgm.most_probable(student, limits=pgm.Limits(tree_entries=20)), "limit is 20"),
    ]:
        with pytest.raises(pgm.PgmError, match=message):
            ask()


def test_a_query_past_the_limit_is_refused_before_any_table_is_made(sent):
    model = chain(60, [1, 2, 3, 4])
    names, result = list(model.variables), pgm.calibrate(model).with_evidence({"X0": "s0"})
    tight = pgm.calibrate(model, limits=pgm.Limits(tree_entries=300)).with_evidence({"X0": "s0"})
    sent.clear()
    tracemalloc.start()
    for asked, query, message in [
        (result, names[::2], "table entries; the limit is 100,000,000"),
        (result, names, "60 variables; the limit is 32"),
        (tight, names[::10], "table entries; the limit is 300"),
    ]:
        with pytest.raises(LimitError, match=message):
            asked.marginal(query)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 1e6 and not sent


def test_a_chain_of_5000_neither_underflows_nor_recurses():
    n = 5000
    model = chain(n, [9e-9, 1e-9, 1e-9, 9e-9])
    best = pgm.most_probable(model, {"X0": "s1"})
    assert set(best.assignment.values()) == {"s1"}
    assert best.log_probability == pytest.approx((n - 1) * math.log(0.9))
    result = pgm.calibrate(model)
    assert_allclose(result.marginal(["X0", f"X{n - 1}"]).values, 0.25)
    flipping = result.with_evidence({f"X{k}": f"s{k % 2}" for k in range(n)})
    assert flipping.evidence_probability == 0
    assert flipping.log_evidence_probability == pytest.approx(
        math.log(0.5) - (n - 1) * math.log(10)
    )


def test_a_long_run_of_changes_keeps_no_earlier_result():
    model = chain(12, [9, 1, 1, 9])
    result = pgm.calibrate(model).with_evidence({"X5": "s0"})
    first = weakref.ref(result)
    for k in range(2 * sys.getrecursionlimit()):
        result = result.with_evidence({f"X{k % 12}": "s1"})
    assert first() is None
    assert result.marginal("X0").is_close(pgm.calibrate(model, result.evidence).marginal("X0"))
