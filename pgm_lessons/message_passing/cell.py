"""One cell of a message or a belief: choosing it, and the tables that it was made from."""

from collections.abc import Callable, Sequence

from pgm_blocks.content import Blocks, Columns, Panel, Row, Sentence, Stack, Text, note
from pgm_blocks.controls import Change, Select, put
from pgm_blocks.frames import Frame
from pgm_blocks.tables import Column, around
from pgm_blocks.text import bold, entry, literal, series, span, sub
from pgm_core import Variable
from pgm_core.factors.factor import table_size
from pgm_core.factors.variable import cell_at, describe
from pgm_lessons.message_passing import notation
from pgm_lessons.message_passing.algorithms import TITLES
from pgm_lessons.message_passing.cell_arithmetic import Arithmetic
from pgm_lessons.message_passing.run import Run
from pgm_lessons.message_passing.sending import Driver
from pgm_lessons.settings import Settings
from pgm_lessons.shared.trees import pair_text, parse_pair

FOLLOW = "step"  # as the table: whichever the current step has made
MOST_CHOICES = 500


def pick(run: Run, step: int, picked: str) -> Change:
    """A click on a cell, which reports its table and its row."""
    table, _, row = picked.partition(" ")
    return put(view="cell", table=None if table == _of_step(run, step) else table, cell=row)


def stage(s: Settings, driver: Driver) -> Callable[[int], Frame]:
    run, tree = driver.run, driver.run.tree
    options = {FOLLOW: "This step's table"}
    options |= {pair_text((i, j)): f"Message {i} → {j}" for i, j in tree.messages}
    options |= {str(i): f"Belief of clique {i}" for i in tree.cliques}
    menu = s.select("Table", "table", options, resets=["cell"])
    asked = s.whole_number("cell", 0)

    def frame(step: int) -> Frame:
        table = _of_step(run, step) if menu.chosen == FOLLOW else menu.chosen
        message, k = parse_pair(table), run.sent_by(step)
        i = message[0] if message else int(table)
        names = tree.sepset(*message) if message else tree.cliques[i]
        kept, clique = tree.variables(names), tree.variables(tree.cliques[i])
        # The next step's table may be smaller. The likeliest row is sure not to be all zeros.
        row = asked if s.get("cell") else int(run.result.marginal(names).values.argmax())
        row %= table_size(kept)
        cells = {m: Arithmetic(s, f"terms_{m}", clique, row, []) for m in driver.methods}
        if message:
            rest = run.summed_out(*message)
            how = f"adds one term for each value of {series(rest, 4)}" if rest else "has one term"
            what = f"the message {i} → {message[1]} {how}"
            shown = {m: _SENT[m](run, k, *message, cell) for m, cell in cells.items()}
        else:
            what = f"the belief of clique {i} multiplies one matching cell of each table"
            shown = {m: _BELIEF[m](run, k, i, cell) for m, cell in cells.items()}
        where = bold(describe(kept, cell_at(kept, row)))
        said = Sentence(f"At {where}, {what}. Click any cell of a δ or β to follow it.")
        body = [
            Row([menu, _row_menu(kept, row), said], "with-sentence"),
            Columns([Panel(shown[m], m, TITLES[m]) for m in shown], "reveal"),
        ]
        terms = [Stack(cell.details) for cell in cells.values() if cell.details]
        return Frame(body, details=[Columns(terms)] if terms else [])

    return frame


def _of_step(run: Run, step: int) -> str:
    """The step's message; or, with none, the belief that the nearest message touches."""
    if message := run.message(step):
        return pair_text(message)
    if not run.schedule:
        return str(min(run.tree.cliques))
    return str(run.schedule[-1][1] if step else run.schedule[0][0])


def _row_menu(kept: Sequence[Variable], row: int) -> Select:
    rows = around(row, table_size(kept), MOST_CHOICES)
    options = {str(r): describe(kept, cell_at(kept, r)) for r in rows}
    return Select("cell", "Cell", options, str(row), lambda new: put(cell=new))


def _delta(run: Run, k: int, i: int, j: int, cell: Arithmetic) -> Blocks:
    state = run.trace.sp[k]
    if (i, j) not in state.deltas:
        return [note(f"Sum-product has not sent {i} → {j} by this step.")]
    inputs = [Column(sub("ψ", i), state.potentials[i]), *notation.received(state, i, but=[j])]
    return cell.explain(inputs, Column(notation.delta(i, j), state.deltas[i, j], pick=f"{i}-{j}"))


def _sigma(run: Run, k: int, i: int, j: int, cell: Arithmetic) -> Blocks:
    sent = [step for step in run.trace.received(j) if step <= k and run.schedule[step - 1][0] == i]
    if not sent:
        return [note(f"Belief update has not sent {i} → {j} by this step.")]
    beta, sigma, mu, ratio = notation.update_columns(run, sent[-1])
    if beta.factor is not run.trace.bu[k].belief(i):
        beta = Column(f"{beta.head} {span('small', f'at step {sent[-1]},')}", beta.factor)
    a, b, quotient = (entry(column.factor, cell.row) for column in (sigma, mu, ratio))
    division = Text(f"σ / μ = {a} / {b} = **{quotient}**", "arithmetic")
    return [*cell.explain([beta], sigma, mu, ratio), division]


def _sp_belief(run: Run, k: int, i: int, cell: Arithmetic) -> Blocks:
    state, heard = run.trace.sp[k], notation.received(run.trace.sp[k], i)
    inputs = [Column(sub("ψ", i), state.potentials[i]), *heard] if heard else _factors(run, i)
    return cell.explain(inputs, Column(sub("β", i), state.belief(i), pick=str(i)))


def _bu_belief(run: Run, k: int, j: int, cell: Arithmetic) -> Blocks:
    inputs = _factors(run, j)
    if step := max((step for step in run.trace.received(j) if step <= k), default=0):
        i, _ = run.schedule[step - 1]
        inputs = [
            Column(f"{sub('β', j)} before", run.trace.bu[step - 1].belief(j)),
            Column(f"{notation.sigma(i, j)} / μ", run.update(step).ratio, pick=f"{i}-{j}"),
        ]
    return cell.explain(inputs, Column(sub("β", j), run.trace.bu[k].belief(j), pick=str(j)))


def _factors(run: Run, i: int) -> list[Column]:
    return [Column(literal(f.name), f) for f in run.assigned[i]]


_SENT, _BELIEF = {"sp": _delta, "bu": _sigma}, {"sp": _sp_belief, "bu": _bu_belief}
