"""What an address asks: its query, evidence and order, with their controls and results."""

from typing import NamedTuple

from pgm_blocks.content import Block
from pgm_blocks.controls import MultiSelect, Select, put
from pgm_core import Factor, Model
from pgm_core.errors import LimitError
from pgm_core.explain import elimination_trace
from pgm_core.explain.elimination_trace import Trace, step_costs
from pgm_core.inference.structure.elimination import DEFAULT_HEURISTIC
from pgm_core.inference.variable_elimination import Plan, plan_query, result
from pgm_core.limits import Limits
from pgm_lessons.cache import slow
from pgm_lessons.heavy_jobs import BYTES_PER_TREE_ENTRY, room_for
from pgm_lessons.limits import LIMITS
from pgm_lessons.settings import Settings
from pgm_lessons.shared import trees
from pgm_lessons.shared.evidence import Observations, select_evidence

OF_A_TREE = dict.fromkeys(trees.OF_THE_CLIQUES)  # other lessons' work, which an order outdates


class Question(NamedTuple):
    model: Model
    query: tuple[str, ...]
    evidence: Observations
    first: tuple[str, ...]  # the start of the order
    heuristic: str  # which finishes it

    @property
    def seen(self) -> dict[str, str]:
        """The observed states, without the likelihoods."""
        return {x: state for x, state in self.evidence if isinstance(state, str)}


class Menus(NamedTuple):
    query: MultiSelect
    evidence: Block
    order: MultiSelect
    heuristic: Select


def in_address(s: Settings, model: Model) -> tuple[Question, Menus]:
    evidence, evidence_menu = select_evidence(s, model, model.info.evidence)
    heuristics = trees.heuristics(model)
    heuristic = s.one_of("heuristic", heuristics, trees.default_heuristic(model))
    q = Question(model, _query(s, model), evidence, trees.order_in_address(s, model), heuristic)
    names = {x: x for x in model.variables}
    hidden = {x: x for x in names if x in q.first or not (x in q.query or x in q.seen)}
    return q, Menus(
        MultiSelect("query", "Query", names, q.query, lambda new: put(query=new), "Only P(e)"),
        evidence_menu,
        MultiSelect(
            "order",
            "Eliminate these first",
            hidden,
            q.first,
            lambda new: put(order=new or None, **OF_A_TREE),
            "Pick your own order",
        ),
        Select(
            "heuristic",
            "And the rest by",
            heuristics,
            heuristic,
            lambda new: put(heuristic=new, **OF_A_TREE),
        ),
    )


@slow("Choosing the order…")
def planned(q: Question, limits: Limits) -> Plan:
    order, heuristic = q.first, q.heuristic
    if heuristic == trees.STORED:
        order, heuristic = tuple(dict.fromkeys([*order, *q.model.info.order])), DEFAULT_HEURISTIC
    return plan_query(q.model, q.query, dict(q.evidence), order, heuristic, limits)


@slow("Eliminating…")
def traced(q: Question) -> Trace:
    plan = planned(q, LIMITS)
    with room_for(_bytes(plan)):
        return elimination_trace.trace(plan, dict(q.evidence))


@slow("Eliminating without the evidence…")
def partition_function(model: Model) -> Factor | None:
    """Z, or None if it takes tables past the limit."""
    try:
        plan = plan_query(model, (), order=(), limits=LIMITS)
    except LimitError:
        return None
    with room_for(_bytes(plan)):
        return result(plan)


def _query(s: Settings, model: Model) -> tuple[str, ...]:
    """Unless one is given, the model's last variable that it does not open with as evidence."""
    given = s.get_list("query")
    if given is not None and all(x in model.variables for x in given):
        return tuple(dict.fromkeys(given))
    if given:
        s.reject("query", "name one of this model's variables.")
    names = [*model.variables, *model.info.order]
    return (next((x for x in reversed(names) if x not in model.info.evidence), names[-1]),)


def _bytes(plan: Plan) -> int:
    return BYTES_PER_TREE_ENTRY * sum(cost.largest for cost in step_costs(plan))
