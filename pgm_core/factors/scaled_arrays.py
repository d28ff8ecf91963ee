"""Arithmetic on arrays of non-negative numbers that neither underflows nor overflows.

A table is a float array times a power of two, which changes only when NumPy reports that a result
left the range of a float. Entries that are far apart each get their own power. One for a whole
table would not do: after 340 messages (.9, .1) the two entries are further apart than any two
floats, yet 340 messages (.1, .9) bring them level again. Unlike logarithms, powers of two cost no
precision.
"""

import math
from collections.abc import Sequence
from contextvars import copy_context
from dataclasses import dataclass
from functools import partial

import numpy as np
from numpy.typing import NDArray

from pgm_core.factors.large_arrays import LARGE, maximised, multiplied, summed
from pgm_core.factors.large_arrays import Array as Array

Powers = NDArray[np.int32]
Index = NDArray[np.intp]

_SPREAD = 500  # entries within a factor of 2**500 of each other go back to sharing one power
_MOST = 2**29  # powers are capped here, which only a run that counts messages twice can reach
_NO_POWER = -(2**30)  # stands in for the power of a zero when looking for the largest
_ZERO = np.zeros(())
_ONE = np.ones(())  # the memory behind every table of ones
_ONE.setflags(write=False)
_product = partial(np.multiply, order="C")  # `summed` is fast only on arrays in C order

# `_strict().run(f, ...)` calls f with underflow and overflow raised, and `_quiet().run` with them
# ignored. That takes a tenth of the time of entering `np.errstate` for each call.
with np.errstate(under="raise", over="raise", divide="raise", invalid="ignore"):
    _strict = copy_context().copy
with np.errstate(all="ignore"):
    _quiet = copy_context().copy


@dataclass(slots=True, eq=False)
class Table:
    """The numbers digits * 2**powers. Powers is one number, or broadcasts against the digits."""

    digits: Array
    powers: int | Powers = 0


def ones(shape: Sequence[int]) -> Table:
    """All its entries are one and the same float, so it takes no memory."""
    return Table(np.ndarray(shape, np.float64, _ONE, 0, [0] * len(shape)))


def multiply(a: Table, b: Table) -> Table:
    """a * b, where b broadcasts to the shape of a."""
    x, y = a.digits, b.digits
    if x.base is _ONE and x.shape == y.shape:
        return b
    times = multiplied if x.size >= LARGE else _product
    try:
        return _table(_strict().run(times, x, y), a.powers + b.powers)
    except FloatingPointError:
        (x, p), (y, q) = _split(a), _split(b)
        return _join(x * y, p + q)


def divide(a: Table, b: Table) -> Table:
    """a / b likewise, with 0/0 = 0. Any other x/0 raises ZeroDivisionError."""
    if b.digits.base is _ONE:
        return a
    try:
        return _table(_strict().run(_quotient, a.digits, b.digits), a.powers - b.powers)
    except FloatingPointError:
        if undefined(a, b).any():
            raise ZeroDivisionError from None
        (x, p), (y, q) = _split(a), _split(b)
        return _join(_strict().run(_quotient, x, y), p - q)


def normalize(a: Table) -> Table:
    """a divided by its sum. ZeroDivisionError if that is 0."""
    if isinstance(a.powers, int):
        try:
            return Table(_strict().run(_shares, a.digits))
        except FloatingPointError:
            pass
    mass = total(a, tuple(range(a.digits.ndim)))
    if not mass.digits:
        raise ZeroDivisionError
    return divide(a, mass)


def undefined(a: Table, b: Table) -> NDArray[np.bool_]:
    """Where a / b would be x/0 with x > 0."""
    return np.asarray((b.digits == 0) & (a.digits != 0))


def total(a: Table, axes: tuple[int, ...]) -> Table:
    """The sum over these axes."""
    if isinstance(a.powers, int):
        add = summed if a.digits.size >= LARGE else np.add.reduce
        try:
            return Table(np.asarray(_strict().run(add, a.digits, axes)), a.powers)
        except FloatingPointError:
            pass
    elif a.digits.size < LARGE and (sums := _quiet().run(_unsplit_total, a.digits, a.powers, axes)):
        return sums
    return _levelled(np.add, a, axes)


def maximum(a: Table, axes: tuple[int, ...]) -> Table:
    """The largest entry along these axes."""
    if isinstance(a.powers, int):
        largest = maximised if a.digits.size >= LARGE else np.maximum.reduce
        return Table(np.asarray(largest(a.digits, axes)), a.powers)
    return _levelled(np.maximum, a, axes)


def part(a: Table, index: tuple[int | slice, ...]) -> Table:
    """The entries at fixed places along some axes, which are dropped."""
    digits = np.asarray(a.digits[index], order="C")
    if isinstance(a.powers, int):
        return Table(digits, a.powers)
    kept = np.asarray(np.broadcast_to(a.powers, a.digits.shape)[index])
    return _join(*_split(Table(digits, kept)))


def transpose(a: Table, order: Sequence[int]) -> Table:
    """Put the axes in this order."""
    powers = a.powers if isinstance(a.powers, int) else a.powers.transpose(order)
    return Table(a.digits.transpose(order), powers)


def spread(a: Table, index: tuple[slice | None, ...]) -> Table:
    """Insert an axis of length one wherever the index has None."""
    powers = a.powers if isinstance(a.powers, int) else a.powers[index]
    return Table(a.digits[index], powers)


def widen(a: Table, lengths: Sequence[int]) -> Table:
    """The entries, repeated along new last axes of these lengths."""
    thin = spread(a, (slice(None),) * a.digits.ndim + (None,) * len(lengths))
    return Table(np.broadcast_to(thin.digits, (*a.digits.shape, *lengths)), thin.powers)


def take(a: Table, index: tuple[Index, ...], n: int) -> Table:
    """n entries in a row. The index has their n places along each axis."""
    digits = np.broadcast_to(a.digits[index], n)
    if isinstance(a.powers, int):
        return Table(digits, a.powers)
    return Table(digits, np.broadcast_to(a.powers, a.digits.shape)[index])


def close(a: Table, b: Table, tolerance: float) -> NDArray[np.bool_]:
    """Entry by entry, whether a and b are within a relative tolerance."""
    (x, p), (y, q) = _split(a), _split(b)
    return np.asarray(np.abs(np.ldexp(x, np.clip(p - q, -3, 3)) - y) <= tolerance * y)


def values(a: Table) -> Array:
    """The nearest floats, which are 0 or inf for entries out of range."""
    if isinstance(a.powers, int) and not a.powers:
        return a.digits
    return np.asarray(_quiet().run(np.ldexp, a.digits, a.powers))


def logs(a: Table) -> Array:
    """The natural logarithms, -inf for a zero."""
    of_digits = _quiet().run(np.log, a.digits)
    if isinstance(a.powers, int) and not a.powers:
        return np.asarray(of_digits)
    return np.asarray(of_digits + a.powers * math.log(2))


def _levelled(combine: np.ufunc, a: Table, axes: tuple[int, ...]) -> Table:
    """The sum or maximum over these axes, with the terms first brought to one power."""
    digits, powers = _split(a)
    top = np.maximum.reduce(
        powers, axes, keepdims=True, where=digits.astype(bool), initial=_NO_POWER
    )
    level = _quiet().run(np.ldexp, digits, powers - top)  # what underflows cannot change the result
    return _join(combine.reduce(level, axes), top.squeeze(axes))


def _unsplit_total(digits: Array, powers: Powers, axes: tuple[int, ...]) -> Table | None:
    """A shorter way for a small table. None if a sum is so extreme that a term may be lost."""
    top = np.maximum.reduce(powers, axes, keepdims=True)
    sums = np.asarray(np.add.reduce(np.ldexp(digits, powers - top), axes))
    entries = sums.ravel().tolist()
    if min(entries) <= 1e-250 or max(entries) == math.inf:
        return None
    return _table(sums, top.item() if top.size == 1 else top.squeeze(axes))


def _quotient(x: Array, y: Array) -> Array:
    return np.fmax(x / y, _ZERO)  # fmax passes over the NaN of 0/0


def _shares(x: Array) -> Array:
    if not (mass := np.add.reduce(x, None)):
        raise ZeroDivisionError
    return np.asarray(x / mass)


def _table(digits: Array, powers: int | Powers) -> Table:
    if isinstance(powers, int) and powers != 0:
        powers = max(-_MOST, min(powers, _MOST))
    return Table(np.asarray(digits), powers)


def _split(a: Table) -> tuple[Array, Powers]:
    """Digits in [.5, 1) or 0, and a power of two for each."""
    digits, carry = np.frexp(a.digits)
    carry += a.powers
    return digits, carry


def _join(digits: Array, powers: Powers) -> Table:
    """The table of these digits, which are near 1 or are 0, with one power if that will do."""
    used = powers[digits.astype(bool)]
    low, top = (used.item(used.argmin()), used.item(used.argmax())) if used.size else (0, 0)
    if top - low < _SPREAD:
        return _table(np.ldexp(digits, powers - top), top)
    return Table(digits, powers)
