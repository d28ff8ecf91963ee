"""Running an algorithm from start to finish, and reading answers from the calibrated tree."""

import math
from collections import deque
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property

from pgm_core.drawing import Drawable
from pgm_core.errors import PgmError, listed
from pgm_core.factors.evidence import Finding
from pgm_core.factors.factor import Factor
from pgm_core.factors.model import Evidence, Model, equations
from pgm_core.inference.passing.across_cliques import plan_query, work_out
from pgm_core.inference.passing.belief_update import BeliefUpdate
from pgm_core.inference.passing.max_product import MaxProduct
from pgm_core.inference.passing.schedule import default_root, two_passes
from pgm_core.inference.passing.shared_products import FastSumProduct
from pgm_core.inference.passing.state import State, Tables, initial_potentials
from pgm_core.inference.passing.sum_product import SumProduct
from pgm_core.inference.passing.updates import OnDemand, changed_cliques, revised
from pgm_core.inference.structure.construction import clique_tree
from pgm_core.inference.structure.tree import CliqueTree
from pgm_core.limits import DEFAULT_LIMITS, Limits

METHODS: dict[str, type[FastSumProduct] | type[BeliefUpdate]] = {
    "sp": FastSumProduct,
    "bu": BeliefUpdate,
}


@dataclass(frozen=True, eq=False)
class Calibration(Drawable):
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
    mass: Factor = field(repr=False)  # Z(e) = Σ_X P̃(X, e), as a factor over no variable
    evidence: Mapping[str, Finding]
    limits: Limits = field(repr=False)
    _messages: OnDemand | None = field(repr=False)  # belief update leaves none

    @property
    def log_z(self) -> float:
        """ln Z(e); for a Bayesian network, ln P(e)."""
        return float(self.mass.log_values)

    @property
    def evidence_probability(self) -> float:
        """P(e) = Z(e) / Z. A likelihood counts as the chance of a report, given each state."""
        return float((self.mass / self.prior_mass).values)

    @property
    def log_evidence_probability(self) -> float:
        """ln P(e): right even where P(e) is too small for a float."""
        return float((self.mass / self.prior_mass).log_values)

    @cached_property
    def prior_mass(self) -> Factor:
        """Z = Σ_X P̃(X), which takes a second run, without the evidence."""
        return self.with_evidence(None).mass

    def marginal(self, names: str | Iterable[str]) -> Factor:
        """The posterior of a variable, or the joint posterior of several."""
        keep = [names] if isinstance(names, str) else list(names)
        self.tree.variables(keep)  # refuses unknown names
        home = self.tree.home(keep)
        if home is not None:
            return self.beliefs[home].marginal(keep).normalized()
        (last,) = deque(work_out(self.beliefs, plan_query(self.tree, keep, self.limits)), maxlen=1)
        return last.tau

    def with_evidence(self, evidence: Evidence | None) -> "Calibration":
        """The result for this evidence in place of the old.

        Messages that do not go stale are reused. The others are sent when a belief needs them.
        """
        tree, found = self.tree, self.tree.model.findings(evidence)
        changed = changed_cliques(tree, self.evidence, found)
        if not changed:
            return self
        if self._messages:
            state, root = revised(self._messages.state, self.evidence, found), changed[0]
        else:
            psi = initial_potentials(tree.model, tree, found)
            state, root = FastSumProduct.begin(tree, psi), default_root(tree)
        messages = OnDemand(state)
        mass = messages.belief(root).marginal([])
        check_possible(float(mass.log_values), found)
        beliefs = Tables(tree.cliques, messages.belief)
        return Calibration(tree, beliefs, mass, found, self.limits, messages)


def start(
    model: Model,
    evidence: Evidence | None = None,
    method: str = "sp",
    tree: CliqueTree | None = None,
    *,
    limits: Limits = DEFAULT_LIMITS,
) -> State:
    """The state before any message, under sum-product, belief update or max-product.

    These are the methods "sp", "bu" and "max".

    >>> import pgm_core as pgm
    >>> a, b, c = (pgm.Variable(x, ["yes", "no"]) for x in "ABC")
    >>> model = pgm.Model([pgm.Factor([a, b], [1, 2, 3, 4]), pgm.Factor([b, c], [5, 6, 7, 8])])
    >>> pgm.start(model, method="sp").ready()
    [(1, 2), (2, 1)]
    """
    if method != "max":
        check_method(method)
    tree = tree_for(model, tree, limits)
    return METHODS.get(method, MaxProduct).begin(tree, initial_potentials(model, tree, evidence))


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
    check_method(method)
    state = start(model, evidence, method, tree, limits=limits)
    for later in state.run(two_passes(state.tree)):
        state = later  # keep no earlier state, so that the tables it alone holds are freed
    return conclude(state, evidence, limits)


def conclude(
    state: State, evidence: Evidence | None, limits: Limits = DEFAULT_LIMITS
) -> Calibration:
    """The answers held by a state in which every clique is informed."""
    beliefs = {i: state.belief(i) for i in state.tree.cliques}
    mass = min(beliefs.values(), key=lambda beta: beta.size).marginal([])  # all have the same sum
    check_possible(float(mass.log_values), evidence)
    found = state.tree.model.findings(evidence)
    messages = OnDemand(state) if isinstance(state, SumProduct) else None
    return Calibration(state.tree, beliefs, mass, found, limits, messages)


def tree_for(model: Model, tree: CliqueTree | None, limits: Limits) -> CliqueTree:
    """The tree to run on, if its tables are within the limit."""
    if tree is None:
        tree = clique_tree(model, limits=limits)
    elif tree.model is not model:  # a tree also serves any other model that it is valid for
        tree = _for_model(tree, model)
    tree.check_size(limits)
    return tree


def check_method(method: str) -> None:
    if method not in METHODS:
        hint = " For max-product, call most_probable." if method == "max" else ""
        raise PgmError(f"There is no method {method!r}: use 'sp' or 'bu'.{hint}")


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
