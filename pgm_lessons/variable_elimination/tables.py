"""The tables of a step, and the arithmetic of one of their rows."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from pgm_blocks.content import Blocks, Row, Text, note
from pgm_blocks.controls import Picks, put
from pgm_blocks.tables import Column, Factors, states_at
from pgm_blocks.text import Rich, capped, entry, literal, span, sub
from pgm_core import Factor
from pgm_core.explain.derivation import derive
from pgm_core.explain.elimination_trace import Trace
from pgm_core.explain.selection import every_assignment
from pgm_core.factors.factor import ones, product, table_size
from pgm_core.limits import count
from pgm_lessons.settings import Settings
from pgm_lessons.variable_elimination import notation
from pgm_lessons.variable_elimination.notation import Name

ROWS = 8
SUB_COLUMNS = 15  # of a step's inputs and product together
MOST_INPUTS, MOST_TERMS = 4, 4
MOST_MARKED = 100_000  # entries of a table in which the evidence's cells are marked


def elimination(s: Settings, run: Trace, names: Sequence[Name], k: int) -> Blocks:
    """A row for each entry of τ. The states of the variable that goes lie across it."""
    step, psi, tau = run.plan.steps[k], run.products[k], run.tables[len(run.plan.factors) + k]
    rows, pager = s.paged(tau.size, ROWS, f"tau{k + 1}")
    row = _chosen_row(s, k, rows)
    cell = derive(step.cluster, [run.tables[i] for i in step.inputs], step.kept, row)
    columns = [Column(sub("τ", k + 1), tau, "result", {"lit": one_cell(tau, row)}, str(k))]
    if psi is not None:
        made = Column(sub("ψ", k + 1), psi, "out", {"lit": cell.terms.touches(psi)})
        most = np.clip(SUB_COLUMNS // len(step.cluster[-1].states) - 1, 2, MOST_INPUTS)
        columns = [*_inputs(run, names, k, int(most)), made, *columns]
    spread = max(3, SUB_COLUMNS // max(len(columns) - 1, 1))
    table = Factors(step.kept, columns, rows, spread, title=f"Eliminating {literal(step.variable)}")
    terms = [
        span("term", _product_of([entry(f, n) for f in cell.entries[: MOST_INPUTS + 1]]))
        for n in range(min(cell.terms.n, MOST_TERMS + 1))
    ]
    at = Name("τ", [[state] for state in states_at(step.kept, row)], k + 1)
    line = f"{at.text} = {' + '.join(capped(terms, MOST_TERMS))} = **{entry(cell.total)}**"
    hint = f"Click another entry of {at.short} to see its sum." if tau.size > 1 else ""
    hint += span("narrow", " Swipe the table for its other columns.")
    if psi is None:
        hint += f" The {count(table_size(step.cluster))} entries of ψ are too many to keep."
    return [
        table,
        Picks(lambda pick: put(cell=pick.replace(" ", "-"))),
        Text(line, "arithmetic"),
        Row([note(hint), pager], "hint"),
    ]


def answer(s: Settings, run: Trace, names: Sequence[Name], made: Name, asked: Name) -> Blocks:
    """What is left, its product, and that divided by its sum."""
    k, query = len(run.plan.steps) - 1, run.plan.steps[-1].cluster
    rows, pager = s.paged(table_size(query), ROWS, "answer")
    columns = [
        *(_inputs(run, names, k, MOST_INPUTS - 1) if len(run.plan.steps[k].inputs) > 1 else []),
        Column(made.text, run.tables[-1], "out"),
    ]
    if asked == made:
        columns[-1] = replace(columns[-1], look="result")
    elif query:
        columns.append(Column(asked.text, run.posterior, "result"))
    return [Factors(query, columns, rows, title="The answer"), pager]


def reduction(f: Factor, seen: dict[str, str]) -> Factors:
    """The observed variables lie across the table, and the column that stays is marked."""
    reduced, before = f.reduce(seen), notation.of_factor(f, {}).text
    fixed = {v.name: v.index(seen[v.name]) for v in f.variables if v.name in seen}
    marks = {"lit": every_assignment(f.variables, fixed).touches(f)} if f.size < MOST_MARKED else {}
    columns = [Column(before, f, "in", marks), Column("Reduced", reduced, "result")]
    rows = range(min(reduced.size, ROWS))
    return Factors(reduced.variables, columns, rows, spread=4, title=f"Reducing {before}")


def weights(f: Factor, name: Name) -> Factors:
    """A likelihood, or the indicator of an observed variable of the query."""
    return Factors(f.variables, [Column(name.text, f, "result")], range(min(f.size, ROWS)))


def one_cell(f: Factor, row: int) -> NDArray[np.bool_]:
    """A mark on one entry."""
    marked = np.zeros(f.size, dtype=bool)
    marked[row] = True
    return marked


def _inputs(run: Trace, names: Sequence[Name], k: int, most: int) -> list[Column]:
    """If there are too many, the last column is the product of all the rest."""
    inputs = run.plan.steps[k].inputs
    shown = inputs if len(inputs) <= most else inputs[: most - 1]
    heads = {
        i: names[i].brief if len(names[i].text) > notation.LONGEST else names[i] for i in shown
    }
    columns = [Column(name.text, run.tables[i], "in") for i, name in heads.items()]
    if rest := [run.tables[i] for i in inputs[len(shown) :]]:
        columns.append(Column(f"The other {len(rest):,}", product(ones([]), rest), "in"))
    return columns


def _chosen_row(s: Settings, k: int, rows: range) -> int:
    """The parameter `cell` has a step and a row. Without one on this page, take the first."""
    return next((row for row in rows if s.get("cell") == f"{k}-{row}"), rows[0])


def _product_of(entries: Sequence[str]) -> Rich:
    return " × ".join(capped(entries, MOST_INPUTS)) or "1"
