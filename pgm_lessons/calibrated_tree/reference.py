"""The assignments at which a tree's measure is compared with P̃, and P̃ there."""

from pgm_core import Factor
from pgm_core.explain.joint import can_enumerate, original_factors
from pgm_core.explain.selection import Selection
from pgm_core.explain.tree_measure import probes
from pgm_core.factors.factor import table_size
from pgm_core.limits import count
from pgm_lessons.cache import cached
from pgm_lessons.message_passing.run import Run


@cached
def reference(run: Run) -> tuple[Selection, Factor]:
    at = probes(run.result)
    return at, at.product(original_factors(run.tree.model, run.evidence))


def where(run: Run) -> str:
    """Says how far the comparison goes."""
    model, (at, _) = run.tree.model, reference(run)
    if can_enumerate(model):
        return f"Checked at all {at.n:,} assignments."
    joint = count(table_size(model.variables.values()))
    return f"Checked at {at.n:,} sampled assignments, as {joint} are too many to list."
