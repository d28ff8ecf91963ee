"""Running an algorithm from start to finish, and reading answers from the calibrated tree."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from pgm_core.errors import PgmError, listed
from pgm_core.factors.factor import Factor
from pgm_core.factors.model import Evidence, Model, equations
from pgm_core.inference.passing.belief_update import BeliefUpdate
from pgm_core.inference.passing.schedule import two_passes
from pgm_core.inference.passing.shared_products import FastSumProduct
from pgm_core.inference.passing.state import State, initial_potentials
from pgm_core.inference.structure.construction import clique_tree
from pgm_core.inference.structure.tree import CliqueTree
from pgm_core.limits import DEFAULT_LIMITS, Limits

METHODS: dict[str, type[FastSumProduct] | type[BeliefUpdate]] = {
    "sp": FastSumProduct,
    "bu": BeliefUpdate,
}


@dataclass(frozen=True, eq=False)
class Calibration:
    """What `calibrate` returns: a tree whose beliefs are marginals of P̃(X, e).

    >>> import pgm_core as pgm
    >>> a, b, c = (pgm.Variable(x, ["yes", "no"]) for x in "ABC")
    >>> model = pgm.Model([pgm.Factor([a, b], [1, 2, 3, 4]), pgm.Factor([b, c], [5, 6, 7, 8])])
    >>> result: pgm.Calibration = pgm.calibrate(model)
    >>> result.beliefs[1].values.tolist(), round(result.log_z, 3)
    ([[11.0, 30.0], [33.0, 60.0]], 4.898)
    """

    tree: CliqueTree
    beliefs: Mapping[int, Factor] = field(repr=False)  # β_i = Σ_{X - C_i} P̃(X, e)
    log_z: float  # ln Σ_X P̃(X, e); for a Bayesian network, ln P(e)

    @property
    def mass(self) -> Factor:
        """Σ_X P̃(X, e), as a factor over no variable."""
        return _mass(self.beliefs)

    def marginal(self, names: str | Iterable[str]) -> Factor:
        """The posterior of a variable, or of several that share a clique."""
        keep = [names] if isinstance(names, str) else list(names)
        self.tree.variables(keep)  # refuses unknown names
        home = self.tree.home(keep)
        if home is None:
            raise PgmError(f"No clique holds all of {listed(keep)}. Ask for them one at a time.")
        return self.beliefs[home].marginal(keep).normalized()


def start(
    model: Model,
    evidence: Evidence | None = None,
    method: str = "sp",
    tree: CliqueTree | None = None,
    *,
    limits: Limits = DEFAULT_LIMITS,
) -> State:
    """The state before any message, under sum-product ("sp") or belief update ("bu").

    >>> import pgm_core as pgm
    >>> a, b, c = (pgm.Variable(x, ["yes", "no"]) for x in "ABC")
    >>> model = pgm.Model([pgm.Factor([a, b], [1, 2, 3, 4]), pgm.Factor([b, c], [5, 6, 7, 8])])
    >>> pgm.start(model, method="sp").ready()
    [(1, 2), (2, 1)]
    """
    check_method(method)
    if tree is None:
        tree = clique_tree(model, limits=limits)
    elif tree.model is not model:  # a tree also serves any other model that it is valid for
        tree = _for_model(tree, model)
    tree.check_size(limits)
    return METHODS[method].begin(tree, initial_potentials(model, tree, evidence))


def calibrate(
    model: Model,
    evidence: Evidence | None = None,
    method: str = "sp",
    tree: CliqueTree | None = None,
    *,
    limits: Limits = DEFAULT_LIMITS,
) -> Calibration:
    """Send the upward and the downward pass, after which every posterior can be read off.

    >>> import pgm_core as pgm
    >>> a, b, c = (pgm.Variable(x, ["yes", "no"]) for x in "ABC")
    >>> model = pgm.Model([pgm.Factor([a, b], [1, 2, 3, 4]), pgm.Factor([b, c], [5, 6, 7, 8])])
    >>> pgm.calibrate(model, {"C": "yes"}).marginal("A").values.round(3).tolist()
    [0.306, 0.694]
    """
    state = start(model, evidence, method, tree, limits=limits)
    for later in state.run(two_passes(state.tree)):
        state = later  # keep no earlier state, so that the tables it alone holds are freed
    return conclude(state, evidence)


def conclude(state: State, evidence: Evidence | None) -> Calibration:
    """The answers held by a state in which every clique is informed."""
    beliefs = {i: state.belief(i) for i in state.tree.cliques}
    log_z = float(_mass(beliefs).log_values)
    check_possible(log_z, evidence)
    return Calibration(state.tree, beliefs, log_z)


def check_method(method: str) -> None:
    if method not in METHODS:
        raise PgmError(f"There is no method {method!r}: use 'sp' or 'bu'.")


def check_possible(log_z: float, evidence: Evidence | None) -> None:
    """Refuse a measure that is zero everywhere, since it cannot be normalised."""
    if log_z == -math.inf and evidence:
        observed = listed(equations(evidence), most=50)
        raise PgmError(
            f"The evidence {observed} has probability zero in this model, so there is no "
            "posterior. Change or remove an observation."
        )
    if log_z == -math.inf:
        raise PgmError("The factors contradict each other: their product is zero everywhere.")


def _for_model(tree: CliqueTree, model: Model) -> CliqueTree:
    """The same cliques and edges. A factor keeps the clique of its namesake, if it fits there."""
    scopes = {f.name: set(f.scope) for f in model.factors}
    assignment = {
        name: i
        for name, i in tree.assignment.items()
        if name in scopes and scopes[name].issubset(tree.cliques[i])
    }
    return CliqueTree(model, tree.cliques, tree.edges, assignment)


def _mass(beliefs: Mapping[int, Factor]) -> Factor:
    """Every calibrated belief has the same sum, so add up the smallest."""
    return min(beliefs.values(), key=lambda beta: beta.size).marginal([])
