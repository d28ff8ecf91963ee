"""What a calibrated tree answers: the posteriors, and each clique's belief."""

import math

import streamlit as st

from pgm_core import Factor
from pgm_core.errors import listed
from pgm_core.model import equations
from pgm_ui import blocks
from pgm_ui.lessons.passing import listings
from pgm_ui.lessons.passing.run import Run, compute
from pgm_ui.tables import Column, factor_table, paged
from pgm_ui.text import escape, number, plural, sub

VARIABLES_PER_PAGE = 40
MOST_STATES = 24


def show_end(run: Run) -> None:
    model, log_z = run.tree.model, run.result.log_z
    mass = "Z = " if not model.is_bayesian else "P(evidence) = " if run.evidence else ""
    total = number(math.exp(min(log_z, 700)), log_z, 6)
    agreed = "Both algorithms give the same beliefs" if run.agreed else "The algorithms differ"
    blocks.sentence(
        f"<b>Calibrated</b> after {plural(len(run.schedule), 'message')}. Every belief β now sums "
        f"to {mass}{total}. For a posterior, take any clique that holds the variable, sum out "
        "the others and normalise.",
        blocks.verdict(run.agreed, agreed) if run.trace else "",
    )
    if run.trace:
        for column, method in zip(st.columns(2), ("sp", "bu"), strict=True):
            column.html(listings.excerpt(method, "end"))

    prior = compute(run.tree, (), run.root).result if run.evidence and run.trace else None
    legend = (
        [("good thick", "bar: with the evidence"), ("tick", "tick: before it")] if prior else []
    )
    given = listed(equations(run.evidence))
    blocks.caption(f"Posteriors given {given}" if given else "Marginals", *legend)
    names = list(model.variables)
    cards = (
        _bars(run, x, run.result.marginal(x), prior.marginal(x) if prior else None)
        for x in (names[k] for k in paged(len(names), VARIABLES_PER_PAGE, "posteriors"))
    )
    st.html(f'<div class="posteriors">{"".join(cards)}</div>')


def _bars(run: Run, x: str, posterior: Factor, prior: Factor | None) -> str:
    states, values, logs = posterior.variables[0].states, posterior.values, posterior.log_values
    likeliest = sorted(sorted(range(len(states)), key=lambda k: -values[k])[:MOST_STATES])
    bars = "".join(
        f'<span>{escape(states[k])}</span><span class="bar"><b style="width:{values[k]:.2%}"></b>'
        + (f'<i style="left:{prior.values[k]:.2%}"></i>' if prior else "")
        + f"</span><span>{number(values[k], logs[k])}</span>"
        for k in likeliest
    )
    remarks = [
        run.tree.model.info.labels.get(x, ""),
        "observed" * (x in run.evidence),
        f"the {MOST_STATES} likeliest of {len(states):,} states" * (len(states) > MOST_STATES),
    ]
    return (
        f'<div class="posterior{" observed" * (x in run.evidence)}"><b>{escape(x)}</b>'
        f"<small>{escape(' · '.join(filter(None, remarks)))}</small>"
        f'<div class="bars">{bars}</div></div>'
    )


def show_beliefs(run: Run, step: int) -> None:
    """Any clique's belief at this step, under both algorithms."""
    cliques = run.tree.cliques
    i = st.selectbox(
        "Clique", list(cliques), format_func=lambda i: f"{i}: {', '.join(cliques[i])}", width=420
    )
    final = run.result.beliefs[i]
    columns = [Column(f"calibrated {sub('β', i)}", final, "result")]
    if run.trace:
        k = min(step, len(run.schedule))
        sp, bu = run.trace.sp[k], run.trace.bu[k]
        changed = {"changed": ~bu.belief(i).matches(run.trace.bu[max(step - 1, 0)].belief(i))}
        columns[:0] = [
            Column(sub("ψ", i), sp.potentials[i]),
            Column(f"{sub('β', i)} now, by sum-product", sp.belief(i), marks=changed),
            Column(f"{sub('β', i)} now, by belief update", bu.belief(i), marks=changed),
        ]
    st.html(factor_table(final.variables, columns, paged(final.size, 24, "belief")))
