"""The quotient cell by cell, and what division does in belief update."""

import streamlit as st

from pgm_core import Factor
from pgm_core.explain.cell_division import Division
from pgm_core.factors.model import equations
from pgm_core.inference.structure.tree import Link
from pgm_ui import blocks, early, navigation
from pgm_ui.export import offers
from pgm_ui.export.sheets import Cell, Entry
from pgm_ui.lessons.division.presets import student_run
from pgm_ui.tables import Column, factor_table, list_html, paged, states_at
from pgm_ui.text import escape, number, plural, series, sub, tex_list

ROWS = 12


def show_sentence(division: Division, divisor: Factor) -> None:
    zeros, undefined = int(division.zero_over_zero.sum()), int(division.undefined.sum())
    shared = f"that has the same {series(divisor.scope)}" if divisor.scope else "(it has only one)"
    text = f"Divide each entry of φ₁ by the entry of φ₂ {shared}."
    if undefined:
        text += f" That is <b>undefined</b> in {plural(undefined, 'row')}, so there is no quotient."
    elif zeros:
        text += f" In {plural(zeros, 'row')} both are 0, and we define <b>0/0 = 0</b>."
    back = division.product.is_close(division.dividend)
    outcome = "ψ · φ₂ gives φ₁ back" if back else "No ψ can give φ₁ back"
    blocks.sentence(text, blocks.verdict(back, outcome))


def quotient_table(division: Division, rows: range, check: bool = True) -> str:
    """HTML. With `check`, the quotient is also multiplied back."""
    variables = division.dividend.variables
    columns = (division.dividend, division.divisor, division.quotient, division.product)
    texts = [[number(f.values.flat[row], f.log_values.flat[row]) for f in columns] for row in rows]
    cells, looks = [], []
    restored = division.product.matches(division.dividend)
    for row, (x, y, q, back) in zip(rows, texts, strict=True):
        result, look = f"{x} / {y} = <b>{q}</b>", ""
        product = f"{q} × {y} = {back} {'✓' if restored.flat[row] else '✗'}"
        if division.undefined.flat[row]:
            result, look = f"{x} / 0 is <b>undefined</b>", "undefined"
            product = f"✗ no number times 0 gives {x}"
        elif division.zero_over_zero.flat[row]:
            result, look = "0 / 0 = <b>0</b>" + " by definition" * check, "zero"
        cells.append([*map(escape, states_at(variables, row)), result, *[product] * check])
        looks.append(look)
    heads = [*(escape(v.name) for v in variables), "ψ = φ₁ / φ₂", *["Back again: ψ · φ₂"] * check]
    _offer(division)
    return list_html(heads, cells, looks)


def _offer(division: Division) -> None:
    """For the downloads: a column for each number."""
    variables = division.dividend.variables
    factors = (division.dividend, division.divisor, division.quotient, division.product)
    tables = [(f.values, f.log_values) for f in factors]

    def row(k: int) -> list[Cell]:
        cells: list[Cell] = [Entry(values.flat[k], logs.flat[k]) for values, logs in tables]
        if division.undefined.flat[k]:
            cells[2:] = ["undefined"] * 2
        return [*map(escape, states_at(variables, k)), *cells]

    heads = [*(escape(v.name) for v in variables), "φ₁", "φ₂", "ψ = φ₁ / φ₂", "ψ · φ₂"]
    offers.listing(heads, range(division.dividend.size), row, "The quotient")


def show_quotient(division: Division, divisor: Factor) -> None:
    top, bottom = tex_list(division.dividend.scope), tex_list(divisor.scope)
    with st.container(key="quotient"):
        st.latex(rf"\psi({top}) = \frac{{\phi_1({top})}}{{\phi_2({bottom})}}")
        table, rows = st.empty(), paged(division.dividend.size, ROWS, "quotient")
        table.html(early.html("quotient", quotient_table(division, rows)))


def show_rules() -> None:
    for column, text in zip(
        st.columns(3),
        (
            "**Why divide?** A clique's belief includes the message that a neighbour sent it. "
            "Dividing takes that message out again, so the neighbour does not count it twice.",
            "**Why 0/0 = 0?** Any number times 0 gives the 0 back, so any value would do. "
            "With 0, what was impossible stays impossible.",
            "**Why not x/0?** No number times 0 gives x. Belief update never meets it: "
            "where a message was 0, the belief that it went into is 0 too.",
        ),
        strict=True,
    ):
        column.container(border=True, height="stretch").markdown(text)


def show_message(message: Link, division: Division) -> None:
    """Slide 28: dividing a neighbour's message out of a belief gives the message back to it."""
    (i, j), run = message, student_run()
    end = run.sp[-1]
    delta, evidence = end.deltas[i, j], end.tree.model.info.evidence
    rest = [x for x in end.tree.cliques[i] if x not in delta.scope]
    ours, theirs = sub("δ", f"{i}→{j}"), sub("δ", f"{j}→{i}")
    observed = series(equations(evidence))
    with st.container(border=True, key="panel_message"):
        st.html(
            f"<b>Where these numbers come from.</b> In the Student network with "
            f"{observed}, the belief {sub('β', i)} includes "
            f"{theirs}. To answer clique {j}, sum out {series(rest)} and divide {theirs} out again."
        )
        others = "".join(rf" \cdot \delta_{{{k} \to {i}}}" for k in end.incoming(i, but=[j]))
        total, heard = rf"\sum_{{{tex_list(rest)}}}", rf"\delta_{{{j} \to {i}}}"
        st.latex(
            rf"\frac{{\phi_1}}{{\phi_2}} = \frac{{{total} \beta_{i}}}{{{heard}}} = "
            rf"\frac{{{total} \psi_{i} {others} \cdot \cancel{{{heard}}}}}{{\cancel{{{heard}}}}} = "
            rf"\delta_{{{i} \to {j}}} \quad \text{{wherever }} {heard} \neq 0"
        )
        columns = [
            Column(sub("β", i), end.belief(i)),
            Column("φ₁ = row sum", division.dividend),
            Column(f"φ₂ = {theirs}", division.divisor, "in"),
            Column("φ₁ / φ₂", division.quotient, "out", {"zero": division.zero_over_zero}),
            Column(f"{ours} by sum-product", delta, "result"),
        ]
        st.html(factor_table(delta.variables, columns))
        agree = bool((division.quotient.matches(delta) | division.zero_over_zero).all())
        where = f"The quotient is {ours}"
        if division.zero_over_zero.any():
            where += f", except at 0/0, where {sub('β', j)} is 0 whatever it receives"
        with st.container(horizontal=True, vertical_alignment="center"):
            st.html(blocks.verdict(agree, where), width="content")
            step = str(run.schedule.index(message) + 1)
            navigation.link(
                "message-passing", "See this message", {"model": "student", "step": step}
            )
