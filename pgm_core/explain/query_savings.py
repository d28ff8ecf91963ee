"""One query, answered on the ground model and lifted on the compressed one, with their work."""

from collections.abc import Callable
from dataclasses import dataclass
from time import perf_counter
from typing import NamedTuple, TypeVar

from pgm_core.explain.joint import original_factors, variable_elimination
from pgm_core.factors.factor import Factor
from pgm_core.factors.model import Evidence
from pgm_core.lifting.compression import Lifted
from pgm_core.lifting.progress import Progress, unheard
from pgm_core.lifting.query import Plan, elimination_order, evaluate, plan
from pgm_core.limits import Limits
from pgm_core.parfactors.elimination import Trace
from pgm_core.parfactors.model import ParfactorModel

T = TypeVar("T")

RUNS, ENOUGH_SECONDS = 5, 0.004


class Work(NamedTuple):
    answer: Factor
    steps: int
    planning: float  # seconds
    evaluation: float


@dataclass(frozen=True)
class Comparison:
    plan: Plan
    ground: Work
    lifted: Work


def compare(
    lifted: Lifted, query: str, evidence: Evidence, limits: Limits, progress: Progress = unheard
) -> Comparison:
    """Both follow one elimination order. Lifted planning also has to find the repeated steps."""
    model, classes = lifted.model, lifted.variable_classes
    order, ordering = _timed(lambda: elimination_order(model, classes, query, limits))
    progress(0.1)
    shared, describing = _timed(lambda: plan(model, order, query, evidence))
    progress(0.2)
    answer, evaluating = _timed(lambda: evaluate(shared))
    progress(0.6)
    factors = original_factors(lifted.original, evidence)
    ground, grounding = _timed(
        lambda: variable_elimination(model, factors, order, [query]).normalized()
    )
    return Comparison(
        shared,
        Work(ground, len(order) + 1, ordering, grounding),
        Work(answer, len(shared.steps), ordering + describing, evaluating),
    )


def on_parfactors(
    model: ParfactorModel, query: str, evidence: Evidence, limits: Limits
) -> tuple[Trace, Work]:
    """By lifted variable elimination, which sees no ground variable. LimitError if it would."""
    trace, planning = _timed(
        lambda: model.start(query, evidence, limits=limits).trace(may_ground=False)
    )
    start = perf_counter()  # a table is computed only once
    answer = trace.end.answer
    return trace, Work(answer, len(trace.steps), planning, perf_counter() - start)


def step_counts(lifted: Lifted, query: str) -> tuple[int, int]:
    """Ground and lifted, with no evidence. No arithmetic is done."""
    order = elimination_order(lifted.model, lifted.variable_classes, query)
    return len(order) + 1, len(plan(lifted.model, order, query, None).steps)


def _timed(work: Callable[[], T]) -> tuple[T, float]:
    """Quick work is repeated and its best time taken, since one run is mostly noise."""
    times: list[float] = []
    while len(times) < RUNS and sum(times) < ENOUGH_SECONDS:
        start = perf_counter()
        result = work()
        times.append(perf_counter() - start)
    return result, min(times)
