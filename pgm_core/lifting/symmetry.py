"""Symmetries of tables: equal under a permutation of arguments, and commutative arguments."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from itertools import permutations
from typing import NamedTuple

from pgm_core.factors.factor import Factor
from pgm_core.factors.scaled_arrays import Array
from pgm_core.factors.variable import assignments
from pgm_core.lifting.progress import Progress, tracked, unheard

Axes = tuple[int, ...]

MAX_PERMUTED_ARITY = 5  # 5! = 120 orders to try; larger factors are compared as they are written


class Member(NamedTuple):
    """A factor of a group, and the order of its axes in which it lines up with the others."""

    factor: int
    axes: Axes


Group = list[Member]


def standard_axes(shape: tuple[int, ...]) -> Axes:
    """Axes by length, so that tables which some permutation could match get the same shape."""
    axes = range(len(shape))
    return tuple(axes if len(shape) > MAX_PERMUTED_ARITY else sorted(axes, key=shape.__getitem__))


@cache
def turns(shape: tuple[int, ...]) -> tuple[Axes, ...]:
    """The permutations of axes that keep this shape, with the identity first."""
    axes = tuple(range(len(shape)))
    if len(shape) > MAX_PERMUTED_ARITY:
        return (axes,)
    return tuple(p for p in permutations(axes) if tuple(shape[k] for k in p) == shape)


def turned(member: Member, turn: Axes) -> Member:
    return Member(member.factor, tuple(member.axes[k] for k in turn))


def aligned(factors: Sequence[Factor], member: Member) -> Array:
    """A member's table, lined up with the rest of its group."""
    return factors[member.factor].values.transpose(member.axes)


def by_shape(tables: Sequence[Array]) -> list[list[int]]:
    """The tables of each shape. Only those can be compared."""
    families = defaultdict(list)
    for k, table in enumerate(tables):
        families[table.shape].append(k)
    return list(families.values())


def equal_groups(factors: Sequence[Factor], progress: Progress = unheard) -> list[Group]:
    """Group the factors whose tables are equal under some permutation of their arguments."""
    groups: dict[tuple[tuple[int, ...], bytes], Group] = {}
    peaks = set()  # a table whose largest entry is new equals no other, however it is turned
    for k, factor in enumerate(tracked(factors, progress)):
        member = Member(k, standard_axes(factor.values.shape))
        table = aligned(factors, member)
        peak = table.item(table.argmax())
        for turn in turns(table.shape) if peak in peaks else ():
            if group := groups.get((table.shape, table.transpose(turn).tobytes())):
                group.append(turned(member, turn))
                break
        else:
            groups[table.shape, table.tobytes()] = [member]
            peaks.add(peak)
    return list(groups.values())


def commutative_blocks(table: Array) -> tuple[int, ...]:
    """For each axis, the first axis that it can be swapped with without changing the table.

    >>> import numpy as np
    >>> commutative_blocks(np.array([[1, 2], [2, 3]])), commutative_blocks(np.eye(2)[:, :1])
    ((0, 0), (0, 1))
    """
    entries = table.tobytes()

    def commute(a: int, b: int) -> bool:
        return table.shape[a] == table.shape[b] and table.swapaxes(a, b).tobytes() == entries

    return tuple([next((a for a in range(b) if commute(a, b)), b) for b in range(table.ndim)])


def counted(
    factor: Factor, block: Sequence[str]
) -> dict[tuple[tuple[int, ...], tuple[str, ...]], float]:
    """A table by (histogram of a commutative block's states, states of the other arguments).

    >>> from pgm_core import Variable
    >>> f = Factor([Variable(x, ("t", "f")) for x in "AB"], [1, 2, 2, 3])
    >>> counted(f, ["A", "B"])
    {((2, 0), ()): 1.0, ((1, 1), ()): 2.0, ((0, 2), ()): 3.0}
    """
    table = factor.marginal([*block, *(x for x in factor.scope if x not in block)])
    n, states = len(block), table.variables[0].states
    return {
        (tuple(row[:n].count(state) for state in states), row[n:]): float(value)
        for row, value in zip(assignments(table.variables), table.values.flat, strict=True)
    }
