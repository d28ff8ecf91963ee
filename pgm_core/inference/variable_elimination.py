"""Variable elimination: multiply the factors that hold a variable, sum it out, and repeat.

`plan` decides who is multiplied with whom, from the scopes alone. `run` then does the arithmetic.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

from pgm_core.errors import LimitError, PgmError, refuse_repeats
from pgm_core.factors.factor import Factor, ones, product, renamed, table_size
from pgm_core.factors.model import Evidence, Model
from pgm_core.factors.variable import Variable
from pgm_core.inference.passing.calibration import check_possible
from pgm_core.inference.structure.elimination import DEFAULT_HEURISTIC, Elimination, checked_order
from pgm_core.inference.structure.fast_elimination import check_tree_entries, eliminations
from pgm_core.limits import DEFAULT_LIMITS, Limits, check_limit


class Step(NamedTuple):
    """ψ = Π inputs, and τ = Σ_variable ψ. The last step sums nothing out: its τ is P̃(query, e)."""

    variable: str | None
    cluster: tuple[Variable, ...]  # the scope of ψ, with the variable last
    inputs: Sequence[int]  # with n factors, 0 to n - 1 are those, and n + k is the τ of step k

    @property
    def kept(self) -> tuple[Variable, ...]:
        """The scope of τ."""
        return self.cluster if self.variable is None else self.cluster[:-1]


@dataclass(frozen=True, eq=False)
class Plan:
    factors: tuple[Factor, ...]
    steps: tuple[Step, ...]  # one for each variable outside the query, and the last


class Worked(NamedTuple):
    """A step's tables."""

    inputs: list[Factor]
    psi: Factor
    tau: Factor


def eliminate(
    model: Model,
    query: str | Iterable[str],
    evidence: Evidence | None = None,
    order: Iterable[str] | None = None,
    *,
    heuristic: str | None = None,
    limits: Limits = DEFAULT_LIMITS,
) -> Factor:
    """P(query | evidence). The heuristic picks whatever the order leaves open.

    With neither, the order stored with the model is used. The order's query variables and
    observed variables are passed over.

    >>> import pgm_core as pgm
    >>> a, b, c = (pgm.Variable(x, ["yes", "no"]) for x in "ABC")
    >>> model = pgm.Model([pgm.Factor([a, b], [1, 2, 3, 4]), pgm.Factor([b, c], [5, 6, 7, 8])])
    >>> pgm.eliminate(model, ["A"], {"C": "yes"}).values.round(3).tolist()
    [0.306, 0.694]
    """
    measure = result(plan_query(model, query, evidence, order, heuristic, limits))
    check_possible(float(measure.marginal([]).log_values), evidence)
    return measure.normalized()


def evidence_probability(
    model: Model, evidence: Evidence | None, *, log: bool = False, limits: Limits = DEFAULT_LIMITS
) -> float:
    """P(e), or with `log` its natural logarithm, which never underflows.

    A likelihood's weights count as P(observation | state).

    >>> import pgm_core as pgm
    >>> a, b = (pgm.Variable(x, ["yes", "no"]) for x in "AB")
    >>> pgm.evidence_probability(pgm.Model([pgm.Factor([a, b], [1, 2, 3, 4])]), {"B": "yes"})
    0.4
    """
    runs = [plan_query(model, (), evidence, (), None, limits)]
    if not model.is_bayesian:  # P(e) = Z(e) / Z, and only a Bayesian network has Z = 1
        runs.append(plan_query(model, (), None, (), None, limits))
    share, *z = map(result, runs)
    if z:
        check_possible(float(z[0].log_values), None)
        share /= z[0]
    return float(share.log_values if log else share.values)


def plan_query(
    model: Model,
    query: str | Iterable[str],
    evidence: Evidence | None = None,
    order: Iterable[str] | None = None,
    heuristic: str | None = None,
    limits: Limits = DEFAULT_LIMITS,
) -> Plan:
    """The plan of `eliminate`. Its factors are the model's, reduced, and then any for evidence.

    Those are the likelihoods, and an indicator for each observed variable of the query.
    """
    asked = [model.variable(x) for x in ([query] if isinstance(query, str) else _names(query))]
    refuse_repeats((v.name for v in asked), "In the query, the variable")
    seen = {x: state for x, state in model.findings(evidence).items() if isinstance(state, str)}
    gone = seen.keys() - {v.name for v in asked}
    factors = [f.reduce(seen) for f in model.factors]
    factors += [f for f in model.indicators(evidence) if f.scope[0] not in gone]
    if order is None:
        order = () if heuristic else model.info.order
    first = checked_order(model, _names(order))
    left = [v for x, v in model.variables.items() if x not in gone]
    return plan(factors, left, asked, first, heuristic or DEFAULT_HEURISTIC, limits)


def plan(
    factors: Sequence[Factor],
    variables: Sequence[Variable],
    query: Sequence[Variable],
    order: Iterable[str] = (),
    heuristic: str = DEFAULT_HEURISTIC,
    limits: Limits = DEFAULT_LIMITS,
) -> Plan:
    """For summing all the variables but the query's out of Π factors. It makes no table."""
    check_limit(table_size(query), limits.tree_entries, "The query's table has", "entries")
    by_name = {v.name: v for v in variables}
    turns = _eliminations(factors, variables, [v.name for v in query], order, heuristic, limits)
    turn, last = {step.variable: k for k, step in enumerate(turns)}, len(turns)

    # A factor or a τ is used when the first of its variables goes, or else in the last step.
    inputs: list[list[int]] = [[] for _ in range(last + 1)]
    for k, scope in enumerate([*(f.scope for f in factors), *(step.neighbours for step in turns)]):
        inputs[min((turn.get(x, last) for x in scope), default=last)].append(k)
    steps = [
        Step(step.variable, tuple(by_name[x] for x in (*step.neighbours, step.variable)), used)
        for step, used in zip(turns, inputs, strict=False)
    ]
    return Plan(tuple(factors), (*steps, Step(None, tuple(query), inputs[last])))


def run(planned: Plan) -> Iterator[Worked]:
    """Each step's tables. A τ is let go once it has been used."""
    waiting = dict(enumerate(planned.factors))
    for k, step in enumerate(planned.steps, start=len(planned.factors)):
        inputs = [waiting.pop(i) for i in step.inputs]
        psi = product(ones(step.cluster), inputs)
        waiting[k] = psi.marginal([v.name for v in step.kept])
        yield Worked(inputs, psi, waiting[k])


def result(planned: Plan) -> Factor:
    """The last τ: Σ Π factors, not normalised."""
    return next(islice(run(planned), len(planned.steps) - 1, None)).tau


def _eliminations(
    factors: Sequence[Factor],
    variables: Sequence[Variable],
    query: Sequence[str],
    order: Iterable[str],
    heuristic: str,
    limits: Limits,
) -> list[Elimination]:
    """The eliminations on the graph. They have the limit of the clique tree that they induce."""
    if not variables:
        return []
    hidden = {v.name for v in variables}.difference(query)
    graph = Model([renamed(f, f.variables) for f in factors], variables)  # names might clash
    steps = eliminations(graph, [x for x in order if x in hidden], heuristic, limits, query)
    taken, taus, entries = [], set(), 0
    try:
        for step in islice(steps, len(hidden)):
            taken.append(step)
            taus.add(step.neighbours)
            entries += 0 if step.cluster in taus else step.size
            check_tree_entries(entries, limits)
    except LimitError as error:
        size = str(error).replace("The clique tree", "Eliminating in this order")
        raise LimitError(f"{size} Try another order, or ask about fewer variables.") from None
    return taken


def _names(names: Iterable[str]) -> Iterable[str]:
    if not isinstance(names, Iterable):
        raise PgmError(f"A query or an order is a list of names, such as ['J'], not {names!r}.")
    return names
