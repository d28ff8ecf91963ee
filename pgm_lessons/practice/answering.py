"""A question on the screen: what it gives, the boxes for an answer, and the grader's verdict."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

from pgm_blocks.content import Block, Blocks, Stack, Text
from pgm_blocks.controls import Change, Field, Select
from pgm_blocks.text import literal
from pgm_lessons.practice.placing import placed
from pgm_practice import grade
from pgm_practice.exercise import Answer, Question
from pgm_practice.grading import Verdict
from pgm_practice.numeric import Numbers
from pgm_practice.part import Part
from pgm_practice.structures import Choice

Box = tuple[int, int]  # a part, and one of its fields
SIGNS = {"": "", "good": "✓ ", "bad": "✗ ", "unread": "? "}


@dataclass(frozen=True)
class Work:
    """A visitor's work on one question."""

    name: str  # keeps the keys of its boxes apart from those of other questions
    typed: Mapping[Box, str] = field(default_factory=dict)
    graded: Answer | None = None  # the answer that the verdict is about
    verdict: Verdict | None = None
    wrong: int = 0  # attempts before it was solved
    solved: bool = False
    shown: bool = False  # whether the solution was opened before it was solved

    @property
    def tried(self) -> bool:
        return self.solved or self.wrong > 0

    def answer(self, question: Question) -> Answer:
        return [
            [self.typed.get((p, k), "") for k in range(len(part.fields))]
            for p, part in enumerate(question.parts)
        ]

    def checked(self, question: Question) -> "Work":
        """After a press of Check. The same answer twice is one attempt."""
        answer = self.answer(question)
        if answer == self.graded:
            return self
        verdict = grade(question, answer)
        work = replace(self, graded=answer, verdict=verdict)
        if verdict.outcome == "wrong" and not self.solved:
            return replace(work, wrong=self.wrong + 1)
        return replace(work, solved=self.solved or verdict.outcome == "right")

    def revealed(self) -> "Work":
        return self if self.solved else replace(self, shown=True)

    def mark(self, box: Box) -> str:
        """The look that the last check gave a box, unless its text has changed since."""
        p, k = box
        if not (self.verdict and self.graded) or self.graded[p][k] != self.typed.get(box, ""):
            return ""
        if self.verdict.outcome == "unreadable":
            return "unread" if k in self.verdict.checks[p].unreadable else ""
        return "bad" if k in self.verdict.checks[p].wrong else "good"


Keep = Callable[[Work], Change]  # gives the change that remembers this work


def content(blocks: Blocks, look: str = "given") -> Stack:
    """A question's text, tables and graphs. The look is "given" or "worked"."""
    return Stack(placed(blocks, f"{look}_graph"), f"exercise {look}")


def boxes(question: Question, work: Work, keep: Keep) -> Stack:
    """Enter in any of them presses the button with the key "check"."""

    def write(box: Box, text: str) -> Change:
        return keep(replace(work, typed={**work.typed, box: text}))

    def control(part: Part[Any], box: Box, label: str, look: str) -> Block:
        key, text = "answer_{}_{}_{}".format(work.name, *box), work.typed.get(box, "")
        mark, on_change = work.mark(box), partial(write, box)
        label = SIGNS[mark] + label
        if isinstance(part, Choice):
            options = {name: name for name in part.names}
            return Select(key, label, options, text or None, on_change, "radio")
        return Field(
            key, label, text, on_change, part.example, enter="check", look=f"{look} {mark}"
        )

    shown: list[Block] = []
    for p, part in enumerate(question.parts):
        if len(part.fields) > 1:
            cells = [control(part, (p, k), literal(x), "cell") for k, x in enumerate(part.fields)]
            shown += [Text(part.label, "asked"), Stack(cells, f"cells across{_across(cells)}")]
        elif isinstance(part, Numbers):
            shown.append(control(part, (p, 0), f"{part.label} =", "single"))
        else:
            shown.append(control(part, (p, 0), part.label, "wide"))
    return Stack(shown, "answers")


def feedback(question: Question, work: Work) -> Text:
    """A verdict is shown only beside the answer that it is about."""
    verdict = work.verdict
    if verdict is None or work.answer(question) != work.graded:
        advice = "Enter checks your answer."
        if any(isinstance(part, Numbers) for part in question.parts):
            advice += " Fractions such as 1/3, decimal commas and rounding are fine."
        return Text(advice, "feedback")
    remarks = literal(" ".join(dict.fromkeys(check.remark for check in verdict.checks)).strip())
    if verdict.outcome == "right":
        look, text = "good", "**✓ Right.** Next draws another question."
    elif verdict.outcome == "unreadable":
        look, text = "unread", f"**? Not checked yet.** {remarks} This is not counted."
    elif mistake := verdict.mistake:
        look = f"bad mistake-{mistake.name}"  # player/progress.js reads it
        text = f"**✗ {mistake.title}.** {mistake.explanation}"
    else:
        look, text = "bad", f"**✗ Not yet.** {remarks or 'Look again at what is marked ✗.'}"
    return Text(text, f"feedback {look} reveal")


def _across(cells: Sequence[Block]) -> int:
    """How many boxes stand in a row, so that the rows are full if they can be."""
    return next((n for n in (4, 6, 3) if len(cells) % n == 0), 4)
