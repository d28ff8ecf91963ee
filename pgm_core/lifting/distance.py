"""1DEED, the one-dimensional ε-equivalence distance."""

import math
import sys
from numbers import Real

import numpy as np

from pgm_core.errors import PgmError
from pgm_core.factors.factor import Factor
from pgm_core.factors.scaled_arrays import Array

SLACK = 1 + 1e-9  # d(1, 1.1) is 0.10000000000000009 in floating point, and must count as 0.1


def deed(f: Factor, g: Factor) -> float:
    """d(φ, ψ) = max |φ - ψ| / min(φ, ψ), row by row as the tables are written.

    The poster defines it for positive tables of one length. Here 0 against 0 counts as 0, while
    0 against a positive entry, or a different shape, counts as infinite.

    >>> import pgm_core as pgm
    >>> x = pgm.Variable("X", ("yes", "no"))
    >>> pgm.deed(pgm.Factor([x], [100, 200]), pgm.Factor([x], [112, 200]))
    0.12
    """
    return float(gaps(f, g).max()) if f.values.shape == g.values.shape else math.inf


def gaps(f: Factor, g: Factor) -> Array:
    """|φ - ψ| / min(φ, ψ) in each row."""
    return row_gaps(f.values.ravel(), g.values.ravel())


def row_gaps(phi: Array, psi: Array) -> Array:
    """The same for two arrays of one shape."""
    with np.errstate(all="ignore"):  # x/0 is infinite
        return np.where(phi == psi, 0.0, np.abs(phi - psi) / np.minimum(phi, psi))


def band(entry: float, epsilon: float) -> tuple[float, float]:
    """Where the other table's entry must lie, if the two are to be ε-equivalent."""
    return entry * (1 - epsilon), entry * (1 + epsilon)


def linkage_distance(low_a: Array, high_a: Array, low_b: Array, high_b: Array) -> Array:
    """The largest 1DEED between a table of group A and one of group B, with rows along axis 0.

    In each row that is the highest entry of one group against the lowest of the other.
    """
    with np.errstate(all="ignore"):  # x/0 is infinite, and fmax passes over the NaN of 0/0
        rows = np.fmax((high_a - low_b) / low_b, (high_b - low_a) / low_a)
    return np.asarray(np.fmax.reduce(rows, axis=0, initial=0.0))


def within(distance: float, epsilon: float) -> bool:
    """The test of ε-equivalence. Tables at an infinite distance never pass it."""
    return distance <= reach(epsilon)


def reach(epsilon: float) -> float:
    """The largest distance that counts as within ε."""
    return min(epsilon * SLACK, sys.float_info.max)


def check_epsilon(epsilon: float) -> None:
    if not isinstance(epsilon, Real) or not epsilon >= 0:
        raise PgmError(f"ε must be a number, 0 or more, not {epsilon!r}.")
