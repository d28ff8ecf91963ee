"""What it buys: one query, answered on the ground and lifted."""

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

import pgm_core as pgm
from pgm_core.explain.query_savings import Comparison, compare
from pgm_core.factors.model import equations
from pgm_core.lifting.compression import Lifted
from pgm_core.lifting.query import Input, Plan
from pgm_ui import blocks, notices, url
from pgm_ui.cache import slow
from pgm_ui.evidence import Observations, select_evidence
from pgm_ui.export.sheets import Rounded
from pgm_ui.generated import recipe_of
from pgm_ui.graph.geometry import shortened
from pgm_ui.lessons.lifting import levels as ladder
from pgm_ui.lessons.lifting import population
from pgm_ui.lessons.lifting.sections import OURS
from pgm_ui.limits import LIMITS
from pgm_ui.tables import list_table, show_paged
from pgm_ui.text import escape, number, plural, sub

ROWS, TERMS, STATES = 8, 4, 3


def show(model: pgm.Model, name: str, corner: DeltaGenerator) -> None:
    recipe, levels = recipe_of(name), ladder.hierarchy(model)
    asked, given = corner.columns([1, 1.6])
    with asked:
        default = recipe.individual if recipe else next(iter(model.variables))
        query = url.select("Query", "variable", {x: x for x in model.variables}, default)
    with given:
        observed = select_evidence(model, {})
    level = ladder.select_level(levels, ladder.deviation_in_url())

    sentence = st.container()
    left, right = st.columns([1.1, 1])
    work = blocks.panel(
        left, "work", f"Variable elimination <small>{OURS} each distinct step once</small>"
    )
    with sentence, notices.refusals():
        found = _compare(ladder.lifted(levels, level), query, observed)
        _show_sentence(found, query, observed)
        with work:
            st.html(_work_table(found))
            _show_steps(found.plan)
    with blocks.panel(right, "population", "A growing population <small>generate a model</small>"):
        population.show(recipe, levels, level)
    blocks.note(
        "<b>Lifting saves evaluation</b>, the more so the more people and the larger their tables. "
        "Planning still walks the whole graph, and with small tables it can cost more than is "
        "saved. Only steps that multiply the same tables in the same way are shared, so the answer "
        "is exact on the compressed model. The times leave out the compression."
    )


@slow("Answering the query…")
def _compare(lifted: Lifted, query: str, observed: Observations) -> Comparison:
    return compare(lifted, query, dict(observed), LIMITS)


def _show_sentence(found: Comparison, query: str, observed: Observations) -> None:
    ground, lifted = found.ground, found.lifted
    given = ", ".join(equations(dict(observed))) if len(observed) < 3 else "evidence"
    asked = escape(f"P({query} | {given})" if given else f"P({query})")
    if lifted.steps < ground.steps:
        text = (
            f"{asked} takes <b>{ground.steps:,} steps on the ground, and {lifted.steps:,} lifted"
            "</b>. The factors of a class share a table, so steps repeat, and each is done once."
        )
    else:
        text = (
            f"{asked} takes <b>{plural(ground.steps, 'step')} either way</b>. At this ε no two "
            "steps multiply the same tables in the same way, so there is nothing to share."
        )
    same = ground.answer.is_close(lifted.answer)
    blocks.sentence(text, blocks.verdict(same, "The same answer" if same else "The answers differ"))


def _work_table(found: Comparison) -> str:
    variable = found.lifted.answer.variables[0]
    states = variable.states[:STATES]
    heads = ["", "Steps", "Planning", "Evaluation", *(escape(f"P({s})") for s in states)]
    rows = [
        [
            f"<b>{side}</b>",
            f"<b>{work.steps:,}</b>",
            *(
                f"{number(1000 * seconds, digits=2 if seconds < 0.01 else 3)} ms"
                for seconds in work[2:]
            ),
            *(Rounded(work.answer, k) for k in range(len(states))),
            *["…"] * (len(states) < len(variable.states)),
        ]
        for side, work in (("Ground", found.ground), ("Lifted", found.lifted))
    ]
    table = list_table(heads, rows, ["", "result"], title="Ground against lifted")
    return f'<div class="work">{table}</div>'


def _show_steps(plan: Plan) -> None:
    def row(k: int) -> list[str]:
        step = plan.steps[k]
        terms = [_term(plan, item, copies) for item, copies in list(step.inputs.items())[:TERMS]]
        terms += [f"{len(step.inputs) - TERMS:,} more"] * (len(step.inputs) > TERMS)
        product = " · ".join(terms) or "1"
        if step.variable is None:
            formula = f"answer ∝ {product}"
        else:
            result = _term(plan, Input(len(plan.tables) + k, step.scope), 1)
            formula = f"{result} = {sub('Σ', step.variable)} {product}"
        return [formula, f"<b>×{plan.repeats[k]:,}</b>" if plan.repeats[k] > 1 else "×1"]

    heads, steps = ["Lifted step, named after its first use", "Used"], range(len(plan.steps))
    show_paged(
        heads,
        steps,
        row,
        ROWS,
        "steps",
        lambda k: "current" * (plan.repeats[k] > 1),
        "The lifted steps",
    )


def _term(plan: Plan, item: Input, copies: int) -> str:
    arguments = escape(f"({', '.join(item.scope)})")
    if item.table >= len(plan.tables):
        text = sub("τ", item.table - len(plan.tables) + 1) + arguments
    elif not (name := str((table := plan.tables[item.table]).name)).endswith((")", "]")):
        text = escape(shortened(name)) + arguments
    elif item.scope == table.scope:  # a name such as P(G | I) has its arguments already
        text = escape(name)
    else:
        text = f"[the table of {escape(name)}]{arguments}"
    return text + f"<sup>{copies:,}</sup>" * (copies > 1)
