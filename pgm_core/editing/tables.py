"""What becomes of one table when a variable changes. It keeps the numbers that still apply."""

from collections.abc import Sequence

import numpy as np

from pgm_core.errors import PgmError
from pgm_core.factors.factor import Factor, ones
from pgm_core.factors.model import conditional_name
from pgm_core.factors.scaled_arrays import Array
from pgm_core.factors.variable import Variable

Origins = Sequence[int | None]  # for each new state, the place of the old one that it continues


def uniform(child: Variable) -> Factor:
    n = len(child.states)
    return Factor([child], np.full(n, 1 / n), conditional_name(child.name, []), child.name)


def parents(factor: Factor) -> list[str]:
    return [x for x in factor.scope if x != factor.child]


def with_parent(factor: Factor, parent: Variable) -> Factor:
    """The old rows, once for each of the new parent's states."""
    axis = factor.scope.index(str(factor.child))
    scope = [*factor.variables[:axis], parent, *factor.variables[axis:]]
    values = np.repeat(np.expand_dims(factor.values, axis), len(parent.states), axis)
    return refilled(factor, scope, values, factor.child)


def without(factor: Factor, name: str) -> Factor:
    """The entries for the first state of this variable at which they are not all 0."""
    slices = np.moveaxis(factor.values, factor.scope.index(name), 0)
    values = next((entries for entries in slices if entries.any()), slices[0])
    return refilled(factor, [v for v in factor.variables if v.name != name], values, factor.child)


def with_variable(factor: Factor, old: Variable, new: Variable, origins: Origins) -> Factor:
    """The table with `new` in place of `old`. Entries follow their states.

    A new state gets probability 0 as a child's, a uniform row as a parent's, and otherwise 1.
    Where a child loses a state, the rest of each row keeps its proportions, and a row with
    nothing left becomes uniform.
    """
    axis = factor.scope.index(old.name)
    scope = [new if v.name == old.name else v for v in factor.variables]
    child = new.name if factor.child == old.name else factor.child
    n = next((len(v.states) for v in scope if v.name == child), 1)
    before = np.moveaxis(factor.values, axis, 0)
    blank = np.full(before.shape[1:], 0 if child == new.name else 1 / n)
    values = np.stack([blank if k is None else before[k] for k in origins], axis)
    if child == new.name and not set(range(len(old.states))) <= set(origins):
        values = np.where(values.any(axis, keepdims=True), values, 1)
        values /= values.sum(axis, keepdims=True)
    return refilled(factor, scope, values, child)


def readings(old: Sequence[str], new: Sequence[str]) -> list[Origins]:
    """What a new list of states can mean. If it is not clear: by place, and then by name.

    >>> readings(["no", "yes"], ["yes", "no", "maybe"]), readings(["a", "b"], ["a", "B"])
    ([[1, 0, None]], [[0, 1]])
    >>> readings(["g1", "g2", "g3"], ["g0", "g1", "g2"])
    [[0, 1, 2], [None, 0, 1]]
    """
    place = {state: k for k, state in enumerate(old)}
    by_name = [place.get(state) for state in new]
    by_place = [k if k < len(old) else None for k in range(len(new))]
    if set(old) <= set(new) or set(new) <= set(old):
        return [by_name]
    stay_put = all(origin in (None, k) for k, origin in enumerate(by_name))
    return [by_place] if stay_put and len(old) == len(new) else [by_place, by_name]


def refilled(old: Factor, scope: Sequence[Variable], values: Array, child: str | None) -> Factor:
    """A name such as P(G | I, D) or φ(A, B) follows the scope, and any other stays."""
    if not values.any():
        raise PgmError(f"That would leave only zeros in {old.name}, so nothing would be possible.")
    name = old.name
    if child and name == conditional_name(str(old.child), parents(old)):
        name = conditional_name(child, [v.name for v in scope if v.name != child])
    elif name and name.endswith(over := f"({', '.join(old.scope)})") and not child:
        name = f"{name.removesuffix(over)}({', '.join(v.name for v in scope)})"
    return Factor(scope, values, name, child)


def rescoped(factor: Factor, variables: Sequence[Variable]) -> Factor:
    """A factor over these variables that keeps the entries which still apply.

    A removed variable leaves the entries of its first state, a new variable repeats the entries,
    and a new state starts at 1.
    """
    new = {v.name: v for v in variables}
    kept = [new[x] for x in factor.scope if x in new]
    old = factor.values[tuple(slice(len(new[x].states)) if x in new else 0 for x in factor.scope)]
    values = np.ones([len(v.states) for v in kept])
    values[tuple(map(slice, old.shape))] = old
    return ones(variables) * Factor(kept, values)
