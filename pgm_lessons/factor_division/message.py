"""What division does in belief update."""

from pgm_blocks.content import Blocks, Formula, Sentence, Stack
from pgm_blocks.controls import Link
from pgm_blocks.tables import Column, Factors
from pgm_blocks.text import series, sub, tex_list, verdict
from pgm_core.explain.cell_division import divide_cells
from pgm_core.factors.model import equations
from pgm_lessons.factor_division.presets import Preset, student_run


def as_message(preset: Preset, i: int, j: int) -> Blocks:
    """Slide 28: dividing a neighbour's message out of a belief gives the message back to it."""
    run, division = student_run(), divide_cells(preset.dividend, preset.divisor)
    end = run.sp[-1]
    delta, observed = end.deltas[i, j], series(equations(end.tree.model.info.evidence))
    rest = [x for x in end.tree.cliques[i] if x not in delta.scope]
    ours, theirs = sub("δ", f"{i}→{j}"), sub("δ", f"{j}→{i}")
    origin = (
        f"In the Student network with {observed}, clique {i}'s belief {sub('β', i)} includes "
        f"{theirs}, the message that clique {j} sent it. "
        f"To answer clique {j}, sum out {series(rest)} and **divide that message out again**."
    )
    others = "".join(rf" \cdot \delta_{{{k} \to {i}}}" for k in end.incoming(i, but=[j]))
    total, heard = rf"\sum_{{{tex_list(rest)}}}", rf"\delta_{{{j} \to {i}}}"
    formula = Formula(
        rf"\frac{{\phi_1}}{{\phi_2}} = \frac{{{total} \beta_{i}}}{{{heard}}} = "
        rf"\frac{{{total} \psi_{i} {others} \cdot \cancel{{{heard}}}}}{{\cancel{{{heard}}}}} = "
        rf"\delta_{{{i} \to {j}}} \quad \text{{wherever }} {heard} \neq 0"
    )
    columns = [
        Column(sub("β", i), end.belief(i)),
        Column("φ₁ = row sum", division.dividend),
        Column(f"φ₂ = {theirs}", division.divisor, "in"),
        Column("φ₁ / φ₂", division.quotient, "out", {"zero": division.zero_over_zero}),
        Column(f"{ours} by sum-product", delta, "result"),
    ]
    table = Factors(delta.variables, columns, title=f"{ours} by division")
    agree = bool((division.quotient.matches(delta) | division.zero_over_zero).all())
    outcome = f"The quotient is {ours}"
    if division.zero_over_zero.any():
        outcome += f", except at 0/0, where {sub('β', j)} is 0 whatever it receives"
    step = run.schedule.index((i, j)) + 1
    link = Link("See this message", "message-passing", {"model": "student", "step": step})
    return [Sentence(origin, verdict(agree, outcome)), Stack([formula, table, link], "as-message")]
