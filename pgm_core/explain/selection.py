"""Factors read at chosen assignments, so that products can be checked entry by entry."""

from collections.abc import Iterable, Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from pgm_core.factors.factor import Factor, entries_at, ones, product, table_size
from pgm_core.factors.scaled_arrays import Index
from pgm_core.factors.variable import Variable


class Selection:
    """A list of n assignments. `cells` has, for each variable, its state's index in each of them.

    A factor's entries there form a factor again, so products and quotients work as usual.
    """

    def __init__(self, cells: Mapping[str, Index], n: int) -> None:
        self.cells, self.n = cells, n
        self._axis = Variable("assignment", map(str, range(n)))

    def of(self, factor: Factor) -> Factor:
        """The factor's entry at each assignment."""
        return entries_at(factor, self.cells, self._axis)

    def product(self, factors: Iterable[Factor]) -> Factor:
        return product(ones([self._axis]), map(self.of, factors))

    def touches(self, factor: Factor) -> NDArray[np.bool_]:
        """Which of the factor's cells are read."""
        read = np.zeros([len(v.states) for v in factor.variables], dtype=bool)
        read[tuple(self.cells[x] for x in factor.scope)] = True
        return read


def every_assignment(
    variables: Sequence[Variable], fixed: Mapping[str, int] | None = None
) -> Selection:
    """In table order, with each fixed variable held at the state of that index.

    >>> a, b = Variable("A", ["a0", "a1"]), Variable("B", ["b0", "b1"])
    >>> every_assignment([a, b], {"B": 1}).of(Factor([a, b], [1, 2, 3, 4])).values.tolist()
    [2.0, 4.0]
    """
    fixed = fixed or {}
    free = [v for v in variables if v.name not in fixed]
    n = table_size(free)
    indices = np.indices([len(v.states) for v in free]).reshape(len(free), n)
    cells = {x: np.full(n, k) for x, k in fixed.items()}
    return Selection(cells | {v.name: row for v, row in zip(free, indices, strict=True)}, n)
