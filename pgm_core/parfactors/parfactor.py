"""Parfactors: one table that stands for a factor for each choice of objects.

A parfactor knows how its table follows from other parfactors, and works it out only when asked.
So the size of every step is known before any memory is taken.
"""

import math
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from pgm_core.factors.scaled_arrays import Array, Index
from pgm_core.parfactors.atoms import Argument, Group, LogVar
from pgm_core.parfactors.tables import Table, from_logs, from_values

MAX_LOGVARS = 6  # in one parfactor of a model: splitting goes through all ways for them to be equal

Distinct = frozenset[frozenset[LogVar]]  # the pairs {X, Y} with the constraint X ≠ Y


@dataclass(frozen=True, eq=False)
class Parfactor:
    name: str
    arguments: tuple[Argument, ...]
    logvars: tuple[LogVar, ...]
    distinct: Distinct
    compute: Callable[[], Table] = field(repr=False)
    sources: tuple["Parfactor", ...] = field(default=(), repr=False)  # whose tables that reads
    _known: list[Table] = field(default_factory=list, init=False, repr=False)

    @property
    def table(self) -> Table:
        """An axis for each argument. Sources come first, so a long chain needs no recursion."""
        waiting = [self]
        while waiting:
            if missing := [g for g in waiting[-1].sources if not g._known]:
                waiting += missing
            elif not (g := waiting.pop())._known:
                g._known.append(g.compute())
        return self._known[0]

    @cached_property
    def size(self) -> int:
        """The number of entries in the table."""
        return math.prod(a.rows for a in self.arguments)

    @property
    def groundings(self) -> int:
        """The number of factors that it stands for."""
        return groundings(self.logvars, self.distinct)

    @cached_property
    def groups(self) -> tuple[Group, ...]:
        return tuple(dict.fromkeys(a.group for a in self.arguments))

    def about(self, group: Group) -> list[Argument]:
        return [a for a in self.arguments if a.group == group]

    def holding(self, x: LogVar) -> list[Argument]:
        return [a for a in self.arguments if x in a.logvars]

    def apart_from(self, x: LogVar) -> list[LogVar]:
        """The Y with X ≠ Y."""
        return [y for y in self.logvars if frozenset((x, y)) in self.distinct]

    @property
    def headings(self) -> list[str]:
        """The arguments as text."""
        return [a.text(self.logvars) for a in self.arguments]

    @property
    def constraint(self) -> str:
        """Such as 'X ≠ p1, X ≠ Y', or nothing."""
        pairs = [p for p in combinations(self.logvars, 2) if frozenset(p) in self.distinct]
        parts = [*(x.constraint for x in self.logvars), *(f"{x} ≠ {y}" for x, y in pairs)]
        return ", ".join(filter(None, parts))

    def __str__(self) -> str:
        text = f"{self.name}({', '.join(self.headings)})"
        return f"{text} for {self.constraint}" if self.constraint else text

    def __repr__(self) -> str:
        return f"<Parfactor {self}>"


def given(
    name: str,
    arguments: Sequence[Argument],
    logvars: Sequence[LogVar],
    distinct: Distinct,
    values: Array,
) -> Parfactor:
    """A parfactor with these entries, in which the last argument changes fastest."""
    table = from_values(values.reshape([a.rows for a in arguments]))
    return Parfactor(name, tuple(arguments), tuple(logvars), distinct, lambda: table)


def derived(
    name: str,
    arguments: Sequence[Argument],
    logvars: Sequence[LogVar],
    distinct: Distinct,
    compute: Callable[[], Table],
    *sources: Parfactor,
) -> Parfactor:
    """The result of an operation. A logical variable that is in no argument becomes an exponent."""
    kept = tuple(x for x in logvars if any(x in a.logvars for a in arguments))
    copies = groundings(logvars, distinct) // groundings(kept, distinct)
    return Parfactor(
        name,
        tuple(arguments),
        kept,
        among(distinct, kept),
        lambda: compute().power(copies),
        sources,
    )


def groundings(logvars: Sequence[LogVar], distinct: Distinct) -> int:
    """The ways to choose objects: n(n - 1) for X ≠ Y. Before splitting, it may be fewer."""
    ways = 1
    for k, x in enumerate(logvars):
        taken = [y for y in logvars[:k] if y.cell == x.cell and frozenset((x, y)) in distinct]
        all_differ = all(frozenset(pair) in distinct for pair in combinations(taken, 2))
        ways *= max(x.cell.size - (len(taken) if all_differ else 1), 0)
    return ways


def among(distinct: Distinct, logvars: Collection[LogVar]) -> Distinct:
    return frozenset(pair for pair in distinct if pair.issubset(logvars))


def open_pair(logvars: Sequence[LogVar], distinct: Distinct) -> tuple[LogVar, LogVar] | None:
    """X and Y that may be equal, though both differ from a Z: which makes Z's choices vary."""
    for x, y in combinations(logvars, 2):
        if frozenset((x, y)) not in distinct and any(
            frozenset((x, z)) in distinct and frozenset((y, z)) in distinct for z in logvars
        ):
            return x, y
    return None


def once_each(arguments: Iterable[Argument]) -> list[Argument]:
    return list(dict.fromkeys(arguments))


def along(vector: NDArray[np.number], argument: Argument, axes: Sequence[Argument]) -> Index:
    """A number for each row of an argument, laid along that argument's axis."""
    return np.asarray(vector).reshape([-1 if a == argument else 1 for a in axes])


def rows_of(argument: Argument, axes: Sequence[Argument]) -> Index:
    return along(np.arange(argument.rows), argument, axes)


def lined_up(logs: Array, arguments: Sequence[Argument], axes: Sequence[Argument]) -> Array:
    """A table over the arguments, arranged to broadcast over the axes.

    If an argument comes twice, only the entries are left in which it has the same row twice.
    """
    return np.asarray(logs[tuple(rows_of(a, axes) for a in arguments)])


def looked_up(g: Parfactor, rows: Iterable[Index | int], axes: Sequence[Argument]) -> Table:
    """g's entries over new axes, given the row of each old argument as an array over those."""
    logs = g.table.logs[tuple(rows)]
    return from_logs(np.broadcast_to(logs, [a.rows for a in axes]), g.table.scale)


def holders_of(parfactors: Iterable[Parfactor]) -> dict[Group, list[Parfactor]]:
    """For each group, the parfactors that it is in."""
    holders: dict[Group, list[Parfactor]] = {}
    for g in parfactors:
        for group in g.groups:
            holders.setdefault(group, []).append(g)
    return holders
