"""The work behind the views, done once for all visitors."""

from contextlib import suppress
from dataclasses import replace

from pgm_core import Factor, Model
from pgm_core.errors import LimitError
from pgm_core.explain.lifted_query import Question
from pgm_core.parfactors.elimination import Trace
from pgm_core.parfactors.planning import check_total
from pgm_lessons.cache import cached, slow
from pgm_lessons.heavy_jobs import BYTES_PER_TREE_ENTRY, room_for
from pgm_lessons.lifted_inference.question import LIMITS

# A model is small if it can be grounded, and answered on the ground, at once.
SMALL = replace(LIMITS, variables=500, factors=500, model_entries=300_000, tree_entries=300_000)


@slow("Running lifted elimination…")
def automatic(question: Question) -> Trace:
    return with_tables(question.start().trace())


def with_tables(trace: Trace) -> Trace:
    """They are computed before the trace is kept, so that the cache knows its size."""
    check_total(trace.entries, LIMITS)
    with room_for(BYTES_PER_TREE_ENTRY * trace.entries):
        for step in trace.steps:
            for g in step.outputs:
                _ = g.table
    return trace


@cached
def ground(question: Question) -> Model | None:
    with suppress(LimitError):
        return question.ground(SMALL)
    return None


@cached
def ground_answer(question: Question) -> Factor | None:
    with suppress(LimitError):
        return question.ground_answer(SMALL)
    return None


@cached
def ground_log_z(question: Question) -> float | None:
    with suppress(LimitError):
        return question.ground_log_z(SMALL)
    return None
