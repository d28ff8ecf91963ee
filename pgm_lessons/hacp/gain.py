"""What it buys: one query, answered on the ground and lifted."""

from functools import cache

import pgm_core as pgm
from pgm_blocks.content import Blocks, Columns, Item, Notice, Panel, Sentence, note
from pgm_blocks.frames import Frame, View
from pgm_blocks.layout.geometry import shortened
from pgm_blocks.tables import Line, Number, Table, listing
from pgm_blocks.text import Rich, bold, capped, literal, number, plural, sub, sup, verdict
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

ROWS, TERMS = 8, 4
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
            original = _compare(ladder.lifted(levels, 0), query.chosen, observed).ground.answer
        except pgm.PgmError as error:
            return Notice(str(error), "error"), []
        sentence = Sentence(_saving(found, query.chosen, observed), _verdict(found, original))
        return sentence, [_work(found, original), *_steps(s, found.plan)]

    def frame(level: int) -> Frame:
        sentence, work = answer(ladder.lifted(levels, level))
        panels = [Panel(work, "elimination", TITLE), population.panel(s, recipe, levels, level)]
        return Frame([sentence, Columns(panels, widths=[1.1, 1]), CAVEAT], [query, evidence])

    return View(frame, ladder.slider(s, levels))


@slow("Answering the query…")
def _compare(lifted: Lifted, query: str, observed: Observations) -> Comparison:
    return compare(lifted, query, dict(observed), LIMITS)


def _saving(found: Comparison, query: str, observed: Observations) -> Rich:
    ground, lifted = found.ground.steps, found.lifted.steps
    given = ", ".join(equations(dict(observed))) if len(observed) < 3 else "evidence"
    asked = literal(f"P({query} | {given})" if given else f"P({query})")
    if lifted < ground:
        return (
            f"{asked} takes **{ground:,} steps on the ground, and {lifted:,} lifted**. "
            "The factors of a class share a table, so steps repeat, and each is done once."
        )
    return (
        f"{asked} takes **{plural(ground, 'step')} either way**. At this ε no two "
        "steps multiply the same tables in the same way, so there is nothing to share."
    )


def _verdict(found: Comparison, original: pgm.Factor) -> Rich:
    if not found.ground.answer.is_close(found.lifted.answer):
        return verdict(False, "The answers differ")
    is_exact = original.is_close(found.lifted.answer)
    return verdict(True, "The same answer" if is_exact else "The same answer, on averaged tables")


def _work(found: Comparison, original: pgm.Factor) -> Table:
    def probabilities(answer: pgm.Factor) -> list[Number]:
        return [Number.of(answer, k) for k in range(answer.size)]

    def row(side: str, work: Work, look: str = "") -> Line:
        times = map(_milliseconds, (work.planning, work.evaluation))
        return Line([bold(side), f"**{work.steps:,}**", *times, *probabilities(work.answer)], look)

    states = (literal(f"P({x})") for x in original.variables[0].states)
    rows = [
        row("Ground", found.ground),
        row("Lifted", found.lifted, "result"),
        Line(["Not averaged", "", "", "", *probabilities(original)], "later"),
    ]
    heads = ["", "Steps", "Planning", "Evaluation", *states]
    return Table(heads, rows, "Ground against lifted", "list work")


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
