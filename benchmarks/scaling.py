"""How time and memory grow with the model."""

from collections.abc import Callable
from functools import partial

import numpy as np
from scipy.cluster.hierarchy import linkage
from scipy.spatial.distance import pdist
from threadpoolctl import threadpool_limits

import pgm_core as pgm
from benchmarks import models
from benchmarks.peers import ours
from benchmarks.timing import Job, best_times, heading, ms, peak_bytes, row
from pgm_core.errors import LimitError
from pgm_core.explain.trace import trace
from pgm_core.inference.passing.schedule import two_passes
from pgm_core.lifting.generated_models import employees

METHODS = {"bu": "belief update", "sp": "sum-product"}


def ten_times(job: Job) -> None:
    """So that a short job is as likely as a long one to meet a slow moment of the machine."""
    for _ in range(10):
        job()


def tenfold() -> None:
    def calibration(make: Callable[[int], pgm.Model], method: str, n: int) -> Job:
        return ours(make(n), {}, method)

    def stepper(make: Callable[[int], pgm.Model], n: int) -> Job:
        tree = pgm.clique_tree(make(n))
        return lambda: trace(tree, None, two_passes(tree))

    def colours(n: int) -> Job:
        return partial(pgm.acp, employees([(4, 0.2), (n // 4, 0)]))

    work: dict[str, Callable[[int], Job]] = {}
    for make in (models.chain, models.star, models.lopsided_star):
        shape = make.__name__.replace("_", " ")
        for method, name in METHODS.items():
            work[f"Calibrating a {shape}, {name}"] = partial(calibration, make, method)
        work[f"The stepper's trace of a {shape}"] = partial(stepper, make)
    work["Colour passing on n employees"] = colours
    heading("Job", "n = 500, ms", "n = 5,000, ms", "Ratio")
    for name, job in work.items():
        jobs: dict[str, Job] = {"small": partial(ten_times, job(500)), "large": job(5000)}
        ten_small, large = best_times(jobs, runs=5).values()
        small = ten_small / 10
        row([name, ms(small), ms(large), f"{large / small:.1f}"])


def hubs() -> None:
    heading("A clique with 1,000 neighbours", "Belief update, ms", "Sum-product, ms", "SP / BU")
    cases = {"Of 2 variables": models.star(1002), "Of 14 variables": models.hub(14, 1000)}
    for name, model in cases.items():
        bu, sp = best_times({m: ours(model, {}, m) for m in METHODS}, runs=3).values()
        row([name, ms(bu), ms(sp), f"{sp / bu:.2f}"])

    heading("Memory, MB", "Tree's tables", "Allowed", "Peak of BU", "Peak of SP")
    cases = {"A star of 5,000": models.star(5000), "One clique of 22": models.hub(22, 44)}
    for name, model in cases.items():
        tables = 8 * pgm.clique_tree(model).total_size
        peaks = [peak_bytes(partial(pgm.calibrate, model, None, m)) for m in METHODS]
        row([name, *(f"{n / 1e6:.1f}" for n in (tables, 3 * tables + 10e6, *peaks))])


def hierarchies() -> None:
    def bare(tables: np.ndarray) -> object:
        """1DEED is a rising function of the Chebyshev distance between the logarithms."""
        return linkage(pdist(np.log(tables), "chebyshev"), "complete")

    titles = ["m = 300, ms", "m = 3,000, ms", "Ratio", "SciPy, ms", "Ours / SciPy"]
    heading("The hierarchy of m tables", *titles)
    for shape, note in {(2,): "no", (2, 3): "no", (2, 3, 4): "no", (2, 2): 2, (2, 2, 2): 6}.items():
        few, many = models.unrelated(300, shape), models.unrelated(3000, shape)
        jobs: dict[str, Job] = {
            "few": partial(pgm.hierarchy, few),
            "many": partial(pgm.hierarchy, many),
            "scipy": partial(bare, np.array([f.values.ravel() for f in many.factors])),
        }
        small, large, peer = best_times(jobs, runs=3).values()
        name = f"{' × '.join(map(str, shape))} entries, {note} permutations"
        row([name, ms(small), ms(large), f"{large / small:.0f}", ms(peer), f"{large / peer:.1f}"])


def refusals() -> None:
    def refuse(model: pgm.Model) -> None:
        try:
            pgm.clique_tree(model)
        except LimitError:
            return
        raise AssertionError("This tree should be past the limit.")

    heading("A tree past the limit", "Refused after, ms")
    cases: dict[str, Callable[[], pgm.Model]] = {
        "A 40 × 40 grid": partial(models.grid, 40),
        "A 141 × 141 grid": partial(models.grid, 141),
        "A 14-wide strip of 20,000 variables": partial(models.band, 20_000, 14),
    }
    for arity in (2, 4, 8):
        name = f"20,000 variables, 50,000 random factors over {arity}"
        cases[name] = partial(models.tangle, 20_000, 50_000, arity)
    for name, make in cases.items():
        row([name, ms(best_times({name: partial(refuse, make())}, runs=1)[name])])


if __name__ == "__main__":
    with threadpool_limits(1):
        tenfold()
        hubs()
        hierarchies()
        refusals()
