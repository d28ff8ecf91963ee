"""The sweeps of `messages.py`, with a few array operations for each shape of table.

All messages in one direction lie end to end in one array, and so do all beliefs. They are kept as
logarithms, so that a product of thousands cannot underflow. A true zero is -inf.
"""

import math
from collections import defaultdict
from collections.abc import Hashable, Mapping
from typing import Generic, NamedTuple, TypeVar

import numpy as np

from pgm_core.factors.factor import Factor
from pgm_core.factors.model import Evidence, Model
from pgm_core.factors.scaled_arrays import Array, Index
from pgm_core.factors.variable import Variable
from pgm_core.inference.loopy.messages import Edge
from pgm_core.inference.passing.calibration import check_possible

K = TypeVar("K", bound=Hashable)

LEAST = -1e9  # a loop can square a small entry in every sweep; it must never become a true zero


class Row(Generic[K]):
    """Where some one-variable tables lie in one array."""

    def __init__(self, variables: Mapping[K, Variable]) -> None:
        self.variables = variables
        self.lengths = np.array([len(v.states) for v in variables.values()], dtype=np.intp)
        self.starts = np.cumsum(self.lengths) - self.lengths
        self.size = int(self.lengths.sum())
        self._start = dict(zip(variables, self.starts.tolist(), strict=True))

    def place(self, key: K) -> slice:
        return slice(self._start[key], self._start[key] + len(self.variables[key].states))

    def table(self, logs: Array, key: K) -> Factor:
        return Factor([self.variables[key]], np.exp(logs[self.place(key)]))


class Batch(NamedTuple):
    """The factors of one shape."""

    logs: Array  # their tables, along one more axis at the end
    places: list[Index]  # for each of their axes, where its messages lie: states × factors


class BetheGraph:
    """A model and its evidence, laid out for sweeps."""

    def __init__(self, model: Model, evidence: Evidence | None) -> None:
        self.model, self.evidence = model, model.findings(evidence)
        self.variables = Row(model.variables)
        self.edges: Row[Edge] = Row(
            {(str(f.name), v.name): v for f in model.factors for v in f.variables}
        )
        # For each entry of a message, the entry of a belief that it is multiplied into.
        firsts = np.array([self.variables.place(x).start for _, x in self.edges.variables], np.intp)
        shifts = np.repeat(firsts - self.edges.starts, self.edges.lengths)
        self._targets = np.arange(self.edges.size) + shifts

        self._psi = np.zeros(self.variables.size)
        for finding in model.indicators(evidence):
            self._psi[self.variables.place(*finding.scope)] = finding.log_values
        by_shape = defaultdict(list)
        for f in model.factors:
            by_shape[f.values.shape].append(f)
        for constant in by_shape.pop((), []):
            check_possible(float(constant.log_values), None)
        self._batches = [self._batch(factors) for factors in by_shape.values()]

    def uniform(self) -> Array:
        """Every δ_{φ→X} before the first sweep."""
        return self._normalised(np.zeros(self.edges.size), self.edges)

    def beliefs(self, to_variables: Array) -> Array:
        """Every β_X."""
        return self._normalised(self._psi + self._totals(to_variables), self.variables)

    def to_factors(self, to_variables: Array) -> Array:
        """Every δ_{X→φ}: all that X has heard, less what φ said. Zeros are counted apart."""
        is_zero = np.isneginf(to_variables)
        finite = np.where(is_zero, 0, to_variables)
        others = (self._psi + self._totals(finite))[self._targets] - finite
        others[self._totals(is_zero.astype(float))[self._targets] > is_zero] = -np.inf
        return self._normalised(others, self.edges)

    def to_variables(self, to_factors: Array) -> Array:
        """Every δ_{φ→X}, before damping."""
        sent = np.empty(self.edges.size)
        for logs, places in self._batches:
            axes = range(len(places))
            others = [tuple(k for k in axes if k != axis) for axis in axes]
            heard = [np.expand_dims(to_factors[places[k]], others[k]) for k in axes]
            for axis in axes:
                terms = sum((heard[k] for k in others[axis]), logs)
                sent[places[axis]] = _log_sum(terms, others[axis])
        return self._normalised(sent, self.edges)

    def damped(self, new: Array, old: Array, damping: float) -> Array:
        if not damping:
            return new
        mixed = np.logaddexp(new + math.log1p(-damping), old + math.log(damping))
        return self._normalised(np.where(np.isneginf(new), new, mixed), self.edges)

    def _batch(self, factors: list[Factor]) -> Batch:
        places = []
        for axis, n in enumerate(factors[0].values.shape):
            starts = [self.edges.place((str(f.name), f.scope[axis])).start for f in factors]
            places.append(np.add.outer(np.arange(n), starts))
        return Batch(np.stack([f.log_values for f in factors], axis=-1), places)

    def _totals(self, entries: Array) -> Array:
        """For each state of each variable, the sum over the messages to it."""
        return np.asarray(np.bincount(self._targets, entries, self.variables.size), float)

    def _normalised(self, logs: Array, row: Row[K]) -> Array:
        """Zeros in messages are always right, so a table of only zeros proves that Z(e) = 0."""
        tops = np.maximum.reduceat(logs, row.starts)
        check_possible(float(tops.min(initial=0)), self.evidence)
        logs = logs - np.repeat(tops, row.lengths)
        logs -= np.repeat(np.log(np.add.reduceat(np.exp(logs), row.starts)), row.lengths)
        return np.asarray(np.maximum(logs, LEAST, out=logs, where=logs > -np.inf))


def _log_sum(logs: Array, axes: tuple[int, ...]) -> Array:
    """ln Σ exp, with the largest term taken out first."""
    top = logs.max(axes, keepdims=True)
    top[np.isneginf(top)] = 0
    with np.errstate(divide="ignore"):
        return np.asarray(np.log(np.exp(logs - top).sum(axes)) + top.squeeze(axes))
