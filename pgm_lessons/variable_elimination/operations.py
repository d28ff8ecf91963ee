"""Product, sum, reduction and normalising, each on two small tables of the Student network."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from pgm_blocks.content import Blocks, Formula, Row, Sentence, Stack, Text, note
from pgm_blocks.controls import Picks, put
from pgm_blocks.frames import Frame, View
from pgm_blocks.tables import Column, Factors, states_at
from pgm_blocks.text import Rich, entry
from pgm_core import Factor
from pgm_core.explain.selection import every_assignment
from pgm_core.factors.variable import cell_at
from pgm_lessons.settings import Settings
from pgm_lessons.shared import choices

TITLES = ["Multiply", "Sum out", "Reduce", "Normalise"]
SEEN = {"S": "s1"}


class Operation(NamedTuple):
    sentence: Rich
    formula: str
    inputs: Mapping[Rich, Factor]
    sign: str  # between the entries that make up one of the result's
    head: Rich
    result: Factor
    fixed: Mapping[str, int] = {}  # the states that the evidence holds, by their index


def view(s: Settings) -> View:
    operations = _operations()

    def frame(step: int) -> Frame:
        return Frame([Stack(_shown(s, step, operations[step]), "operation")])

    return View(frame, s.steps(len(TITLES) - 1, wording=TITLES.__getitem__))


def _operations() -> list[Operation]:
    student = choices.named("student").model
    prior, score = (next(f for f in student.factors if f.child == x) for x in "IS")
    joint = prior * score
    reduced = joint.reduce(SEEN)
    return [
        Operation(
            "**Product.** The result has a row for each combination of I (Intelligence) and S "
            "(SAT score). Each entry multiplies the two entries that agree with its row.",
            r"P(I, S) = P(I) \cdot P(S \mid I)",
            {"P(I)": prior, "P(S | I)": score},
            "×",
            "P(I, S)",
            joint,
        ),
        Operation(
            "**Summing out** I, also called marginalising. Add up the rows that differ only in I. "
            "The result no longer depends on I.",
            r"P(S) = \textstyle\sum_{I} P(I, S)",
            {"P(I, S)": joint},
            "+",
            "P(S)",
            joint.marginal("S"),
        ),
        Operation(
            "**Reducing** by the evidence S = s1, a high score. Keep the rows that agree with it, "
            "and drop the column of S. No number changes.",
            r"P(I, S{=}\text{s1})",
            {"P(I, S)": joint},
            "",
            "P(I, S=s1)",
            reduced,
            {x: student.variable(x).index(state) for x, state in SEEN.items()},
        ),
        Operation(
            f"**Normalising.** The reduced entries add up to {entry(reduced.marginal([]))}, the "
            "probability of the evidence. Divide by that sum to get a distribution again.",
            r"P(I \mid S{=}\text{s1}) = P(I, S{=}\text{s1}) \; / \; P(S{=}\text{s1})",
            {"P(I, S=s1)": reduced, "P(S=s1)": reduced.marginal([])},
            "÷",
            "P(I | S=s1)",
            reduced.normalized(),
        ),
    ]


def _shown(s: Settings, step: int, op: Operation) -> Blocks:
    """The tables, with one entry of the result and those that it comes from marked."""
    made, scope = op.result, op.result.variables
    row = next((k for k in range(made.size) if s.get("entry") == f"{step}-{k}"), made.size - 1)
    fixed = {**op.fixed, **dict(zip(made.scope, cell_at(scope, row), strict=True))}
    everything = list(dict.fromkeys(v for f in op.inputs.values() for v in f.variables))
    terms = every_assignment(everything, fixed)

    def table(head: Rich, f: Factor, look: str, pick: str = "") -> Factors:
        return Factors(f.variables, [Column(head, f, look, {"lit": terms.touches(f)}, pick)])

    first, *second = (table(head, f, "in") for head, f in op.inputs.items())
    between: Sequence[Rich] = [op.sign] if second else []
    result = table(op.head, made, "result", str(step))
    numbers = [entry(terms.of(f), k) for f in op.inputs.values() for k in range(terms.n)]
    working = f"{f' {op.sign} '.join(numbers)} = " if op.sign else ""
    line = f"Row {', '.join(states_at(scope, row))}: {working}**{entry(made, row)}**"
    return [
        Sentence(op.sentence),
        Formula(op.formula),
        Row([first, *between, *second, "=" if second else "→", result], "equation"),
        Picks(lambda pick: put(entry=pick.replace(" ", "-"))),
        Text(line, "arithmetic"),
        note("Click another entry of the result to see where it comes from."),
    ]
