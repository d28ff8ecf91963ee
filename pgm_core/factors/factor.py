"""Factors, and what inference is made of: product, quotient, marginal and reduction."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Mapping, Set
from numbers import Real
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import ArrayLike, NDArray

from pgm_core.errors import PgmError, listed, refuse_repeats
from pgm_core.factors import scaled_arrays as table
from pgm_core.factors.entry_checks import checked_entries
from pgm_core.factors.large_arrays import LARGE
from pgm_core.factors.scaled_arrays import Array, Index, Table
from pgm_core.factors.variable import Variable, assignments, describe
from pgm_core.limits import MAX_AXES, check_limit

if TYPE_CHECKING:
    import pandas as pd

TOLERANCE = 1e-9  # relative, since unnormalised numbers come in every size
_ALL = slice(None)


class Factor:
    """An immutable table of non-negative numbers, with one axis per variable.

    With `child` it is the conditional table of that variable given the others.

    >>> import pgm_core as pgm
    >>> a, b = pgm.Variable("A", ("a0", "a1")), pgm.Variable("B", ("b0", "b1"))
    >>> f = pgm.Factor([a, b], [[1, 3], [0, 0]])
    >>> (f / f.marginal(["A"])).values.tolist()
    [[0.25, 0.75], [0.0, 0.0]]
    >>> f.reduce({"A": "a0"}).values.tolist(), f[{"A": "a0", "B": "b1"}]
    ([1.0, 3.0], 3.0)
    """

    __slots__ = ("_child", "_name", "_scope", "_table", "_variables")

    def __init__(
        self,
        variables: Iterable[Variable],
        values: ArrayLike,
        name: str | None = None,
        child: str | None = None,
    ) -> None:
        scope = tuple(variables) if isinstance(variables, Iterable) else (None,)
        checked = tuple(v for v in scope if isinstance(v, Variable))
        if len(checked) != len(scope):
            raise PgmError("A factor takes a list of Variable objects, then its values.")
        if name is not None and (not isinstance(name, str) or not name.strip()):
            raise PgmError(f"A factor needs some text as its name, not {name!r}.")
        label = name or f"the table over {listed(v.name for v in checked) or 'no variable'}"
        refuse_repeats((v.name for v in checked), f"In {label}, the variable")
        check_limit(len(checked), MAX_AXES, f"In {label} there are", "variables")
        entries = checked_entries(checked, values, label, child)
        entries.setflags(write=False)
        self._variables, self._scope = checked, _names(checked)
        self._table, self._name, self._child = Table(entries), name, child

    @property
    def variables(self) -> tuple[Variable, ...]:
        return self._variables

    @property
    def scope(self) -> tuple[str, ...]:
        """The variables' names."""
        return self._scope

    @property
    def name(self) -> str | None:
        return self._name

    @property
    def child(self) -> str | None:
        return self._child

    @property
    def size(self) -> int:
        """The number of entries."""
        return self._table.digits.size

    @property
    def values(self) -> Array:
        """The entries, read-only. One too small or too large for a float shows as 0 or inf."""
        values = table.values(self._table).view()
        values.setflags(write=False)
        return values

    @property
    def log_values(self) -> Array:
        """The entries' natural logarithms: right even where `values` cannot be."""
        return table.logs(self._table)

    def __mul__(self, other: Factor) -> Factor:
        """The factor product, over this factor's variables and then the other's new ones."""
        if not isinstance(other, Factor):
            return NotImplemented
        try:
            aligned = self._aligned(other)
        except KeyError:
            return self._widened(other) * other
        return _derived(self._variables, self._scope, table.multiply(self._table, aligned))

    def __truediv__(self, other: Factor) -> Factor:
        """The factor quotient, where 0/0 = 0 and x/0 is an error."""
        if not isinstance(other, Factor):
            return NotImplemented
        try:
            quotient = table.divide(self._table, self._aligned(other))
        except (KeyError, ZeroDivisionError):
            cell = describe(self._variables, np.argwhere(self.undefined_over(other))[0])
            raise PgmError(
                f"Division is undefined at {cell}: the divisor is 0 there and the dividend is "
                "not. Only 0/0 has a value, which is 0."
            ) from None
        return _derived(self._variables, self._scope, quotient)

    def undefined_over(self, divisor: Factor) -> NDArray[np.bool_]:
        """The cells where dividing would be x/0 with x > 0."""
        if outside := [name for name in divisor._scope if name not in self._scope]:
            raise PgmError(
                f"The divisor depends on {listed(outside)}, but the dividend does not. "
                "The divisor's variables must all be among the dividend's."
            )
        return table.undefined(self._table, self._aligned(divisor))

    def marginal(self, names: Iterable[str]) -> Factor:
        """Keep these variables, in this order, and sum out the rest."""
        return self._keeping(names, table.total)

    def max_marginal(self, names: Iterable[str]) -> Factor:
        """Keep these variables, in this order, and take the largest entry over the rest."""
        return self._keeping(names, table.maximum)

    def reduce(self, evidence: Mapping[str, str | int]) -> Factor:
        """The entries that agree with the evidence, without the observed variables.

        Evidence on a variable that the factor does not have changes nothing.
        """
        if not isinstance(evidence, Mapping):
            raise PgmError("Give the states as a mapping from variable to state: {'G': 'g3'}.")
        kept = tuple([v for v in self._variables if v.name not in evidence])
        if len(kept) == len(self._variables):
            return self
        index = [v.index(evidence[v.name]) if v.name in evidence else _ALL for v in self._variables]
        return _derived(kept, _names(kept), table.part(self._table, tuple(index)))

    def __getitem__(self, assignment: Mapping[str, str | int]) -> float:
        """The entry for an assignment, which may name other variables as well."""
        entry = self.reduce(assignment)
        if entry._scope:
            raise PgmError(f"To pick one entry, give a state for {listed(entry._scope)} as well.")
        return float(entry.values)

    def normalized(self) -> Factor:
        """The same proportions, summing to 1."""
        try:
            return _derived(self._variables, self._scope, table.normalize(self._table))
        except ZeroDivisionError:
            raise PgmError("A table of only zeros cannot be normalised.") from None

    def matches(self, other: Factor, tolerance: float = TOLERANCE) -> NDArray[np.bool_]:
        """Cell by cell, whether a factor over the same variables has the same entry."""
        if not isinstance(other, Factor) or set(self._scope) != set(other._scope):
            raise PgmError("Only factors over the same variables can be compared.")
        return table.close(self._table, self._aligned(other), tolerance)

    def is_close(self, other: Factor, tolerance: float = TOLERANCE) -> bool:
        """Whether every cell matches within a relative tolerance, whatever the order of axes."""
        if not isinstance(tolerance, Real) or not 0 <= float(tolerance) <= 0.5:
            raise PgmError(f"The tolerance is relative: give 0 to 0.5, not {tolerance!r}.")
        return bool(self.matches(other, tolerance).all())

    def named(self, name: str) -> Factor:
        """The same table under another name."""
        return _derived(self._variables, self._scope, self._table, name, self._child)

    def to_frame(self) -> pd.DataFrame:
        """A pandas frame with a row per assignment, indexed by the states."""
        import pandas as pd  # slow to import, and needed only here

        rows = list(assignments(self._variables))
        index = pd.MultiIndex.from_tuples(rows, names=self._scope) if self._scope else None
        return pd.DataFrame({self._name or "value": self.values.ravel()}, index=index)

    def _repr_html_(self) -> str:
        return self.to_frame().to_html(max_rows=64, float_format="{:.6g}".format)

    def __repr__(self) -> str:
        entries = np.array2string(self.values.ravel(), threshold=24)
        return f"<Factor {self._name or ''}({', '.join(self._scope)}) {entries}>"

    def _keeping(
        self, names: Iterable[str], combine: Callable[[Table, tuple[int, ...]], Table]
    ) -> Factor:
        """Keep these variables, and combine the entries that differ only in the others."""
        keep = (names,) if isinstance(names, str) else tuple(names)
        axes, kept, scope = [], [], []
        for axis, variable in enumerate(self._variables):
            if variable.name in keep:
                kept.append(variable)
                scope.append(variable.name)
            else:
                axes.append(axis)
        if len(kept) < len(keep):
            if unknown := [name for name in keep if name not in scope]:
                has = listed(self._scope)
                raise PgmError(f"Cannot keep {listed(unknown)}: the factor has {has}.")
            refuse_repeats(keep, "The variable")
        entries = combine(self._table, tuple(axes)) if axes else self._table
        if keep == tuple(scope):
            return _derived(tuple(kept), keep, entries)
        if isinstance(names, Set):
            return _derived(tuple(kept), tuple(scope), entries)
        order = [scope.index(name) for name in keep]
        return _derived(tuple([kept[k] for k in order]), keep, table.transpose(entries, order))

    def _aligned(self, other: Factor) -> Table:
        """The other's entries, arranged to broadcast against these. KeyError if it has more."""
        mine, scope = self._variables, self._scope
        if other._scope == scope and other._variables == mine:
            return other._table
        index: list[slice | None] = [None] * len(scope)
        entries, last, in_order = other._table, -1, True
        for variable in other._variables:
            if variable.name not in scope:
                raise KeyError(variable.name)
            axis = scope.index(variable.name)
            if mine[axis] is not variable:
                check_same(mine[axis], variable)
            index[axis], in_order, last = _ALL, in_order and last < axis, axis
        if not in_order:
            order = [other._scope.index(x) for x in scope if x in other._scope]
            entries = table.transpose(entries, order)
        return table.spread(entries, tuple(index))

    def _widened(self, other: Factor) -> Factor:
        """The same entries, repeated along the other's new variables."""
        new = tuple([v for v in other._variables if v.name not in self._scope])
        union = self._variables + new
        check_limit(len(union), MAX_AXES, "The product would have", "variables")
        entries = table.widen(self._table, [len(v.states) for v in new])
        return _derived(union, _names(union), entries)


def ones(variables: Iterable[Variable]) -> Factor:
    """The factor that changes nothing in a product."""
    over, scope, shape = tuple(variables), [], []
    for variable in over:
        scope.append(variable.name)
        shape.append(len(variable.states))
    check_limit(len(over), MAX_AXES, "A table would have", "variables")
    return _derived(over, tuple(scope), table.ones(shape))


def indicator(variable: Variable, state: str | int) -> Factor:
    """The evidence that a variable is in this state: 1 there, 0 elsewhere."""
    row = np.zeros(len(variable.states))
    row[variable.index(state)] = 1
    return _derived((variable,), (variable.name,), Table(row), f"1[{variable.name} = {state}]")


def product(first: Factor, others: Iterable[Factor]) -> Factor:
    """first · Π others"""
    if first._table.digits.size >= 8 * LARGE:
        others = list(others)
        if all(x in first._scope for factor in others for x in factor._scope):
            others = _bundled(others, first.size // 4)
    for factor in others:
        first = first * factor
    return first


def _bundled(factors: Iterable[Factor], most: int) -> list[Factor]:
    """Multiply small factors together first, so that a large table is gone through less often."""
    bundles: list[Factor] = []
    for factor in factors:
        for k, bundle in enumerate(bundles):
            new = [v for v in factor._variables if v.name not in bundle._scope]
            if bundle.size * table_size(new) <= most:
                bundles[k] = bundle * factor
                break
        else:
            bundles.append(factor)
    return sorted(bundles, key=lambda bundle: bundle.size)


def power(factor: Factor, k: int) -> Factor:
    """The product of k ≥ 1 copies, by repeated squaring."""
    if k == 1:
        return factor
    half = power(factor * factor, k // 2)
    return half * factor if k % 2 else half


def renamed(factor: Factor, variables: Iterable[Variable]) -> Factor:
    """The same entries over other variables, which have as many states."""
    over = tuple(variables)
    return _derived(over, _names(over), factor._table)


def entries_at(factor: Factor, cells: Mapping[str, Index], axis: Variable) -> Factor:
    """Some of a factor's entries, lined up along a new axis with a state for each."""
    index = tuple(cells[x] for x in factor.scope)
    return _derived((axis,), (axis.name,), table.take(factor._table, index, len(axis.states)))


def table_size(variables: Iterable[Variable]) -> int:
    """How many entries a table over these variables would have."""
    return math.prod([len(v.states) for v in variables])


def check_same(a: Variable, b: Variable) -> None:
    """Variables are identified by name, so one name must have one list of states."""
    if a is not b and a.states != b.states:
        raise PgmError(
            f"Variable {a.name} has the states {listed(a.states)} in one place "
            f"and {listed(b.states)} in another."
        )


def _names(variables: tuple[Variable, ...]) -> tuple[str, ...]:
    return tuple([v.name for v in variables])


def _derived(
    variables: tuple[Variable, ...],
    scope: tuple[str, ...],
    entries: Table,
    name: str | None = None,
    child: str | None = None,
) -> Factor:
    """A factor computed from valid ones, which needs no checks."""
    factor = object.__new__(Factor)
    factor._variables, factor._scope, factor._table = variables, scope, entries
    factor._name, factor._child = name, child
    return factor
