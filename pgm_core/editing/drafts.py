"""A table while it is being typed, when cells may be unreadable and rows need not sum to 1."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

import numpy as np

from pgm_core.editing.entries import parse_entry
from pgm_core.editing.tables import refilled
from pgm_core.errors import PgmError
from pgm_core.factors.entry_checks import ROW_TOLERANCE
from pgm_core.factors.factor import Factor
from pgm_core.factors.scaled_arrays import Array, Index
from pgm_core.factors.variable import Variable, cell_at, describe

Cell = tuple[int, int]


@dataclass(frozen=True, eq=False)
class Draft:
    """A column for each state of the child, or of the last variable, and rows for the others."""

    factor: Factor  # the last good table
    values: Array  # NaN where the text is unreadable
    unreadable: Mapping[Cell, tuple[str, str]] = field(default_factory=dict)  # the text, and why

    @property
    def variables(self) -> tuple[Variable, ...]:
        return _child_last(self.factor).variables

    def typed(self, texts: Mapping[Cell, str]) -> "Draft":
        values = self.values.copy()
        unreadable = {cell: fault for cell, fault in self.unreadable.items() if cell not in texts}
        for cell, text in texts.items():
            try:
                values[cell] = parse_entry(text)
            except PgmError as error:
                values[cell], unreadable[cell] = np.nan, (text, str(error))
        return Draft(self.factor, values, unreadable)

    def filled(self, table: Factor) -> "Draft":
        """With all the entries of another table over the same variables."""
        values = table.marginal([v.name for v in self.variables]).values
        return Draft(self.factor, values.reshape(self.values.shape))

    def normalised(self) -> "Draft":
        """Each row of a conditional table sums to 1, or else the whole table. Zeros stay."""
        axis = 1 if self.factor.child else None
        largest = self.values.max(axis, keepdims=True)
        scaled = self.values / np.where(largest > 0, largest, 1)  # so that no sum overflows
        sums = scaled.sum(axis, keepdims=True, where=largest > 0)
        return replace(self, values=scaled / np.where(sums > 0, sums, 1))

    @property
    def sums(self) -> Array:
        with np.errstate(over="ignore"):
            return np.asarray(self.values.sum(axis=1))

    @property
    def rows_off(self) -> Index:
        """The rows that would have to sum to 1, and do not."""
        return self._rows_beyond(ROW_TOLERANCE + 1e-9)

    @property
    def rows_near(self) -> Index:
        """The rows whose sum is visibly not 1, but near enough to be accepted."""
        return np.setdiff1d(self._rows_beyond(5e-5), self.rows_off)

    def _rows_beyond(self, tolerance: float) -> Index:
        return np.flatnonzero((np.abs(self.sums - 1) > tolerance) & bool(self.factor.child))

    @property
    def _is_turned(self) -> bool:
        rows, columns = self.values.shape
        return rows == columns and not replace(self, values=self.values.T).rows_off.size

    def problem(self) -> str | None:
        """The first thing that keeps this from being the model's table."""
        variables, given = self.variables, self.variables[:-1]
        for (row, column), (_, why) in self.unreadable.items():
            cell = cell_at(variables, row * self.values.shape[1] + column)
            return f"At {describe(variables, cell)}: {why}"
        for row in self.rows_off[:1].tolist():
            place = f"The row for {describe(given, cell_at(given, row))}" if given else "The row"
            hint = " The columns do, so they may be meant as rows." if self._is_turned else ""
            return f"{place} sums to {self.sums[row]:.6g}. It must sum to 1.{hint}"
        return None if self.values.any() else "The table has only zeros, so nothing is possible."

    def finished(self) -> Factor:
        if problem := self.problem():
            raise PgmError(problem)
        old = self.factor
        values = Factor(self.variables, self.values.ravel()).marginal(old.scope).values
        return refilled(old, old.variables, values, old.child)


def draft_of(factor: Factor) -> Draft:
    values = _child_last(factor).values
    return Draft(factor, values.reshape(-1, values.shape[-1] if values.ndim else 1))


def _child_last(factor: Factor) -> Factor:
    return factor.marginal(sorted(factor.scope, key=lambda x: x == factor.child))
