"""One step under each algorithm, side by side: pseudocode, formula and numbers."""

from collections.abc import Iterator
from contextlib import contextmanager

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from pgm_core.errors import listed
from pgm_core.explain.cell_division import divide_cells
from pgm_core.inference.passing.state import assigned_factors
from pgm_core.inference.structure.tree import link
from pgm_ui import blocks, notices
from pgm_ui.lessons.passing import listings, wording
from pgm_ui.lessons.passing.run import Run
from pgm_ui.tables import Column, compact_table, factor_table, side_by_side
from pgm_ui.text import escape, plural, series, sub, tex, tex_list

SHOWN_INCOMING = 3


def show(run: Run, step: int) -> None:
    """The start, or a message."""
    wording.say(run, step)
    if not (message := run.message(step)):
        _start(run)
        return
    (i, j), stage = message, run.stage(step)
    rest = [x for x in run.tree.cliques[i] if x not in run.tree.sepset(i, j)]
    total = rf"\sum\nolimits_{{{tex_list(rest, 3)}}}" if rest else ""
    left, right = st.columns(2)
    with _panel(left, "sp", stage):
        (_not_ready if stage == "early" else _sum_product)(run, step, total)
    with _panel(right, "bu", stage):
        _belief_update(run, step, total)


def _start(run: Run) -> None:
    tree, steps = run.tree, run.trace
    i, j = next(iter([*run.schedule[:1], *tree.messages]), (min(tree.cliques), None))
    psi, factors = steps.sp[0].potentials[i], assigned_factors(tree.model, tree, run.evidence)[i]
    left, right = st.columns(2)
    with _panel(left, "sp", "start"):
        names = [tex(str(f.name)) for f in factors[:4]] + [r"\ldots"] * (len(factors) > 4)
        st.latex(rf"\psi_{{{i}}}({tex_list(psi.scope, 4)}) = " + (r" \cdot ".join(names) or "1"))
        inputs = [compact_table(escape(f.name), f) for f in factors[:3]] + ["…"] * (
            len(factors) > 3
        )
        signs = [item for table in inputs for item in ("×", table)][1:] or ["1"]
        result = compact_table(sub("ψ", i), psi, "out", str(i))
        st.html(side_by_side(result, "=", *signs, look="downward"))
    with _panel(right, "bu", "start"):
        formula = rf"\beta_{{{i}}} \leftarrow \psi_{{{i}}}"
        tables = [compact_table(sub("β", i), steps.bu[0].belief(i), "out", str(i))]
        if j is not None:
            formula += rf", \qquad \mu_{{{_pair(i, j)}}} \leftarrow 1"
            tables.append(compact_table(sub("μ", _pair(i, j)), steps.bu[0].mu(i, j), "out"))
        st.latex(formula)
        st.html(side_by_side(*tables))
        blocks.note(
            "A clique's <b>belief</b> β is all it knows so far. An edge's μ keeps its last message."
        )


def _sp_formula(run: Run, step: int, total: str) -> None:
    """A message that the sender still lacks is boxed, with a question mark."""
    (i, j), state = run.schedule[step - 1], run.trace.sp[step]
    senders = sorted(set(run.tree.neighbours[i]) - {j}, key=lambda k: ((k, i) in state.deltas, k))
    terms = [
        rf"\delta_{{{k} \to {i}}}"
        if (k, i) in state.deltas
        else rf"\boxed{{\delta_{{{k} \to {i}}}\,?}}"
        for k in senders[:4]
    ]
    st.latex(
        rf"\textstyle \delta_{{{i} \to {j}}}({tex_list(run.tree.sepset(i, j), 3)}) = {total} "
        + r" \cdot ".join([rf"\psi_{{{i}}}", *terms] + [r"\ldots"] * (len(senders) > 4))
    )


def _not_ready(run: Run, step: int, total: str) -> None:
    (i, j), progress = run.schedule[step - 1], run.trace.sp[step].progress
    _sp_formula(run, step, total)
    awaited = progress.waiting_for(i, j)
    early = [k for k in awaited if (k, i) in run.schedule[:step]]
    notices.show(
        f"Sum-product cannot send {i} → {j}. Clique {i} must first hear from {listed(awaited)}."
        + f" What {listed(early)} sent before came too early to count." * bool(early),
        "refused",
    )
    ready = series((f"{a} → {b}" for a, b in progress.due()), 5)
    blocks.note(f"Its messages and beliefs stay as they were. Ready now: <b>{ready}</b>.")


def _sum_product(run: Run, step: int, total: str) -> None:
    (i, j), state = run.schedule[step - 1], run.trace.sp[step]
    delta, incoming = state.deltas[i, j], state.incoming(i, but=[j])
    senders = list(incoming)
    _sp_formula(run, step, total)
    row = [f"{len(senders) - SHOWN_INCOMING} more δ ×"] if len(senders) > SHOWN_INCOMING else []
    for k in senders[:SHOWN_INCOMING]:
        row += [compact_table(sub("δ", f"{k}→{i}"), incoming[k], "in", f"{k}-{i}"), "×"]
    columns = [
        Column(sub("ψ", i), state.potentials[i]),
        Column(f"⇒ {sub('δ', f'{i}→{j}')}", delta, "out", pick=f"{i}-{j}"),
    ]
    st.html(side_by_side(*row, factor_table(delta.variables, columns)))
    how = "Multiply matching cells, then add up each row." if senders else "Add up each row."
    left_out = f"{sub('δ', f'{j}→{i}')} is <b>left out</b>: {j} knows that already."
    if (i, j) in run.trace.sp[step - 1].deltas:
        blocks.note("<b>Nothing new.</b> The same inputs give the same δ, which replaces itself.")
    else:
        blocks.note(f"{how} {left_out if (j, i) in state.deltas else 'Click a δ to see its sum.'}")


def _belief_update(run: Run, step: int, total: str) -> None:
    steps = run.trace
    (i, j), before, update = run.schedule[step - 1], steps.bu[step - 1], steps.bu[step].last
    assert update is not None
    sigma, mu = rf"\sigma_{{{i} \to {j}}}", rf"\mu_{{{_pair(i, j)}}}"
    st.latex(
        rf"\textstyle {sigma} = {total} \beta_{{{i}}}, \qquad "
        rf"\beta_{{{j}}} \leftarrow \beta_{{{j}}} \cdot {sigma} / {mu}"
    )
    zeros = divide_cells(update.sigma, before.mu(i, j)).zero_over_zero
    columns = [
        Column(sub("β", i), before.belief(i), pick=str(i)),
        Column(sub("σ", f"{i}→{j}"), update.sigma, pick=f"{i}-{j}"),
        Column(sub("μ", _pair(i, j)), before.mu(i, j), "in"),
        Column("σ / μ", update.ratio, "out", {"zero": zeros}, f"{i}-{j}"),
    ]
    st.html(factor_table(update.sigma.variables, columns, spread=4 if update.sigma.size > 2 else 6))
    blocks.note(_about_the_ratio(run, step, int(zeros.sum())))


def _about_the_ratio(run: Run, step: int, zeros: int) -> str:
    (i, j), steps = run.schedule[step - 1], run.trace
    delta, beta = sub("δ", f"{i}→{j}"), sub("β", j)
    crossed = {message for message in run.schedule[: step - 1] if {*message} == {i, j}}
    if (i, j) in crossed and steps.changes_nothing(step):
        ones = "all ones, or 0/0" if zeros else "all ones"
        return f"<b>Nothing new.</b> σ equals μ, so σ/μ is {ones}, and {beta} stays as it was."
    if steps.is_early(step):
        return f"σ is what {i} knows so far. μ keeps it, so that a later σ can <b>replace</b> it."
    if (i, j) in crossed:
        return "μ is the last σ on this edge. <b>Dividing</b> it out passes on only the news."
    if zeros:
        return (
            f"In {plural(zeros, 'row')}, <b>0/0 = 0</b> and σ/μ need not equal {delta}. "
            f"No harm: μ = 0 means that {beta} is already 0 there."
        )
    if crossed:
        return f"μ is what {j} sent earlier. <b>Dividing</b> it out leaves just {delta}."
    return f"σ adds up each row. Nothing has crossed this edge, so μ = 1 and σ/μ = {delta}."


@contextmanager
def _panel(column: DeltaGenerator, method: str, stage: str) -> Iterator[None]:
    with blocks.panel(column, method):
        st.html(listings.excerpt(method, stage))
        yield


def _pair(i: int, j: int) -> str:
    return ",".join(map(str, link(i, j)))
