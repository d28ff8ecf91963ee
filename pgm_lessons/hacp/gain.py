"""What it buys: one query, answered on the ground and lifted."""

from functools import cache, partial

import pgm_core as pgm
from pgm_blocks.content import Blocks, Columns, Item, Notice, Panel, Row, Sentence, Stack, note
from pgm_blocks.frames import Frame, View
from pgm_blocks.layout.geometry import shortened
from pgm_blocks.tables import Column, Factors, Line, Table
from pgm_blocks.text import Rich, bold, capped, literal, number, plural, remark, sub, sup, verdict
from pgm_core.explain.query_savings import Comparison, Work, compare
from pgm_core.factors.model import equations
from pgm_core.lifting.compression import Lifted
from pgm_core.lifting.query import Input, Plan
from pgm_lessons.cache import cached
from pgm_lessons.hacp import levels as ladder
from pgm_lessons.hacp import population
from pgm_lessons.hacp.lists import Most, on_screen, paged_list
from pgm_lessons.hacp.sections import OURS
from pgm_lessons.limits import LIMITS
from pgm_lessons.progress import report
from pgm_lessons.settings import Settings
from pgm_lessons.shared.evidence import Observations, select_evidence
from pgm_lessons.shared.generated import recipe_of

ROWS, STATES, TERMS = 8, 12, 4
TITLE = f"Variable elimination @small{{{OURS} each distinct step once}}"
CAVEAT = note(
    "**Lifting saves evaluation**, the more so the more people and the larger their tables. "
    "Planning still walks the whole graph, and with small tables it can cost more than is "
    "saved. Only steps that multiply the same tables in the same way are shared, so the answer "
    "is exact on the averaged tables; Ground uses the model's own. The times leave out "
    "the compression."
)


def view(s: Settings, model: pgm.Model, name: str) -> View:
    recipe, levels = recipe_of(name), ladder.hierarchy(model)
    default = recipe.individual if recipe else None
    query = s.select("Query", "variable", {x: x for x in model.variables}, default)
    observed, evidence = select_evidence(s, model, {})

    @cache  # for levels with the same classes
    def answer(lifted: Lifted) -> tuple[Item, Blocks]:
        try:
            found = _compare(lifted, query.chosen, observed)
        except pgm.PgmError as error:
            return Notice(str(error), "error"), []
        sentence = Sentence(_saving(found, query.chosen, observed), _verdict(found))
        return sentence, [Row([_work(found), _answers(s, found)], "answers"), _steps(s, found.plan)]

    def frame(level: int) -> Frame:
        sentence, work = answer(ladder.lifted(levels, level))
        panels = [Panel(work, "elimination", TITLE), population.panel(s, recipe, levels, level)]
        return Frame(
            [sentence, Columns(panels, widths=[1.1, 1])], [query, evidence], details=[CAVEAT]
        )

    return View(frame, ladder.class_slider(s, levels))


@cached
def _compare(lifted: Lifted, query: str, observed: Observations) -> Comparison:
    return compare(lifted, query, dict(observed), LIMITS, partial(report, "Answering the query…"))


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


def _verdict(found: Comparison) -> Rich:
    ground, lifted = found.ground.answer, found.lifted.answer
    if ground.is_close(lifted):
        return verdict(True, "The same answer")
    moved = number(abs(ground.values - lifted.values).max(), digits=3)
    return remark(f"Averaging moved the answer by {moved}")


def _work(found: Comparison) -> Table:
    def row(side: str, work: Work, look: str = "") -> Line:
        times = map(_milliseconds, (work.planning, work.evaluation))
        return Line([bold(side), f"**{work.steps:,}**", *times], look)

    rows = [row("Ground", found.ground), row("Lifted", found.lifted, "result")]
    return Table(["", "Steps", "Planning", "Evaluation"], rows, "The work", "list work")


def _answers(s: Settings, found: Comparison) -> Stack:
    """Of many states, it opens on the one that averaging has moved most."""
    ground, lifted = found.ground.answer, found.lifted.answer
    moved = 0 if ground.is_close(lifted) else int(abs(ground.values - lifted.values).argmax())
    rows, pager = s.paged(ground.size, STATES, "states", moved, "States")
    columns = [Column("Ground", ground), Column("Lifted", lifted, "result")]
    return Stack([Factors(ground.variables, columns, rows, title="The answers"), pager])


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

    heads, steps = ["Lifted step, named after its first use", "Used"], range(len(plan.steps))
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
