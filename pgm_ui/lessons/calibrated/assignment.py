"""One assignment: Πβ / Πμ, term by term, is the product of the factors (slides 18 to 20)."""

import math
from collections.abc import Mapping, Sequence
from functools import partial

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from pgm_core import Factor, Model
from pgm_core.explain.joint import original_factors
from pgm_core.explain.selection import Selection, every_assignment
from pgm_core.explain.tree_measure import induced_measure, sample, sepset_beliefs
from pgm_core.inference.structure.tree import Link
from pgm_ui import blocks, url
from pgm_ui.cache import cached
from pgm_ui.evidence import states
from pgm_ui.export import handout
from pgm_ui.export.sheets import Rounded
from pgm_ui.graph.tree_layout import STRIP_WIDTH, detailed_layout
from pgm_ui.graph.tree_picture import Marks, draw_tree, show_tree
from pgm_ui.lessons.passing.run import Run
from pgm_ui.tables import paged, show_paged
from pgm_ui.text import bold, code, entry, escape, sub

ROWS, IN_A_ROW, MOST_DELTAS = 10, 9, 3
HEIGHTS = (160, 220)

States = Mapping[str, str]


def show(run: Run, room: DeltaGenerator) -> None:
    handout.offer(run)
    tree, model = run.tree, run.tree.model
    states = {**_opening(run), **_states_in_url(model)}
    with room:
        st.button(
            "Draw another assignment",
            key="draw",
            icon=":material/casino:",
            on_click=lambda: _put(_drawn(run, seed=None)),
        )
        st.latex(r"\textstyle \prod \beta_i \,/ \prod \mu_{i,j} = \prod \phi", width="content")
        names = list(model.variables)
        shown = [names[k] for k in paged(len(names), IN_A_ROW, "states", label="Variables")]
    for column, x in zip(st.columns(max(len(shown), 6), gap="xsmall"), shown, strict=False):
        binding = url.bound(f"at_{x}", states[x], partial(_change, states, x))
        column.selectbox(code(x), model.variables[x].states, **binding)

    at = every_assignment([], {x: model.variables[x].index(s) for x, s in states.items()})
    betas, mus, factors = run.result.beliefs, _mus(run), original_factors(model, run.evidence)
    q, p = induced_measure(betas.values(), mus.values(), at), at.product(factors)
    if placed := detailed_layout(tree, STRIP_WIDTH, HEIGHTS, tags="\nβ = 0.0000000"):
        marks = Marks(tags={i: f"\nβ = {entry(at.of(beta))}" for i, beta in betas.items()})
        marks.labels = {edge: f"μ = {entry(at.of(mu))}" for edge, mu in mus.items()}
        show_tree(tree, placed, draw_tree(tree, placed, marks), title="At this assignment")

    top, bottom, same = at.product(betas.values()), at.product(mus.values()), q.is_close(p)
    why = (
        "Every δ is in one β and one μ, so it cancels. The ψ are left: the factors."
        if bottom.log_values[0] > -math.inf
        else "This assignment is impossible, and 0/0 = 0 gives the right answer."
    )
    blocks.sentence(
        f"Πβ / Πμ = {entry(top)} / {entry(bottom)} = {bold(entry(q, digits=6))}, and the "
        f"factors multiply to {bold(entry(p, digits=6))}. {why}",
        blocks.verdict(same, f"The clique tree invariant {'holds' if same else 'fails'}"),
    )
    _show_terms(run, at, mus, factors)


def _show_terms(run: Run, at: Selection, mus: Mapping[Link, Factor], phis: list[Factor]) -> None:
    state, betas = run.trace.sp[-1], run.result.beliefs

    def deltas(messages: Sequence[Link]) -> list[str]:
        shown = [term(sub("δ", f"{i}→{j}"), state.deltas[i, j]) for i, j in messages[:MOST_DELTAS]]
        return shown + ["…"] * (len(messages) > MOST_DELTAS)

    def term(name: str, factor: Factor, look: str = "cancels") -> str:
        return f'<span class="{look}">{name} ({entry(at.of(factor), digits=3)})</span>'

    def clique(i: int) -> list[str]:
        psi = term(sub("ψ", i), state.potentials[i], "stays")
        parts = [psi, *deltas([(k, i) for k in run.tree.neighbours[i]])]
        return [sub("β", i), " · ".join(parts), Rounded(at.of(betas[i]))]

    def edge(i: int, j: int) -> list[str]:
        return [
            sub("μ", f"{i},{j}"),
            " · ".join(deltas([(i, j), (j, i)])),
            Rounded(at.of(mus[i, j])),
        ]

    above, below, direct = st.columns([4.4, 3.2, 3])
    with blocks.panel(above, "above", f"The beliefs: Πβ = {entry(at.product(betas.values()))}"):
        show_paged([], list(betas), clique, ROWS, "betas")
    with blocks.panel(below, "below", f"The sepsets: Πμ = {entry(at.product(mus.values()))}"):
        show_paged([], list(mus), lambda ends: edge(*ends), ROWS, "mus")
    with blocks.panel(direct, "direct", f"The factors: Πφ = {entry(at.product(phis))}"):
        show_paged([], phis, lambda f: [escape(f.name), Rounded(at.of(f))], ROWS, "phis")


@cached
def _mus(run: Run) -> dict[Link, Factor]:
    return sepset_beliefs(run.result)


@cached
def _opening(run: Run) -> dict[str, str]:
    return _drawn(run, seed=0)


def _drawn(run: Run, seed: int | None) -> dict[str, str]:
    """From the posterior, since in a large model almost any other assignment gives 0."""
    cells = sample(run.result, 1, seed).cells
    return {x: v.states[int(cells[x][0])] for x, v in run.tree.model.variables.items()}


def _states_in_url(model: Model) -> States:
    options, given = states(model), url.get_list("at") or []
    if not all(text in options for text in given):
        url.reject("at", "write each state as variable:state, with this model's names.")
        return {}
    return dict(options[text] for text in given)


def _change(states: States, x: str, state: str) -> None:
    _put({**states, x: state})


def _put(states: States) -> None:
    url.put(at=[f"{x}:{state}" for x, state in states.items()])
