"""What stands under the tree: each algorithm's formula, filled in, and a line about it."""

from pgm_blocks.content import Columns, Formula, Panel, Row, note
from pgm_blocks.text import Rich, literal, plural, series, sub
from pgm_core.errors import listed
from pgm_lessons.message_passing import notation
from pgm_lessons.message_passing.algorithms import TITLES, Methods
from pgm_lessons.message_passing.notation import delta
from pgm_lessons.message_passing.run import Run


def formulas(run: Run, step: int, methods: Methods) -> Columns:
    """For the start, or for a message."""
    made = {"sp": _sum_product, "bu": _belief_update}
    parts = {m: made[m](run, step) for m in methods}
    widths = (1.4, 1) if len(methods) > 1 and not step else ()  # a potential can be long
    return Columns([panel(TITLES[m], *parts[m], m) for m in methods], widths=widths)


def panel(title: Rich, formula: Formula, remark: Rich, look: str = "") -> Panel:
    """A narrow panel has room for one equation on each line."""
    equations = [Formula(rf"\textstyle {tex}") for tex in formula.tex.split(notation.APART)]
    return Panel([Row(equations), note(remark)], f"rule {look}", title)


def _sum_product(run: Run, step: int) -> tuple[Formula, Rich]:
    if not (message := run.message(step)):
        i, _ = run.example
        return notation.potential_formula(run, i), _about_the_potential(run, i)
    i, j = message
    if run.trace.is_early(step):
        return notation.sum_product_formula(run, step), _not_ready(run, step)
    formula = notation.sum_product_formula(run, step, with_belief=True)
    if (i, j) in run.trace.sp[step - 1].deltas:
        return formula, "**Nothing new.** The same inputs give the same δ, which replaces itself."
    if (j, i) in run.trace.sp[step].deltas:
        return formula, f"{delta(j, i)} is **left out** of the message: {j} knows that already."
    return (
        formula,
        "δ is the **message**. A **belief** β is the potential ψ times every δ received.",
    )


def _about_the_potential(run: Run, i: int) -> Rich:
    x = next((x for x in run.evidence if run.takes(x) == i), None)
    if x is None:
        return "A clique's **potential** ψ is the product of its own factors, or 1 if it has none."
    said = "The **potential** ψ is a product of factors."
    if not isinstance(state := run.evidence[x], str):
        return f"{said} λ weighs each state of {literal(x)}."
    observed = literal(f"{x} = {state}")
    return f"{said} 1[…] is 1 where {observed}, and 0 elsewhere."


def _not_ready(run: Run, step: int) -> Rich:
    (i, j), progress = run.schedule[step - 1], run.trace.sp[step].progress
    said = f"Sum-product **cannot send** {i} → {j}."
    if early := [k for k in progress.waiting_for(i, j) if (k, i) in run.schedule[:step]]:
        said += f" What {listed(early)} sent before came too early to count."
    return f"{said} Ready now: **{series((f'{a} → {b}' for a, b in progress.due()), 4)}**."


def _belief_update(run: Run, step: int) -> tuple[Formula, Rich]:
    if not run.message(step):
        said = "A **belief** β starts as the potential ψ. An edge's μ keeps its last message."
        return notation.start_formula(*run.example), said
    zeros = int(notation.update_columns(run, step)[-1].marks["zero"].sum())
    return notation.update_formula(run, step), _about_the_ratio(run, step, zeros)


def _about_the_ratio(run: Run, step: int, zeros: int) -> Rich:
    i, j = run.schedule[step - 1]
    crossed, beta = {(i, j), (j, i)}.intersection(run.schedule[: step - 1]), sub("β", j)
    if (i, j) in crossed and run.trace.changes_nothing(step):
        ones = "all ones, or 0/0" if zeros else "all ones"
        return f"**Nothing new.** σ equals μ, so σ/μ is {ones}, and {beta} stays as it was."
    if run.trace.is_early(step):
        return f"σ is what {i} knows so far. μ keeps it, so that a later σ can **replace** it."
    if (i, j) in crossed:
        return "μ is the last σ on this edge. **Dividing** it out passes on only the news."
    if zeros:
        return (
            f"In {plural(zeros, 'row')}, **0/0 = 0** and σ/μ need not equal {delta(i, j)}. "
            f"No harm: μ = 0 means that {beta} is already 0 there."
        )
    if crossed:
        return f"μ is what {j} sent earlier. **Dividing** it out leaves just {delta(i, j)}."
    return f"σ sums the belief. Nothing has crossed this edge, so μ = 1 and σ/μ = {delta(i, j)}."
