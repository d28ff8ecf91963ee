"""One step under each algorithm, side by side: pseudocode, formula and numbers."""

from collections.abc import Iterator
from contextlib import contextmanager

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from pgm_core.cliquetree.state import assigned_factors
from pgm_core.cliquetree.trace import Trace
from pgm_core.cliquetree.tree import link
from pgm_core.division import divide_cells
from pgm_core.factor import table_size
from pgm_ui import blocks
from pgm_ui.lessons.passing import listings
from pgm_ui.lessons.passing.run import Run
from pgm_ui.tables import Column, compact_table, factor_table, paged, side_by_side
from pgm_ui.text import escape, plural, series, sub, tex, tex_list

SHOWN_INCOMING = 3


def show_start(run: Run, steps: Trace) -> None:
    tree = run.tree
    i, j = run.schedule[0] if run.schedule else (run.root, None)
    blocks.sentence(
        "Each clique starts by multiplying its own factors into a potential ψ"
        + (", with a 0/1 factor for each observation. " if run.evidence else ". ")
        + (
            f"Messages will flow up to the root, clique {run.root}, and back: clique {i} is first."
            if run.schedule
            else "There is only one clique, so no message is needed."
        )
    )
    psi, factors = steps.sp[0].potentials[i], assigned_factors(tree.model, tree, run.evidence)[i]
    left, right = st.columns(2)
    with _panel(left, "sp", "start"):
        names = [tex(str(f.name)) for f in factors[:4]] + [r"\ldots"] * (len(factors) > 4)
        st.latex(rf"\psi_{{{i}}}({tex_list(psi.scope, 4)}) = " + (r" \cdot ".join(names) or "1"))
        inputs = [compact_table(escape(f.name), f) for f in factors[:3]] + ["…"] * (
            len(factors) > 3
        )
        signs = [item for table in inputs for item in ("×", table)][1:] or ["1"]
        st.html(side_by_side(*signs, "=", compact_table(sub("ψ", i), psi, "out")))
    with _panel(right, "bu", "start"):
        formula = rf"\beta_{{{i}}} \leftarrow \psi_{{{i}}}"
        tables = [compact_table(sub("β", i), steps.bu[0].belief(i), "out")]
        if j is not None:
            formula += rf", \qquad \mu_{{{_pair(i, j)}}} \leftarrow 1"
            tables.append(compact_table(sub("μ", _pair(i, j)), steps.bu[0].mu(i, j), "out"))
        st.latex(formula)
        st.html(side_by_side(*tables))
        blocks.note(
            "A clique's <b>belief</b> β is all it knows so far. An edge's μ keeps its last message."
        )


def show_message(run: Run, steps: Trace, step: int) -> None:
    i, j = run.schedule[step - 1]
    sepset, heard = run.tree.sepset(i, j), list(steps.sp[step].incoming(i, but=[j]))
    rest = [x for x in run.tree.cliques[i] if x not in sepset]
    ready = f"has heard from {series(heard, 4)}" if heard else "has no other neighbour to wait for"
    summed = f"sums out {series(rest, 4)} and " if rest else ""
    about = f"what it knows about {series(sepset, 4)}" if sepset else "its total, a single number"
    same = steps.agree_on(step, j)
    blocks.sentence(
        f"<b>{'Upward' if run.is_upward(step) else 'Downward'} pass, {i} → {j}.</b> "
        f"Clique {i} {ready}, so it {summed}tells clique {j} {about}.",
        blocks.verdict(same, f"{sub('β', j)} {'is the same under' if same else 'differs in'} both"),
    )
    total = rf"\sum\nolimits_{{{tex_list(rest, 3)}}}" if rest else ""
    left, right = st.columns(2)
    with _panel(left, "sp", "message"):
        _sum_product(run, steps, step, total)
    with _panel(right, "bu", "message"):
        _belief_update(run, steps, step, total)


def _sum_product(run: Run, steps: Trace, step: int, total: str) -> None:
    (i, j), state = run.schedule[step - 1], steps.sp[step]
    delta, incoming = state.deltas[i, j], state.incoming(i, but=[j])
    senders = list(incoming)
    terms = [rf"\delta_{{{k} \to {i}}}" for k in senders[:4]] + [r"\ldots"] * (len(senders) > 4)
    st.latex(
        rf"\textstyle \delta_{{{i} \to {j}}}({tex_list(delta.scope, 3)}) = {total} "
        + r" \cdot ".join([rf"\psi_{{{i}}}", *terms])
    )
    row = [f"{len(senders) - SHOWN_INCOMING} more δ ×"] if len(senders) > SHOWN_INCOMING else []
    for k in senders[:SHOWN_INCOMING]:
        row += [compact_table(sub("δ", f"{k}→{i}"), incoming[k], "in"), "×"]
    columns = [
        Column(sub("ψ", i), state.potentials[i]),
        Column(f"⇒ {sub('δ', f'{i}→{j}')}", delta, "out"),
    ]
    st.html(side_by_side(*row, factor_table(delta.variables, columns)))
    how = "Multiply matching cells, then add up each row." if senders else "Add up each row."
    left_out = f"{sub('δ', f'{j}→{i}')} is <b>left out</b>: {j} knows that already."
    blocks.note(f"{how} {left_out if (j, i) in state.deltas else 'No ψ ever changes.'}")


def _belief_update(run: Run, steps: Trace, step: int, total: str) -> None:
    (i, j), before, update = run.schedule[step - 1], steps.bu[step - 1], steps.bu[step].last
    assert update is not None
    sigma, mu = rf"\sigma_{{{i} \to {j}}}", rf"\mu_{{{_pair(i, j)}}}"
    st.latex(
        rf"\textstyle {sigma} = {total} \beta_{{{i}}}, \qquad "
        rf"\beta_{{{j}}} \leftarrow \beta_{{{j}}} \cdot {sigma} / {mu}"
    )
    zeros = divide_cells(update.sigma, before.mu(i, j)).zero_over_zero
    columns = [
        Column(sub("β", i), before.belief(i)),
        Column(sub("σ", f"{i}→{j}"), update.sigma),
        Column(sub("μ", _pair(i, j)), before.mu(i, j), "in"),
        Column("σ / μ", update.ratio, "out", {"zero": zeros}),
    ]
    st.html(factor_table(update.sigma.variables, columns, spread=4 if update.sigma.size > 2 else 6))
    delta = sub("δ", f"{i}→{j}")
    if zeros.any():
        blocks.note(
            f"In {plural(int(zeros.sum()), 'row')}, <b>0/0 = 0</b> and σ/μ need not equal {delta}. "
            f"No harm: μ = 0 means that {sub('β', j)} is already 0 there."
        )
    elif (j, i) in steps.sp[step].deltas:
        blocks.note(f"μ is what {j} sent earlier. <b>Dividing</b> it out leaves just {delta}.")
    else:
        blocks.note(
            f"σ adds up each row. Nothing has crossed this edge, so μ = 1 and σ/μ = {delta}."
        )


def show_arithmetic(run: Run, steps: Trace, step: int) -> None:
    """The message's tables in full, and what it does to the receiver."""
    (i, j), sp, bu = run.schedule[step - 1], steps.sp[step], steps.bu[step]
    assert bu.last is not None
    left, right = st.columns(2)
    with left:
        incoming = list(sp.incoming(i, but=[j]).items())
        more = f": the product has {len(incoming) - 4:,} more δ than shown" * (len(incoming) > 4)
        blocks.caption(f"At the sender, clique {i}{more}")
        over = sp.deltas[i, j].variables
        over += tuple(v for v in sp.potentials[i].variables if v not in over)
        columns = [
            Column(sub("ψ", i), sp.potentials[i]),
            *(Column(sub("δ", f"{k}→{i}"), delta, "in") for k, delta in incoming[:4]),
            Column("product", sp.summand(i, j)),
            Column(f"sum: {sub('δ', f'{i}→{j}')}", sp.deltas[i, j], "out"),
            Column(sub("β", i), bu.belief(i)),
            Column("sum: σ", bu.last.sigma),
        ]
        st.html(factor_table(over, columns, paged(table_size(over), 24, "sender")))
    with right:
        blocks.caption(f"At the receiver, clique {j}: changed cells are bold")
        old, new = steps.bu[step - 1].belief(j), bu.belief(j)
        changed = {"changed": ~new.matches(old)}
        columns = [
            Column(f"{sub('β', j)} before", old),
            Column("× σ/μ", bu.last.ratio),
            Column(f"= {sub('β', j)}", new, marks=changed),
            Column(f"{sub('ψ', j)} · Πδ", sp.belief(j), marks=changed),
        ]
        st.html(factor_table(new.variables, columns, paged(new.size, 24, "receiver")))


@contextmanager
def _panel(column: DeltaGenerator, method: str, stage: str) -> Iterator[None]:
    with column.container(border=True, height="stretch", key=f"panel_{method}"):
        st.html(listings.excerpt(method, stage))
        yield


def _pair(i: int, j: int) -> str:
    return ",".join(map(str, link(i, j)))
