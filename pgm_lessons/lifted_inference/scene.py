"""One moment of a run: both graphs, and under them the last step's tables, or the answer."""

import math
from collections.abc import Sequence

from pgm_blocks import graph as looks
from pgm_blocks.content import Caption, Columns, Figures, Item, Panel, Row, Stack, note
from pgm_blocks.graph import Graph, NodeLook
from pgm_blocks.tables import Column, Factors, Table
from pgm_blocks.text import Rich, literal, number, remark, verdict
from pgm_core import Factor
from pgm_core.explain.lifted_entry import working
from pgm_core.explain.lifted_query import Question
from pgm_core.limits import count
from pgm_core.parfactors.atoms import Group
from pgm_core.parfactors.cost import ground_size
from pgm_core.parfactors.elimination import Trace
from pgm_core.parfactors.operations.step import Step
from pgm_core.parfactors.parfactor import Parfactor
from pgm_lessons.lifted_inference import pictures, runs
from pgm_lessons.lifted_inference.question import asked
from pgm_lessons.lifted_inference.tables import arithmetic, table

PANEL, WIDE = (630, 235), (960, 235)
MOST_TABLES, MOST_LISTED, MOST_STATES = 3, 6, 6
LEGEND = [("now", "this step"), ("good", "query"), ("none", "×n: copies"), ("none", "#: counted")]
LEAVING = NodeLook("paper", looks.NOW.border, 3, looks.FADED.ink, dashed=True)


def graphs(question: Question, trace: Trace, done: int) -> Columns:
    """After this many steps."""
    state, model = trace.start.after_all(trace.steps[:done]), runs.ground(question)
    ground = model and pictures.ground_graph(model, state.parfactors, _marks(trace, done), PANEL)
    if ground:
        return Columns([parfactor_graph(trace, done, PANEL), ground])
    return Columns([parfactor_graph(trace, done, WIDE), too_large(question)], widths=[3, 1])


def parfactor_graph(trace: Trace, done: int, panel: tuple[int, int]) -> Graph:
    """Nodes keep their places, except at a step that makes new ones."""
    steps = trace.steps[:done]
    renewed = [k for k, step in enumerate(steps, 1) if _makes_nodes(step)]
    first = trace.start.after_all(steps[: max(renewed, default=0)]).parfactors
    now = trace.start.after_all(steps).parfactors
    lit = steps[-1].outputs if steps else ()
    return pictures.parfactor_graph(first, now, panel, lit, _marks(trace, done), LEGEND)


def too_large(question: Question) -> Panel:
    """In place of the ground graph."""
    size = ground_size(question.start())
    figures = [(count(size.variables), "variables"), (count(size.factors), "factors")]
    text = note("Too many to draw. Choose a smaller population to see them.")
    return Panel([Caption("On the ground"), Figures(figures), text], "unseen")


def given(parfactors: Sequence[Parfactor], look: str = "") -> Stack:
    shown = [table(g, look) for g in parfactors[:MOST_TABLES]]
    more = len(parfactors) - len(shown)
    return Stack([Row([*shown, f"and {more:,} more" if more else None], "equation")], "working")


def tables(step: Step) -> Stack:
    """What went in, and what came out."""
    if step.kind in ("split", "ground", "merge") or len(step.inputs) > 2 or not step.inputs:
        return Stack([_copies(step)], "working")
    worked = working(step)
    lit = [worked.result, *(e for t in worked.terms for e, _ in t.powers)] if worked else []
    sign = "×" if step.kind == "multiply" else "and"
    sides = [
        [part for g in parfactors for part in (sign, table(g, look, lit))][1:]
        for parfactors, look in ((step.inputs, "in"), (step.outputs, "result"))
    ]
    row = Row([*sides[0], "→", *sides[1]], "equation")
    return Stack([row, arithmetic(worked) if worked else None], "working")


def answer(question: Question, trace: Trace) -> Stack:
    """The last table, divided by its total, beside the ground answer if there is one."""
    if not question.query:
        log_z = Figures([(number(trace.end.log_z, digits=7), "ln Z")])
        return Stack([given(trace.end.constants, "in"), Row([log_z], "equation")], "working")
    lifted, ground = trace.end.answer, runs.ground_answer(question)
    columns = [Column("Lifted", lifted, "result"), *([Column("Ground", ground)] if ground else [])]
    rows = range(min(lifted.size, MOST_STATES))
    posterior = Factors(lifted.variables, columns, rows, title=literal(asked(question)))
    row: list[Item] = [table(trace.end.parfactors[0], "in"), "÷ total →", posterior]
    return Stack([Row(row, "equation")], "working")


def agreement(question: Question, lifted: Factor | float) -> Rich:
    """Of a posterior, or of ln Z."""
    if isinstance(lifted, Factor) and (ground := runs.ground_answer(question)):
        same = ground.is_close(lifted, 1e-7)
    elif isinstance(lifted, float) and (log_z := runs.ground_log_z(question)) is not None:
        same = math.isclose(log_z, lifted, abs_tol=1e-7)
    else:
        return remark("Too large to check on the ground")
    return verdict(same, "The same as on the ground" if same else "It differs on the ground")


def _makes_nodes(step: Step) -> bool:
    return step.kind in ("split", "ground", "merge") or not step.inputs


def _marks(trace: Trace, done: int) -> dict[Group, NodeLook]:
    marks = dict.fromkeys(trace.start.kept, looks.GOOD)
    step = trace.steps[done - 1] if done else None
    if step and step.group and step.inputs:
        marks[step.group] = LEAVING
    return marks


def _copies(step: Step) -> Table:
    rows = [[literal(g), count(g.groundings)] for g in step.outputs]
    more = len(rows) - MOST_LISTED
    foot = f"and {more:,} more" if more > 0 else ""
    heads = ["Parfactor after this step", "Factors that it stands for"]
    return Table(heads, rows[:MOST_LISTED], "The new parfactors", "list copies", foot=foot)
