"""The model's graph, and the form that adds a variable to it."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import combinations

from pgm_blocks import graph as looks
from pgm_blocks.controls import Change, Field, Form
from pgm_blocks.graph import Graph
from pgm_blocks.layout.geometry import shortened
from pgm_blocks.text import bold, series
from pgm_core import Model, PgmError, Variable
from pgm_core.editing.names import split_states
from pgm_core.editing.structure import add_variable
from pgm_lessons.graphs.network_layout import network_layout
from pgm_lessons.limits import LIMITS
from pgm_lessons.your_model.work import Work, place

PANEL = (560, 410)


def adding_form(work: Work) -> Form:
    def add(form: Mapping[str, str]) -> Change:
        if not (name := form["new_name"].strip()):
            raise PgmError("Type a name for the new variable.")
        new, directed = Variable(name, split_states(form["new_states"])), work.version.directed
        advice = "Give it parents, and type its table." if directed else "Give it neighbours."
        said = f"Added {bold(name)}, with the states {series(new.states)}. {advice}"
        model = add_variable(work.version.model, new, directed, LIMITS)
        change = work.revise(model, said, place(variable=name, tab=None))
        return replace(change, remember={**change.remember, "new_states": form["new_states"]})

    last_states = work.s.recall("new_states", str) or "yes, no"
    fields = [
        Field("new_name", "New variable", placeholder="such as Rain"),
        Field("new_states", "Its states, with commas", last_states),
    ]
    return Form("add", fields, "Add", add, "add")


def network(work: Work, model: Model, chosen: str) -> Graph:
    layout = network_layout(model, PANEL, [chosen])
    drawn, total = len(layout.at), len(model.variables)
    title = "The network" if drawn == total else f"The network: {drawn} of {total:,} variables"
    unfinished = {x for f in work.version.drafts for x in ([f.child] if f.child else f.scope)}
    legend = [("node now round", "being edited")]
    if unfinished:
        legend.append(("node lacking dashed round", "unfinished table"))
    graph = Graph("network", title, layout, PANEL[1], legend)
    graph.on_node = lambda x: Change(place(variable=x, tab=None))
    for x in layout.at:
        look = looks.NOW if x == chosen else looks.LACKING if x in unfinished else looks.PLAIN
        tip = f"{model.info.labels.get(x, x)}: {', '.join(model.variables[x].states)}"
        graph.node(x, shortened(x), look, tip=tip)
    edges = {
        frozenset(e): e for f in model.factors if not f.child for e in combinations(f.scope, 2)
    }
    arrows = {frozenset(arrow): arrow for arrow in model.arrows}
    for pair, (a, b) in (edges | arrows).items():
        graph.edge(a, b, to=pair in arrows)
    return graph
