"""Max-product along a chain of unobserved variables: the Viterbi algorithm."""

import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import networkx as nx

from pgm_core.errors import PgmError
from pgm_core.factors.factor import Factor, ones, product
from pgm_core.factors.model import Evidence, Model
from pgm_core.inference.passing.max_product import best_rows
from pgm_core.inference.structure.moral_graph import moral_edges


class Stage(NamedTuple):
    """One variable X_t of the chain."""

    name: str
    seen: Mapping[str, str]  # the observations in its factors
    psi: Factor  # its factors, over X_{t-1} and X_t
    paths: Factor  # δ_{t-1} · ψ_t
    delta: Factor  # δ_t = max_{X_{t-1}} δ_{t-1} · ψ_t: the best path that ends in each state
    pointers: Mapping[str, str]  # each possible state -> the state before it on that path


def trellis(model: Model, evidence: Evidence) -> list[Stage]:
    observed = {x: e for x, e in model.findings(evidence).items() if isinstance(e, str)}
    factors = [*model.factors, *model.indicators(evidence)]
    chain = hidden_chain(model, observed)
    place = {x: t for t, x in enumerate(chain)}
    own: list[list[Factor]] = [[] for _ in chain]
    for f in factors:
        own[max((place[x] for x in f.scope if x in place), default=0)].append(f)

    stages, delta = [], ones([])
    for x, mine in zip(chain, own, strict=True):
        variable = model.variable(x)
        psi = product(ones([*delta.variables, variable]), [f.reduce(observed) for f in mine])
        paths, pointers = psi * delta, {}
        for before in delta.variables:
            for state in variable.states:
                if (ways := paths.reduce({x: state})).log_values.max() > -math.inf:
                    pointers[state] = before.states[best_rows(ways)[0]]
        delta = paths.max_marginal([x])
        seen = {y: observed[y] for f in mine if x in f.scope for y in f.scope if y in observed}
        stages.append(Stage(x, seen, psi, paths, delta, pointers))
    return stages


def best_path(stages: Sequence[Stage]) -> list[str]:
    """The best last state, and the pointers back from it."""
    last = stages[-1].delta
    path = [last.variables[0].states[best_rows(last)[0]]]
    for stage in reversed(stages[1:]):
        path.append(stage.pointers[path[-1]])
    return path[::-1]


def hidden_chain(model: Model, observed: Mapping[str, str]) -> list[str]:
    """The unobserved variables from end to end, starting with the end that the model has first."""
    graph: nx.Graph[str] = nx.Graph()
    graph.add_nodes_from(x for x in model.variables if x not in observed)
    graph.add_edges_from((a, b) for a, b in moral_edges(model) if a in graph and b in graph)
    if not graph or not nx.is_tree(graph) or any(len(graph[x]) > 2 for x in graph):
        raise PgmError(
            "Viterbi is max-product on a chain, and here the unobserved variables do not form "
            "one. The view Messages works on any model."
        )
    return list(nx.dfs_preorder_nodes(graph, next(x for x in graph if len(graph[x]) < 2)))
