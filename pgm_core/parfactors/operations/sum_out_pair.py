"""Sum out a pair: F(X, Y) and F(Y, X) are in just two factors, and leave them together."""

import math

from pgm_core.parfactors.atoms import Group, Substitution
from pgm_core.parfactors.operations.step import Step, exponent_note
from pgm_core.parfactors.parfactor import Parfactor, derived, lined_up, once_each
from pgm_core.parfactors.tables import Table, from_logs, log_sum


def mirror(g: Parfactor, group: Group) -> Substitution | None:
    """The swap of X and Y, if g holds just F(X, Y) and F(Y, X), and they have all its variables."""
    a, *others = g.about(group)
    if len(others) != 1 or a.counted or others[0].counted or set(a.logvars) != set(g.logvars):
        return None
    swap = {x: y for x, y in zip(a.logvars, others[0].logvars, strict=True) if x != y}
    return swap if len(swap) == 2 else None


def sum_out_pair(g: Parfactor, group: Group, swap: Substitution) -> Step:
    a, b = g.about(group)
    mirrored = [c.substituted(swap) for c in g.arguments]
    axes = once_each([a, b, *g.arguments, *mirrored])

    def compute() -> Table:
        logs = g.table.logs
        both = lined_up(logs, g.arguments, axes) + lined_up(logs, mirrored, axes)
        return from_logs(log_sum(both, (0, 1)), 2 * g.table.scale).power(1 / 2)

    result = derived(g.name, axes[2:], g.logvars, g.distinct, compute, g)
    why = (
        f"{a} and {b} are only in the two factors of {g.name} for one pair of objects. These are "
        "multiplied, both atoms are summed out, and each factor takes the square root."
    )
    title, scratch = f"Sum out {a.described}", math.prod(c.rows for c in axes)
    return Step(
        "sum out a pair", title, why + exponent_note(g, result), (g,), (result,), group, scratch
    )
