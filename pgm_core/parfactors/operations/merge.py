"""Merge: A(X) and B(X) become one atom over their joint states, which can then be counted."""

from collections.abc import Sequence

import numpy as np

from pgm_core.factors.scaled_arrays import Index
from pgm_core.parfactors.atoms import Argument, logvars_in
from pgm_core.parfactors.histograms import histograms, row_of
from pgm_core.parfactors.operations.step import Refused, Step
from pgm_core.parfactors.parfactor import Parfactor, along, derived, looked_up, once_each, rows_of
from pgm_core.parfactors.tables import Table


def merge(parfactors: Sequence[Parfactor], a: Argument, b: Argument) -> Step:
    """The two atoms are merged wherever either of them is."""
    if len(a.logvars) != 1 or [x.cell for x in a.logvars] != [y.cell for y in b.logvars]:
        reason = f"{a} and {b} do not have the same single logical variable."
        raise Refused("merge", f"Merge {a} and {b.described}", reason)
    b = b.substituted({b.logvars[0]: a.logvars[0]})
    inputs = [g for g in parfactors if a.group in g.groups or b.group in g.groups]
    why = (
        f"{a} and {b} have the same single logical variable. As one atom with "
        f"{a.states * b.states} states, they can be counted together."
    )
    outputs = [_merged(g, a, b) for g in inputs]
    return Step("merge", f"Merge {a} and {b.described}", why, tuple(inputs), tuple(outputs))


def _merged(g: Parfactor, a: Argument, b: Argument) -> Parfactor:
    both = Argument(a.atoms + b.atoms)

    def new(old: Argument) -> Argument:
        if old.group not in (a.group, b.group):
            return old
        atoms = both.substituted({a.logvars[0]: logvars_in(old.terms)[0]}).atoms
        return Argument(atoms, old.counted, letter=old.letter)

    axes = once_each(map(new, g.arguments))

    def rows(old: Argument) -> Index:
        """For each joint state or joint histogram, the row of the old argument."""
        if new(old) == old:
            return rows_of(old, axes)
        state = np.divmod(np.arange(both.states), b.states)[0 if old.group == a.group else 1]
        if not old.counted:
            return along(state, new(old), axes)
        joint = np.array(histograms(old.population, both.states))
        counts = [joint[state == s].sum(axis=0) for s in range(old.states)]
        return along(row_of(counts, old.population), new(old), axes)

    def compute() -> Table:
        return looked_up(g, map(rows, g.arguments), axes)

    return derived(g.name, axes, g.logvars, g.distinct, compute, g)
