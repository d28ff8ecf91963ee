"""Products, sums and maxima of large arrays with many short axes.

NumPy's inner loop runs along the last axis, so it crawls where that has two or three entries.
These functions give the same results as `a * b`, `a.sum(axes)` and `a.max(axes)`, with long
inner loops.
"""

import math
from itertools import groupby

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]

LARGE = 2048  # entries; below this, preparing costs more than it saves
_SHORT = 32  # an inner loop over fewer entries is mostly overhead
_LONG = 256  # and one over this many runs at full speed
_CACHED = 2**15  # so many entries fit the processor's cache


def multiplied(a: Array, b: Array) -> Array:
    """a * b, in the shape of a. Along axes where both only repeat themselves, so does the result.

    So a clique's table, which starts as ones, takes no memory until its factors fill it out.
    """
    if 0 not in a.strides:
        return np.multiply(a, _stretched(b, a.shape), order="C")
    thin = a[tuple([slice(None if stride else 1) for stride in a.strides])]
    shape = tuple(map(max, thin.shape, b.shape))
    product = np.multiply(_stretched(thin, shape), _stretched(b, shape), order="C")
    return product if shape == a.shape else np.broadcast_to(product, a.shape)


def _stretched(b: Array, shape: tuple[int, ...]) -> Array:
    """b, repeated along the last axes of the shape that it is about to be broadcast to."""
    inner = 1
    for n, own in zip(reversed(shape), reversed(b.shape), strict=False):
        if (own == 1) != (b.shape[-1] == 1):
            break
        inner *= n
    if inner < _SHORT:
        inner, most = 1, math.prod(shape) // 4  # a larger copy would cost more than it saves
        for axis in reversed(range(b.ndim)):
            repeats = shape[axis] // b.shape[axis]
            if inner >= _LONG or b.size * repeats > most:
                break
            b = b.repeat(repeats, axis) if repeats > 1 else b
            inner *= shape[axis]
    return b


def summed(a: Array, axes: tuple[int, ...]) -> Array:
    """The sum over these axes. Each run of neighbouring ones is a matrix product with ones."""
    kept: list[int] = []
    run = 1
    for axis, n in enumerate(a.shape):
        if axis in axes:
            run *= n
        else:
            if run > 1:
                a = _sum_middle(a, math.prod(kept), run)
            kept.append(n)
            run = 1
    if run > 1:
        a = _sum_middle(a, math.prod(kept), run)
    if not np.maximum.reduce(a, None) < math.inf:  # NumPy misses an overflow in another thread
        raise FloatingPointError
    return a.reshape(kept)


def _sum_middle(a: Array, before: int, n: int) -> Array:
    """The sum over the middle axis, when a is seen as a table of before × n × after entries."""
    after = a.size // (before * n)
    if after == 1:
        return a.reshape(before, n) @ np.ones(n)
    if n * after <= _SHORT < before:  # one product in all, instead of a tiny one for each block
        return np.asarray(a.reshape(before, -1) @ np.concatenate([np.eye(after)] * n))
    return np.ones(n) @ a.reshape(before, n, after)


def maximised(a: Array, axes: tuple[int, ...]) -> Array:
    """The maximum over these axes, one run of neighbouring ones after the other."""
    shape = a.shape
    kept: list[int] = []
    for goes, group in groupby(range(a.ndim), axes.__contains__):
        lengths = [shape[axis] for axis in group]
        if goes:
            a = _max_middle(a.reshape(math.prod(kept), math.prod(lengths), -1))
        else:
            kept += lengths
    return a.reshape(kept)


def _max_middle(a: Array) -> Array:
    """The maximum over the middle axis of three."""
    before, n, after = a.shape
    if after >= _SHORT or (after == 1 and n >= 2 * _SHORT):
        return np.asarray(np.maximum.reduce(a, 1))
    if n >= 2 * _SHORT:
        return np.asarray(np.maximum.reduce(np.ascontiguousarray(a.swapaxes(1, 2)), 2))
    largest = np.empty((before, after))
    rows = max(1, _CACHED // (n * after))
    for start in range(
        0, before, rows
    ):  # each block is turned, so that its rows are the inner loop
        block = np.ascontiguousarray(a[start : start + rows].transpose(1, 2, 0))
        largest[start : start + rows] = np.maximum.reduce(block, 0).T
    return largest
