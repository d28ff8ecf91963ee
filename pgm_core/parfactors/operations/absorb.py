"""Absorb: evidence that is alike in a whole cell is entered once, however large the cell."""

from collections.abc import Sequence

import numpy as np

from pgm_core.factors.evidence import Finding, equations
from pgm_core.parfactors.atoms import Group
from pgm_core.parfactors.histograms import number_of_histograms
from pgm_core.parfactors.operations.step import Step, exponent_note
from pgm_core.parfactors.parfactor import Parfactor, derived, given, looked_up, rows_of
from pgm_core.parfactors.tables import Table


def absorb(holders: Sequence[Parfactor], group: Group, finding: Finding) -> Step:
    """The holders are all the parfactors that the observed atom is in."""
    atom = holders[0].about(group)[0].uncounted
    (equation,) = equations({str(atom): finding})
    title = f"Absorb {atom.described.replace(str(atom), equation, 1)}"
    if not isinstance(finding, str):
        weights = given(
            f"λ[{atom.described}]", [atom], atom.logvars, frozenset(), np.array(finding)
        )
        why = f"The weights for {atom} become a parfactor of their own."
        return Step("absorb", title, why, (), (weights,), group)

    results = [_reduced(g, group, atom.state_names.index(finding)) for g in holders]
    alike = " alike in its whole cell" if atom.logvars else ""
    why = f"{atom} is observed{alike}, so only the rows with {equation} are kept."
    why += next(filter(None, map(exponent_note, holders, results)), "")
    return Step("absorb", title, why, tuple(holders), tuple(results), group)


def _reduced(g: Parfactor, group: Group, state: int) -> Parfactor:
    rest = [a for a in g.arguments if a.group != group]

    def compute() -> Table:
        # Everyone is in this state: the first histogram that has nobody in an earlier one.
        rows = [
            a.rows - number_of_histograms(a.population, a.states - state)
            if a.group == group
            else rows_of(a, rest)
            for a in g.arguments
        ]
        return looked_up(g, rows, rest)

    return derived(g.name, rest, g.logvars, g.distinct, compute, g)
