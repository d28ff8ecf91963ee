"""Arithmetic on arrays of non-negative numbers that neither underflows nor overflows.

A table is a plain float array for as long as that is enough. When NumPy reports that a result
left the range of a float, each entry gets its own power of two. One scale for a whole table would
not do: after 340 messages (.9, .1) the two entries are further apart than any two floats, yet 340
messages (.1, .9) bring them level again. Unlike logarithms, powers of two cost no precision.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]
Powers = NDArray[np.int32]
Index = NDArray[np.intp]

_PLAIN_POWERS = 1000  # entries between 2**-1000 and 2**1000 go back to being plain floats
_NO_POWER = -(2**30)  # stands in for the power of a zero when looking for the largest


class Table(NamedTuple):
    """The numbers digits * 2**powers, or just digits when powers is None."""

    digits: Array
    powers: Powers | None = None


def multiply(a: Table, b: Table) -> Table:
    """a * b, broadcast."""
    return _combine(np.multiply, np.add, a, b)


def divide(a: Table, b: Table) -> Table:
    """a / b with 0/0 = 0. The caller has ruled out x/0."""
    safe = Table(np.where(b.digits == 0, 1.0, b.digits), b.powers)
    return _combine(np.divide, np.subtract, a, safe)


def total(a: Table, axes: tuple[int, ...]) -> Table:
    """The sum over these axes."""
    if a.powers is None:
        try:
            with np.errstate(over="raise"):
                return Table(np.asarray(a.digits.sum(axes)))
        except FloatingPointError:
            pass
    digits, powers = _split(a)
    top = np.where(digits == 0, _NO_POWER, powers).max(axes, keepdims=True)
    with np.errstate(under="ignore"):  # what underflows here is too small to change the sum
        return _join(np.ldexp(digits, powers - top).sum(axes), top.squeeze(axes))


def arrange(a: Table, order: list[int], shape: list[int]) -> Table:
    """Put the axes in this order, then insert the axes of length one that the shape asks for."""
    powers = None if a.powers is None else a.powers.transpose(order).reshape(shape)
    return Table(a.digits.transpose(order).reshape(shape), powers)


def take(a: Table, index: tuple[Index, ...], n: int) -> Table:
    """n entries in a row. The index has their n places along each axis."""
    powers = None if a.powers is None else np.broadcast_to(a.powers[index], n)
    return Table(np.broadcast_to(a.digits[index], n), powers)


def close(a: Table, b: Table, tolerance: float) -> NDArray[np.bool_]:
    """Entry by entry, whether a and b are within a relative tolerance."""
    (x, p), (y, q) = _split(a), _split(b)
    return np.asarray(np.isclose(np.ldexp(x, np.clip(p - q, -2, 2)), y, rtol=tolerance, atol=0))


def values(a: Table) -> Array:
    """The nearest floats, which are 0 or inf for entries out of range."""
    with np.errstate(under="ignore", over="ignore"):
        return a.digits if a.powers is None else np.asarray(np.ldexp(a.digits, a.powers))


def logs(a: Table) -> Array:
    """The natural logarithms, -inf for a zero."""
    with np.errstate(divide="ignore"):
        return np.asarray(np.log(a.digits) + (0 if a.powers is None else a.powers * np.log(2)))


def _combine(
    on_digits: Callable[[Array, Array], Array],
    on_powers: Callable[[Powers, Powers], Powers],
    a: Table,
    b: Table,
) -> Table:
    if a.powers is None and b.powers is None:
        try:
            with np.errstate(under="raise", over="raise"):
                return Table(np.asarray(on_digits(a.digits, b.digits)))
        except FloatingPointError:
            pass
    (x, p), (y, q) = _split(a), _split(b)
    return _join(on_digits(x, y), on_powers(p, q))


def _split(a: Table) -> tuple[Array, Powers]:
    """Digits in [.5, 1) or 0, and their powers of two."""
    return np.frexp(a.digits) if a.powers is None else (a.digits, a.powers)


def _join(digits: Array, powers: Powers) -> Table:
    digits, carry = np.frexp(digits)
    powers = np.where(digits == 0, 0, powers + carry)
    if np.abs(powers).max() < _PLAIN_POWERS:
        return Table(np.asarray(np.ldexp(digits, powers)))
    return Table(np.asarray(digits), powers)
