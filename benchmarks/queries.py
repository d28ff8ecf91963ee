"""The most probable assignment and changed evidence, against a calibration and against pyAgrum."""

import argparse
import itertools
import math
import random
from collections.abc import Mapping
from contextlib import suppress
from functools import partial
from statistics import mean

import numpy as np
from numpy.testing import assert_allclose
from threadpoolctl import threadpool_limits

import pgm_core as pgm
from benchmarks import peers
from benchmarks.inference import NETWORKS, Case, load
from benchmarks.timing import Job, best_times, heading, ms, row
from pgm_core.factors.scaled_arrays import Array

Times = Mapping[str, float]

CHANGES = 10  # for each network


def log_weight(model: pgm.Model, assignment: Mapping[str, str]) -> float:
    return math.fsum(float(f.reduce(assignment).log_values) for f in model.factors)


def maxima(case: Case) -> list[str]:
    """From a loaded model, so each time includes building the tree.

    pyAgrum's `mpe` raises an error on most of the networks, so its calibration is timed as well.
    """
    import pyagrum as gum

    model, evidence = case.model, case.evidence
    network, observed = peers.agrum_network(model), peers.indices(model, evidence)
    engine = partial(peers.agrum_engine, network, "LazyPropagation", observed)
    jobs: dict[str, Job] = {
        "fresh": partial(pgm.calibrate, model, evidence),
        "ours": partial(pgm.most_probable, model, evidence),
        "their calibration": lambda: engine().makeInference(),
    }
    ours = pgm.most_probable(model, evidence)
    weight = log_weight(model, ours.assignment)
    assert_allclose(weight - pgm.calibrate(model, evidence).log_z, ours.log_probability)
    with suppress(gum.GumException):
        found = engine().mpe()
        theirs = {x: v.states[found[x]] for x, v in model.variables.items()}
        assert weight >= log_weight(model, theirs) - 1e-6, case.name
        jobs["theirs"] = lambda: engine().mpe()
    best = best_times(jobs, runs=3, seconds=2)
    return [
        *(ms(best[job]) for job in ("fresh", "ours")),
        f"{best['ours'] / best['fresh']:.2f}",
        ms(best["their calibration"]),
        ms(best["theirs"]) if "theirs" in best else "fails",
    ]


def changes(result: pgm.Calibration) -> list[tuple[str, str, str]]:
    """Seeded triples: an observed variable, another state that is possible, and a query."""
    rng, variables = random.Random(0), result.tree.model.variables
    others = []
    for x, state in result.evidence.items():
        rest = result.with_evidence({y: e for y, e in result.evidence.items() if y != x})
        chances = zip(variables[x].states, rest.marginal(x).values, strict=True)
        others += [(x, s) for s, p in chances if p > 0 and s != state]
    free = [x for x in variables if x not in result.evidence]
    return [(*rng.choice(others), rng.choice(free)) for _ in range(CHANGES)]


def update_times(case: Case, result: pgm.Calibration, x: str, state: str, query: str) -> Times:
    """pyAgrum changes its engine in place, so its runs go back and forth between the two states."""
    model, evidence = case.model, {**case.evidence, x: state}
    observed = peers.indices(model, case.evidence)
    inference = peers.agrum_engine(peers.agrum_network(model), "LazyPropagation", observed)
    inference.makeInference()
    states = itertools.cycle([model.variable(x).index(state), observed[x]])

    def theirs() -> Array:
        inference.chgEvidence(x, next(states))
        return np.asarray(inference.posterior(query).toarray())

    def ours() -> Array:
        return result.with_evidence(evidence).marginal(query).values

    assert_allclose(ours(), theirs(), rtol=0, atol=1e-5, err_msg=case.name)
    fresh = partial(pgm.calibrate, model, evidence, tree=result.tree)
    return best_times({"fresh": fresh, "ours": ours, "theirs": theirs}, runs=3)


def updates(case: Case) -> list[str]:
    """The fresh calibration is given the tree, and reads no marginal."""
    result = pgm.calibrate(case.model, case.evidence)
    times = [update_times(case, result, *change) for change in changes(result)]
    fresh, ours, theirs = (mean(t[job] for t in times) for job in ("fresh", "ours", "theirs"))
    worst = max(t["ours"] / t["fresh"] for t in times)
    ratios = (f"{ratio:.2f}" for ratio in (ours / fresh, worst, ours / theirs))
    return [ms(fresh), ms(ours), ms(theirs), *ratios]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", default=NETWORKS, help="default: all eleven")
    cases = [load(name) for name in parser.parse_args().names]
    with threadpool_limits(1):
        times = ["Network", "Calibration, ms", "Most probable, ms", "/ calibration"]
        heading(*times, "pyAgrum's calibration, ms", "pyAgrum's mpe, ms")
        for case in cases:
            row([case.name, *maxima(case)])
        times = ["Network", "Calibration, ms", "Change and one marginal, ms", "pyAgrum, ms"]
        heading(*times, "/ calibration", f"Worst of {CHANGES}", "/ pyAgrum")
        for case in cases:
            row([case.name, *updates(case)])


if __name__ == "__main__":
    main()
