"""Discrete random variables, and assignments to them."""

import itertools
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from numbers import Integral
from typing import TypeGuard

import numpy as np

from pgm_core.errors import PgmError, listed, refuse_repeats
from pgm_core.limits import DEFAULT_LIMITS, check_limit


@dataclass(frozen=True, init=False)
class Variable:
    """A name and its states. States that are given as a count are called "0", "1" and so on.

    >>> import pgm_core as pgm
    >>> pgm.Variable("G", ["g1", "g2", "g3"]).states
    ('g1', 'g2', 'g3')
    >>> pgm.Variable("A", 3).states
    ('0', '1', '2')
    """

    name: str
    states: tuple[str, ...]

    def __init__(self, name: str, states: Iterable[str] | int) -> None:
        if not isinstance(name, str) or not name.strip():
            raise PgmError(f"A variable needs some text as its name, not {name!r}.")
        if is_whole(states):
            check_limit(int(states), DEFAULT_LIMITS.states, f"Variable {name} has", "states")
            states = map(str, range(states))
        if isinstance(states, str) or not isinstance(states, Iterable):
            raise PgmError(
                f"Give the states of {name} as a list, such as ('yes', 'no'), or as a count."
            )
        states = tuple(states)
        if not states:
            raise PgmError(f"Variable {name} needs at least one state.")
        for state in states:
            if not isinstance(state, str) or not state.strip():
                raise PgmError(f"A state of {name} needs some text as its name, not {state!r}.")
        refuse_repeats(states, f"In variable {name}, the state")
        object.__setattr__(self, "name", name)
        object.__setattr__(self, "states", states)

    def index(self, state: str | int) -> int:
        """Where a state stands along this variable's axis. The integer 1 means the state "1"."""
        name = str(state) if is_whole(state) else state
        if not isinstance(name, str) or name not in self.states:
            known = listed(map(repr, self.states))
            raise PgmError(f"{self.name} has no state {state!r}. Its states are {known}.")
        return self.states.index(name)


def is_whole(value: object) -> TypeGuard[int]:
    """Whether it is one of Python's or NumPy's integers. True and False are not."""
    return isinstance(value, Integral) and not isinstance(value, bool)


def assignments(variables: Iterable[Variable]) -> Iterator[tuple[str, ...]]:
    """Every combination of states, in table order: the last variable changes fastest."""
    return itertools.product(*(variable.states for variable in variables))


def cell_at(variables: Sequence[Variable], row: int) -> tuple[int, ...]:
    """The index of each variable's state in a table's row-th assignment."""
    return tuple(map(int, np.unravel_index(row, [len(v.states) for v in variables])))


def describe(variables: Sequence[Variable], cell: Iterable[int]) -> str:
    """Name a cell of a table by its states, as in 'A = a1, B = b0'."""
    pairs = zip(variables, cell, strict=True)
    return ", ".join(f"{v.name} = {v.states[k]}" for v, k in pairs) or "its only entry"
