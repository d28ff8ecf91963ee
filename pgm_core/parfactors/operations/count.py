"""Count: Π_X φ(A(X), …) depends only on how many objects are in each state.

The entry for the histogram [n_1, …, n_k] is Π_a φ(a, …) ^ n_a.
"""

import numpy as np

from pgm_core.parfactors.atoms import LogVar
from pgm_core.parfactors.histograms import histograms
from pgm_core.parfactors.operations.step import Refused, Step, series
from pgm_core.parfactors.parfactor import Parfactor, along, derived, lined_up, once_each
from pgm_core.parfactors.tables import Table, product_of_powers


def count(g: Parfactor, x: LogVar) -> Step:
    title = f"Count {x} in {g.name}"
    atom, *more = g.holding(x)
    if more:
        reason = (
            f"{x} is in {series(a.text(g.logvars) for a in [atom, *more])}. A histogram of one "
            "of them does not tell which states go together."
        )
        raise Refused("count", title, reason)
    if atom.counted:
        raise Refused("count", title, f"{x} is inside {atom}, which is a count already.")
    if outside := [y for y in g.apart_from(x) if y not in atom.logvars]:
        y = outside[0]
        reason = f"Because of {x} ≠ {y}, each {y} would need a different histogram of {atom}."
        raise Refused("count", title, reason)

    histogram = atom.counting(x, g.apart_from(x))
    axes = once_each(histogram if a == atom else a for a in g.arguments)
    rest = [a for a in g.arguments if a != atom]

    def compute() -> Table:
        n = [along(n_a, histogram, axes) for n_a in histograms(histogram.population, atom.states)]
        logs = np.moveaxis(g.table.logs, g.arguments.index(atom), 0)
        entries = [lined_up(logs[a], rest, axes) for a in range(atom.states)]
        return product_of_powers(
            entries, lambda a: n[a].astype(np.float64), g.table.scale * histogram.population
        )

    result = derived(g.name, axes, [y for y in g.logvars if y != x], g.distinct, compute, g)
    why = (
        f"{x} is only in {atom}, so it matters only how many objects are in each state, not which. "
        "A histogram's entry is the product of each state's entry to the power of its count."
    )
    return Step("count", title, why, (g,), (result,))
