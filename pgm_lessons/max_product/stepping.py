"""The messages and the traceback on the tree, with each step's tables below."""

from dataclasses import replace

from pgm_blocks.content import Blocks, Caption, Notice, Row, note
from pgm_blocks.frames import Frame, View, still
from pgm_blocks.tables import Column, Factors, compact_table, row_variables
from pgm_blocks.text import sub
from pgm_core import CliqueTree, Factor
from pgm_core.explain.guesses import winners
from pgm_core.factors.factor import table_size
from pgm_core.inference.passing.max_product import Choice, best_rows
from pgm_lessons.max_product import wording
from pgm_lessons.max_product.comparing import every_variable
from pgm_lessons.max_product.picture import tree_graphs
from pgm_lessons.max_product.run import Run, answers, compute
from pgm_lessons.message_passing.notation import delta
from pgm_lessons.message_passing.run import can_trace
from pgm_lessons.settings import Settings
from pgm_lessons.shared.evidence import Observations

ROWS, SPREAD, MOST_INPUTS = 12, 8, 3
LIT = [("now thick", "underlined: the largest")]


def view(s: Settings, tree: CliqueTree, observations: Observations, root: int) -> View:
    if not can_trace(tree):
        found = answers(tree, observations, root)
        why = f"This tree has {tree.total_size:,} table entries, too many to keep every step."
        said = wording.result(found, dict(observations))
        return still([Notice(f"{why} Here is the result."), said, *every_variable(s, found)])
    run = compute(tree, observations, root)

    def frame(step: int) -> Frame:
        body = [*tree_graphs(run, step), *wording.step_text(run, step)]
        return Frame(body, details=_working(s, run, step))

    return View(frame, s.steps(run.last_step))


def _working(s: Settings, run: Run, step: int) -> Blocks:
    if message := run.message(step):
        return _message(s, run, step, *message)
    if choice := run.choice(step):
        return _options(s, choice)
    if step:
        return every_variable(s, run.found)
    first = run.schedule[0][0] if run.schedule else run.root
    psi = run.state(0).potentials[first]
    over = row_variables(psi.variables)
    rows, pager = s.paged(table_size(over), ROWS, "rows")
    table = Factors(over, [Column(sub("ψ", first), psi)], rows, SPREAD)
    return [
        Caption(f"The potential of clique {first}, which goes first"),
        Row([table], "equation"),
        pager,
    ]


def _message(s: Settings, run: Run, step: int, i: int, j: int) -> Blocks:
    state = run.state(step)
    sent, terms, heard = state.deltas[i, j], state.summand(i, j), state.incoming(i, but=[j])
    columns = [Column(sub("ψ", i), state.potentials[i])] if heard else []
    head = "product" if heard else sub("ψ", i)
    columns += [_with_winners(head, terms, sent), Column(f"max ⇒ {delta(i, j)}", sent, "out")]
    rows, pager = s.paged(sent.size, ROWS, "rows")
    heads = {k: delta(k, i) for k in list(heard)[:MOST_INPUTS]}
    inputs = [replace(compact_table(h, heard[k], "in"), title=h) for k, h in heads.items()]
    more = [f"{len(heard) - MOST_INPUTS:,} more δ ×"] if len(heard) > MOST_INPUTS else []
    table = Factors(sent.variables, columns, rows, SPREAD, title=delta(i, j))
    how = "Multiply matching cells, then keep" if heard else "Keep"
    return [
        Caption(f"The message from {i} to {j}, in full", LIT),
        Row([*more, *(x for table in inputs for x in (table, "×")), table], "equation"),
        pager,
        note(f"{how} the largest entry of each row."),
    ]


def _options(s: Settings, choice: Choice) -> Blocks:
    table = choice.table
    rows, pager = s.paged(table.size, ROWS, "rows", first=best_rows(table)[0])
    column = _with_winners("weight", table, table.max_marginal([]))
    title = f"The entries that clique {choice.clique} can choose from"
    return [Caption(title, LIT), Row([Factors(table.variables, [column], rows)], "equation"), pager]


def _with_winners(head: str, table: Factor, maxima: Factor) -> Column:
    return Column(head, table, marks={"lit": winners(table, maxima)})
