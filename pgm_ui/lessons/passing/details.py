"""The tabs under a step: its tables in full, and any clique's belief."""

import streamlit as st

from pgm_core.factors.factor import table_size
from pgm_core.inference.passing.calibration import Calibration
from pgm_ui import blocks, url
from pgm_ui.lessons import trees
from pgm_ui.lessons.passing.run import Run
from pgm_ui.lessons.passing.settings import is_predicting
from pgm_ui.tables import Column, factor_table, paged
from pgm_ui.text import sub

ROWS = 24


def show_arithmetic(run: Run, step: int) -> None:
    """The message's tables in full, and what it does to the receiver."""
    if not (message := run.message(step)):
        blocks.note("No message is sent at this step. The next tab has every clique's table.")
        return
    (i, j), sp, bu = message, run.trace.sp[step], run.trace.bu[step]
    assert bu.last is not None
    left, right = st.columns(2)
    with left:
        incoming = [] if run.trace.is_early(step) else list(sp.incoming(i, but=[j]).items())
        more = f": the product has {len(incoming) - 4:,} more δ than shown" * (len(incoming) > 4)
        blocks.caption(f"At the sender, clique {i}{more}")
        over = bu.last.sigma.variables
        over += tuple(v for v in sp.potentials[i].variables if v not in over)
        columns = [
            Column(sub("β", i), bu.belief(i), pick=str(i)),
            Column("sum: σ", bu.last.sigma, pick=f"{i}-{j}"),
        ]
        if not run.trace.is_early(step):
            columns[:0] = [
                Column(sub("ψ", i), sp.potentials[i]),
                *(Column(sub("δ", f"{k}→{i}"), d, "in", pick=f"{k}-{i}") for k, d in incoming[:4]),
                Column("product", sp.summand(i, j)),
                Column(f"sum: {sub('δ', f'{i}→{j}')}", sp.deltas[i, j], "out", pick=f"{i}-{j}"),
            ]
        st.html(factor_table(over, columns, paged(table_size(over), ROWS, "sender")))
    with right:
        blocks.caption(f"At the receiver, clique {j}: changed cells are bold")
        old, new = run.trace.bu[step - 1].belief(j), bu.belief(j)
        by_sp = {"changed": ~sp.belief(j).matches(run.trace.sp[step - 1].belief(j))}
        columns = [
            Column(f"{sub('β', j)} before", old),
            Column("× σ/μ", bu.last.ratio, pick=f"{i}-{j}"),
            Column(f"= {sub('β', j)}", new, marks={"changed": ~new.matches(old)}, pick=str(j)),
            Column(f"{sub('ψ', j)} · Πδ", sp.belief(j), marks=by_sp, pick=str(j)),
        ]
        st.html(factor_table(new.variables, columns, paged(new.size, ROWS, "receiver")))


def show_beliefs(result: Calibration, run: Run | None = None, step: int = 0) -> None:
    """Any clique's calibrated belief, and what each algorithm has at this step of a run."""
    options = trees.clique_options(result.tree)
    with st.container(width=420):
        i = int(url.select("Clique", "clique", options, next(iter(options))))
    final = result.beliefs[i]
    columns = [Column(f"calibrated {sub('β', i)}", final, "result")]
    if run:
        columns.insert(0, Column(sub("ψ", i), run.trace.sp[0].potentials[i]))
        for name, states in (("sum-product", run.trace.sp), ("belief update", run.trace.bu)):
            beta = states[run.sent_by(step)].belief(i)
            changed = {"changed": ~beta.matches(states[max(step - 1, 0)].belief(i))}
            head = f"{sub('β', i)} now, by {name}"
            columns.insert(-1, Column(head, beta, marks=changed, pick=str(i)))
        if is_predicting(run, step):
            columns.pop()  # the calibrated belief holds the messages that are still to come
    st.html(factor_table(final.variables, columns, paged(final.size, ROWS, "belief")))
