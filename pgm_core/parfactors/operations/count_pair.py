"""Count a pair: Π_{X, Y} φ(A(X), A(Y), …) also depends only on the histogram of A.

The entry φ(a, b, …) gets the exponent n_a · n_b, or n_a (n_a - 1) for a = b under X ≠ Y.
"""

from itertools import product

import numpy as np

from pgm_core.factors.scaled_arrays import Array
from pgm_core.parfactors.atoms import LogVar
from pgm_core.parfactors.histograms import histograms
from pgm_core.parfactors.operations.step import Refused, Step, series
from pgm_core.parfactors.parfactor import Parfactor, along, derived, lined_up, once_each
from pgm_core.parfactors.tables import Table, product_of_powers


def count_pair(g: Parfactor, x: LogVar, y: LogVar) -> Step:
    kind, title = "count a pair", f"Count the pair {x}, {y} in {g.name}"
    first, second = g.holding(x)[0], g.holding(y)[0]
    atoms = once_each([*g.holding(x), *g.holding(y)])
    twins = x.cell == y.cell and y not in first.logvars and first.substituted({x: y}) == second
    if len(atoms) != 2 or not twins or first.counted:
        reason = (
            f"{x} and {y} are in {series(a.text(g.logvars) for a in atoms)}. A pair is counted "
            f"only if one atom is there twice, once with {x} and once with {y}, and no other "
            "holds either."
        )
        raise Refused(kind, title, reason)
    apart = [z for z in g.apart_from(x) + g.apart_from(y) if z not in (x, y)]
    if outside := [z for z in apart if z not in first.logvars]:
        reason = f"{outside[0]} must differ from the pair, so each would need its own histogram."
        raise Refused(kind, title, reason)

    histogram, differ = first.counting(x, apart), y in g.apart_from(x)
    axes = once_each(histogram if a in atoms else a for a in g.arguments)
    rest = [a for a in g.arguments if a not in atoms]

    def compute() -> Table:
        everyone, pairs = histogram.population, list(product(range(first.states), repeat=2))
        n = [along(n_a, histogram, axes) for n_a in histograms(everyone, first.states)]
        logs = np.moveaxis(g.table.logs, [g.arguments.index(a) for a in atoms], [0, 1])

        def exponent(k: int) -> Array:
            a, b = pairs[k]
            return n[a] * (n[b] - (1.0 if differ and a == b else 0.0))

        entries = [lined_up(logs[pair], rest, axes) for pair in pairs]
        factors = everyone * (everyone - 1 if differ else everyone)
        return product_of_powers(entries, exponent, g.table.scale * factors)

    result = derived(
        g.name, axes, [z for z in g.logvars if z not in (x, y)], g.distinct, compute, g
    )
    why = (
        f"{x} and {y} are only in {first} and {second}, so one histogram tells how many pairs "
        "have each two states. An entry's exponent is the product of the two counts"
    )
    why += f", or n(n − 1) for the same state twice, since {x} ≠ {y}." if differ else "."
    return Step(kind, title, why, (g,), (result,))
