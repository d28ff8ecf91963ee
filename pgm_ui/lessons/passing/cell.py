"""One cell of a message or a belief, with the products and the sum that made it."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

import streamlit as st

from pgm_core import Factor, Variable
from pgm_core.explain.derivation import Derivation, derive
from pgm_core.explain.selection import Selection
from pgm_core.factors.factor import table_size
from pgm_core.factors.variable import cell_at, describe
from pgm_core.inference.passing.state import assigned_factors
from pgm_core.inference.structure.tree import link
from pgm_ui import blocks, url
from pgm_ui.export.sheets import Rounded
from pgm_ui.lessons import trees
from pgm_ui.lessons.passing.listings import TITLES
from pgm_ui.lessons.passing.run import Run
from pgm_ui.tables import Column, around, factor_table, list_part, paged, side_by_side
from pgm_ui.text import entry, escape, plural, series, sub

FOLLOW = "step"  # as the table: whichever the current step has made
MOST_INPUTS, MOST_TERMS, MOST_CHOICES, ROWS = 4, 6, 500, 6


def pick(run: Run, step: int, picked: str) -> None:
    """A click on a cell, which reports its table and its row."""
    table, _, row = picked.partition(" ")
    url.put(view="cell", table=None if table == _of_step(run, step) else table, cell=row)


def show(run: Run, step: int) -> None:
    tree, k = run.tree, run.sent_by(step)
    *controls, said = st.columns([2, 2.4, 6], vertical_alignment="bottom")
    with controls[0]:
        options = {FOLLOW: "This step's table"}
        options |= {trees.pair_text((i, j)): f"Message {i} → {j}" for i, j in tree.messages}
        options |= {str(i): f"Belief of clique {i}" for i in tree.cliques}
        table = url.select("Table", "table", options, FOLLOW, resets=["cell"])
    table = _of_step(run, step) if table == FOLLOW else table
    message = trees.parse_pair(table)
    kept = tree.variables(tree.sepset(*message) if message else tree.cliques[int(table)])
    with controls[1]:
        row = _select_row(kept, _likeliest(run, kept))
    where = f"<b>{escape(describe(kept, cell_at(kept, row)))}</b>"
    with said:
        if message:
            rest = [x for x in tree.cliques[message[0]] if x not in tree.sepset(*message)]
            how = f"adds one term for each value of {series(rest, 4)}" if rest else "has one term"
            what = f"the message {message[0]} → {message[1]} {how}"
        else:
            what = f"the belief of clique {table} multiplies one matching cell of each table"
        blocks.sentence(f"At {where}, {what}. Click any cell of a δ, σ or β to follow it.")
    for column, method in zip(st.columns(2), ("sp", "bu"), strict=True):
        with blocks.panel(column, method, TITLES[method]):
            if message:
                (_delta if method == "sp" else _sigma)(run, k, *message, row)
            else:
                (_sp_belief if method == "sp" else _bu_belief)(run, k, int(table), row)


def _of_step(run: Run, step: int) -> str:
    """The step's message; or, with none, the belief that the nearest message touches."""
    if message := run.message(step):
        return trees.pair_text(message)
    if not run.schedule:
        return str(min(run.tree.cliques))
    return str(run.schedule[-1][1] if step else run.schedule[0][0])


def _likeliest(run: Run, kept: Sequence[Variable]) -> int:
    """A row to open on, which is sure not to be all zeros."""
    return int(run.result.marginal([v.name for v in kept]).values.argmax())


def _select_row(kept: Sequence[Variable], default: int) -> int:
    size = table_size(kept)
    row = url.whole_number("cell", default) % size  # the next step's table may be smaller
    rows = {describe(kept, cell_at(kept, r)): r for r in around(row, size, MOST_CHOICES)}
    shown = describe(kept, cell_at(kept, row))
    st.selectbox("Cell", list(rows), **url.bound("cell", shown, lambda c: url.put(cell=rows[c])))
    return row


def _delta(run: Run, k: int, i: int, j: int, row: int) -> None:
    state = run.trace.sp[k]
    if (i, j) not in state.deltas:
        blocks.note(f"Sum-product has not sent {i} → {j} by this step.")
        return
    inputs = [Column(sub("ψ", i), state.potentials[i]), *_received(run, k, i, but=[j])]
    result = Column(sub("δ", f"{i}→{j}"), state.deltas[i, j], pick=f"{i}-{j}")
    _explain(run, i, inputs, [result], row, "sp")


def _sigma(run: Run, k: int, i: int, j: int, row: int) -> None:
    sent = [s for s in run.trace.received(j) if s <= k and run.schedule[s - 1][0] == i]
    if not sent:
        blocks.note(f"Belief update has not sent {i} → {j} by this step.")
        return
    before, update = run.trace.bu[sent[-1] - 1], run.trace.bu[sent[-1]].last
    assert update is not None
    unchanged = before.belief(i) is run.trace.bu[k].belief(i)
    head = sub("β", i) + ("" if unchanged else f" <small>at step {sent[-1]},</small>")
    mu = Column(sub("μ", ",".join(map(str, link(i, j)))), before.mu(i, j))
    sigma = Column(sub("σ", f"{i}→{j}"), update.sigma, pick=f"{i}-{j}")
    beta = Column(head, before.belief(i), pick=str(i) * unchanged)
    _explain(
        run, i, [beta], [sigma, mu, replace(sigma, head="σ / μ", factor=update.ratio)], row, "bu"
    )
    quotient = f"{entry(update.sigma, row)} / {entry(mu.factor, row)}"
    st.html(f'<p class="arithmetic">σ / μ = {quotient} = <b>{entry(update.ratio, row)}</b></p>')


def _sp_belief(run: Run, k: int, i: int, row: int) -> None:
    state, received = run.trace.sp[k], _received(run, k, i)
    inputs = [Column(sub("ψ", i), state.potentials[i]), *received] if received else _own(run, i)
    _explain(run, i, inputs, [Column(sub("β", i), state.belief(i), pick=str(i))], row, "sp")


def _bu_belief(run: Run, k: int, j: int, row: int) -> None:
    inputs = _own(run, j)
    if steps := [s for s in run.trace.received(j) if s <= k]:
        (i, _), update = run.schedule[steps[-1] - 1], run.trace.bu[steps[-1]].last
        assert update is not None
        inputs = [
            Column(f"{sub('β', j)} before", run.trace.bu[steps[-1] - 1].belief(j)),
            Column(f"{sub('σ', f'{i}→{j}')} / μ", update.ratio, pick=f"{i}-{j}"),
        ]
    _explain(
        run, j, inputs, [Column(sub("β", j), run.trace.bu[k].belief(j), pick=str(j))], row, "bu"
    )


def _received(run: Run, k: int, i: int, but: Sequence[int] = ()) -> list[Column]:
    deltas = run.trace.sp[k].incoming(i, but).items()
    return [Column(sub("δ", f"{n}→{i}"), delta, pick=f"{n}-{i}") for n, delta in deltas]


def _own(run: Run, i: int) -> list[Column]:
    """The factors that make up a clique's ψ."""
    factors = assigned_factors(run.tree.model, run.tree, run.evidence)[i]
    return [Column(escape(f.name), f) for f in factors]


def _explain(
    run: Run, i: int, inputs: list[Column], results: list[Column], row: int, key: str
) -> None:
    """The tables with the cells that are read lit, and the arithmetic written out."""
    kept, clique = results[0].factor.variables, run.tree.variables(run.tree.cliques[i])
    found = derive(clique, [column.factor for column in inputs], kept, row)
    by_rows = defaultdict(list)
    for column in [*inputs[:MOST_INPUTS], *results]:
        lit = replace(column, marks={"lit": found.terms.touches(column.factor)})
        by_rows[tuple(v for v in kept if v in column.factor.variables)].append(lit)
    tables = [
        factor_table(over, columns, _rows(over, found.terms), spread=4)
        for over, columns in sorted(by_rows.items(), key=lambda item: item[0] == kept)
    ]
    more = [f"{len(inputs) - MOST_INPUTS:,} more tables"] * (len(inputs) > MOST_INPUTS)
    st.html(side_by_side(*more, *tables))
    terms = [f"<span>{_product(found, t)}</span>" for t in range(min(found.terms.n, MOST_TERMS))]
    terms += [plural(found.terms.n - MOST_TERMS, "more term")] * (found.terms.n > MOST_TERMS)
    equation = f"{results[0].head} = {' + '.join(terms)} = <b>{entry(found.total)}</b>"
    st.html(f'<p class="arithmetic">{equation}</p>')
    if found.terms.n > MOST_TERMS:
        _list_terms(found, [v for v in clique if v not in kept], key)


def _list_terms(found: Derivation, summed: Sequence[Variable], key: str) -> None:
    def row(t: int) -> list[str]:
        term = escape(describe(summed, cell_at(summed, t)))
        return [term, _product(found, t), Rounded(found.products, t)]

    heads, shown = ["Term", "Product", "Value"], paged(found.terms.n, 10, f"terms_{key}")
    st.html(list_part(heads, range(found.terms.n), row, shown, title="The terms of the sum"))


def _product(found: Derivation, term: int) -> str:
    entries: list[Factor] = found.entries
    return " × ".join([entry(f, term) for f in entries[:12]] + ["…"] * (len(entries) > 12)) or "1"


def _rows(over: Sequence[Variable], terms: Selection) -> range:
    """A few rows around the one that every term reads."""
    row = 0
    for v in over:
        row = row * len(v.states) + int(terms.cells[v.name][0])
    return around(row, table_size(over), ROWS)
