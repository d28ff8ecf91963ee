"""Sum out: one sum does for all the random variables of an atom, if each has its own factor."""

from collections.abc import Sequence

from pgm_core.parfactors.atoms import Group
from pgm_core.parfactors.histograms import log_multiplicities
from pgm_core.parfactors.operations.step import Refused, Step, exponent_note, series
from pgm_core.parfactors.operations.sum_out_pair import mirror, sum_out_pair
from pgm_core.parfactors.parfactor import Parfactor, along, derived
from pgm_core.parfactors.tables import Table, from_logs, log_sum


def sum_out(holders: Sequence[Parfactor], group: Group) -> Step:
    """The holders are all the parfactors that the atom is in."""
    g = holders[0]
    atom, *again = g.about(group)
    title = f"Sum out {atom.uncounted.described}"
    if len(holders) > 1:
        names = series(h.name for h in holders)
        reason = (
            f"{atom.uncounted} is in {names}. A sum needs all its factors: multiply them first."
        )
        raise Refused("sum out", title, reason)
    if again and (swap := mirror(g, group)):
        return sum_out_pair(g, group, swap)
    if again:
        reason = (
            f"{g.name} holds {series(a.text(g.logvars) for a in [atom, *again])}, which are about "
            "the same random variables. They depend on each other, so no one sum does for all."
        )
        raise Refused("sum out", title, reason)
    if lacking := [x for x in g.logvars if x not in atom.logvars]:
        reason = (
            f"{atom} lacks the logical variable{'s' if lacking[1:] else ''} {series(lacking)} of "
            f"{g.name}, so several of its factors share it. The sum of their product is not the "
            "product of their sums."
        )
        raise Refused("sum out", title, reason)

    def compute() -> Table:
        logs = g.table.logs
        if atom.counted:
            logs = logs + along(log_multiplicities(atom.population, atom.states), atom, g.arguments)
        return from_logs(log_sum(logs, g.arguments.index(atom)), g.table.scale)

    rest = [a for a in g.arguments if a != atom]
    result = derived(g.name, rest, g.logvars, g.distinct, compute, g)
    why = f"{atom} is only in {g.name}"
    why += ", and has all its logical variables, so one sum does for all." if g.logvars else "."
    if atom.counted:
        why += " Each histogram is weighted by the number of assignments that have it."
    return Step("sum out", title, why + exponent_note(g, result), (g,), (result,), group)
