"""A quick first look for the nearest cluster, so that few exact distances are needed.

ln(1 + 1DEED) is the largest ln high - ln low over the rows, which takes no division. Single
precision is enough to rule out nearly every cluster, and never rules out the nearest.
"""

import math
from collections.abc import Sequence
from contextvars import copy_context
from functools import reduce

import numpy as np

from pgm_core.factors.scaled_arrays import Array, Index

_LOG_OF_ZERO = -2000  # stands in for -inf, so that 0 against 0 counts as 0
_LOG_OF_INFINITY = 720  # a ratio above e**720 overflows a float
_LOG_OF_HUGE = 700  # a ratio up to e**700 does not


class Shortlist:
    """It starts with a cluster for each column of `tables`. A turn is an order of the rows."""

    def __init__(self, tables: Array, turns: Sequence[Index]) -> None:
        size, n = tables.shape
        with np.errstate(divide="ignore"):
            np.setbufsize(256)  # or NumPy would copy every row that is shorter than its buffer
            self._unbuffered = copy_context()
            logs = np.log(tables)
        self._error = 1e-6 * (0.01 + float(np.abs(logs[np.isfinite(logs)]).max(initial=0)))
        logs = np.clip(logs, _LOG_OF_ZERO, -_LOG_OF_ZERO)
        self._logs = np.concatenate([-logs, logs], dtype=np.float32)  # rows: -ln low, then ln high
        self._turned = [np.concatenate([rows, rows + size]) for rows in turns]
        self._facing = [np.concatenate([back + size, back]) for back in map(np.argsort, turns)]
        self._ids, self._column, self._gone = np.arange(n), {k: k for k in range(n)}, 0

    def near(self, i: int) -> tuple[Index, float]:
        """The later clusters that may be the nearest to i, and a lower bound on their distance."""
        start = self._column[i] + 1
        mine, later = self._logs[:, start - 1 : start], self._logs[:, start:]
        each_turn = (np.maximum.reduce(mine.take(rows, 0) + later) for rows in self._facing)
        rough = self._unbuffered.run(reduce, np.minimum, each_turn)
        least = rough.item(rough.argmin()) if rough.size else math.inf
        near = self._ids[start:].compress(rough <= min(least + self._error, _LOG_OF_INFINITY))
        return near, math.expm1(max(0, min(least - self._error, _LOG_OF_HUGE)))

    def merge(self, i: int, j: int, t: int) -> None:
        """Cluster j takes turn t and joins cluster i."""
        into, gone = self._logs[:, self._column[i]], self._logs[:, self._column[j]]
        np.maximum(into, gone[self._turned[t]], out=into)
        gone.fill(math.inf)  # infinitely far from everything, until its column is dropped
        self._gone += 1
        if 8 * self._gone > len(self._ids):
            alive = self._logs[0] < math.inf
            self._logs, self._ids = self._logs.compress(alive, axis=1), self._ids[alive]
            self._column, self._gone = {k: c for c, k in enumerate(self._ids.tolist())}, 0
