"""Lifted variable elimination, one operation at a time."""

import math

from pgm_blocks.content import Item, Sentence, Stack
from pgm_blocks.frames import Frame, View
from pgm_blocks.tables import Cells, Line, around, listing
from pgm_blocks.text import Rich, bold, literal, number, plural
from pgm_core.explain.lifted_query import Question
from pgm_core.limits import count
from pgm_core.parfactors.elimination import Trace, refuse_zero
from pgm_core.parfactors.operations.step import Step
from pgm_lessons.lifted_inference import runs, scene
from pgm_lessons.lifted_inference.question import asked
from pgm_lessons.settings import Settings

LISTED = 12


def view(s: Settings, question: Question) -> View:
    trace = runs.automatic(question)
    last = len(trace.steps) + 1

    def frame(k: int) -> Frame:
        if k == 0:
            sentence, work = Sentence(_opening(question)), scene.given(trace.start.parfactors)
        elif k == last:
            sentence, work = finished(question, trace), scene.answer(question, trace)
        else:
            sentence, work = said(trace.steps[k - 1]), scene.tables(trace.steps[k - 1])
        pictures = scene.graphs(question, trace, min(k, last - 1))
        return Frame([Stack([sentence, pictures, work], "lifted")], details=[history(trace, k)])

    return View(frame, s.steps(last))


def said(step: Step) -> Sentence:
    return Sentence(f"{bold(step.title + '.')} {literal(step.why)}")


def finished(question: Question, trace: Trace) -> Sentence:
    if not question.query:
        log_z = refuse_zero(trace.end.log_z)
        z = number(math.exp(min(log_z, 700)), log_z)
        text = f"No atom is left. The product of the remaining numbers is **Z = {z}**."
        return Sentence(text, scene.agreement(question, log_z))
    answer = trace.end.answer
    first = asked(question, answer.variables[0].states[0])
    value = number(float(answer.values[0]), float(answer.log_values[0]))
    text = (
        f"Only the query is left. Divide by the total: {bold(f'{first} = {value}')}. "
        f"That took {plural(len(trace.steps), 'operation')}, which computed "
        f"{count(trace.entries)} table entries."
    )
    return Sentence(text, scene.agreement(question, answer))


def history(trace: Trace, now: int) -> Item:
    """The list of operations, with the one of this number marked."""

    def row(k: int) -> Cells:
        step = trace.steps[k]
        result = literal(step.outputs[0]) if len(step.outputs) == 1 else ""
        cells = [str(k + 1), literal(step.title), result or plural(len(step.outputs), "parfactor")]
        look = "current" if k + 1 == now else "later" if k >= now else ""
        return Line([*cells, count(step.entries)], look)

    steps, heads = range(len(trace.steps)), ["Step", "Operation", "Result", "Entries"]
    shown = around(now - 1, len(steps), LISTED)
    return listing(heads, steps, row, shown, "The operations") if steps else None


def _opening(question: Question) -> Rich:
    which = "every other" if question.query else "every"
    return (
        f"To get {bold(asked(question))}, {which} atom has to go. Each operation works on "
        "one parfactor's table, and so on all its copies at once."
    )
