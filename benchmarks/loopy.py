"""Loopy belief propagation on a grid and on the bnlearn networks, beside pyAgrum's."""

import argparse
from collections.abc import Mapping
from functools import partial
from typing import Any

import numpy as np
from threadpoolctl import threadpool_limits

import pgm_core as pgm
from benchmarks import models, peers
from benchmarks.inference import NETWORKS, load
from benchmarks.timing import best_times, heading, ms, row
from pgm_core.factors.scaled_arrays import Array

SWEEPS = 100
TOLERANCE = 1e-8

Marginals = Mapping[str, Array]


def ours(model: pgm.Model, evidence: Mapping[str, str], tolerance: float) -> tuple[Marginals, int]:
    result = pgm.loopy(model, evidence, tolerance=tolerance, max_sweeps=SWEEPS)
    return {x: result.marginal(x).values for x in model.variables}, result.sweeps


def theirs(network: Any, observed: Mapping[str, int], tolerance: float) -> tuple[Marginals, int]:
    """It sends its messages one after another, and measures their change in its own way."""
    import pyagrum as gum

    inference = gum.LoopyBeliefPropagation(network)
    inference.setEvidence(observed)
    inference.setMaxIter(SWEEPS)
    inference.setEpsilon(tolerance)
    inference.setMinEpsilonRate(0)
    inference.makeInference()
    return {x: inference.posterior(x).toarray() for x in network.names()}, inference.nbrIterations()


def as_bayesian(model: pgm.Model) -> tuple[pgm.Model, dict[str, str]]:
    """pyAgrum's takes only Bayesian networks. So each factor becomes an observed child."""
    tables = [pgm.Factor([v], [0.5, 0.5], child=x) for x, v in model.variables.items()]
    for name, f in zip(model.factor_names, model.factors, strict=True):
        seen = f.values / (2 * f.values.max())
        scope = [*f.variables, pgm.Variable(name, 2)]
        tables.append(pgm.Factor(scope, np.stack([1 - seen, seen], axis=-1), child=name))
    return pgm.Model(tables), dict.fromkeys(model.factor_names, "1")


def farthest(found: Marginals, reference: Mapping[str, Any]) -> str:
    return f"{max(np.abs(found[x] - reference[x]).max() for x in reference):.2g}"


def grid(n: int) -> None:
    """With a tolerance of 0, so that neither stops early."""
    model = models.grid(n)
    bayesian, evidence = as_bayesian(model)
    network, observed = peers.agrum_network(bayesian), peers.indices(bayesian, evidence)
    jobs = {
        "PGM Lab": partial(ours, model, {}, 0),
        "PGM Lab, as a Bayesian network": partial(ours, bayesian, evidence, 0),
        "pyAgrum, as a Bayesian network": partial(theirs, network, observed, 0),
    }
    reference, best = ours(model, {}, 0)[0], best_times(jobs, runs=2)
    heading(f"{n}×{n} grid", "Sweeps", "ms", "Largest difference from the first row")
    for name, job in jobs.items():
        found, sweeps = job()
        row([name, sweeps, ms(best[name]), farthest(found, reference)])


def on_network(name: str) -> list[object]:
    case = load(name)
    network, observed = peers.agrum_network(case.model), peers.indices(case.model, case.evidence)
    jobs = {
        "ours": partial(ours, case.model, case.evidence, TOLERANCE),
        "theirs": partial(theirs, network, observed, TOLERANCE),
    }
    best = best_times(jobs, runs=2)
    cells: list[object] = [name]
    for who, job in jobs.items():
        found, sweeps = job()
        cells += [sweeps, ms(best[who]), farthest(found, case.marginals)]
    return cells


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", default=NETWORKS, help="default: all eleven")
    names = parser.parse_args().names
    with threadpool_limits(1):
        grid(30)
        heading(
            "Network", "Sweeps", "ms", "Largest error", "pyAgrum: sweeps", "ms", "Largest error"
        )
        for name in names:
            row(on_network(name))


if __name__ == "__main__":
    main()
