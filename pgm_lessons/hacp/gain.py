"""What it buys: one query, answered on the original model and on the compressed one."""

from decimal import ROUND_CEILING, Context

import pgm_core as pgm
from pgm_blocks.content import Caption, Columns, Figures, Notice, Panel, Row, Sentence, Stack, note
from pgm_blocks.frames import Frame, View
from pgm_blocks.layout.geometry import shortened
from pgm_blocks.tables import Column, Factors, Line, Table
from pgm_blocks.text import (
    Rich,
    bold,
    capped,
    entry,
    literal,
    number,
    plural,
    remark,
    sub,
    sup,
    verdict,
)
from pgm_core.explain.query_savings import Comparison, Work
from pgm_core.factors.model import equations
from pgm_core.lifting.certificate import certified_deviation
from pgm_core.lifting.compression import Lifted
from pgm_core.lifting.query import Input, Plan
from pgm_lessons.cache import cached
from pgm_lessons.hacp import engine, population
from pgm_lessons.hacp import levels as ladder
from pgm_lessons.hacp.lists import Most, on_screen, paged_list
from pgm_lessons.hacp.sections import OURS
from pgm_lessons.hacp.waiting import within_level
from pgm_lessons.heavy_jobs import BYTES_PER_TREE_ENTRY, room_for
from pgm_lessons.settings import Settings
from pgm_lessons.shared.evidence import Observations, select_evidence
from pgm_lessons.shared.generated import recipe_of
from pgm_lessons.shared.trees import default_tree

ROWS, STATES, TERMS = 8, 12, 4
_UP = Context(prec=3, rounding=ROUND_CEILING)  # a bound is never rounded down
TITLE = f"One query, two models @small{{{OURS}}}"
CAVEAT = note(
    "**Ground** is variable elimination on the model's own tables. The others are exact on the "
    "averaged tables. **Shared steps** does each distinct step once, on any graph, but its "
    "planning still walks the whole graph. **Parfactors** is lifted variable elimination, whose "
    "work follows the number of classes, and not of people; each split, product and sum is a "
    "step there. The times leave out the compression, and writing the classes as parfactors."
)


def view(s: Settings, model: pgm.Model, name: str) -> View:
    recipe, levels = recipe_of(name), ladder.hierarchy(model)
    default = recipe.individual if recipe else None
    query = s.select("Query", "variable", {x: x for x in model.variables}, default)
    observed, evidence = select_evidence(s, model, {})

    def frame(level: int) -> Frame:
        lifted, settings = ladder.lifted(levels, level), [query, evidence]
        growing = population.panel(s, recipe, levels, level)
        try:
            found = engine.comparison(lifted, query.chosen, observed)
        except pgm.PgmError as error:
            return Frame([Notice(str(error), "error"), growing], settings)
        run = engine.run(lifted, query.chosen, observed)
        answers = found.ground.answer, _compressed(found, run)
        work = [
            _figures(*answers, _bound(lifted)),
            Row([_work(found, run), _answers(s, *answers)], "answers"),
            *engine.offer(name, lifted, level, run, query.chosen, observed),
        ]
        sentence = Sentence(_saving(found, query.chosen, observed), _verdict(*answers))
        panels = Columns([Panel(work, "elimination", TITLE), growing], widths=[1.1, 1])
        steps = Columns([_steps(s, found.plan), engine.operations(s, run)])
        return Frame([sentence, panels], settings, details=[steps, CAVEAT])

    return View(frame, ladder.class_slider(s, levels))


@cached
def _bound(lifted: Lifted) -> float:
    """The certificate, in its looser form if the model is too large for a clique tree."""
    try:
        tree = default_tree(lifted.original)
    except pgm.PgmError:
        tree = None
    with room_for(BYTES_PER_TREE_ENTRY * tree.total_size if tree else 0):
        return certified_deviation(lifted.original, lifted.model, tree, within_level)


def _compressed(found: Comparison, run: engine.Run | str) -> pgm.Factor:
    if isinstance(run, str):
        return found.lifted.answer
    return pgm.Factor(found.lifted.answer.variables, run.work.answer.values)


def _figures(original: pgm.Factor, compressed: pgm.Factor, bound: float) -> Stack:
    k, (x,) = _most_moved(original, compressed), original.variables
    figures = [
        (entry(original, k), "the original model's answer"),
        (entry(compressed, k), "the compressed model's answer"),
        (number(float(_UP.create_decimal(repr(bound)))), "the bound on their difference"),
    ]
    event = shortened(x.name), shortened(x.states[k])
    return Stack(
        [Caption("The probability that {} = {}".format(*event)), Figures(figures)], "three"
    )


def _most_moved(original: pgm.Factor, compressed: pgm.Factor) -> int:
    """The first state that moves as far as any."""
    moves = abs(original.values - compressed.values)
    return 0 if original.is_close(compressed) else int((moves >= 0.999999 * moves.max()).argmax())


def _saving(found: Comparison, query: str, observed: Observations) -> Rich:
    ground, lifted = found.ground.steps, found.lifted.steps
    given = ", ".join(equations(dict(observed))) if len(observed) < 3 else "evidence"
    asked = literal(f"P({query} | {given})" if given else f"P({query})")
    if lifted < ground:
        return (
            f"{asked} takes **{ground:,} steps on the ground, and {lifted:,} lifted**. "
            "Where factors share a table, steps repeat, and each is done once."
        )
    return (
        f"{asked} takes **{plural(ground, 'step')} either way**. At this ε no two "
        "steps multiply the same tables in the same way, so there is nothing to share."
    )


def _verdict(ground: pgm.Factor, lifted: pgm.Factor) -> Rich:
    if ground.is_close(lifted):
        return verdict(True, "The same answer")
    moved = number(abs(ground.values - lifted.values).max(), digits=3)
    return remark(f"Averaging moved the answer by {moved}")


def _work(found: Comparison, run: engine.Run | str) -> Table:
    def row(side: str, work: Work, look: str = "") -> Line:
        times = map(_milliseconds, (work.planning, work.evaluation))
        return Line([bold(side), f"**{work.steps:,}**", *times], look)

    rows = [row("Ground", found.ground)]
    if isinstance(run, str):
        rows.append(row("Shared steps", found.lifted, "result"))
    else:
        rows += [row("Shared steps", found.lifted), row("Parfactors", run.work, "result")]
    return Table(["", "Steps", "Planning", "Evaluation"], rows, "The work", "list work")


def _answers(s: Settings, original: pgm.Factor, compressed: pgm.Factor) -> Stack:
    """Of many states, it opens on the one that averaging has moved most."""
    moved = _most_moved(original, compressed)
    rows, pager = s.paged(original.size, STATES, "states", moved, "States")
    columns = [Column("Original", original), Column("Compressed", compressed, "result")]
    return Stack([Factors(original.variables, columns, rows, title="The answers"), pager])


def _milliseconds(seconds: float) -> str:
    return f"{number(1000 * seconds, digits=2 if seconds < 0.01 else 3)} ms"


def _steps(s: Settings, plan: Plan) -> Stack:
    def row(k: int, most: Most) -> Line:
        step, repeats = plan.steps[k], plan.repeats[k]
        terms = [_term(plan, item, copies, most) for item, copies in step.inputs.items()]
        product = " · ".join(capped(terms, most(TERMS), f"{len(terms) - TERMS:,} more")) or "1"
        if step.variable is None:
            formula = f"answer ∝ {product}"
        else:
            result = _term(plan, Input(len(plan.tables) + k, step.scope), 1, most)
            formula = f"{result} = {sub('Σ', step.variable)} {product}"
        if repeats == 1:
            return Line([formula, "×1"])
        return Line([formula, f"**×{repeats:,}**"], "current")

    heads, steps = ["Shared step, named after its first use", "Used"], range(len(plan.steps))
    return paged_list(s, "steps", "The lifted steps", heads, steps, row, ROWS)


def _term(plan: Plan, item: Input, copies: int, most: Most) -> Rich:
    arguments = literal(f"({', '.join(item.scope)})")
    if item.table >= len(plan.tables):
        text = sub("τ", item.table - len(plan.tables) + 1) + arguments
    elif not (name := str((table := plan.tables[item.table]).name)).endswith((")", "]")):
        text = literal(shortened(name) if most is on_screen else name) + arguments
    elif item.scope == table.scope:  # a name such as P(G | I) has its arguments already
        text = literal(name)
    else:
        text = f"[the table of {literal(name)}]{arguments}"
    return sup(text, f"{copies:,}") if copies > 1 else text
