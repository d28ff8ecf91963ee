"""A run with all its sweeps, and the exact posteriors to hold it against, computed once."""

from collections.abc import Mapping

import pgm_core as pgm
from pgm_core.errors import LimitError
from pgm_core.explain.loopy_history import History, sweep_cost, sweep_size
from pgm_core.inference.loopy.propagation import count_loops, propagate
from pgm_core.limits import check_limit
from pgm_lessons.cache import slow
from pgm_lessons.heavy_jobs import BYTES_PER_TREE_ENTRY, room_for
from pgm_lessons.limits import LIMITS, TRACE_ENTRIES
from pgm_lessons.progress import report
from pgm_lessons.shared.evidence import Observations
from pgm_lessons.shared.trees import default_tree

TOLERANCE = 1e-4  # finer than the three decimals that the page shows
ROUNDING = 1e-12  # the tolerance on a tree without damping, where messages stop altogether
MOST_WORK = 200_000_000  # entries, over all sweeps
SWEEPING = "Sending messages…"


@slow(SWEEPING)
def compute(model: pgm.Model, observations: Observations, damping: float, sweeps: int) -> History:
    subject, size = f"On this model, {sweeps:,} sweeps", sweep_size(model) * sweeps
    check_limit(sweep_cost(model) * sweeps, MOST_WORK, f"{subject} go through", "table entries")
    check_limit(size, TRACE_ENTRIES, f"{subject} have to keep", "entries")
    exact = exact_posteriors(model, observations)
    tolerance = TOLERANCE if damping or count_loops(model) else ROUNDING
    states = []
    with room_for(BYTES_PER_TREE_ENTRY * size):
        for state in propagate(model, dict(observations), damping, tolerance, sweeps):
            report(SWEEPING, state.sweeps / sweeps)
            states.append(state)
    return History(states, damping, tolerance, exact)


@slow("Computing the exact marginals…")
def exact_posteriors(
    model: pgm.Model, observations: Observations
) -> Mapping[str, pgm.Factor] | None:
    """None if the clique tree is too large."""
    try:
        tree = default_tree(model)
    except LimitError:
        return None
    with room_for(BYTES_PER_TREE_ENTRY * tree.total_size):
        result = pgm.calibrate(model, dict(observations), "bu", tree, limits=LIMITS)
        return {x: result.marginal(x) for x in model.variables}
