"""The model's graph, and the form that adds a variable to it."""

from itertools import combinations

import streamlit as st

from pgm_core import Model, PgmError, Variable
from pgm_core.editing import structure
from pgm_core.editing.names import split_states
from pgm_ui import blocks, url
from pgm_ui.graph import component
from pgm_ui.graph import drawing as looks
from pgm_ui.graph.drawing import Drawing
from pgm_ui.graph.geometry import shortened
from pgm_ui.graph.network_layout import network_layout
from pgm_ui.lessons.editor import refusals, work
from pgm_ui.lessons.editor.work import Version
from pgm_ui.limits import LIMITS
from pgm_ui.text import bold, series

PANEL = (560, 410)


def show_adding(version: Version) -> None:
    def add(_: object) -> None:
        state, model = st.session_state, version.choice and version.choice.model
        if not (name := state["new_name"].strip()):
            raise PgmError("Type a name for the new variable.")
        new = Variable(name, split_states(state["new_states"]))
        advice = (
            "Give it parents, and type its table." if version.directed else "Give it neighbours."
        )
        said = f"Added {bold(name)}, with the states {series(new.states)}. {advice}"
        revised = structure.add_variable(model, new, version.directed, LIMITS)
        work.revise(revised, said, variable=name, factor=None, tab=None)
        state["new_name"] = ""

    with (
        st.form("adding", border=False),
        st.container(horizontal=True, vertical_alignment="bottom", gap="xsmall", wrap=False),
    ):
        st.text_input("New variable", key="new_name", placeholder="such as Rain")
        st.text_input("Its states, with commas", "yes, no", key="new_states")
        st.form_submit_button(
            "Add",
            key="add",
            icon=":material/add:",
            type="primary",
            on_click=refusals.guarded("add", add),
        )
    refusals.show("add")


def show_graph(version: Version, model: Model, chosen: str) -> None:
    drawing = Drawing(network_layout(model, PANEL, [chosen]))
    unfinished = {x for f in version.drafts for x in ([f.child] if f.child else f.scope)}
    for x in drawing.layout.at:
        look = looks.NOW if x == chosen else looks.LACKING if x in unfinished else looks.PLAIN
        tooltip = f"{model.info.labels.get(x, x)}: {', '.join(model.variables[x].states)}"
        drawing.node(x, shortened(x), look, tooltip=tooltip)
    edges = {
        frozenset(e): e for f in model.factors if not f.child for e in combinations(f.scope, 2)
    }
    arrows = {frozenset(arrow): arrow for arrow in model.arrows}
    for pair, (a, b) in (edges | arrows).items():
        drawing.edge(a, b, to=pair in arrows)

    drawn, total = len(drawing.layout.at), len(model.variables)
    title = "The network" if drawn == total else f"The network: {drawn} of {total:,} variables"
    legend = [("node now round", "being edited")]
    legend += [("node lacking dashed round", "unfinished table")] * bool(unfinished)
    blocks.caption(title, *legend)
    clicks = component.Clicks(lambda x: work.look_at(variable=x, factor=None, tab=None))
    component.show(drawing, "network", PANEL[1], title, clicks)


def chosen_variable(model: Model) -> str:
    """Undo may have taken the URL's variable away, so an unknown one gets no notice."""
    if (name := url.get("variable") or "") in model.variables:
        return name
    showy = sorted(model.factors, key=lambda f: (f.size > 16, -f.size))  # large, yet in one view
    return next((f.child or f.scope[0] for f in showy if f.scope), next(iter(model.variables)))
