"""The verdict on an answer."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from pgm_core import PgmError
from pgm_practice.exercise import Answer, Question
from pgm_practice.part import Check, Mistake


class Verdict(NamedTuple):
    outcome: Literal["right", "wrong", "unreadable"]
    checks: Sequence[Check]  # one for each part
    mistake: Mistake | None = None


def grade(question: Question, answer: Answer) -> Verdict:
    """If any box cannot be read, nothing is said about the others: that is not yet an attempt."""
    boxes = [len(part.fields) for part in question.parts]
    if [len(texts) for texts in answer] != boxes or any(isinstance(t, str) for t in answer):
        raise PgmError(f"An answer has a list of texts for each part, here of lengths {boxes}.")
    checks = [part.check(texts) for part, texts in zip(question.parts, answer, strict=True)]
    if any(check.unreadable for check in checks):
        return Verdict("unreadable", [check if check.unreadable else Check() for check in checks])
    if not any(check.wrong for check in checks):
        return Verdict("right", checks)

    def explained(mistake: Mistake) -> int:
        """How many parts are as this mistake would leave them."""
        return sum(
            mistake in check.fits if mistake in part.mistakes else not check.wrong
            for part, check in zip(question.parts, checks, strict=True)
        )

    suspects = [m for m in question.mistakes if any(c.wrong and m in c.fits for c in checks)]
    return Verdict("wrong", checks, max(suspects, key=explained, default=None))
