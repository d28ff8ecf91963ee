"""A step's symbols and formulas, for the screen and the handout. Lists are cut after `most`."""

import math
from collections.abc import Sequence

from pgm_blocks.content import Formula
from pgm_blocks.tables import Column
from pgm_blocks.text import Rich, capped, entry, number, sub, tex, tex_list
from pgm_core.explain.cell_division import divide_cells
from pgm_core.inference.passing.calibration import Calibration
from pgm_core.inference.passing.sum_product import SumProduct
from pgm_core.inference.structure.tree import link
from pgm_lessons.message_passing.run import Run

APART = r", \qquad "  # between two equations


def delta(i: int, j: int) -> Rich:
    return sub("δ", f"{i}→{j}")


def sigma(i: int, j: int) -> Rich:
    return sub("σ", f"{i}→{j}")


def mu(i: int, j: int) -> Rich:
    return sub("μ", _edge(i, j))


def total_mass(result: Calibration) -> str:
    """What every calibrated belief sums to."""
    return number(math.exp(min(result.log_z, 700)), result.log_z, 6)


def potential_formula(run: Run, i: int, most: int = 4) -> Formula:
    factors = _product([tex(str(f.name)) for f in run.assigned[i]], most) or "1"
    return Formula(rf"\psi_{{{i}}}{_arguments(run.tree.cliques[i], most)} = {factors}")


def start_formula(i: int, j: int | None) -> Formula:
    edge = "" if j is None else rf", \qquad \mu_{{{_edge(i, j)}}} \leftarrow 1"
    return Formula(rf"\beta_{{{i}}} \leftarrow \psi_{{{i}}}{edge}")


def sum_product_formula(run: Run, step: int, most: int = 3, with_belief: bool = False) -> Formula:
    """A message that the sender still lacks is boxed, with a question mark."""
    (i, j), deltas = run.schedule[step - 1], run.trace.sp[step].deltas
    senders = sorted(set(run.tree.neighbours[i]) - {j}, key=lambda k: ((k, i) in deltas, k))
    terms = [rf"\psi_{{{i}}}"]
    for k in senders:
        term = rf"\delta_{{{k} \to {i}}}"
        terms.append(term if (k, i) in deltas else rf"\boxed{{{term}\,?}}")
    message = rf"\delta_{{{i} \to {j}}}{_arguments(run.tree.sepset(i, j), most)}"
    formula = rf"\textstyle {message} = {_sum(run, i, j, most)} {_product(terms, most + 2)}"
    if with_belief:
        heard = sorted(run.trace.sp[step].incoming(j), key=lambda k: k != i)
        terms = [rf"\psi_{{{j}}}", *(rf"\delta_{{{k} \to {j}}}" for k in heard)]
        formula += rf"{APART}\beta_{{{j}}} = {_product(terms, most)}"
    return Formula(formula)


def update_formula(
    run: Run, step: int, most: int = 3, with_mu: bool = False, undivided: bool = False
) -> Formula:
    i, j = run.schedule[step - 1]
    sent, kept = rf"\sigma_{{{i} \to {j}}}", rf"\mu_{{{_edge(i, j)}}}"
    ratio = sent if undivided else f"{sent} / {kept}"
    lines = [
        rf"\textstyle {sent} = {_sum(run, i, j, most)} \beta_{{{i}}}",
        rf"\beta_{{{j}}} \leftarrow \beta_{{{j}}} \cdot {ratio}",
    ]
    if with_mu:
        lines.append(rf"{kept} \leftarrow {sent}")
    return Formula(APART.join(lines))


def posterior_formula(run: Run, x: str, i: int, most: int = 4) -> Formula:
    """From clique i, with its numbers."""
    rest, found = [y for y in run.tree.cliques[i] if y != x], run.result.marginal(x)
    summed = rf"\sum\nolimits_{{{tex_list(rest, most)}}}" if rest else ""
    entries = capped([entry(found, k) for k in range(min(found.size, most + 1))], most)
    given = r" \mid \text{evidence}" if run.evidence else ""
    numbers = rf"\text{{({', '.join(entries)})}}"
    return Formula(rf"\textstyle P({tex(x)}{given}) = {numbers} \propto {summed} \beta_{{{i}}}")


def received(state: SumProduct, i: int, but: Sequence[int] = (), look: str = "") -> list[Column]:
    """The δ that clique i has."""
    deltas = state.incoming(i, but).items()
    return [Column(delta(k, i), table, look, pick=f"{k}-{i}") for k, table in deltas]


def update_columns(run: Run, step: int) -> list[Column]:
    """The sender's β, its sums σ, the edge's old μ, and σ / μ with each 0/0 marked."""
    (i, j), before, update = run.schedule[step - 1], run.trace.bu[step - 1], run.update(step)
    zeros = divide_cells(update.sigma, before.mu(i, j)).zero_over_zero
    return [
        Column(sub("β", i), before.belief(i), pick=str(i)),
        Column(sigma(i, j), update.sigma, pick=f"{i}-{j}"),
        Column(mu(i, j), before.mu(i, j), "in"),
        Column("σ / μ", update.ratio, "out", {"zero": zeros}, f"{i}-{j}"),
    ]


def _arguments(names: Sequence[str], most: int) -> str:
    """Long names are left out, where they would push the rest off the line."""
    return f"({tex_list(names, most)})" if len("".join(names)) <= 4 * most else ""


def _sum(run: Run, i: int, j: int, most: int) -> str:
    rest = run.summed_out(i, j)
    return rf"\sum\nolimits_{{{tex_list(rest, most)}}}" if rest else ""


def _product(terms: list[str], most: int) -> str:
    return r" \cdot ".join(capped(terms, most, r"\ldots"))


def _edge(i: int, j: int) -> str:
    return "{},{}".format(*link(i, j))
