"""Histograms: how many of n objects are in each of k states.

They are listed from everyone in the first state to everyone in the last. That is the order of
their tails, where tail j is the number of objects in state j or a later one.
"""

import math
from bisect import bisect_right
from collections.abc import Sequence
from functools import partial

import numpy as np

from pgm_core.factors.scaled_arrays import Array, Index


def number_of_histograms(n: int, k: int) -> int:
    """(n + k - 1) choose (k - 1). Beyond 10¹⁰⁰ it may be too low, to save the time."""
    return math.comb(n + k - 1, min(n, k - 1, 200))


def histograms(n: int, k: int) -> list[Index]:
    """For each state, its count in every histogram.

    >>> np.transpose(histograms(2, 3)).tolist()
    [[2, 0, 0], [1, 1, 0], [1, 0, 1], [0, 2, 0], [0, 1, 1], [0, 0, 2]]
    """
    row: Index = np.arange(number_of_histograms(n, k))
    counts, tail = [], np.full_like(row, n)
    for before in _rows_before(n, k)[::-1]:
        next_tail = np.searchsorted(before, row, side="right") - 1
        counts.append(tail - next_tail)
        row, tail = row - before[next_tail], next_tail
    return [*counts, tail]


def row_of(counts: Sequence[Index], n: int) -> Index:
    """Where histograms stand in that list. The counts are arrays, one for each state."""
    row = tail = np.zeros((), np.intp)
    for count, before in zip(counts[:0:-1], _rows_before(n, len(counts)), strict=True):
        tail = tail + count
        row = row + before[tail]
    return row


def histogram_at(n: int, k: int, row: int) -> tuple[int, ...]:
    """One histogram, without listing the others.

    >>> histogram_at(10**6, 3, 4)
    (999998, 1, 1)
    """
    counts = []
    for later in range(k - 1, 0, -1):
        tail = bisect_right(range(n + 1), row, key=partial(_before, later)) - 1
        counts.append(n - tail)
        n, row = tail, row - _before(later, tail)
    return (*counts, n)


def log_multiplicities(n: int, k: int) -> Array:
    """For each histogram, ln of the number of assignments that have it: n! / (n_1! ⋯ n_k!)."""
    from scipy.special import gammaln  # slow to import, and needed only here

    if k == 1:
        return np.zeros(1)
    log_factorial = gammaln(np.arange(n + 1) + 1.0)
    return np.asarray(log_factorial[n] - sum(log_factorial[count] for count in histograms(n, k)))


def _before(later: int, tail: int) -> int:
    """How many histograms over `later` states have fewer than `tail` objects."""
    return math.comb(tail + later - 1, later)


def _rows_before(n: int, k: int) -> list[Index]:
    """`_before` for every tail, and for 1 to k - 1 later states."""
    tables: list[Index] = []
    for _ in range(k - 1):
        tables.append(np.cumsum(tables[-1]) if tables else np.arange(n + 1))
    return tables
