"""Multiply: line up the logical variables of two parfactors, and multiply their tables."""

import re
from itertools import product

from pgm_core.limits import count
from pgm_core.parfactors.atoms import Group, LogVar
from pgm_core.parfactors.operations.step import Refused, Step
from pgm_core.parfactors.parfactor import (
    Parfactor,
    among,
    derived,
    groundings,
    lined_up,
    once_each,
    open_pair,
)
from pgm_core.parfactors.tables import Table, from_logs


def multiply(g: Parfactor, h: Parfactor, group: Group | None = None) -> Step:
    """The product takes the earlier name. The atoms of `group` are the first to be lined up."""
    g, h = sorted((g, h), key=_place)
    title = f"Multiply {g.name} by {h.name}"
    shared = sorted((s for s in g.groups if s in h.groups), key=lambda s: s != group)
    if not shared:
        reason = f"{g.name} and {h.name} share no atom, so their product is only a larger table."
        raise Refused("multiply", title, reason)

    theta = _alignment(g, h, shared)
    arguments = [a.substituted(theta) for a in h.arguments]
    own = frozenset(frozenset(theta[x] for x in pair) for pair in h.distinct)
    logvars, distinct = list(dict.fromkeys([*g.logvars, *theta.values()])), g.distinct | own
    total = groundings(logvars, distinct)
    agree = among(distinct, g.logvars) == g.distinct and among(distinct, theta.values()) == own
    if not agree or open_pair(logvars, distinct):
        reason = (
            f"The constraints of {g.name} and {h.name} differ, so their factors do not pair up."
        )
        raise Refused("multiply", title, reason)

    # A parfactor with r times fewer groundings is spread over r factors of the product.
    r, s = total // g.groundings, total // h.groundings
    axes = once_each([*g.arguments, *arguments])

    def compute() -> Table:
        a, b = g.table.power(1 / r), h.table.power(1 / s)
        logs = lined_up(a.logs, g.arguments, axes) + lined_up(b.logs, arguments, axes)
        return from_logs(logs, a.scale + b.scale)

    why = f"Both hold {g.about(shared[0])[0]}."
    for f, times in ((g, r), (h, s)):
        if times > 1:
            why += (
                f" The product stands for {count(times)} times as many factors as {f.name}, "
                f"so {f.name} enters with the exponent 1/{count(times)}."
            )
    result = derived(g.name, axes, logvars, distinct, compute, g, h)
    return Step("multiply", title, why, (g, h), (result,))


def _place(g: Parfactor) -> tuple[str, list[int], str]:
    """g2 comes before g10, and both before a likelihood's λ."""
    return g.name[0], [int(number) for number in re.findall("[0-9]+", g.name)], g.name


def _alignment(g: Parfactor, h: Parfactor, shared: list[Group]) -> dict[LogVar, LogVar]:
    """For each logical variable of h, the one of g that it meets in a shared atom, or a new one."""
    theta: dict[LogVar, LogVar] = {}
    for group in shared if h.logvars else ():
        for a, b in product(g.about(group), h.about(group)):
            if len(a.logvars) == len(b.logvars):
                wider = dict(zip(b.logvars, a.logvars, strict=True)) | theta
                if len(set(wider.values())) == len(wider) and b.substituted(wider) == a:
                    theta = wider
    for x in h.logvars:
        name, taken = x.name, {y.name for y in (*g.logvars, *theta.values())}
        while name in taken:
            name += "′"
        theta.setdefault(x, LogVar(name, x.cell))
    return theta
