import random

import pytest

import pgm_core as pgm
from pgm_core.explain import elimination_trace as explain
from pgm_core.inference.variable_elimination import plan_query
from tests.models import binary_model, loopy_model


def test_the_cost_of_a_chain_counted_by_hand():
    model = binary_model(("A", [1, 2]), ("AB", [1, 2, 3, 4]), ("BC", [5, 6, 7, 8]))
    planned = plan_query(model, "C", order="AB")
    assert explain.step_costs(planned) == [(4, 4, 2), (4, 4, 2), (2, 0, 0)]
    assert explain.total(explain.step_costs(planned)) == (4, 8, 4)
    assert explain.enumeration_cost(planned) == (8, 16, 6)


@pytest.mark.parametrize("seed", range(40))
def test_each_tau_is_the_sum_product_message_of_the_induced_tree(seed):
    rng, model = random.Random(seed), loopy_model(seed)
    query, order = (rng.sample(list(model.variables), n) for n in (seed % 3, 4))
    planned = plan_query(model, query, {"V0": "s0"}, order)
    traced, shape = explain.trace(planned, {}), explain.induced_tree(planned)
    n, users = len(planned.factors), explain.users(planned)
    factors = [f.named(str(i)) for i, f in enumerate(planned.factors)]
    reduced = pgm.Model(factors, explain.variables(planned))
    homes = {str(i): users[i] + 1 for i in range(n)}
    state = pgm.start(reduced, tree=pgm.CliqueTree(reduced, shape.cliques, shape.edges, homes))
    for i, j in shape.edges:
        state = state.send(i, j)
        assert state.deltas[i, j].is_close(traced.tables[n + i - 1])


def test_a_trace_lets_large_products_go(student, monkeypatch):
    monkeypatch.setattr(explain, "KEPT_ENTRIES", 60)
    traced = explain.trace(plan_query(student, "J", order="G"), {})
    assert traced.products[0] is None
    assert 0 < sum(psi.size for psi in traced.products if psi is not None) <= 60
    assert traced.posterior.is_close(pgm.calibrate(student).marginal("J"))
