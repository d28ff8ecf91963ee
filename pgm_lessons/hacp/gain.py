"""What it buys: one query, answered on the ground and lifted."""

from dataclasses import replace
from functools import cache

import pgm_core as pgm
from pgm_blocks.content import Blocks, Columns, Item, Notice, Panel, Sentence, note
from pgm_blocks.frames import Frame, View
from pgm_blocks.layout.geometry import shortened
from pgm_blocks.tables import Line, Number, Table, Whole, listing
from pgm_blocks.text import Rich, capped, literal, number, plural, sub, sup, verdict
from pgm_core.explain.query_savings import Comparison, Work, compare
from pgm_core.factors.model import equations
from pgm_core.lifting.compression import Lifted
from pgm_core.lifting.query import Input, Plan
from pgm_lessons.cache import slow
from pgm_lessons.hacp import levels as ladder
from pgm_lessons.hacp import population
from pgm_lessons.hacp.sections import OURS
from pgm_lessons.limits import LIMITS
from pgm_lessons.settings import Settings
from pgm_lessons.shared.evidence import Observations, select_evidence
from pgm_lessons.shared.generated import recipe_of

ROWS, TERMS, STATES = 8, 4, 3
TITLE = f"Variable elimination @small{{{OURS} each distinct step once}}"
CAVEAT = note(
    "**Lifting saves evaluation**, the more so the more people and the larger their tables. "
    "Planning still walks the whole graph, and with small tables it can cost more than is "
    "saved. Only steps that multiply the same tables in the same way are shared, so the answer "
    "is exact on the compressed model. The times leave out the compression."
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
        return _sentence(found, query.chosen, observed), [_work(found), *_steps(s, found.plan)]

    def frame(level: int) -> Frame:
        sentence, work = answer(ladder.lifted(levels, level))
        panels = [Panel(work, "elimination", TITLE), population.panel(s, recipe, levels, level)]
        return Frame([sentence, Columns(panels, widths=[1.1, 1]), CAVEAT], [query, evidence])

    return View(frame, ladder.slider(s, levels))


@slow("Answering the query…")
def _compare(lifted: Lifted, query: str, observed: Observations) -> Comparison:
    return compare(lifted, query, dict(observed), LIMITS)


def _sentence(found: Comparison, query: str, observed: Observations) -> Sentence:
    ground, lifted = found.ground, found.lifted
    given = ", ".join(equations(dict(observed))) if len(observed) < 3 else "evidence"
    asked = literal(f"P({query} | {given})" if given else f"P({query})")
    if lifted.steps < ground.steps:
        text = (
            f"{asked} takes **{ground.steps:,} steps on the ground, and {lifted.steps:,} lifted**. "
            "The factors of a class share a table, so steps repeat, and each is done once."
        )
    else:
        text = (
            f"{asked} takes **{plural(ground.steps, 'step')} either way**. At this ε no two "
            "steps multiply the same tables in the same way, so there is nothing to share."
        )
    same = ground.answer.is_close(lifted.answer)
    return Sentence(text, verdict(same, "The same answer" if same else "The answers differ"))


def _work(found: Comparison) -> Table:
    def row(side: str, work: Work, states: int, look: str = "") -> Line:
        times = map(_milliseconds, (work.planning, work.evaluation))
        answer = (Number.of(work.answer, k) for k in range(states))
        return Line([f"**{side}**", f"**{work.steps:,}**", *times, *answer], look)

    def table(states: int) -> Table:
        rows = [row("Ground", found.ground, states), row("Lifted", found.lifted, states, "result")]
        return Table(heads[: 4 + states], rows, "Ground against lifted", "list work")

    names = found.lifted.answer.variables[0].states
    heads = ["", "Steps", "Planning", "Evaluation", *(literal(f"P({x})") for x in names)]
    if len(names) <= STATES:
        return table(len(names))
    whole = Whole(2, len(heads), lambda: table(len(names)))
    foot = f"{STATES} of {len(names):,} states. The download has all."
    return replace(table(STATES), foot=foot, whole=whole)


def _milliseconds(seconds: float) -> str:
    return f"{number(1000 * seconds, digits=2 if seconds < 0.01 else 3)} ms"


def _steps(s: Settings, plan: Plan) -> Blocks:
    def row(k: int) -> Line:
        step, repeats = plan.steps[k], plan.repeats[k]
        terms = [_term(plan, item, copies) for item, copies in step.inputs.items()]
        product = " · ".join(capped(terms, TERMS, f"{len(terms) - TERMS:,} more")) or "1"
        if step.variable is None:
            formula = f"answer ∝ {product}"
        else:
            result = _term(plan, Input(len(plan.tables) + k, step.scope), 1)
            formula = f"{result} = {sub('Σ', step.variable)} {product}"
        if repeats == 1:
            return Line([formula, "×1"])
        return Line([formula, f"**×{repeats:,}**"], "current")

    heads, steps = ["Lifted step, named after its first use", "Used"], range(len(plan.steps))
    page, pager = s.paged(len(steps), ROWS, "steps")
    return [listing(heads, steps, row, page, "The lifted steps"), pager]


def _term(plan: Plan, item: Input, copies: int) -> Rich:
    arguments = literal(f"({', '.join(item.scope)})")
    if item.table >= len(plan.tables):
        text = sub("τ", item.table - len(plan.tables) + 1) + arguments
    elif not (name := str((table := plan.tables[item.table]).name)).endswith((")", "]")):
        text = literal(shortened(name)) + arguments
    elif item.scope == table.scope:  # a name such as P(G | I) has its arguments already
        text = literal(name)
    else:
        text = f"[the table of {literal(name)}]{arguments}"
    return sup(text, f"{copies:,}") if copies > 1 else text
