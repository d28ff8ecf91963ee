"""The most probable assignment to all the variables, given the evidence."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from pgm_core.drawing import Drawable
from pgm_core.errors import PgmError, listed
from pgm_core.factors.factor import Factor
from pgm_core.factors.model import Evidence, Model
from pgm_core.inference.passing.calibration import check_possible, tree_for
from pgm_core.inference.passing.max_product import MaxProduct, traceback
from pgm_core.inference.passing.schedule import default_root
from pgm_core.inference.passing.state import initial_potentials
from pgm_core.inference.passing.sum_product import SumProduct
from pgm_core.inference.passing.updates import OnDemand
from pgm_core.inference.structure.tree import CliqueTree
from pgm_core.limits import DEFAULT_LIMITS, Limits


@dataclass(frozen=True, eq=False)
class MostProbable(Drawable):
    """What `most_probable` returns.

    >>> import pgm_core as pgm
    >>> a, b = (pgm.Variable(x, ["yes", "no"]) for x in "AB")
    >>> best: pgm.MostProbable = pgm.most_probable(pgm.Model([pgm.Factor([a, b], [4, 0, 3, 3])]))
    >>> best.assignment, best.max_marginal("A").values.tolist()
    ({'A': 'yes', 'B': 'yes'}, [4.0, 3.0])
    """

    assignment: Mapping[str, str]  # every variable's state, in the model's order
    log_probability: float  # ln P(assignment | evidence)
    _messages: OnDemand = field(repr=False)

    def max_marginal(self, names: str | Iterable[str]) -> Factor:
        """For each state of a variable, the largest P̃(x, e) that has it. Several need a clique."""
        keep, tree = [names] if isinstance(names, str) else list(names), self._messages.state.tree
        tree.variables(keep)  # refuses unknown names
        home = tree.home(keep)
        if home is None:
            raise PgmError(f"No clique holds all of {listed(keep)}. Ask for them one at a time.")
        return self._messages.belief(home).max_marginal(keep)


def most_probable(
    model: Model,
    evidence: Evidence | None = None,
    tree: CliqueTree | None = None,
    *,
    limits: Limits = DEFAULT_LIMITS,
) -> MostProbable:
    """Max-product towards a root, and a traceback. Of tied assignments it gives one.

    A part of the answer need not be the most probable assignment to that part of the variables.
    That is marginal MAP, a harder problem.

    >>> import pgm_core as pgm
    >>> a, b, c = (pgm.Variable(x, ["yes", "no"]) for x in "ABC")
    >>> model = pgm.Model([pgm.Factor([a, b], [1, 2, 3, 4]), pgm.Factor([b, c], [5, 6, 7, 8])])
    >>> pgm.most_probable(model, {"C": "yes"}).assignment
    {'A': 'no', 'B': 'no', 'C': 'yes'}
    """
    tree = tree_for(model, tree, limits)
    root, psi = default_root(tree), initial_potentials(model, tree, evidence)
    mass = OnDemand(SumProduct.begin(tree, psi)).belief(root).marginal([])
    check_possible(float(mass.log_values), evidence)
    messages = OnDemand(MaxProduct.begin(tree, psi))
    probability = messages.belief(root).max_marginal([]) / mass
    chosen = {x: s for step in traceback(messages.state, root) for x, s in step.chosen.items()}
    assignment = {x: chosen[x] for x in model.variables}
    return MostProbable(assignment, float(probability.log_values), messages)
