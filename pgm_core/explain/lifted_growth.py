"""What a query costs, and what it answers, as one population grows."""

from collections.abc import Iterable
from contextlib import suppress

from pgm_core.errors import LimitError, PgmError
from pgm_core.explain.lifted_query import Question
from pgm_core.factors.factor import Factor
from pgm_core.parfactors.cost import Cost, cost


def costs(question: Question, name: str, sizes: Iterable[int]) -> dict[int, Cost]:
    """By size, leaving out any that lacks an object which the question names."""
    found: dict[int, Cost] = {}
    limits = question.limits
    for n in sizes:
        with suppress(PgmError):
            model = question.with_size(name, n).model
            is_stuck = any(c.lifted_entries is None for c in found.values())
            found[n] = cost(model, question.query, question.evidence, limits, lifted=not is_stuck)
    return found


def answers(
    question: Question, name: str, sizes: Iterable[int]
) -> tuple[dict[int, Factor], dict[int, str]]:
    """The answer at each size that has one, and the reason at each other. Sizes must rise."""
    found, reasons, too_large = dict[int, Factor](), dict[int, str](), ""
    for n in sizes:
        if too_large:
            reasons[n] = too_large
            continue
        try:
            found[n] = question.with_size(name, n).start().trace().end.answer
        except PgmError as error:
            reasons[n] = str(error)
            too_large = f"Already at {n:,}: {error}" if isinstance(error, LimitError) else ""
    return found, reasons
