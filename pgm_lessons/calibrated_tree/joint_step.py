"""One clique's step of a joint query: its sentence, its formula and its tables."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from pgm_blocks.content import Blocks, Formula, Panel, Row, Sentence, Text
from pgm_blocks.controls import Picks, put
from pgm_blocks.tables import Column, Factors
from pgm_blocks.text import Rich, capped, entry, literal, series, span, sub, tex_list
from pgm_core import Calibration, Factor, Variable
from pgm_core.explain.derivation import derive
from pgm_core.inference.passing.across_cliques import Step, Worked
from pgm_core.inference.structure.tree import link
from pgm_lessons.settings import Settings

ROWS, SUB_COLUMNS, MOST_INPUTS, MOST_TERMS = 6, 12, 3, 6


class Name(NamedTuple):
    text: Rich
    tex: str


def probability(
    result: Calibration, names: Sequence[str], given: Sequence[str] = (), most: int = 4
) -> Name:
    """Such as P(C | D, e), where e stands for the evidence if there is any."""
    e = ["e"] if result.evidence else []
    words = [", ".join(capped(names, most)) or "nothing", ", ".join([*capped(given, most), *e])]
    behind = [tex_list(given, most + 1), r"\mathbf e" if e else ""]
    signs = [tex_list(names, most + 1) or r"\emptyset", ",".join(filter(None, behind))]
    text, formula = " | ".join(filter(None, words)), r" \mid ".join(filter(None, signs))
    return Name(literal(f"P({text})"), f"P({formula})")


def blocks(
    s: Settings, result: Calibration, steps: Sequence[Step], worked: Sequence[Worked], k: int
) -> Blocks:
    """A row for each entry of τ. The variables that are summed out lie across it."""
    step, tables, turn = steps[k], worked[k], {p.clique: n for n, p in enumerate(steps)}
    inputs = [(probability(result, step.own, step.given).text, tables.conditional)]
    inputs += [(sub("τ", i), worked[turn[i]].tau) for i in step.children]
    rows, pager = s.paged(tables.tau.size, ROWS, f"tau{k + 1}")
    row = next((row for row in rows if s.get("cell") == f"{k}-{row}"), rows[0])
    lit = np.arange(tables.tau.size) == row
    name = probability(result, step.keep).text if step.parent is None else sub("τ", step.clique)
    columns = [Column(head, table, "in") for head, table in inputs[:MOST_INPUTS]]
    columns.append(Column(name, tables.tau, "result", {"lit": lit}, str(k)))
    spread, title = SUB_COLUMNS // (len(columns) - 1), f"The step of clique {step.clique}"
    scope = result.tree.variables([*step.given, *step.own, *step.carried])
    line = _arithmetic(scope, [table for _, table in inputs], tables.tau, row)
    panel = [
        Row([Formula(rf"\textstyle {tex}") for tex in _formulas(result, step)]),
        Factors(tables.tau.variables, columns, rows, spread, title=title),
        Row([Text(line, "arithmetic") if line else None, pager]),
        Picks(lambda pick: put(cell=pick.replace(" ", "-"))),
    ]
    return [Sentence(_sentence(step)), Panel(panel, "using")]


def _summed_out(step: Step) -> list[str]:
    return [x for x in step.own if x not in step.keep]


def _sentence(step: Step) -> Rich:
    i, gone = step.clique, series(_summed_out(step))
    heard = ", ".join(capped([sub("τ", k) for k in step.children], 3))
    if step.parent is None:
        text = f"The **root**, clique {i}, normalises its belief, summed down to what is needed."
    else:
        text = f"Clique {i} divides its belief by μ, which makes it a **conditional table**."
    if heard:
        text += f" It multiplies in {heard}{f' and sums out {gone}' if gone else ''}."
    if step.parent is None:
        return f"{text} What is left is the answer."
    carried = series(x for x in step.keep if x not in step.given)
    return (
        f"{text} It passes the result, {sub('τ', i)}, to clique {step.parent}. Unlike a message, "
        f"that **keeps {carried}** for the query."
    )


def _formulas(result: Calibration, step: Step) -> list[str]:
    """How the clique's own table comes from its belief, and then what it passes on."""
    i, own = step.clique, probability(result, step.own, step.given, 3).tex
    unused = [x for x in result.tree.cliques[i] if x not in (*step.own, *step.given)]
    below = r"Z(\mathbf e)" if result.evidence else "Z"
    made = probability(result, step.keep, most=3).tex
    if step.parent is not None:
        below = r"\mu_{{{},{}}}".format(*link(i, step.parent))
        kept = [x for x in step.keep if x not in step.given]
        made = rf"\tau_{{{i}}} = {probability(result, kept, step.given, 3).tex}"
    first = rf"{own} = {_sum(unused)} \beta_{{{i}}} \,/\, {below}"
    if not step.children:
        return [first if step.parent is None else rf"\tau_{{{i}}} = {first}"]
    terms = capped([own, *(rf"\tau_{{{k}}}" for k in step.children)], 4, r"\ldots")
    second = rf"{made} = {_sum(_summed_out(step))} " + r" \cdot ".join(terms)
    return [f"{first},", second]


def _sum(names: Sequence[str]) -> str:
    return rf"\sum_{{{tex_list(names, 3)}}}" if names else ""


def _arithmetic(scope: Sequence[Variable], inputs: Sequence[Factor], tau: Factor, row: int) -> Rich:
    """Of the marked entry. A leaf has nothing to multiply."""
    if len(inputs) == 1:
        return ""
    cell = derive(scope, inputs, tau.variables, row)
    terms = [
        span("term", " × ".join(capped([entry(f, n) for f in cell.entries], MOST_INPUTS)))
        for n in range(min(cell.terms.n, MOST_TERMS + 1))
    ]
    return f"Marked entry: {' + '.join(capped(terms, MOST_TERMS))} = **{entry(cell.total)}**"
