"""Sweeping until the messages settle, and reading approximate marginals from them."""

import math
from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from numbers import Real

import numpy as np
from networkx.utils import UnionFind

from pgm_core.drawing import Drawable
from pgm_core.errors import PgmError, listed
from pgm_core.factors.factor import Factor
from pgm_core.factors.model import Evidence, Model
from pgm_core.factors.scaled_arrays import Array
from pgm_core.factors.variable import is_whole
from pgm_core.inference.loopy.fast_sweeps import BetheGraph

TOLERANCE = 1e-9
MAX_SWEEPS = 1_000


@dataclass(frozen=True, eq=False)
class Approximation(Drawable):
    """What `loopy` returns. To have converged is not to be right, unless the graph is a tree.

    >>> import pgm_core as pgm
    >>> a, b, c = (pgm.Variable(x, ["yes", "no"]) for x in "ABC")
    >>> model = pgm.Model([pgm.Factor([a, b], [1, 2, 3, 4]), pgm.Factor([b, c], [5, 6, 7, 8])])
    >>> approx: pgm.Approximation = pgm.loopy(model)
    >>> approx.converged, approx.sweeps
    (True, 2)
    """

    sweeps: int  # not counting the one that only finds that nothing changes any more
    converged: bool
    residual: float  # the most that one more sweep, undamped, would change an entry of a message
    graph: BetheGraph = field(repr=False)
    log_messages: Array = field(repr=False)  # every δ_{φ→X}, as `graph.edges` lays them out

    def marginal(self, name: str) -> Factor:
        """A variable's normalised belief, which stands in for its posterior."""
        if not isinstance(name, str) and isinstance(name, Iterable):
            names = list(name)
            if len(names) != 1:
                raise PgmError(
                    f"Loopy beliefs are of one variable at a time, not of [{listed(names)}]. "
                    "For a joint posterior, use calibrate or eliminate."
                )
            name = names[0]
        return self.graph.variables.table(self._log_beliefs, self.graph.model.variable(name).name)

    @cached_property
    def _log_beliefs(self) -> Array:
        return self.graph.beliefs(self.log_messages)


def loopy(
    model: Model,
    evidence: Evidence | None = None,
    damping: float = 0.0,
    *,
    tolerance: float = TOLERANCE,
    max_sweeps: int | None = None,
) -> Approximation:
    """Belief propagation on the Bethe cluster graph, with all messages updated at once.

    Each message keeps the share `damping` of its old value. The run has converged when a sweep
    would change no entry by more than `tolerance`. It gives up after `max_sweeps`: by default
    1,000, and on a tree one more for each factor, since news travels one factor a sweep.

    Impossible evidence is refused if the messages reveal it. On a tree they always do.

    >>> import pgm_core as pgm
    >>> a, b, c = (pgm.Variable(x, ["yes", "no"]) for x in "ABC")
    >>> pairs = [pgm.Factor(pair, [4, 1, 1, 4]) for pair in ([a, b], [b, c], [c, a])]
    >>> triangle = pgm.Model([*pairs, pgm.Factor([a], [2, 1])])
    >>> for run in (pgm.loopy, pgm.calibrate):
    ...     print(run(triangle).marginal("A").values.round(3))
    [0.74 0.26]
    [0.667 0.333]
    """
    (last,) = deque(propagate(model, evidence, damping, tolerance, max_sweeps), maxlen=1)
    return last


def propagate(
    model: Model,
    evidence: Evidence | None,
    damping: float,
    tolerance: float,
    max_sweeps: int | None,
) -> Iterator[Approximation]:
    """Where the run stands after 0, 1, 2, ... sweeps."""
    _check(damping, tolerance, max_sweeps)
    graph, is_tree = BetheGraph(model, evidence), count_loops(model) == 0
    if max_sweeps is None:
        max_sweeps = MAX_SWEEPS + (len(model.factors) if is_tree else 0)
    old = graph.uniform()
    for sweeps in range(max_sweeps + 1):
        new = graph.to_variables(graph.to_factors(old))
        residual = float(np.abs(np.exp(new) - np.exp(old)).max(initial=0))
        converged = sweeps < max_sweeps and residual <= tolerance
        # An entry that is tiny here can be decisive further on, so a tree waits for those too.
        converged = converged and _agree(new, old, tolerance if is_tree else math.inf)
        yield Approximation(sweeps, bool(converged), residual, graph, old)
        if converged or sweeps == max_sweeps:
            graph.beliefs(old)  # refuses messages that contradict each other
            return
        old = graph.damped(new, old, float(damping))


def count_loops(model: Model) -> int:
    """How many edges would have to be cut to leave the Bethe cluster graph without a loop."""
    joined: UnionFind[str] = UnionFind()
    loops = 0
    for factor in model.factors:
        loops += len(factor.scope) - len({joined[x] for x in factor.scope})
        joined.union(*factor.scope)
    return loops


def _agree(new: Array, old: Array, most: float) -> bool:
    """Whether both have the same zeros, and logarithms that are at most this far apart."""
    kept = np.isfinite(new)
    apart = np.abs(new[kept] - old[kept]) - 1e-14 * np.abs(new[kept])  # less the rounding
    return bool((kept == np.isfinite(old)).all() and (apart <= most).all())


def _check(damping: object, tolerance: object, max_sweeps: object) -> None:
    if not isinstance(damping, Real) or not 0 <= float(damping) < 1:
        raise PgmError(
            "Damping is the share of its old value that a message keeps: give at least 0 and "
            f"less than 1, not {damping!r}."
        )
    if not isinstance(tolerance, Real) or not 0 <= float(tolerance) < math.inf:
        raise PgmError(f"The tolerance must be a number that is 0 or more, not {tolerance!r}.")
    if max_sweeps is not None and not (is_whole(max_sweeps) and max_sweeps >= 1):
        raise PgmError(f"max_sweeps must be a whole number that is 1 or more, not {max_sweeps!r}.")
