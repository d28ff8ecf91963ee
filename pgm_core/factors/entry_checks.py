"""Checks on the numbers that a user gives for a table."""

import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from pgm_core.errors import PgmError
from pgm_core.factors.scaled_arrays import Array
from pgm_core.factors.variable import Variable, describe

ROW_TOLERANCE = 0.01  # published tables are rounded; a row this near to 1 is kept as written


def checked_entries(
    variables: Sequence[Variable], values: ArrayLike, label: str, child: str | None
) -> Array:
    """A private copy of the values, with one axis per variable."""
    entries = _shaped(values, tuple(len(v.states) for v in variables), label)
    bad = ~np.isfinite(entries) | (entries < 0)
    if bad.any():
        cell = tuple(np.argwhere(bad)[0])
        fault = "negative" if entries[cell] < 0 else "not a finite number"
        raise PgmError(
            f"In {label}, the entry at {describe(variables, cell)} is {fault} "
            f"({entries[cell]:g}). Entries must be finite numbers, 0 or more."
        )
    if child is not None:
        _check_rows(variables, entries, label, child)
    return np.asarray(entries + 0.0)  # turns -0.0 into 0.0


def _shaped(values: ArrayLike, shape: tuple[int, ...], label: str) -> Array:
    """Accept one axis per variable, one flat list, or a list of rows over the last variable."""
    try:
        entries = np.asarray(values, dtype=np.float64, order="C")
    except (TypeError, ValueError, OverflowError):
        raise PgmError(
            f"In {label}, the values must all be numbers, in rows of equal length."
        ) from None
    size = math.prod(shape)
    if entries.size != size:
        raise PgmError(f"In {label}, there are {entries.size:,} values, but {size:,} are needed.")
    if entries.ndim > 1 and entries.shape not in (shape, (math.prod(shape[:-1]), *shape[-1:])):
        raise PgmError(
            f"In {label}, the values have the shape {entries.shape}, but the variables need "
            f"{shape}. The last variable changes fastest."
        )
    return entries.reshape(shape)


def _check_rows(variables: Sequence[Variable], entries: Array, label: str, child: str) -> None:
    names = [v.name for v in variables]
    if child not in names:
        raise PgmError(f"In {label}, the child {child} is not one of the table's variables.")
    with np.errstate(over="ignore"):
        sums = entries.sum(axis=names.index(child))
    off = np.abs(sums - 1) > ROW_TOLERANCE + 1e-9
    if off.any():
        row = tuple(np.argwhere(off)[0])
        parents = [v for v in variables if v.name != child]
        place = f"the row for {describe(parents, row)}" if parents else "the row"
        raise PgmError(f"In {label}, {place} sums to {sums[row]:.6g}; it must sum to 1.")
