"""Exact inference on the bnlearn networks, against pyAgrum and pgmpy, with one thread each."""

import argparse
import json
import multiprocessing
import resource
import time
from collections.abc import Mapping
from dataclasses import dataclass
from multiprocessing.connection import Connection
from statistics import geometric_mean

from numpy.testing import assert_allclose
from threadpoolctl import threadpool_limits

import pgm_core as pgm
from benchmarks import peers
from benchmarks.timing import best_times, heading, longest_stall, ms, networks, peak_bytes, row

NETWORKS = (
    *("alarm", "insurance", "hailfinder", "hepar2", "win95pts", "andes"),
    *("pigs", "water", "pathfinder", "barley", "munin2"),
)
ENGINES = ("LazyPropagation", "ShaferShenoyInference")
PATIENCE = 60  # seconds for pgmpy
MEMORY = 6 * 10**9  # and bytes


@dataclass(frozen=True)
class Case:
    name: str
    model: pgm.Model
    evidence: peers.Observed
    marginals: Mapping[str, list[float]]
    tolerance: float

    def check(self, solve: peers.Solver, who: str) -> None:
        found = solve()
        for x, marginal in self.marginals.items():
            if x in found or x not in self.evidence:
                where = f"{who} on {self.name}, {x}"
                assert_allclose(found[x], marginal, rtol=0, atol=self.tolerance, err_msg=where)


def load(name: str) -> Case:
    file = f"bnlearn/{name}.bif"
    expected = json.loads((networks() / "expected.json").read_text())[file]
    model = pgm.load(networks() / file)
    evidence = {x: model.variables[x].states[k] for x, k in expected["evidence"].items()}
    return Case(name, model, evidence, expected["marginals"], expected["tolerance"])


def compare(cases: list[Case], with_pgmpy: bool) -> None:
    titles = ["Belief update, ms", "Sum-product, ms", "pyAgrum, ms", "BU / pyAgrum", "SP / BU"]
    heading("Network", *titles, *["pgmpy, ms"] * with_pgmpy)
    ratios = []
    for case in cases:
        jobs = {method: peers.ours(case.model, case.evidence, method) for method in ("bu", "sp")}
        jobs |= {engine: peers.agrum(case.model, case.evidence, engine) for engine in ENGINES}
        for who, solve in jobs.items():
            case.check(solve, who)
        best = best_times(jobs, runs=4, seconds=3)
        bu, sp, peer = best["bu"], best["sp"], min(best[engine] for engine in ENGINES)
        ratios.append(bu / peer)
        cells = [case.name, ms(bu), ms(sp), ms(peer), f"{bu / peer:.2f}", f"{sp / bu:.2f}"]
        row([*cells, pgmpy_time(case.name)] if with_pgmpy else cells)
    row(["Geometric mean", "", "", "", f"**{geometric_mean(ratios):.2f}**", "", *[""] * with_pgmpy])


def pgmpy_time(name: str) -> str:
    """In a process of its own, which can be stopped."""
    context = multiprocessing.get_context("spawn")
    results, sender = context.Pipe(duplex=False)
    process = context.Process(target=_run_pgmpy, args=(name, sender))
    process.start()
    sender.close()
    try:
        results.recv()  # loaded
        return ms(results.recv()) if results.poll(PATIENCE) else f"over {PATIENCE} s"
    except EOFError:
        return "failed"
    finally:
        process.kill()
        process.join()


def _run_pgmpy(name: str, results: Connection) -> None:
    resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY))
    case = load(name)
    solve = peers.pgmpy(case.model, case.evidence)
    results.send(None)
    with threadpool_limits(1):
        start = time.process_time()
        case.check(solve, "pgmpy")
        first = time.process_time() - start
        results.send(min(first, best_times({"": solve}, runs=3)[""]) if first < 2 else first)


def resources(cases: list[Case]) -> None:
    peaks = ["Allowed, MB", "Peak of BU, MB", "Peak of SP, MB"]
    heading("Network", "Tree's tables, MB", *peaks, "Longest stall of another thread, ms")
    for case in cases:
        tables = 8 * pgm.clique_tree(case.model).total_size
        jobs = [peers.ours(case.model, case.evidence, method) for method in ("bu", "sp")]
        sizes = [tables, 3 * tables + 10e6, *map(peak_bytes, jobs)]
        row([case.name, *(f"{n / 1e6:.1f}" for n in sizes), ms(max(map(longest_stall, jobs)))])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", default=NETWORKS, help="default: all eleven")
    parser.add_argument("--pgmpy", action="store_true", help="also time pgmpy, which is slow")
    options = parser.parse_args()
    cases = [load(name) for name in options.names]
    with threadpool_limits(1):
        compare(cases, options.pgmpy)
        resources(cases)


if __name__ == "__main__":
    main()
