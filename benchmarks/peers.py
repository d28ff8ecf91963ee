"""The same job for each contender: from a loaded model to every marginal, with nothing cached.

The peers get their tables from our model, so all compute on the same numbers.
"""

from collections.abc import Callable, Mapping
from typing import Any

import pgm_core as pgm
from pgm_core.factors.scaled_arrays import Array

Observed = Mapping[str, str]
Solver = Callable[[], Mapping[str, Array]]


def ours(model: pgm.Model, evidence: Observed, method: str) -> Solver:
    def solve() -> Mapping[str, Array]:
        result = pgm.calibrate(model, evidence, method)
        return {x: result.marginal(x).values for x in model.variables}

    return solve


def agrum(model: pgm.Model, evidence: Observed, engine: str) -> Solver:
    network, observed = agrum_network(model), indices(model, evidence)

    def solve() -> Mapping[str, Array]:
        inference = agrum_engine(network, engine, observed)
        inference.makeInference()
        return {x: inference.posterior(x).toarray() for x in model.variables}

    return solve


def agrum_network(model: pgm.Model) -> Any:
    import pyagrum as gum

    gum.setNumberOfThreads(1)
    network = gum.BayesNet()
    for x, variable in model.variables.items():
        network.add(gum.LabelizedVariable(x, x, len(variable.states)))
    for arrow in model.arrows:
        network.addArc(*arrow)
    for f in model.factors:
        table = network.cpt(f.child)
        table.fillWith(f.marginal(table.names[::-1]).values.ravel().tolist())
    return network


def agrum_engine(network: Any, engine: str, observed: Mapping[str, int]) -> Any:
    import pyagrum as gum

    inference = getattr(gum, engine)(network)
    inference.setNumberOfThreads(1)
    inference.setEvidence(observed)
    return inference


def pgmpy(model: pgm.Model, evidence: Observed) -> Solver:
    """Variable elimination, once per variable."""
    from pgmpy.factors.discrete import TabularCPD
    from pgmpy.inference import VariableElimination
    from pgmpy.models import DiscreteBayesianNetwork

    def conditional(f: pgm.Factor) -> Any:
        parents = [x for x in f.scope if x != f.child]
        values = f.marginal([str(f.child), *parents]).values
        rows = values.reshape(len(values), -1)
        return TabularCPD(f.child, len(values), rows, parents, values.shape[1:])

    network = DiscreteBayesianNetwork(model.arrows)
    network.add_nodes_from(model.variables)
    network.add_cpds(*map(conditional, model.factors))
    observed = indices(model, evidence)

    def solve() -> Mapping[str, Array]:
        inference = VariableElimination(network)
        free = [x for x in model.variables if x not in observed]
        return {x: inference.query([x], observed, show_progress=False).values for x in free}

    return solve


def indices(model: pgm.Model, evidence: Observed) -> dict[str, int]:
    return {x: model.variables[x].index(state) for x, state in evidence.items()}
