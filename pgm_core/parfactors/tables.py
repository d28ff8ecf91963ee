"""A parfactor's numbers, as logarithms with the largest taken out.

With a million people, ln Z can be 10¹², where a float has only four digits after the point. So
that constant is kept apart, and no posterior is ever a difference of such numbers.
"""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from pgm_core.factors.scaled_arrays import Array


class Table(NamedTuple):
    """The entries exp(scale + logs), where the largest of the logs is 0."""

    logs: Array
    scale: float
    given: Array | None = None  # the entries themselves, where they came from a file

    @property
    def values(self) -> Array:
        """The entries. One too small or too large for a float shows as 0 or inf."""
        with np.errstate(over="ignore"):
            return np.exp(self.logs + self.scale) if self.given is None else self.given

    def power(self, exponent: float) -> "Table":
        return self if exponent == 1 else from_logs(self.logs * exponent, self.scale * exponent)


def from_logs(logs: ArrayLike, scale: float = 0.0) -> Table:
    logs = np.asarray(logs, np.float64)
    peak = float(logs.max())
    rest = np.zeros(logs.shape) if peak == -math.inf else np.asarray(logs - peak)
    rest.setflags(write=False)
    return Table(rest, scale + peak)


def from_values(values: Array) -> Table:
    values = np.array(values, np.float64)
    values.setflags(write=False)
    with np.errstate(divide="ignore"):
        return from_logs(np.log(values))._replace(given=values)


def log_sum(logs: Array, axes: int | tuple[int, ...]) -> Array:
    """ln Σ exp(logs) along these axes."""
    peak = logs.max(axes, keepdims=True)
    peak = np.where(np.isfinite(peak), peak, 0)
    with np.errstate(divide="ignore"):
        return np.asarray(np.log(np.exp(logs - peak).sum(axes)) + peak.squeeze(axes))


def product_of_powers(
    entries: Sequence[Array], exponent: Callable[[int], Array], scale: float
) -> Table:
    """Π_k entry_k ^ exponent(k), where the entries are given as logarithms, and 0⁰ = 1.

    Exponents reach 10¹². So a rough product finds the largest row, and every row is then worked
    out relative to that one: differences of the exponents are exact, and small where it matters.
    """
    finite = [np.where(np.isfinite(entry), entry, 0) for entry in entries]
    zero = np.zeros(())  # becomes -inf where a 0 is raised to a positive power
    for k, entry in enumerate(entries):
        if np.isinf(entry).any():
            zero = np.where(np.isinf(entry) & (exponent(k) > 0), -np.inf, zero)
    rough = np.asarray(sum(exponent(k) * entry for k, entry in enumerate(finite)) + zero)
    peak = np.unravel_index(rough.argmax(), rough.shape)

    by_exponent, by_entry = np.zeros(rough.shape), np.zeros(())
    for k, entry in enumerate(finite):
        power = exponent(k)
        best_power, best_entry = (np.broadcast_to(a, rough.shape)[peak] for a in (power, entry))
        by_exponent += (power - best_power) * entry
        by_entry = by_entry + best_power * (entry - best_entry)
    return from_logs(by_exponent + by_entry + zero, scale + float(rough[peak]))
