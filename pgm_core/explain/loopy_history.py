"""A run of loopy belief propagation with every sweep kept, beside the exact marginals."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from pgm_core.factors.factor import Factor
from pgm_core.factors.model import Model
from pgm_core.factors.scaled_arrays import Array
from pgm_core.inference.loopy.fast_sweeps import BetheGraph
from pgm_core.inference.loopy.messages import Edge
from pgm_core.inference.loopy.propagation import Approximation, count_loops

SPAN = 12  # sweeps, in which a run that is settling gets clearly nearer


class Entry(NamedTuple):
    """One state of one variable, in two distributions."""

    variable: str
    state: str
    belief: float
    other: float

    @property
    def gap(self) -> float:
        return abs(self.belief - self.other)


class Update(NamedTuple):
    """How one sweep computes δ_{φ→X}."""

    incoming: Mapping[str, Factor]  # δ_{Y→φ}, for each other variable Y of φ
    new: Factor
    old: Factor
    sent: Factor  # the two, mixed by the damping


@dataclass(frozen=True, eq=False)
class History:
    states: Sequence[Approximation]  # after 0, 1, 2, ... sweeps
    damping: float
    tolerance: float
    exact: Mapping[str, Factor] | None  # the posteriors, if they can be had

    @property
    def graph(self) -> BetheGraph:
        return self.states[0].graph

    @property
    def model(self) -> Model:
        return self.graph.model

    @property
    def last(self) -> int:
        return len(self.states) - 1

    @cached_property
    def loops(self) -> int:
        return count_loops(self.model)

    @cached_property
    def beliefs(self) -> Array:
        """A row for each sweep, with a column for each state of each variable."""
        return np.exp([self.graph.beliefs(state.log_messages) for state in self.states])

    @cached_property
    def truth(self) -> Array | None:
        """The row that the beliefs aim at."""
        return np.concatenate([f.values for f in self.exact.values()]) if self.exact else None

    @cached_property
    def is_swinging(self) -> bool:
        """Whether the last sweeps changed the messages about as much as those before them."""
        residuals = [state.residual for state in self.states]
        earlier, late = residuals[-2 * SPAN : -SPAN], residuals[-SPAN:]
        return self.loops > 0 and bool(earlier) and max(late) > 0.95 * max(earlier)

    def course(self, x: str) -> Array:
        """The belief in each state of x: a row for each sweep."""
        return self.beliefs[:, self.graph.variables.place(x)]

    def largest_error(self, k: int) -> Entry | None:
        """The belief that is furthest from the exact posterior after k sweeps."""
        return None if self.truth is None else self._furthest(self.beliefs[k], self.truth)

    def largest_move(self, k: int) -> Entry:
        """The belief that sweep k changed most, with what it was before."""
        return self._furthest(self.beliefs[k], self.beliefs[k - 1])

    def changed(self, k: int) -> set[Edge]:
        """The messages δ_{φ→X} that sweep k changed by more than the tolerance."""
        edges, (old, new) = self.graph.edges, (self.states[j] for j in (max(k - 1, 0), k))
        gaps = np.abs(np.exp(new.log_messages) - np.exp(old.log_messages))
        moved = np.maximum.reduceat(gaps, edges.starts) > self.tolerance * (1 - self.damping)
        return {edge for edge, is_moved in zip(edges.variables, moved, strict=True) if is_moved}

    def worst_first(self) -> list[str]:
        """The variables by their error at the end, or without exact values by their last move."""
        other = self.beliefs[max(self.last - 1, 0)] if self.truth is None else self.truth
        gaps = np.maximum.reduceat(np.abs(self.beliefs[-1] - other), self.graph.variables.starts)
        names = list(self.model.variables)
        return [names[k] for k in np.argsort(-gaps.round(3), kind="stable")]

    def message(self, k: int, edge: Edge) -> Factor:
        """δ_{φ→X} after k sweeps."""
        return self.graph.edges.table(self.states[k].log_messages, edge)

    def update(self, k: int, phi: Factor, x: str) -> Update:
        """What sweep k does for δ_{φ→X}."""
        graph, name = self.graph, str(phi.name)
        heard = graph.to_factors(self.states[k - 1].log_messages)
        incoming = {y: graph.edges.table(heard, (name, y)) for y in phi.scope if y != x}
        new = graph.edges.table(graph.to_variables(heard), (name, x))
        return Update(incoming, new, self.message(k - 1, (name, x)), self.message(k, (name, x)))

    def _furthest(self, beliefs: Array, others: Array) -> Entry:
        """Of equal gaps, the first variable's. Of its states, the last."""
        row, gaps = self.graph.variables, np.abs(beliefs - others).round(12)
        x = list(row.variables)[int(np.maximum.reduceat(gaps, row.starts).argmax())]
        place = row.place(x)
        at = place.stop - 1 - int(gaps[place][::-1].argmax())
        state = row.variables[x].states[at - place.start]
        return Entry(x, state, float(beliefs[at]), float(others[at]))


def sweep_cost(model: Model) -> int:
    """About how many entries one sweep goes through: each table once for each of its variables."""
    return sum(f.size * len(f.scope) for f in model.factors)


def sweep_size(model: Model) -> int:
    """How many entries a history keeps for each sweep: those of the messages and the beliefs."""
    tables = [*model.variables.values(), *(v for f in model.factors for v in f.variables)]
    return sum(len(v.states) for v in tables)
